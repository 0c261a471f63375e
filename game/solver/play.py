"""Standing, hitting and doubling, for every hand against one upcard.

A hand's chances are to win, lose and push, and then to win and to lose a second bet by doubling.

Against a dealer who peeks, they are joint with "the dealer has no natural". That keeps each step
a plain weighted sum; dividing by the chance of no natural, once, gives what the player faces. With
no peek, a natural is just one more way to lose.
"""

from functools import cache, cached_property, lru_cache

import numpy as np

from bj.game.cards import TEN
from bj.game.rules import BLACKJACK, Doubling, Holding, Rules
from bj.game.solver.dealer import (
    BAR_OF,
    BARS,
    LOSS,
    PUSH,
    WIN,
    highest_bar,
    natural_maker,
    no_natural,
    showdown,
)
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
    shoe_of,
)
from bj.game.terms import Action

WON, BUSTED, PUSHED = np.eye(5)[[WIN, LOSS, PUSH]]

ALONE = np.eye(len(BARS))  # the bars of a hand that has the dealer to itself

_EACH_VALUE = np.ones((TEN, 1))  # a product with it is a sum, and a quick one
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
    return np.array([Action.HIT in action for action in legal]), np.array(
        [Action.DOUBLE in action for action in legal]
    )


@lru_cache(maxsize=32)
def _possible(rules: Rules, shoe: tuple[float, ...]) -> Mask:
    return np.asarray(((shoe - COUNTS).min(1) > -1) & ((rules.charlie or BLACKJACK) >= SIZE))


@cache
def _holding(values: tuple[int, ...]) -> Mask:
    return np.asarray((COUNTS[ROW[values]] <= COUNTS).all(1))


@lru_cache(maxsize=64)
def _showdowns_by_bar(rules: Rules, upcard: int) -> Floats:
    """Hand by bar by outcome, from a full shoe. Every kind of company is solved from these."""
    shoe, top = shoe_of(rules.decks, (upcard,)), highest_bar(rules)
    outcomes = np.zeros((BUST, len(BARS), 3))
    for place, bar in enumerate(range(BARS[0], top + 1)):
        rows = np.flatnonzero(_possible(rules, tuple(shoe.tolist())) & (TOTAL.clip(max=top) <= bar))
        bars = np.tile(ALONE[place], (len(rows), 1))
        under_it = showdown(rules, upcard, shoe - COUNTS[rows], TOTAL[rows], bars)
        outcomes[rows, place:] = under_it[:, None]
    return outcomes


class NextCard:
    """One more card for each hand in `rows`, from each of several shoes."""

    def __init__(self, shoes: Ints, rows: Ints, upcard: int, peek: bool = True) -> None:
        self.rows = rows
        left = left_after(shoes, rows)
        size = left @ _EACH_VALUE
        self.odds = left / np.maximum(size, 1)
        busting, maker = self.odds * (NEXT[rows] == BUST), natural_maker(upcard)
        if peek and maker.any():  # a bust counts only with no natural under the upcard
            busting *= 1 - ((left @ maker)[..., None] - maker) / np.maximum(size - 1, 1)
        self._bust = busting @ _EACH_VALUE

    def average(self, worth: Floats, part: slice = slice(None)) -> Floats:
        """The mean `worth` (shoe by hand by outcome) of the hand after the card."""
        after = self.odds[:, part, None] @ worth.take(NEXT[self.rows[part]], 1)
        mean: Floats = after[:, :, 0] + self._bust[:, part] * BUSTED
        return mean


class Play:
    """Best play against `upcard`, which `shoe` no longer holds.

    `stand`, `hit` and `double` give each hand's chances, the last as for one bet; `hits` marks the
    hands that are better hit than stood. For each bar that a hand sets by itself, `bars` has the
    chance of each bar in the end. Only hands that hold the values in `start` are solved, which is
    far quicker for one question.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Ints,
        upcard: int,
        bars: Floats = ALONE,
        start: tuple[int, ...] = (),
    ) -> None:
        self.rules, self.shoe, self.upcard, self.bars = rules, shoe, upcard, bars
        self.possible = _possible(rules, tuple(shoe.tolist())) & _holding(start)
        rows = np.flatnonzero(self.possible & (SIZE >= 2))
        stood = self.stood(shoe[None], rows)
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

    @cached_property
    def doubling_gain(self) -> Floats:
        """What doubling adds to each hand's value, beside the better of hitting and standing."""
        return 2 * gain(self.double) - self.best_gain

    @cached_property
    def best_gain(self) -> Floats:
        return gain(self.best)

    def next_card(self, shoes: Ints, rows: Ints) -> NextCard:
        return NextCard(shoes, rows, self.upcard, self.rules.peek)

    def stood(self, shoes: Ints, rows: Ints, beside: int = 0) -> Floats:
        """Shoe by hand by outcome, for standing on each of `rows`; zero for other hands.

        `beside` is the total of one more hand that stands.
        """
        rules, upcard, totals = self.rules, self.upcard, np.tile(TOTAL[rows], len(shoes))
        left = left_after(shoes, rows).reshape(-1, shoes.shape[1])
        bars = self.bars[BAR_OF[np.maximum(totals, beside)]]
        if rules.dealer_reacts and np.array_equal(shoes, [shoe_of(rules.decks, (upcard,))]):
            outcomes = (bars[:, None] @ _showdowns_by_bar(rules, upcard)[rows])[:, 0]
        else:
            outcomes = showdown(rules, upcard, left, totals, bars)
        if not rules.peek:
            outcomes[:, LOSS] += 1 - no_natural(left, upcard)
        chances = np.zeros((len(shoes), BUST + 1, len(WON)))
        chances[:, rows, :3] = outcomes.reshape(len(shoes), len(rows), 3)
        return chances

    def with_charlies(self, stood: Floats, shoes: Ints, rows: Ints) -> Floats:
        """The chances of undoubled hands, where enough cards beat anything but a natural."""
        charlies = rows[SIZE[rows] == self.rules.charlie]
        if not len(charlies):
            return stood
        safe = no_natural(left_after(shoes, charlies), self.upcard)[..., None]
        chances = stood.copy()
        chances[:, charlies] = safe * WON if self.rules.peek else safe * WON + (1 - safe) * BUSTED
        return chances
