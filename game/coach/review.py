"""Splitting a record into `result = expected - mistakes - finer points + luck`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from math import sqrt

from bj.game.coach.grades import FINE, Grade, Graded, Mistake
from bj.game.hand_names import situation_name
from bj.game.money import UNIT
from bj.game.record import Situation, Table
from bj.game.terms import Action, Game

ORDINARY_Z = 1.96  # 19 records in 20 fall within this many standard deviations
ENOUGH_ROUNDS = 100  # with fewer, that range is too wide to tell anyone anything


class Account(Grade):
    """The sum of a player's grades at one game, with its amounts in opening bets or points."""

    @property
    def result(self) -> float:
        return self.payoff / UNIT

    @property
    def fair(self) -> float:
        """What best play expects."""
        return self.expected / FINE

    @property
    def mistakes(self) -> float:
        return self.thrown_away / FINE

    @property
    def finer_points(self) -> float:
        return self.finer / FINE

    @property
    def luck(self) -> float:
        return self.result - self.fair + self.mistakes + self.finer_points

    @property
    def parts(self) -> dict[str, float]:
        """What the result is made of. Finer points are a part only if there are any."""
        finer = {"Finer points": -self.finer_points} if self.finer_points else {}
        return {"Expected": self.fair, "Mistakes": -self.mistakes, **finer, "Luck": self.luck}

    @property
    def z(self) -> float:
        """Luck in standard deviations."""
        return self.luck / sqrt(self.variance / FINE)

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
    rule: str = ""


@dataclass
class Review:
    """One player's rounds, added oldest first. Abandoned rounds are counted but not graded."""

    accounts: dict[Game, Account] = field(default_factory=lambda: defaultdict(Account))
    abandoned: int = 0
    stacked: int = 0
    running: list[tuple[float, float]] = field(default_factory=list)  # result and expected
    _leaks: dict[tuple[Table, str, Action, Action], Leak] = field(default_factory=dict)
    assisted: int = 0
    skills: dict[Game, Grade] = field(default_factory=lambda: defaultdict(Grade))

    def add_round(self, game: Game, graded: Graded, round_id: str, assisted: bool = False) -> None:
        self.add_grade(game, graded.grade, assisted)
        self.add_mistakes(graded.mistakes, round_id)
        if graded.grade.rounds:
            self.add_step(graded.grade.payoff, graded.grade.expected)

    def add_grade(self, game: Game, grade: Grade, assisted: bool = False) -> None:
        """An assisted round is part of the result, but of its decisions only mistakes count."""
        self.abandoned += grade.abandoned
        self.stacked += grade.stacked
        if grade.rounds:
            own = grade.if_assisted if assisted else grade
            self.assisted += grade.rounds - own.rounds
            self.skills[game] = self.skills[game].plus(own)
            counted = grade._replace(decisions=own.decisions, right=own.right)
            self.accounts[game] = self.accounts[game].plus(counted)

    def add_mistakes(self, mistakes: Iterable[Mistake], round_id: str) -> None:
        for _, situation, played, best, cost, rule in mistakes:
            key = (situation.table, situation_name(situation), played, best)
            if not (leak := self._leaks.get(key)):
                leak = self._leaks[key] = Leak(situation.table.game, situation, played, best, "")
            leak.situation, leak.round_id, leak.rule = situation, round_id, rule
            leak.times += 1
            leak.cost += cost / FINE

    def add_step(self, payoff: int, expected: int) -> None:
        result_so_far, expected_so_far = self.running[-1] if self.running else (0.0, 0.0)
        self.running.append((result_so_far + payoff / UNIT, expected_so_far + expected / FINE))

    @property
    def total(self) -> Account:
        return reduce(Account.plus, self.accounts.values(), Account())

    @property
    def skill(self) -> Grade:
        """What the score rests on, in both games."""
        return reduce(Grade.plus, self.skills.values(), Grade())

    @property
    def worst(self) -> list[Leak]:
        """Every mistake, costliest in total first."""
        return sorted(self._leaks.values(), key=lambda leak: leak.cost, reverse=True)
