"""Splitting a record into `result = expected - mistakes + luck`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

from bj.game.coach.advice import prospects
from bj.game.coach.grading import Choice, Replayed
from bj.game.hand_names import situation_name
from bj.game.money import UNIT
from bj.game.record import Script, Situation, Table
from bj.game.terms import Action, Dealt, Game, Outcome

ORDINARY_Z = 1.96  # 19 records in 20 fall within this many standard deviations
ENOUGH_ROUNDS = 100  # with fewer, that range is too wide to tell anyone anything


@dataclass
class Account:
    """A player's rounds of one game, in opening bets or points."""

    rounds: int = 0
    result_tenths: int = 0
    expected: float = 0.0
    mistakes: float = 0.0
    variance: float = 0.0
    decisions: int = 0
    right: int = 0
    hands: int = 0
    wins: int = 0
    expected_hands: float = 0.0
    expected_wins: float = 0.0

    def __add__(self, other: "Account") -> "Account":
        return Account(**{name: mine + vars(other)[name] for name, mine in vars(self).items()})

    @property
    def result(self) -> float:
        return self.result_tenths / UNIT

    @property
    def luck(self) -> float:
        return self.result - self.expected + self.mistakes

    @property
    def mistakes_per_100(self) -> float | None:
        """Their cost over a hundred rounds."""
        return 100 * self.mistakes / self.rounds if self.rounds else None

    @property
    def z(self) -> float:
        """Luck in standard deviations."""
        return self.luck / sqrt(self.variance)

    @property
    def normal_win_rates(self) -> tuple[float, float]:
        """The range that best play lands in 19 times in 20, over this many hands."""
        rate = self.expected_wins / self.expected_hands
        spread = ORDINARY_Z * sqrt(rate * (1 - rate) / self.hands)
        return max(rate - spread, 0), min(rate + spread, 1)


@dataclass
class Leak:
    """One mistake, however often it was made. `situation` and `round_id` are its latest time."""

    game: Game
    situation: Situation
    played: Action
    best: Action
    round_id: str
    times: int = 0
    cost: float = 0.0


@dataclass
class Review:
    """One player's rounds, added oldest first. Abandoned rounds are counted but not graded."""

    accounts: dict[Game, Account] = field(default_factory=lambda: defaultdict(Account))
    abandoned: int = 0
    stacked: int = 0
    shared: int = 0  # rounds against a dealer who played to beat several hands at once
    running: list[tuple[float, float]] = field(default_factory=list)  # result and expected
    _leaks: dict[tuple[Table, str, Action, Action], Leak] = field(default_factory=dict)
    weeks: dict[str, Account] = field(default_factory=lambda: defaultdict(Account))

    def add(self, script: Script, seat: int, round_id: str, dealt: Dealt) -> None:
        self.add_replayed(Replayed.of(script), seat, round_id, dealt)

    def add_replayed(
        self, round_: Replayed, seat: int, round_id: str, dealt: Dealt, week: str = ""
    ) -> None:
        script, _, all_hands = round_
        hands = [hand for hand in all_hands if hand.seat.number == seat]
        if any(hand.outcome is Outcome.ABANDONED for hand in hands):
            self.abandoned += 1
            return

        table, account = script.table, self.accounts[script.game]
        fair, payoff = prospects(table), sum(hand.payoff for hand in hands)
        account.rounds += 1
        account.result_tenths += payoff
        account.expected += fair.value
        account.variance += fair.variance
        account.hands += len(hands)
        account.wins += sum(hand.outcome is Outcome.WIN for hand in hands)
        account.expected_hands += fair.hands
        account.expected_wins += fair.wins
        self._grade(script.game, round_.choices_of(seat), round_id, self.weeks[week])

        self.stacked += dealt is Dealt.STACKED
        self.shared += len(all_hands) > 1 and table.dealer_reacts
        result, expected = self.running[-1] if self.running else (0.0, 0.0)
        self.running.append((result + payoff / UNIT, expected + fair.value))

    def _grade(self, game: Game, choices: Iterable[Choice], round_id: str, week: Account) -> None:
        account = self.accounts[game]
        week.rounds += 1
        for choice in choices:
            situation, played, advice = choice.situation, choice.played, choice.advice
            cost = advice.cost(played)
            account.decisions += 1
            account.right += not cost
            account.mistakes += cost
            week.decisions += 1
            week.right += not cost
            week.mistakes += cost
            if cost:
                key = (situation.table, situation_name(situation), played, advice.best)
                leak = self._leaks.setdefault(
                    key, Leak(game, situation, played, advice.best, round_id)
                )
                leak.situation, leak.round_id = situation, round_id
                leak.times += 1
                leak.cost += cost

    @property
    def total(self) -> Account:
        return sum(self.accounts.values(), Account())

    @property
    def worst(self) -> list[Leak]:
        """Every mistake, costliest in total first."""
        return sorted(self._leaks.values(), key=lambda leak: leak.cost, reverse=True)
