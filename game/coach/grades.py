"""What grading a seat's round comes to. Apart from the grading, so that it loads no solver."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from operator import add
from typing import NamedTuple, Self

from bj.game.hand import situation_name
from bj.game.record import Situation
from bj.game.terms import UNIT, Action

# Raise it with any change to a grade, to the solver's values or to a preset. Ledgers then regrade.
GRADER = 3
FINE = 10**11  # parts of a bet or point. Whole numbers give the same sum in any order.

FLAWLESS = 100
_POINTS_A_BET = 5  # that mistakes cost in 100 rounds


def points_lost(cost: int, rounds: int) -> Fraction:
    """What mistakes that cost so many `FINE` parts take off the score of these rounds."""
    return _POINTS_A_BET * Fraction(100 * cost, FINE * rounds)


def score_of(cost: int, rounds: int) -> float:
    """The one figure of skill. It is rounded down, so that only flawless play has 100."""
    return max(floor(10 * (FLAWLESS - points_lost(cost, rounds))), 0) / 10


def mistake_name(situation: Situation, played: Action, best: Action) -> str:
    """A name like `soft 18 vs 9: hit, not stand`."""
    return f"{situation_name(situation)}: {best}, not {played}"


# The figures that are amounts. In chips, each is multiplied by this power of the opening bet.
POWERS_OF_THE_BET = {"payoff": 1, "cost": 1, "finer": 1, "expected": 1, "variance": 2}


class Grade(NamedTuple):
    """The grade of one round, or the sum of many. An abandoned round counts in nothing else."""

    rounds: int = 0
    abandoned: int = 0
    stacked: int = 0
    payoff: int = 0  # in tenths of the opening bet
    hands: int = 0
    wins: int = 0
    decisions: int = 0
    right: int = 0
    # The rest are in `FINE` parts.
    cost: int = 0  # of mistakes and finer points together
    finer: int = 0
    expected: int = 0
    variance: int = 0
    expected_hands: int = 0
    expected_wins: int = 0

    @classmethod
    def sum_of(cls, grades: Iterable["Grade"]) -> Self:
        return cls(*map(sum, zip(*grades, strict=True)))

    def plus(self, other: "Grade") -> Self:
        return type(self)(*map(add, self, other))

    def minus(self, other: "Grade") -> "Grade":
        return self.plus(Grade(*(-figure for figure in other)))

    def in_chips(self, bet: int | None) -> "Grade":
        """Its rounds, and its amounts at an opening bet in tenths. Without one it is empty."""
        if not bet:
            return Grade()
        amounts = {
            name: getattr(self, name) * (bet // UNIT) ** power
            for name, power in POWERS_OF_THE_BET.items()
        }
        return Grade(rounds=self.rounds, **amounts)

    @property
    def thrown_away(self) -> int:
        """On mistakes alone."""
        return self.cost - self.finer

    @property
    def if_assisted(self) -> "Grade":
        """What it shows of skill if advice helped: it earns nothing, and excuses no mistake."""
        return Grade(decisions=self.decisions - self.right, cost=self.thrown_away)

    @property
    def score(self) -> float | None:
        if not self.rounds:
            return 0.0 if self.thrown_away else None
        return score_of(self.thrown_away, self.rounds)

    @property
    def mistakes_per_100(self) -> float | None:
        return 100 * self.thrown_away / FINE / self.rounds if self.rounds else None


class Mistake(NamedTuple):
    """One wrong play. `rule` is the rule of thumb that gives the best one, if any does."""

    hand: int
    situation: Situation
    played: Action
    best: Action
    cost: int  # in `FINE` parts
    rule: str

    @property
    def name(self) -> str:
        return mistake_name(self.situation, self.played, self.best)


class Graded(NamedTuple):
    grade: Grade
    mistakes: tuple[Mistake, ...] = ()
