"""Every blackjack hand that hasn't bust, as rows of arrays.

Order and suits don't change a hand's value, so a hand is the ascending tuple of its card
values: about 3,000 in all. Columns are card values, the ace first. Rows ascend by hard total,
so a card always leads to a later row.
"""

from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj.game.cards import ACE, DECK, TEN
from bj.game.hand import add_points
from bj.game.rules import BLACKJACK

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

VALUES = range(ACE, TEN + 1)
_ONE_DECK: Ints = np.bincount([card.points for card in DECK])[ACE:]


def shoe_of(decks: int, without: tuple[int, ...] = ()) -> Ints:
    """How many cards of each value a shoe holds."""
    left: Ints = _ONE_DECK * decks - np.array([without.count(points) for points in VALUES])
    return left


def _list_hands() -> list[tuple[int, ...]]:
    by_hard_total: list[list[tuple[int, ...]]] = [[()]]
    for hard in range(1, BLACKJACK + 1):
        before = ((by_hard_total[hard - points], points) for points in VALUES if points <= hard)
        by_hard_total.append(
            [
                (*hand, last)
                for hands, last in before
                for hand in hands
                if not hand or hand[-1] <= last
            ]
        )
    return list(chain(*by_hard_total))


HANDS = _list_hands()
ROW = {hand: row for row, hand in enumerate(HANDS)}
BUST = len(HANDS)  # one more row, for arrays that `NEXT` indexes

COUNTS: Ints = np.zeros((BUST, len(VALUES)), np.int64)
np.add.at(
    COUNTS,
    (np.repeat(range(BUST), list(map(len, HANDS))), np.fromiter(chain(*HANDS), int) - ACE),
    1,
)
SIZE: Ints = COUNTS.sum(1)
HARD: Ints = COUNTS @ np.array(VALUES)
# A hand counts as its other cards do, taken as one, and then one of its aces, if it has any.
_WITH_AN_ACE = np.array([add_points(hard - ACE, False, ACE) for hard in range(BLACKJACK + 1)])
TOTAL: Ints = np.where(COUNTS[:, 0], _WITH_AN_ACE[HARD, 0], HARD)
SOFT: Mask = TOTAL > HARD


def _link_hands() -> Ints:
    digits = (BLACKJACK + 1) ** np.arange(len(VALUES))  # a hand's counts, read as one number
    keys = COUNTS @ digits
    by_key = np.argsort(keys)
    found = by_key.take(np.searchsorted(keys[by_key], keys[:, None] + digits), mode="clip")
    return np.where(HARD[:, None] + np.array(VALUES) > BLACKJACK, BUST, found)


NEXT = _link_hands()  # the row that each card value leads to


def levels(rows: Ints) -> list[slice]:
    """Cut ascending `rows` into runs of one hard total. No hand in a run leads to another in it."""
    edges = [0, *(np.flatnonzero(np.diff(HARD[rows])) + 1), len(rows)]
    return [slice(start, stop) for start, stop in pairwise(edges)]


class Prospects(NamedTuple):
    """A round under best play, in opening bets. A split makes more than one hand a round."""

    value: float
    square: float  # the expected square of the result
    wins: float
    losses: float
    pushes: float

    @property
    def hands(self) -> float:
        return self.wins + self.losses + self.pushes

    @property
    def variance(self) -> float:
        return self.square - self.value**2
