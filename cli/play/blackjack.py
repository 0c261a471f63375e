"""A blackjack sitting at the terminal: bets, the tally, rebuys, and people who come and go."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

from bj.cli.play.bank import Bank
from bj.cli.play.greeting import greet
from bj.cli.play.host import AnyNarrator, Setting, TerminalHost, waiting_round
from bj.cli.play.seating import label_of, name_meant
from bj.cli.play.tally import say_farewell, show_tally, tally_lines
from bj.cli.terminal.prompts import Question, Quit, ask, read_bet, read_yes_no
from bj.cli.terminal.screen import say, screen
from bj.cli.terminal.wording import chips
from bj.db.queries.nights import summarise_night
from bj.db.queries.selection import Selection
from bj.db.recording.players import vet_name
from bj.game.errors import BadInput, quoted
from bj.game.games import AnyRound
from bj.game.names import parse_name
from bj.game.sitting import FIRST_BET, Sitter, Sitting
from bj.game.tally import Tally, night_of
from bj.game.terms import UNIT, Dealt, Game
from bj.game.words import listed, squeezed

_AGAIN_HELP = (
    "y, or Enter: play another round. n: end the game for everyone.",
    "join NAME: take a free seat. leave NAME: give yours up, while the others play on.",
)


class BlackjackHost(TerminalHost):
    lines_before_the_prompt = 0  # that come between the tally and `play again?`

    def __init__(self, setting: Setting, sitting: Sitting, dealt: Dealt, bank: Bank) -> None:
        super().__init__(setting, sitting, dealt)
        self._bank = bank
        self._labels: dict[Sitter, str] = {}  # of those who have sat down
        self._pause = False  # whether to ask before the next deal
        self._refills_told = 0
        self._night: date | None = None  # whose tally it carries on

    def carry_on_the_night(self, earlier: list[str]) -> None:
        """The tally starts from tonight's, and keeps those who played `earlier` and have left."""
        self._night = night_of(time.time())
        for name in earlier:
            if not self.sitting.sitter_called(name):
                self.sitting.sitters.append(gone := Sitter(name))
                self._labels[gone] = name
        self._catch_up(self.sitting.sitters)

    def _catch_up(self, sitters: Iterable[Sitter]) -> None:
        if self._night:
            with self.setting.ledger.reading() as connection:
                tonight = summarise_night(connection, self._night, Selection(game=Game.BLACKJACK))
            for sitter in sitters:
                sitter.tally = tonight.blackjack.get(sitter.name, Tally())

    # Between rounds

    def wants_a_round(self) -> bool:
        while not self.sitting.over:
            if self._pause and not self.sitting.length and not self._play_again():
                break
            self._pause = False
            if not self._finish_a_waiting_round():
                self._count_chips()
                return not self.sitting.over
        return False

    def _play_again(self) -> bool:
        while not self.sitting.over:
            answer = ask("play again?(y/n): ", self._read_again, help_=_AGAIN_HELP)
            if answer is not None:
                return answer
        return False

    def _read_again(self, answer: str) -> bool | None:
        """Read a yes or no, or let someone come or go. Enter is a yes, but a script's slip."""
        word, name = [*answer.split(maxsplit=1), "", ""][:2]
        change = {"join": self._join, "leave": self._leave}.get(squeezed(word))
        if not change:
            return read_yes_no(answer or ("y" if self.setting.manner.attended else ""))
        if not name:
            raise BadInput(f"say who: type {word.lower()} NAME")
        change(parse_name(name))
        return None

    def _join(self, name: str) -> None:
        sitting, ledger = self.sitting, self.setting.ledger
        sitting.free_seat(name)
        with ledger.reading() as connection:
            vet_name(connection, name)
        if not (sitter := sitting.sitter_called(name)):
            if self.setting.manner.attended:
                name = name_meant(ledger, name, sitting.names.values())
            sitter = sitting.sitter_called(name) or self._newcomer(name)
        seat = sitting.free_seat(sitter.name)
        self.recorder.seat(sitting.names | {seat: sitter.name})
        self._sit_down(sitter, seat)
        sitting.join(sitter)
        say(f"{self._labels[sitter]} takes seat {seat}.")

    def _newcomer(self, name: str) -> Sitter:
        with_chips = self.setting.manner.chips_last
        sitter = Sitter(greet(self.setting.ledger, name, Game.BLACKJACK, with_chips=with_chips))
        self._catch_up([sitter])
        return sitter

    def _leave(self, name: str) -> None:
        sitter = self.sitting.sitter_called(name)
        if not sitter or sitter not in self.sitting.seated.values():
            here = listed(self.sitting.names.values(), "or")
            raise BadInput(f"nobody called {quoted(name)} is at the table: name {here}")
        self.sitting.leave(sitter)
        stack = f" with {chips(sitter.stack or 0)} chips" if self.sitting.table.bets else ""
        say(f"{self._labels[sitter]} leaves the table{stack}.")

    def _finish_a_waiting_round(self) -> bool:
        if not (waiting := waiting_round(self)):
            return False
        host, sitters = waiting
        host.reserve = self._lines_after_a_round(0)
        record = host.finish()
        self.played |= host.played
        self.sitting.count(record, sitters)
        self._catch_up(sitters.values())  # part of that round may have been in the tally already
        self._show_tally()
        return True

    # Chips

    def _sit_down(self, sitter: Sitter, seat: int) -> None:
        if self.sitting.table.bets:
            self._bank.sit_down(sitter, self.sitting.least_bet, self.recorder.player)
        self._labels[sitter] = label_of(sitter.name, seat)

    def _recount(self, sitter: Sitter) -> None:
        self._bank.recount(sitter, self.sitting.least_bet, self.recorder.player)

    def _count_chips(self) -> None:
        self.seat_everyone()
        for sitter in self.sitting.broke:
            self._offer_rebuy(sitter)

    def seat_everyone(self) -> None:
        """Give each their chips, read afresh."""
        for seat, sitter in self.sitting.seated.items():
            if sitter not in self._labels:
                self._sit_down(sitter, seat)
            elif self.sitting.table.bets:
                self._recount(sitter)

    def _offer_rebuy(self, sitter: Sitter) -> None:
        name, stack, more = self._labels[sitter], sitter.stack or 0, self._bank.buy_in
        if self.setting.manner.attended and stack // UNIT + more >= self.sitting.least_bet:
            help_ = [f"y: take {more} more chips. n: leave the table, while any others play on."]
            if ask(f"{name} has {chips(stack)}. Rebuy {more}? (y/n): ", read_yes_no, help_=help_):
                self._bank.rebuy(sitter)
                sitter.last_bet = min(sitter.last_bet, FIRST_BET)
                return
            say(f"{name} leaves the table.")
        else:
            say(f"{name} can't cover a bet with {chips(stack)} chips, and leaves the table.")
        self.sitting.leave(sitter)

    # A round

    def begin_round(self, shuffled: bool) -> None:
        super().begin_round(shuffled)
        table, self._refills_told, self._pause = self.sitting.table, 0, True
        # A drawn table leaves out the shuffle that comes before every round.
        if shuffled and (table.penetration or not screen().draws):
            say(f"The dealer shuffles the {'deck' if table.decks == 1 else 'shoe'}.")

    def choose_bet(self, sitter: Sitter) -> int:
        if self.sitting.fixed_bet:
            return self.sitting.fixed_bet
        if sitter is not next(iter(self.sitting.seated.values())):
            self._recount(sitter)  # the seats before may have taken their time
        if sitter in self.sitting.broke:
            self._offer_rebuy(sitter)
        if not (most := sitter.highest_bet):
            return 0
        words = {"": sitter.usual_bet, "all": most, "allin": most}
        if self.setting.manner.attended and sitter.usual_bet == most:
            words[""] = min(FIRST_BET, most)  # nobody goes all in by pressing Enter
        if self.setting.manner.attended or len(self.sitting.seated) > 1:
            words["0"] = 0  # a script that sat alone, and sat out, would never end

        def read(answer: str) -> int:
            meant = words.get(squeezed(answer))
            return read_bet(answer, most) if meant is None else meant

        prompt = f"{self._labels[sitter]} has {chips(sitter.stack or 0)}. Bet? [{words['']}]: "
        help_ = [f"A number up to {most}, or all. Enter: {words['']}.", "0: sit this round out."]
        return self.setting.room.ask(sitter.name, Question(prompt, self.guiding(read), help_))

    def moved_on(self, round_: AnyRound) -> None:
        self._pause = False  # a misdeal goes straight on to the round that waits
        if round_.over:
            record, least = round_.record(), self.sitting.least_bet * UNIT
            stacks = [record.stack_after(seat) for seat in record.script.seats if seat.bet]
            self.reserve = self._lines_after_a_round(sum((left or 0) < least for left in stacks))
        super().moved_on(round_)

    def tell(self, narrator: AnyNarrator) -> None:
        if self.sitting.shoe.refills > self._refills_told:
            self._refills_told = self.sitting.shoe.refills
            say("The shoe runs dry, and the dealer shuffles the discards.")
        super().tell(narrator)

    def end_round(self, round_: AnyRound) -> None:
        self._show_tally()

    def _show_tally(self) -> None:
        self.seat_everyone()
        show_tally(self.sitting, self._labels)
        self._pause = True
        if self.sitting.rounds == self.sitting.length:
            return  # there is no next round to buy chips for
        for sitter in self.sitting.broke:
            self._offer_rebuy(sitter)

    def _lines_after_a_round(self, broke: int) -> int:
        """Count the lines down to `play again?`. An offer of a rebuy may take two."""
        return tally_lines(self.sitting) + 2 * broke + self.lines_before_the_prompt + 1

    @contextmanager
    def leaving_tidily(self) -> Iterator[None]:
        try:
            with super().leaving_tidily():
                yield
        except Quit:
            if len(self.sitting.seated) > 1:
                say("q ends the game for everyone. To go alone, type leave NAME at `play again?`.")
            raise

    def say_goodbye(self) -> None:
        super().say_goodbye()
        say_farewell(self)
