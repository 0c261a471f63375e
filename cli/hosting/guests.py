"""The guests of a hosted table: how they come in, sit down, drop out, return and go home."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from bj.cli.play.blackjack import BlackjackHost
from bj.cli.play.greeting import greet
from bj.cli.play.people import PATIENCE_SECONDS, Person
from bj.cli.play.seating import names_in, new_name
from bj.cli.play.tally import say_farewell
from bj.cli.terminal.prompts import HOW_TO_PLAY, Question
from bj.cli.terminal.screen import Screen, say, shown_to
from bj.cli.terminal.shared_screens import SharedScreen
from bj.cli.terminal.wording import headline
from bj.db.recording.players import as_spelled
from bj.game.errors import BadInput
from bj.game.games import only_blackjack
from bj.game.names import look_of
from bj.game.words import capitalised, listed, plural

NAME_PROMPT = "Your name: "
_NAME_HELP = ["A name to keep your record under. If your line dropped, the one that you had."]


class Guests:
    """`named` has each guest who is connected, or whose seat is not yet free, by name.

    `audience` is the host's screen and then those of the guests who have given a name.
    """

    def __init__(self, table: BlackjackHost, here: SharedScreen, named: dict[str, Person]) -> None:
        self._table, self._here, self._named = table, here, named
        self.audience: list[Screen] = [here]
        self.connected: dict[SharedScreen, Person] = {}
        self._only: Collection[str] | None = None
        self._is_between_rounds = False

    def called(self, name: str) -> Person | None:
        key = look_of(name)
        return next((guest for guest in self._named.values() if look_of(guest.name) == key), None)

    def has_no_seat(self, person: Person) -> bool:
        """Whether a guest is only watching."""
        is_in = self._is_seated(person) or person.wants_a_seat
        return bool(person.name) and (person.is_away or not is_in)

    def _is_seated(self, guest: Person) -> bool:
        return guest.name in self._table.sitting.names.values()

    # Coming

    def receive(self, screen: SharedScreen) -> None:
        self.connected[screen] = visitor = Person(screen)
        visitor.put(Question(NAME_PROMPT, self._read_name, _NAME_HELP))
        with shown_to([screen]):
            say(headline(only_blackjack(self._table.sitting.table, "--host"), drawn=screen.draws))
            say(HOW_TO_PLAY)
            if bet := self._table.sitting.fixed_bet:
                say(f"Every round's bet is {plural(bet, 'chip')}.")

    def _read_name(self, answer: str) -> str:
        ledger = self._table.setting.ledger
        text, *others = names_in(ledger, answer) or [""]
        if others:
            raise BadInput("each guest sits down from their own terminal: type one name")
        with ledger.reading() as connection:
            name = as_spelled(connection, new_name(ledger, text))
        guest, sitter = self.called(name), self._table.sitting.sitter_called(name)
        name = known.name if (known := guest or sitter) else name
        if guest.is_connected if guest else sitter in self._table.sitting.seated.values():
            raise BadInput(f"the name {name} is already at the table: type another name")
        return name

    def admit(self, visitor: Person, name: str) -> None:
        """Let someone in under a name, to the seat that is kept for it or to the next free one."""
        guest, screen = self._named.get(name, visitor), visitor.screen
        is_new, guest.name = visitor is not self._named.get(name), name
        if not self._is_seated(guest) and not self._has_room():
            most = self._table.sitting.table.max_seats
            self._close(visitor, f"All {most} seats are taken: try again when someone leaves.", 1)
            return
        if guest is not visitor:
            guest.connect(screen)
            guest.lines += visitor.lines
        self._named[name] = self.connected[screen] = guest
        guest.is_away, guest.wants_a_seat = False, not self._is_seated(guest)
        self._gather()
        if not guest.wants_a_seat:
            say(f"{name} is back.")
        with shown_to([screen]):
            self._welcome(guest, is_new=is_new)

    def _has_room(self) -> bool:
        sitting = self._table.sitting
        promised = sum(guest.wants_a_seat for guest in self._named.values())
        return len(sitting.seated) + promised < sitting.table.max_seats

    def _welcome(self, guest: Person, *, is_new: bool) -> None:
        setting, sitting = self._table.setting, self._table.sitting
        if is_new and not sitting.sitter_called(guest.name):
            greet(setting.ledger, guest.name, sitting.table.game)
        if is_new and guest.wants_a_seat:
            say(f"At the table: {listed(sitting.names.values())}.")
        if guest.wants_a_seat and not self._is_between_rounds:
            say("You sit down when this round ends.")
        if is_new and setting.room.retell and guest.screen in self.audience:
            setting.room.retell()

    # Going

    def waits_for(self, guest: Person, *, has_a_hand: bool) -> bool:
        """Whether an answer may still come. For a dropped guest, only their hand waits."""
        if not guest.is_away and guest.is_out_of_time:
            guest.is_away = True
            say(f"{guest.name} has not answered for {PATIENCE_SECONDS} seconds.")
        return not guest.is_away and (guest.is_connected or has_a_hand)

    def lose(self, screen: SharedScreen) -> None:
        if not (guest := self.connected.get(screen)):
            return
        self._disconnect(guest)
        if self._is_seated(guest) and not (guest.is_away or self._is_between_rounds):
            say(f"{guest.name}'s line has dropped. The same ssh line and name bring them back.")
        self.change_seats()

    def bid_farewell(self, guest: Person) -> None:
        if self._table.sitting.sitter_called(guest.name):
            with shown_to([guest.screen]):
                say_farewell(self._table)
        guest.is_away = True
        self._close(guest, f"You have left the table.{self._of_their_hand(guest)}")

    def remove(self, guest: Person) -> None:
        guest.is_away = True
        if guest.is_connected:
            self._close(guest, f"The host has taken you off the table.{self._of_their_hand(guest)}")
        if not (self._is_between_rounds and self._is_seated(guest)):
            say(f"{guest.name} is off the table.")

    def _of_their_hand(self, guest: Person) -> str:
        is_mid_round = self._table.setting.room.retell and self._is_seated(guest)
        return " The chart finishes any hand of yours, and its result counts." * bool(is_mid_round)

    def send_everyone_home(self) -> None:
        for guest in list(self.connected.values()):
            self._close(guest, "The game is over.")

    def _close(self, guest: Person, last_words: str, status: int = 0) -> None:
        with shown_to([guest.screen]):
            say(last_words)
        guest.screen.close(status)
        self._disconnect(guest)

    def _disconnect(self, guest: Person) -> None:
        del self.connected[guest.screen]
        guest.connect(None)
        guest.wants_a_seat = False
        self._gather()

    # Seats

    @contextmanager
    def changing_seats(self) -> Iterator[None]:
        self._is_between_rounds = True
        try:
            self.change_seats()
            yield
        finally:
            self._is_between_rounds = False

    def change_seats(self) -> None:
        """Between rounds, free the seats of those who have gone, and seat those who wait."""
        if not self._is_between_rounds:
            return
        for name, guest in list(self._named.items()):
            if self._is_seated(guest) and not guest.is_present:
                self._table.leave(name)
            if not guest.is_connected:
                del self._named[name]
        for guest in [guest for guest in self._named.values() if guest.wants_a_seat]:
            guest.wants_a_seat = False
            try:
                self._table.seat_guest(guest.name)
            except BadInput as error:
                self._close(guest, f"{capitalised(str(error))}.", 1)
                del self._named[guest.name]

    @contextmanager
    def only(self, names: Collection[str]) -> Iterator[None]:
        self._only = names
        self._gather()
        try:
            yield
        finally:
            self._only = None
            self._gather()

    def _gather(self) -> None:
        watching = [
            guest.screen
            for name, guest in self._named.items()
            if guest.is_connected and (self._only is None or name in self._only)
        ]
        self.audience[:] = [self._here, *watching]
