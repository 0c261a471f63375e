"""The guests of a hosted table: how they come in, sit down, drop out, return and go home."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bj.cli.hosting.attendee import Asked, Attendee, Clock
from bj.cli.hosting.connection import Connection, GuestView
from bj.cli.hosting.talk import show_talk
from bj.cli.names import names_in, new_name
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.telling.greeting import greet, introduce, teach
from bj.cli.terminal.answers import WHAT_TO_TYPE
from bj.cli.terminal.prompts import Kind, Question
from bj.cli.terminal.wording import headline
from bj.db.recording.identifiers import Identifier, add_identifier, name_identified_by
from bj.db.recording.players import all_players, as_spelled, player_called
from bj.game.errors import BadInput, BjError, quoted
from bj.game.games import only_blackjack
from bj.game.names import look_of
from bj.game.words import capitalised, listed, plural

_NAME_HELP = ["A name to keep your record under. If your line dropped, the one that you had."]
_SECONDS_TO_TRY_A_LINE = 3


class Guests:
    """`named` has every guest who has been let in tonight. `later` does work on another thread."""

    def __init__(
        self,
        dealer: BlackjackDealer,
        named: dict[str, Attendee],
        connected: dict[Connection, Attendee],
        clock: Clock,
        later: Callable[[Callable[[], None]], None],
    ) -> None:
        self._dealer, self._clock, self._later = dealer, clock, later
        self._room, self._sitting, self._ledger = dealer.room, dealer.sitting, dealer.setup.ledger
        self.named, self.connected = named, connected
        self.next_to_sit: list[Attendee] = []
        self.seats_are_open = False
        self._removed: set[str] = set()  # names, as they look
        self._browsers: dict[str, str] = {}  # by mark, the name that each has asked for tonight
        self._to_remember: dict[str, str] = {}  # the same, once it is known to be theirs
        self._trying: dict[Attendee, float] = {}  # a connected guest's name, until then

    def called(self, name: str) -> Attendee | None:
        key = look_of(name)
        return next((guest for guest in self.named.values() if look_of(guest.name) == key), None)

    def waiting(self, *, even_if_removed: bool = True) -> list[Attendee]:
        """Those who wait for the host to let them in."""
        return [
            visitor
            for visitor in self.connected.values()
            if visitor.claim
            and visitor not in self._trying
            and (even_if_removed or look_of(visitor.claim) not in self._removed)
        ]

    def seated_names(self) -> list[str]:
        """The people in the seats, at the host's keyboard too."""
        return list(self._sitting.people.values())

    def names_in_play(self) -> list[str]:
        """The people who have a seat and chips to bet, or who will get the next seats."""
        broke = [sitter.name for sitter in self._sitting.broke]
        next_ = self.next_to_sit if self._dealer.seats.takes_newcomers else []
        return [name for name in self.seated_names() if name not in broke] + [g.name for g in next_]

    def is_seated(self, guest: Attendee) -> bool:
        return guest.name in self.seated_names()

    # Coming

    def receive(self, link: Connection) -> None:
        self.connected[link] = visitor = Attendee(link)
        if name := self._browsers.get(link.mark or ""):
            with suppress(BadInput):
                self._claim(visitor, self._read_name(name))
                return
        link.say(headline(only_blackjack(self._sitting.table, "--host"), drawn=link.draws))
        if not link.draws_the_view:
            link.say(f"{WHAT_TO_TYPE} say TEXT talks to the table.")
        if bet := self._sitting.fixed_bet:
            link.say(f"Every round's bet is {plural(bet, 'chip')}.")
        self._ask_for_a_name(visitor, "Your name: ")

    def _ask_for_a_name(self, visitor: Attendee, prompt: str) -> None:
        known = self._owner_of(visitor.link) or ""
        question = Question(prompt, self._read_name, _NAME_HELP, Kind.NAME, default=known)
        visitor.questions = [Asked(question, partial(self._claim, visitor))]

    def _read_name(self, answer: str) -> str:
        text, *others = names_in(self._ledger, answer) or [""]
        if others:
            raise BadInput("each guest sits down from their own screen: type one name")
        sitter = self._sitting.sitter_called(name := new_name(self._ledger, text))
        if sitter and (sitter.character or self._sitting.seat_of(sitter)) and not self.called(name):
            raise BadInput(f"the name {sitter.name} is already at the table: type another name")
        return name

    def _claim(self, visitor: Attendee, name: str) -> None:
        """Let someone in under a name, unless it is in use and only the host can tell whose."""
        self._trying.pop(visitor, None)
        guest, link = self.called(name), visitor.link
        visitor.claim, link.is_named = name, True
        if link.mark:
            self._browsers[link.mark] = name
        if guest and guest.is_connected and link.mark and link.mark == guest.link.mark:
            guest.link.say("Your seat is now on another tab.")
            guest.link.close()
            self._disconnect(guest)
        if guest and guest.is_connected:
            link.say(f"{guest.name} is at the table. Trying their line, in case it has dropped...")
            guest.link.probe()
            self._trying[visitor] = self._clock.now + _SECONDS_TO_TRY_A_LINE
        elif self._needs_letting_in(name, link):
            why = "was removed tonight" if look_of(name) in self._removed else "has played here"
            self._room.here.say(f"Someone asks to be {name}, who {why}: `let {name}` seats them.")
            link.say(f"The name {name} is in use here, so the host is asked to let you in.")
            self._catch_up(link)
            if not link.is_script:
                self._ask_for_a_name(visitor, "Wait for the host, or type another name: ")
        else:
            self.admit(visitor, is_vouched_for=not (guest or self._sitting.sitter_called(name)))

    def _needs_letting_in(self, name: str, link: Connection) -> bool:
        if look_of(name) in self._removed:
            return True
        guest = self.called(name)  # one who is only expected has had no link yet
        if guest.link.is_named if guest else self._sitting.sitter_called(name):
            return False
        with self._ledger.reading() as connection:
            player = player_called(all_players(connection), name)
        return bool(player and player.name != self._owner_of(link))

    def _owner_of(self, link: Connection) -> str | None:
        """Whose browser it was on an earlier night."""
        with self._ledger.reading() as connection:
            return (
                name_identified_by(connection, Identifier.BROWSER, link.mark) if link.mark else None
            )

    def remember_browsers(self) -> None:
        """Store each one's mark, once its guest has played."""
        for mark, name in list(self._to_remember.items()):
            with suppress(BjError):
                for player in self._dealer.recorder.players([name]):
                    store = partial(
                        add_identifier, kind=Identifier.BROWSER, value=mark, player_id=player.id
                    )
                    if self._ledger.write_if_free(store):
                        del self._to_remember[mark]

    def stop_trying(self) -> None:
        """A line that has stood its test is somebody else's."""
        for visitor in [one for one, until in self._trying.items() if until < self._clock.now]:
            self._refuse_the_name(visitor)

    def _refuse_the_name(self, visitor: Attendee) -> None:
        self._trying.pop(visitor, None)
        visitor.link.say(f"The name {visitor.claim} is already at the table: type another name.")
        visitor.claim, visitor.link.is_named = "", False
        self._browsers.pop(visitor.link.mark or "", None)
        self._ask_for_a_name(visitor, "Your name: ")

    def let(self, name: str) -> None:
        asking = [one for one in self.waiting() if look_of(one.claim) == look_of(name)]
        if not asking:
            others = [visitor.claim for visitor in self.waiting()]
            way_out = f": name {listed(others, 'or')}" if others else ""
            raise BadInput(f"nobody called {quoted(name)} is waiting to be let in{way_out}")
        self.admit(asking[0], is_vouched_for=True)
        for other in asking[1:]:
            self._refuse_the_name(other)

    def admit(self, visitor: Attendee, *, is_vouched_for: bool) -> None:
        """Let someone in, to the seat that is kept for their name or to the next free one.

        A browser that only gave tonight's name again is not known by it on later nights.
        """
        link, claim = visitor.link, visitor.claim
        if link.mark and is_vouched_for:
            self._to_remember[link.mark] = claim
        guest, sitter = self.called(claim), self._sitting.sitter_called(claim)
        self._removed.discard(look_of(claim))
        if not guest:
            with self._ledger.reading() as connection:
                guest = Attendee(link, sitter.name if sitter else as_spelled(connection, claim))
            if not sitter:
                greet(link, self._ledger, guest.name, self._sitting.table.game)
                teach(link, self._ledger, guest.name)
                introduce(link, self._sitting.seated.values())
        guest.link, guest.lines, guest.bells = link, visitor.lines, 0
        guest.is_connected, guest.is_away, guest.has_left = True, False, False
        self.named[guest.name] = self.connected[link] = guest
        if not self.is_seated(guest):
            self.next_to_sit.append(guest)
            self._say_when_they_sit(guest)
        elif link.draws_the_view:  # a phone comes and goes whenever it sleeps
            for line in guest.recent_talk:
                show_talk(line, link)
        else:
            self._room.say(f"{guest.name} is back.")
        self._catch_up(link)
        self.change_seats()

    def _say_when_they_sit(self, guest: Attendee) -> None:
        sitting, link = self._sitting, guest.link
        if sitting.seated and not link.draws_the_view:
            link.say(f"At the table: {listed(sitting.names.values())}.")
        if not self._dealer.seats.takes_newcomers:
            link.say("It has begun, so you watch, and can talk.")
        elif len(sitting.seated) + len(self.next_to_sit) > (most := sitting.table.max_seats):
            link.say(f"All {most} seats are taken, so you watch, and get the next that is free.")
            self._room.say(f"{guest.name} is watching.")
        elif not self.seats_are_open:
            link.say("You sit down when this round ends.")

    def _catch_up(self, link: Connection) -> None:
        if self._room.retell and link in self._room.terminals:
            self._room.retell(link)

    # Going

    def lose(self, link: Connection) -> None:
        if not (guest := self.connected.get(link)):
            return
        self._disconnect(guest)
        if self.is_seated(guest) and not (guest.is_away or link.draws_the_view):
            self._room.say(f"{guest.name}'s line has dropped. The same name brings them back.")
        for visitor in list(self._trying):
            if self.called(visitor.claim) is guest:
                self._claim(visitor, visitor.claim)

    def remove(self, guest: Attendee) -> None:
        self._removed.add(look_of(guest.name or guest.claim))
        if guest.name and not (self.seats_are_open and self.is_seated(guest)):
            self._room.say(f"{guest.name} is off the table.")
        self.send_home(guest, "The host has taken you off the table.")

    def send_home(self, guest: Attendee, why: str, at_the_end: GuestView | None = None) -> None:
        """Tell someone why they go, and how the night went. Nobody else waits for that."""
        link, summary = guest.link, self._dealer.summariser()
        if self._room.retell and self.is_seated(guest):
            hand = "The unfinished round is kept, for when the table opens again."
            if not at_the_end:
                hand = "The chart finishes any hand of yours, and its result counts."
            why = f"{why} {hand}"

        def see_them_out() -> None:
            try:
                link.say(f"\n{why}")
                with suppress(BjError):  # the ledger may be what has failed
                    if guest.name and (theirs := summary([guest.name])):
                        theirs.say(link)
            finally:
                link.close()

        guest.is_away = guest.has_left = True
        self._browsers.pop(link.mark or "", None)
        if guest.is_connected:
            link.show(at_the_end or GuestView())
            self._disconnect(guest)
            self._later(see_them_out)
        if not at_the_end:
            self.change_seats()

    def _disconnect(self, guest: Attendee) -> None:
        del self.connected[guest.link]
        guest.is_connected = False
        guest.lines.clear()
        self._trying.pop(guest, None)
        if guest in self.next_to_sit:
            self.next_to_sit.remove(guest)

    # Seats

    @contextmanager
    def opening_the_seats(self) -> Iterator[None]:
        self.seats_are_open = True
        try:
            self.change_seats()
            yield
        finally:
            self.seats_are_open = False

    def change_seats(self) -> None:
        """While bets are open, free the seats of those who have left, and seat those who wait."""
        seats = self._dealer.seats
        if not (self.seats_are_open and seats.takes_newcomers):
            return
        for guest in self.named.values():
            if guest.has_left and self.is_seated(guest):
                seats.leave(guest.name)
        while self.next_to_sit and self._find_a_seat():
            guest = self.next_to_sit.pop(0)
            try:
                seats.seat_guest(guest.name)
            except BadInput as error:
                self.send_home(guest, f"{capitalised(str(error))}.")

    def _find_a_seat(self) -> bool:
        """Someone whose line has dropped keeps their seat only until it is needed."""
        sitting = self._sitting
        if len(sitting.seated) < sitting.table.max_seats:
            return True
        for sitter in sitting.seated.values():
            guest = self.named.get(sitter.name)
            if guest and not guest.is_connected and not sitting.bets.get(sitter):
                self._dealer.seats.leave(guest.name)
                return True
        return False
