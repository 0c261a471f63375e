"""The seats of a blackjack table: who comes and goes, their chips, and their tally."""

from collections.abc import Iterable
from datetime import date

from bj.cli.names import label_of
from bj.cli.play.running.bank import Bank
from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.play.telling.greeting import greet, teach_at_the_keyboard
from bj.cli.play.telling.tally import chips_line, show_tally
from bj.cli.terminal.answers import Command
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import chips
from bj.db.queries.nights import tallies_of_night
from bj.db.queries.selection import Selection, tonight
from bj.db.recording.players import vet_name
from bj.game.errors import BadInput, quoted
from bj.game.names import parse_name
from bj.game.sitting import Sitter
from bj.game.tally import Tally
from bj.game.terms import UNIT, Game, as_number
from bj.game.words import listed, plural


class Seats:
    """A dealer's seats. All that happens to them is said to the whole table."""

    takes_newcomers = True

    def __init__(self, dealer: TerminalDealer, bank: Bank) -> None:
        self.sitting, self.room, self.bank = dealer.sitting, dealer.room, bank
        self.labels: dict[Sitter, str] = {}  # of those who have sat down
        self.dealer, self._ledger = dealer, dealer.setup.ledger
        self._night: date | None = None  # whose tally it carries on

    # Coming and going

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.sitting.seated) < self.sitting.table.max_seats

    @property
    def at_the_keyboard(self) -> list[str]:
        """The people who have sat there. Someone who is only in the tally has no decider."""
        people = (one for one in self.sitting.sitters if one.decider and not one.character)
        return [one.name for one in people if one.name not in self.room.guests()]

    def is_seated(self, name: str) -> bool:
        sitter = self.sitting.sitter_called(name)
        return bool(sitter and self.sitting.seat_of(sitter))

    def begin(self) -> None:
        """A host has started the game."""

    def obey(self, command: Command, typist: Screen) -> None:
        """Do `tally`, `join NAME` or `leave NAME`, which was typed at that screen."""
        if command.word == "tally":
            self.show_tally(typist)
        else:
            self.come_or_go(*command)

    def come_or_go(self, word: str, name: str) -> None:
        """Do `join NAME` or `leave NAME`, for someone at this keyboard."""
        if not name:
            raise BadInput(f"say who: type {word} NAME")
        (self._join if word == "join" else self.leave)(parse_name(name))

    def _join(self, name: str) -> None:
        sitting, room = self.sitting, self.room
        sitting.free_seat(name)
        with self._ledger.reading() as connection:
            vet_name(connection, name)
        if not sitting.sitter_called(name):
            name = room.name_meant(self._ledger, name, sitting.names.values())
        if not sitting.sitter_called(name):
            name = greet(room.here, self._ledger, name, Game.BLACKJACK, with_chips=self.bank.lasts)
            teach_at_the_keyboard(self.dealer.setup, [name])
        sitter = self._take_a_seat(name)
        room.say(f"{self.labels[sitter]} takes seat {sitting.seat_of(sitter)}.")

    def seat_guest(self, name: str) -> None:
        sitter = self._take_a_seat(name)
        has = f", with {plural(as_number(sitter.stack or 0), 'chip')}"
        self.room.say(f"{self.labels[sitter]} sits down{has if self.sitting.table.bets else ''}.")

    def keep_for_guests(self, names: Iterable[str]) -> None:
        """Seat the guests of a round that a restart has cut short, before they are back."""
        for name in names:
            if self.has_a_free_seat and not self.is_seated(name):
                self.room.expect([name])
                self._take_a_seat(name)

    def remove(self, name: str) -> None:
        """Take a guest off the table."""
        self.leave(name)

    def _take_a_seat(self, name: str) -> Sitter:
        if not (sitter := self.sitting.sitter_called(name)):
            self.catch_up([sitter := Sitter(name)])
        sitter.decider = sitter.decider if sitter.character else self.dealer.new_person()
        seat = self.sitting.free_seat(sitter.name)
        if not sitter.character:
            self.dealer.recorder.seat(self.sitting.people | {seat: sitter.name})
        self.sit_down(sitter, seat)
        self.sitting.join(sitter)
        return sitter

    def leave(self, name: str) -> None:
        sitter = self.sitting.sitter_called(name)
        if not sitter or not self.sitting.seat_of(sitter):
            here = listed(self.sitting.names.values() or ["a guest"], "or")
            raise BadInput(f"nobody called {quoted(name)} is at the table: name {here}")
        self.sitting.leave(sitter)
        if sitter.tally == Tally():  # they never played, and may be only a slip of a name
            self.sitting.sitters.remove(sitter)
        stack = f" with {chips(sitter.stack or 0)} chips" if self.sitting.table.bets else ""
        self.room.say(f"{self.labels[sitter]} leaves the table{stack}.")

    # Chips

    def sit_down(self, sitter: Sitter, seat: int) -> None:
        if self.sitting.table.bets:
            self._bank_of(sitter).sit_down(sitter, self.dealer)
        self.labels[sitter] = label_of(sitter.name, seat)

    def recount(self, sitter: Sitter) -> None:
        if self.sitting.table.bets:
            self._bank_of(sitter).recount(sitter, self.dealer)

    def _bank_of(self, sitter: Sitter) -> Bank:
        """A computer has no record for its chips to come from."""
        own = Bank(max(self.bank.buy_in, self.sitting.least_bet))
        return own if sitter.character else self.bank

    def count_chips(self) -> None:
        """Give everyone their chips, read afresh."""
        for seat, sitter in self.sitting.seated.items():
            if sitter in self.labels:
                self.recount(sitter)
            else:
                self.sit_down(sitter, seat)

    def may_rebuy(self, sitter: Sitter) -> bool:
        enough = (sitter.stack or 0) // UNIT + self.bank.buy_in >= self.sitting.least_bet
        return self.room.person_present and enough

    def see_to_the_broke(self) -> None:
        """Take off the table whoever has no bet, and no rebuy to be offered."""
        for sitter in self.sitting.broke:
            if sitter.character:
                self._bank_of(sitter).rebuy(sitter)
                self.room.say(f"{self.labels[sitter]} buys in again.")
            elif not self.may_rebuy(sitter):
                name, stack = self.labels[sitter], chips(sitter.stack or 0)
                self.room.say(f"{name} can't cover a bet with {stack} chips, and leaves the table.")
                self.sitting.leave(sitter)

    # Bets

    def tell_of_bet(self, sitter: Sitter) -> None:
        bet, is_chosen = (
            self.sitting.bets[sitter],
            self.sitting.table.bets and not self.sitting.fixed_bet,
        )
        did = f"bets {bet:,}" if is_chosen else "is ready"
        self.room.narrate(f"{self.labels[sitter]} {did if bet else 'sits this round out'}.")

    def close_the_betting(self) -> None:
        """The people have bet, or have had their time. Computers bet last."""
        for sitter in self.sitting.seated.values():
            if sitter.character:
                self.sitting.ask_for_bet(sitter)

    def in_betting_order(self) -> list[Sitter]:
        """The people in the seats."""
        return [sitter for sitter in self.sitting.seated.values() if not sitter.character]

    # The tally

    def carry_on_the_night(self, earlier: list[str]) -> None:
        """The tally starts from tonight's, and keeps those who played `earlier` and have left."""
        self._night = tonight()
        for name in earlier:
            if not self.sitting.sitter_called(name):
                self.sitting.sitters.append(gone := Sitter(name))
                self.labels[gone] = name
        self.catch_up(self.sitting.sitters)

    def catch_up(self, sitters: Iterable[Sitter]) -> None:
        if self._night:
            at_this_table = Selection(game=Game.BLACKJACK, rules=self.sitting.table.text)
            with self._ledger.reading() as connection:
                so_far = tallies_of_night(connection, self._night, at_this_table)
            for sitter in (sitter for sitter in sitters if not sitter.character):
                sitter.tally = so_far.get(sitter.name, Tally())

    def show_tally(self, to: Screen) -> None:
        show_tally(to, self.sitting, self.labels)

    @property
    def shows_only_chips(self) -> bool:
        """Whether the tally is left out after a round, so that the next follows quickly."""
        return self.room.plays_quickly and self.sitting.table.bets

    def show_standing(self) -> None:
        """After a round: the tally, or only the chips."""
        for terminal in self.room.terminals:
            if self.shows_only_chips:
                terminal.say_verbatim(f"\n{chips_line(terminal, self.sitting, self.room)}")
            else:
                self.show_tally(terminal)
