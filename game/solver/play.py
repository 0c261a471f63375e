"""Standing, hitting and doubling, for every hand against one upcard.

A hand's chances are to win, lose and push, and then to win and to lose a second bet by doubling.

Against a dealer who peeks, they are joint with "the dealer has no natural". That keeps each step
a plain weighted sum; dividing by the chance of no natural, once, gives what the player faces. With
no peek, a natural is just one more way to lose.
"""

from functools import cache, lru_cache

import numpy as np

from bj.game.cards import TEN
from bj.game.rules import BLACKJACK, Doubling, Holding, Rules
from bj.game.solver.dealer import LOSS, PUSH, TOTALS, WIN, natural_maker, no_natural, showdown
from bj.game.solver.hands import (
    BUST,
    COUNTS,
    NEXT,
    ROW,
    SIZE,
    SOFT,
    TOTAL,
    Floats,
    Ints,
    Mask,
    levels,
)
from bj.game.terms import Action

WON, BUSTED, PUSHED = np.eye(5)[[WIN, LOSS, PUSH]]

_GAINS = np.array([1.0, -1, 0, 1, -1])
_DOUBLING = np.array([[1.0, 0, 0, 1, 0], [0, 1, 0, 0, 1], [0, 0, 1, 0, 0], [0] * 5, [0] * 5])


def gain(chances: Floats) -> Floats:
    """The expected result, in bets."""
    return np.asarray(chances @ _GAINS[: chances.shape[-1]])


def doubled(chances: Floats) -> Floats:
    return np.asarray(chances @ _DOUBLING)


def as_prospects(chances: Floats, stake: float = 1) -> Floats:
    """Expected result, its expected square, and hands won, lost and pushed. These all add up."""
    prospects: Floats = chances @ _outcome_prospects(stake)[: chances.shape[-1]]
    return prospects


@cache
def _outcome_prospects(stake: float) -> Floats:
    square = stake**2  # a second bet makes it four times as much
    return np.array(
        [
            [stake, square, 1, 0, 0],
            [-stake, square, 0, 1, 0],
            [0, 0, 0, 0, 1.0],
            [stake, 3 * square, 0, 0, 0],
            [-stake, 3 * square, 0, 0, 0],
        ]
    )


def left_after(shoes: Ints, rows: Ints) -> Ints:
    """Shoe by hand by card value. A hand that a shoe can't make is never reached from it."""
    left: Ints = np.maximum(shoes[:, None] - COUNTS[rows], 0)
    return left


@lru_cache(maxsize=64)
def allowed(rules: Rules, split_from: int = 0) -> tuple[Mask, Mask]:
    """The hands that may hit, and that may double: unsplit, or split from this card value."""

    @cache
    def choices(size: int, total: int, soft: bool) -> tuple[Action, ...]:
        # The rules look at a hand's values only for its first card, a pair and its size.
        values = (split_from, *[TEN + 1] * (size - 1))
        return (
            rules.choices(Holding(values, total, soft, hands=2 if split_from else 1))
            if size > 1
            else ()
        )

    legal = list(map(choices, SIZE.tolist(), TOTAL.tolist(), SOFT.tolist()))
    return np.array([Action.HIT in it for it in legal]), np.array(
        [Action.DOUBLE in it for it in legal]
    )


class NextCard:
    """One more card for each hand in `rows`, from each of several shoes."""

    def __init__(self, shoes: Ints, rows: Ints, upcard: int, peek: bool = True) -> None:
        self.rows = rows
        left = left_after(shoes, rows)
        size = left.sum(-1, keepdims=True)
        self.odds = left / np.maximum(size, 1)
        maker = natural_maker(upcard) * peek
        still_no_natural = 1 - ((left @ maker)[..., None] - maker) / np.maximum(size - 1, 1)
        self._bust = (self.odds * still_no_natural * (NEXT[rows] == BUST)).sum(-1, keepdims=True)

    def average(self, worth: Floats, busted: Floats = BUSTED, part: slice = slice(None)) -> Floats:
        """The mean `worth` (shoe by hand by anything) of the hand after the card."""
        after = self.odds[:, part, None] @ worth[:, NEXT[self.rows[part]]]
        mean: Floats = after[:, :, 0] + self._bust[:, part] * busted[: worth.shape[-1]]
        return mean


class Play:
    """Best play against `upcard`, which `shoe` no longer holds.

    `stand`, `hit` and `double` give each hand's chances, the last as for one bet; `hits` marks the
    hands that are better hit than stood. `rival` is the best total that has already stood. Only
    hands that hold the values in `start` are solved, which is far quicker for one question.
    """

    def __init__(
        self, rules: Rules, shoe: Ints, upcard: int, rival: int = 0, start: tuple[int, ...] = ()
    ) -> None:
        self.rules, self.shoe, self.upcard, self.rival = rules, shoe, upcard, rival
        self.possible: Mask = ((shoe - COUNTS).min(1) > -1) & ((rules.charlie or BLACKJACK) >= SIZE)
        if start:
            self.possible &= (COUNTS[ROW[start]] <= COUNTS).all(1)
        rows = np.flatnonzero(self.possible & (SIZE >= 2))
        stood = self.stood(shoe[None], rows, np.eye(len(TOTALS))[rival])
        stand = self.with_charlies(stood, shoe[None], rows)

        may_hit, may_double = allowed(rules)
        rows = rows[may_hit[rows]]
        card = self.next_card(shoe[None], rows)
        hit, double, best = np.zeros_like(stand), np.zeros_like(stand), stand.copy()
        double[:, rows] = card.average(stood)
        worth = stand.copy()  # of a hand that is hit to, and may perhaps still be doubled
        self.hits: Mask = np.zeros(BUST, bool)
        for level in reversed(levels(rows)):
            here = rows[level]
            hit[:, here] = card.average(worth, part=level)
            better = here[gain(hit[0, here]) > gain(stand[0, here])]
            worth[:, better] = best[:, better] = hit[:, better]
            self.hits[better] = True
            if rules.double is Doubling.ANY_CARDS:
                better = here[may_double[here] & (2 * gain(double[0, here]) > gain(best[0, here]))]
                worth[:, better] = doubled(double[:, better])
        self.stand, self.hit, self.double, self.best = stand[0], hit[0], double[0], best[0]

    def next_card(self, shoes: Ints, rows: Ints) -> NextCard:
        return NextCard(shoes, rows, self.upcard, self.rules.peek)

    def stood(self, shoes: Ints, rows: Ints, rivals: Floats) -> Floats:
        """Shoe by hand by outcome, for standing on each of `rows`; zero for other hands."""
        left = left_after(shoes, rows).reshape(-1, shoes.shape[1])
        outcomes = showdown(self.rules, self.upcard, left, np.tile(TOTAL[rows], len(shoes)), rivals)
        if not self.rules.peek:
            outcomes[:, LOSS] += 1 - no_natural(left, self.upcard)
        chances = np.zeros((len(shoes), BUST + 1, len(WON)))
        chances[:, rows, :3] = outcomes.reshape(len(shoes), len(rows), 3)
        return chances

    def with_charlies(self, stood: Floats, shoes: Ints, rows: Ints) -> Floats:
        """For hands that were not doubled: enough cards beat anything but a natural."""
        charlies = rows[SIZE[rows] == self.rules.charlie]
        if not len(charlies):
            return stood
        safe = no_natural(left_after(shoes, charlies), self.upcard)[..., None]
        chances = stood.copy()
        chances[:, charlies] = safe * WON if self.rules.peek else safe * WON + (1 - safe) * BUSTED
        return chances
