"""What grading a seat's round comes to. Apart from the grading, so that it loads no solver."""

from typing import NamedTuple

from bj.game.hand_names import situation_name
from bj.game.record import Situation
from bj.game.terms import Action

# Raise it with any change to a grade, to the solver's values or to a preset. Ledgers then regrade.
GRADER = 1
FINE = 10**11  # parts of a bet or point. Whole numbers give the same sum in any order.


class Grade(NamedTuple):
    """Of one round, or the sum of many. An abandoned round counts in nothing else."""

    rounds: int = 0
    abandoned: int = 0
    stacked: int = 0
    shared: int = 0  # against a dealer who played to beat several hands at once
    payoff: int = 0  # in tenths of the opening bet
    hands: int = 0
    wins: int = 0
    decisions: int = 0
    right: int = 0
    # The rest are in `FINE` parts.
    cost: int = 0
    expected: int = 0
    variance: int = 0
    expected_hands: int = 0
    expected_wins: int = 0

    def plus(self, other: "Grade") -> "Grade":
        return Grade(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def minus(self, other: "Grade") -> "Grade":
        return self.plus(Grade(*(-it for it in other)))


class Mistake(NamedTuple):
    """An `exception` is a play of the chart, or of its notes, which the exact cards overrule.

    `rule` is the rule of thumb that gives the best play, if one does.
    """

    hand: int
    situation: Situation
    played: Action
    best: Action
    cost: int  # in `FINE` parts
    exception: bool
    rule: str

    @property
    def name(self) -> str:
        """Like `soft 18 vs 9: hit, not stand`."""
        return f"{situation_name(self.situation)}: {self.best}, not {self.played}"


class Graded(NamedTuple):
    grade: Grade
    mistakes: tuple[Mistake, ...] = ()
