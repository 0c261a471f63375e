"""A blackjack sitting at the terminal: bets, the tally, rebuys, and people who come and go."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial

from bj.cli.play.bank import Bank
from bj.cli.play.greeting import greet
from bj.cli.play.host import AnyNarrator, Setting, TerminalHost, waiting_round
from bj.cli.play.seating import label_of, name_meant
from bj.cli.play.tally import say_farewell, show_tally, tally_lines
from bj.cli.terminal.prompts import Question, Quit, read_bet, read_coming_or_going, read_yes_no
from bj.cli.terminal.room import Away
from bj.cli.terminal.screen import on_each_screen, say, say_here, screen
from bj.cli.terminal.wording import chips, won_or_lost
from bj.db.queries.nights import summarise_night
from bj.db.queries.selection import Selection, tonight
from bj.db.recording.players import vet_name
from bj.db.upkeep.left_bets import finish_left_bets
from bj.game.errors import BadInput, quoted
from bj.game.games import AnyRound
from bj.game.names import parse_name
from bj.game.sitting import FIRST_BET, Sitter, Sitting
from bj.game.tally import Tally
from bj.game.terms import UNIT, Dealt, Game, as_number
from bj.game.words import listed, plural, squeezed

_AGAIN_HELP = (
    "y, or Enter: play another round. n: end the game for everyone.",
    "join NAME: take a free seat. leave NAME: give yours up, while the others play on.",
)
_DEAL_HELP = ("Enter: deal the first round. Guests can still sit down later.", _AGAIN_HELP[1])


class BlackjackHost(TerminalHost):
    lines_before_the_prompt = 0  # that come between the tally and `play again?`

    def __init__(self, setting: Setting, sitting: Sitting, dealt: Dealt, bank: Bank) -> None:
        super().__init__(setting, sitting, dealt)
        self._bank = bank
        self._labels: dict[Sitter, str] = {}  # of those who have sat down
        self._pause = False  # whether to ask before the next deal
        self._awaits_guests = setting.room.is_hosted  # until the first deal
        self._bets: dict[Sitter, int] = {}
        self._refills_told = 0
        self._night: date | None = None  # whose tally it carries on

    def carry_on_the_night(self, earlier: list[str]) -> None:
        """The tally starts from tonight's, and keeps those who played `earlier` and have left."""
        self._night = tonight()
        for name in earlier:
            if not self.sitting.sitter_called(name):
                self.sitting.sitters.append(gone := Sitter(name))
                self._labels[gone] = name
        self._catch_up(self.sitting.sitters)

    def _catch_up(self, sitters: Iterable[Sitter]) -> None:
        if self._night:
            with self.setting.ledger.reading() as connection:
                so_far = summarise_night(connection, self._night, Selection(game=Game.BLACKJACK))
            for sitter in sitters:
                sitter.tally = so_far.blackjack.get(sitter.name, Tally())

    # Between rounds

    def wants_a_round(self) -> bool:
        while not self.sitting.over:
            if self._awaits_guests:
                self.seat_everyone()
                self._tell_of_a_waiting_round()
            with self.setting.room.between_rounds():
                if not self._play_again():
                    break
            self._pause = self._awaits_guests = False
            if not self._finish_a_waiting_round():
                self._count_chips()
                return not self.sitting.over
        return False

    def _play_again(self) -> bool:
        if self._awaits_guests:
            question = Question("Enter deals: ", self._read_again, _DEAL_HELP)
        elif self._pause and not self.sitting.length:
            question = Question("play again?(y/n): ", self._read_again, _AGAIN_HELP)
        else:
            return True
        while not self.sitting.over:
            if (answer := self.setting.room.ask(None, question)) is not None:
                return answer
        return False

    def _read_again(self, answer: str) -> bool | None:
        """Read a yes or no, or let someone come or go. Enter is a yes, but a script's slip."""
        word, name = read_coming_or_going(answer)
        if not word:
            return read_yes_no(answer or ("y" if self.setting.manner.attended else ""))
        if not name:
            raise BadInput(f"say who: type {word} NAME")
        with self.setting.room.aloud():
            (self._join if word == "join" else self.leave)(parse_name(name))
        return None

    def _join(self, name: str) -> None:
        sitting, ledger, manner = self.sitting, self.setting.ledger, self.setting.manner
        sitting.free_seat(name)
        with ledger.reading() as connection:
            vet_name(connection, name)
        if not sitting.sitter_called(name) and manner.attended and not self.setting.room.is_hosted:
            name = name_meant(ledger, name, sitting.names.values())
        if not sitting.sitter_called(name):
            name = greet(ledger, name, Game.BLACKJACK, with_chips=manner.chips_last)
        sitter, seat = self._take_a_seat(name)
        say(f"{self._labels[sitter]} takes seat {seat}.")

    def seat_guest(self, name: str) -> None:
        sitter, _ = self._take_a_seat(name)
        has = plural(as_number(sitter.stack or 0), "chip")
        say(f"{self._labels[sitter]} sits down{f', with {has}' * self.sitting.table.bets}.")

    def _take_a_seat(self, name: str) -> tuple[Sitter, int]:
        if not (sitter := self.sitting.sitter_called(name)):
            self._catch_up([sitter := Sitter(name)])
        seat = self.sitting.free_seat(sitter.name)
        self.recorder.seat(self.sitting.names | {seat: sitter.name})
        self._sit_down(sitter, seat)
        self.sitting.join(sitter)
        return sitter, seat

    def leave(self, name: str) -> None:
        sitter = self.sitting.sitter_called(name)
        if not sitter or sitter not in self.sitting.seated.values():
            here = listed(self.sitting.names.values(), "or")
            raise BadInput(f"nobody called {quoted(name)} is at the table: name {here}")
        self.sitting.leave(sitter)
        if sitter.tally == Tally():  # they never played, and may be only a slip of a name
            self.sitting.sitters.remove(sitter)
        stack = f" with {chips(sitter.stack or 0)} chips" if self.sitting.table.bets else ""
        say(f"{self._labels[sitter]} leaves the table{stack}.")

    def _tell_of_a_waiting_round(self) -> None:
        if waiting := waiting_round(self):
            resuming, here = waiting
            if away := [name for seat, name in resuming.sitting.names.items() if seat not in here]:
                say_here(
                    f"A round is unfinished, with a hand for {listed(away)}. Send them the new "
                    "line: the chart plays for whoever is not back.\n"
                )

    def _finish_a_waiting_round(self) -> bool:
        if not (waiting := waiting_round(self)):
            return False
        host, sitters = waiting
        host.reserve = self._lines_after_a_round(0)
        with self.setting.room.among([sitter.name for sitter in sitters.values()]):
            record = host.finish()
        self.played |= host.played
        self.sitting.count(record, sitters)
        self._catch_up(self.sitting.sitters)  # the tally may have had part of that round already
        self._show_tally()
        return True

    def finish_left_bets(self) -> None:
        """A script's answers are for its own rounds, so the chart finishes any that one left."""
        for left, record in finish_left_bets(self.setting.ledger, self.sitting.names.values()):
            results = (
                f"{name} {won_or_lost(record.won_by(seat))}" for seat, name in left.names.items()
            )
            say(f"The chart finishes a round that was left: {listed(results)}.")

    # Chips

    def _sit_down(self, sitter: Sitter, seat: int) -> None:
        if self.sitting.table.bets:
            self._bank.sit_down(sitter, self.sitting.least_bet, self.recorder.player)
        self._labels[sitter] = label_of(sitter.name, seat)

    def _recount(self, sitter: Sitter) -> None:
        self._bank.recount(sitter, self.sitting.least_bet, self.recorder.player)

    def _count_chips(self) -> None:
        self.seat_everyone()
        self._offer_rebuys()

    def seat_everyone(self) -> None:
        """Give each their chips, read afresh."""
        for seat, sitter in self.sitting.seated.items():
            if sitter not in self._labels:
                self._sit_down(sitter, seat)
            elif self.sitting.table.bets:
                self._recount(sitter)

    def _offer_rebuys(self) -> None:
        for sitter in self.sitting.broke:
            if question := self._rebuy_question(sitter):
                self.setting.room.ask_ahead(sitter.name, question)
        for sitter in self._keyboard_first(self.sitting.broke):
            self._offer_rebuy(sitter)

    def _keyboard_first(self, sitters: Iterable[Sitter]) -> list[Sitter]:
        """Guests are asked ahead, so in this order nobody waits for another to be asked."""
        return sorted(sitters, key=lambda sitter: self.setting.room.has_guest(sitter.name))

    def _rebuy_question(self, sitter: Sitter) -> Question[bool] | None:
        name, stack, more = self._labels[sitter], sitter.stack or 0, self._bank.buy_in
        if not self.setting.manner.attended or stack // UNIT + more < self.sitting.least_bet:
            return None
        help_ = [f"y: take {more} more chips. n: leave the table, while any others play on."]
        return Question(f"{name} has {chips(stack)}. Rebuy {more}? (y/n): ", read_yes_no, help_)

    def _offer_rebuy(self, sitter: Sitter) -> None:
        name, stack = self._labels[sitter], chips(sitter.stack or 0)
        if question := self._rebuy_question(sitter):
            with suppress(Away):
                if self.setting.room.ask(sitter.name, question):
                    self._bank.rebuy(sitter)
                    sitter.last_bet = min(sitter.last_bet, FIRST_BET)
                    return
            say(f"{name} leaves the table.")
        else:
            say(f"{name} can't cover a bet with {stack} chips, and leaves the table.")
        self.sitting.leave(sitter)

    # A round

    def begin_round(self, shuffled: bool) -> None:
        super().begin_round(shuffled)
        table, self._refills_told, self._pause = self.sitting.table, 0, True
        # A drawn table leaves out the shuffle that comes before every round.
        if shuffled and (table.penetration or not screen().draws):
            say(f"The dealer shuffles the {'deck' if table.decks == 1 else 'shoe'}.")
        if table.bets and not self.sitting.fixed_bet:
            self._take_bets()

    def _take_bets(self) -> None:
        room, self._bets = self.setting.room, {}
        sitters = self._keyboard_first(self.sitting.seated.values())
        for sitter in sitters:
            if room.has_guest(sitter.name):
                room.ask_ahead(sitter.name, self._bet_question(sitter))
        for sitter in sitters:
            if sitter is not sitters[0]:
                self._recount(sitter)  # those before may have taken their time
            if sitter in self.sitting.broke:
                self._offer_rebuy(sitter)
            if sitter.highest_bet:
                with suppress(Away):
                    self._bets[sitter] = room.ask(sitter.name, self._bet_question(sitter))

    def choose_bet(self, sitter: Sitter) -> int:
        if self.setting.room.is_away(sitter.name):
            return 0
        return self.sitting.fixed_bet or self._bets.get(sitter, 0)

    def _bet_question(self, sitter: Sitter) -> Question[int]:
        most = sitter.highest_bet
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
        return Question(prompt, self.guiding(read), help_)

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
        on_each_screen(partial(show_tally, self.sitting, self._labels))
        self._pause = True
        if self.sitting.rounds == self.sitting.length:
            return  # there is no next round to buy chips for
        self._offer_rebuys()

    def _lines_after_a_round(self, broke: int) -> int:
        """Count the lines down to `play again?`. An offer of a rebuy may take two."""
        return tally_lines(self.sitting) + 2 * broke + self.lines_before_the_prompt + 1

    @contextmanager
    def leaving_tidily(self) -> Iterator[None]:
        try:
            with super().leaving_tidily():
                yield
        except Quit:
            if len(self.sitting.seated) > 1 and not self.setting.room.is_hosted:
                say("q ends the game for everyone. To go alone, type leave NAME at `play again?`.")
            raise

    def say_goodbye(self) -> None:
        super().say_goodbye()
        say_farewell(self)
