"""The dealer of a sitting of blackjack."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bj.cli.play.running.bank import Bank
from bj.cli.play.running.between_rounds import BetweenRounds, KindOfBetweenRounds
from bj.cli.play.running.dealer import TerminalDealer
from bj.cli.play.running.resuming_dealer import waiting_round
from bj.cli.play.running.seats import Seats
from bj.cli.play.telling.narrators import AnyNarrator
from bj.cli.play.telling.room import GameSetup
from bj.cli.play.telling.summary import Summarise, TableSoFar
from bj.cli.play.telling.tally import tally_lines
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import headline, won_or_lost
from bj.db.recording.entries import Session
from bj.db.recording.unfinished import Unfinished
from bj.db.upkeep.left_bets import finish_left_bets
from bj.game.games import AnyRound, only_blackjack
from bj.game.sitting import Sitting
from bj.game.terms import UNIT, Dealt
from bj.game.words import listed, plural

_UNDER_THE_CHIPS = 7  # lines, from a showdown down to the next bet


class BlackjackDealer(TerminalDealer):
    kind_of_seats = Seats
    lines_before_the_prompt = 0  # that come between the tally and `play again?`

    def __init__(
        self,
        setup: GameSetup,
        sitting: Sitting,
        dealt: Dealt,
        bank: Bank,
        between_rounds: KindOfBetweenRounds = BetweenRounds,
        resuming: Unfinished | None = None,
        session: Session | None = None,
    ) -> None:
        super().__init__(setup, sitting, dealt, resuming, session)
        self.seats = self.kind_of_seats(self, bank)
        self.between_rounds = between_rounds(self.seats)
        self._after_a_round = False
        self._refills_told = 0

    def describe(self, to: Screen) -> None:
        """Tell a guest what is played here."""
        to.say(headline(only_blackjack(self.sitting.table, "--host"), drawn=to.draws))
        if bet := self.sitting.fixed_bet:
            to.say(f"Every round's bet is {plural(bet, 'chip')}.")

    def wants_a_round(self) -> bool:
        while self.between_rounds.goes_on(after_a_round=self._after_a_round):
            self._after_a_round = False
            if not self.finish_a_waiting_round():
                self.seats.count_chips()
                self.between_rounds.offer_rebuys()
                return not self.between_rounds.is_over
        return False

    def finish_a_waiting_round(self) -> bool:
        if not (waiting := waiting_round(self)):
            return False
        dealer, sitters = waiting
        dealer.reserve = self._lines_after_a_round(0)
        with self.room.shown_only_to(dealer.sitting.everyone):
            record = dealer.finish()
        self.played |= dealer.played
        if record.script.table == self.sitting.table:
            self.sitting.count(record, sitters)
        self.seats.catch_up(self.sitting.sitters)  # the tally may have had part of that round
        self._show_standing()
        return True

    def finish_left_bets(self) -> None:
        """A script's answers are for its own rounds, so the chart finishes any that one left."""
        for left, record in finish_left_bets(self.setup.ledger, self.sitting.people.values()):
            results = (
                f"{name} {won_or_lost(record.won_by(seat))}" for seat, name in left.names.items()
            )
            self.room.say(f"The chart finishes a round that was left: {listed(results)}.")

    def begin_round(self, shuffled: bool) -> None:
        super().begin_round(shuffled)
        table, self._refills_told, self._after_a_round = self.sitting.table, 0, True
        # A drawn table leaves out the shuffle that comes before every round.
        if shuffled and (table.penetration or not self.room.here.draws):
            say = self.room.say if table.penetration else self.room.narrate
            say(f"The dealer shuffles the {'deck' if table.decks == 1 else 'shoe'}.")

    def take_bets(self) -> None:
        self.between_rounds.take_bets()

    def moved_on(self, round_: AnyRound) -> None:
        self._after_a_round = False  # a misdeal goes straight on to the round that waits
        if round_.over:
            record, least = round_.record(), self.sitting.least_bet * UNIT
            stacks = [record.stack_after(seat) for seat in record.script.seats if seat.bet]
            self.reserve = self._lines_after_a_round(sum((left or 0) < least for left in stacks))
        super().moved_on(round_)

    def tell(self, narrator: AnyNarrator) -> None:
        if self.sitting.shoe.refills > self._refills_told:
            self._refills_told = self.sitting.shoe.refills
            self.room.say("The shoe runs dry, and the dealer shuffles the discards.")
        super().tell(narrator)

    def end_round(self, round_: AnyRound) -> None:
        self._show_standing()

    def _show_standing(self) -> None:
        self.seats.count_chips()
        self.seats.show_standing()
        self._after_a_round = True
        if self.sitting.rounds != self.sitting.length:  # or there is no round to buy chips for
            self.between_rounds.offer_rebuys()

    def _lines_after_a_round(self, broke: int) -> int:
        """Count the lines down to the next question. An offer of a rebuy may take two."""
        standing = _UNDER_THE_CHIPS if self.seats.shows_only_chips else tally_lines(self.sitting)
        return standing + 2 * broke + self.lines_before_the_prompt + 1

    @contextmanager
    def leaving_tidily(self) -> Iterator[None]:
        try:
            with super().leaving_tidily():
                yield
        except Quit:
            self.between_rounds.explain_quitting()
            raise

    def summariser(self) -> Summarise:
        """Take the game as it stands now, to be summed up for whoever goes home."""
        sitting = self.sitting
        chips_last = sitting.table.bets and self.dealt is Dealt.RANDOM
        times = (one.at for one in self.played.values() if one.finished or chips_last)
        people = [sitter for sitter in sitting.sitters if not sitter.character]
        return TableSoFar(
            self.setup.ledger,
            self.recorder.sitting.id,
            tuple(self.recorder.players(sitting.everyone)),
            {sitter.name: sitter.tally.hands for sitter in people},
            {sitter.name: sitter.rebuys for sitter in people},
            max(times, default=None),
            self.room.is_hosted,
            sitting.table.bets,
            chips_last,
        ).summarise

    def say_goodbye(self) -> None:
        super().say_goodbye()
        self.room.sum_up(partial(self.summariser(), self.seats.at_the_keyboard))
