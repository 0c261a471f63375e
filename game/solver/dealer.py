"""How a standing hand fares against the dealer.

The chance that the dealer draws certain cards in a certain order depends only on how many of
each value they are: it is a ratio of falling factorials of the shoe's counts. So the hands that
the dealer draws to are listed once, and each one's chance is a product of three parts, which many
shoes have in common. A matrix product then deals the last card.
"""

from collections import Counter
from functools import cache, lru_cache

import numpy as np

from bj.game.cards import ACE, DECK, TEN
from bj.game.hand import add_points
from bj.game.rules import BLACKJACK, DEALER_STANDS, Rules
from bj.game.solver.hands import VALUES, Floats, Ints

WIN, LOSS, PUSH = 0, 1, 2  # columns of an array of chances
TOTALS = np.arange(BLACKJACK + 1)
# The bar is the total that the dealer has to beat. Up to 11 it is beaten with no risk of a bust,
# and from 17 on the dealer draws as far as the rules allow, so only these bars differ.
BARS = np.arange(11, DEALER_STANDS + 1)
BAR_OF: Ints = TOTALS.clip(BARS[0], BARS[-1]) - BARS[0]  # each total's place among them

Policy = frozenset[tuple[int, bool]]  # the (total, soft) that the dealer hits

# Columns of a shoe: the ace to the ten, and its size. These go together so that few parts differ.
_PARTS = ((0, 1, 9), (2, 3, 7, 8), (4, 5, 6, 10))
_PLACES = (8.0 * len(DECK) + 1) ** np.arange(4)
_NOT_FINAL = -1
# By a hand's total and the dealer's: 1 in the column of how it ends.
OUTCOMES = np.eye(3)[
    np.select([TOTALS[:, None] > TOTALS, TOTALS[:, None] < TOTALS], [WIN, LOSS], PUSH)
]
_BASE = 16
_DIGITS = _BASE ** np.arange(len(VALUES))
_BATCH = 128  # shoes at a time, so that their chances stay in the processor's cache

# Once it has freed one large block, glibc stops handing smaller ones back to the system, only to
# fault them in again. That took a fifth of a solve.
np.empty(16_000_000, np.uint8)


@lru_cache(maxsize=1024)
def policy(rules: Rules, to_beat: int) -> Policy:
    return frozenset(
        (total, soft)
        for total in range(BLACKJACK + 1)
        for soft in (False, True)
        if rules.dealer_hits(total, soft, to_beat)
    )


@cache
def natural_maker(upcard: int) -> Floats:
    """1 in the column of the face-down card that would make a natural, if there is one."""
    return np.array([float({upcard, hole} == {ACE, TEN}) for hole in VALUES])


def no_natural(left: Ints, upcard: int) -> Floats:
    """The chance that a face-down card from `left` makes no natural."""
    chance: Floats = 1 - left @ natural_maker(upcard) / np.maximum(left.sum(-1), 1)
    return chance


class _Draws:
    """Every set of cards that the dealer can hold and still draw to, and where one more ends."""

    def __init__(self, upcard: int, hits: Policy) -> None:
        drawn, orders, totals = _list_draws(upcard, hits)

        # A shoe's size is divided by once more than there are cards, ready for the last card.
        self._taken = np.column_stack([drawn, drawn.sum(1) + 1]).T
        self._gone = np.arange(-1, self._taken.max())[:, None, None]

        # The last card comes from the shoe's count of it (a weight per value), less those
        # already drawn (one more weight, which is constant).
        self.totals = np.flatnonzero(np.bincount(totals[totals != _NOT_FINAL]))
        ends = (totals[..., None] == self.totals) * orders[:, None, None]
        already = -(ends * drawn[..., None]).sum(1, keepdims=True)
        last_card = np.hstack([ends, already]).reshape(len(drawn), -1).T.astype(float)

        # A 5 ends on 17 from the same hands as a 6 does on 18, so most of those sums are repeats.
        sums = {weights.tobytes(): weights for weights in last_card}
        self._last_card = np.column_stack(list(sums.values()))
        self._its_sum = np.array([list(sums).index(weights.tobytes()) for weights in last_card])

    def chances(self, left: Ints) -> Floats:
        """For each shoe, the chance of each of its final `totals`, with a bust as 0."""
        counts = np.column_stack([left, left.sum(1)])
        (first, a), (second, b), (third, c) = (self._part(counts, part) for part in _PARTS)
        weights = np.column_stack([left, np.ones(len(left))])[:, None]
        chances = np.zeros((len(left), len(self.totals)))
        for start in range(0, len(left), _BATCH):
            batch = slice(start, start + _BATCH)
            held = first.take(a[batch], 0)
            held *= second.take(b[batch], 0)
            held *= third.take(c[batch], 0)
            ends = (held @ self._last_card).take(self._its_sum, 1)
            ends = ends.reshape(len(held), -1, len(self.totals))
            chances[batch] = (weights[batch] @ ends)[:, 0]
        return chances

    def _part(self, counts: Ints, columns: tuple[int, ...]) -> tuple[Floats, Ints]:
        """The factors from these columns for each different shoe, and which one each shoe is."""
        own = counts.take(columns, 1).astype(float)
        keys, which = np.unique(own @ _PLACES[: len(columns)], return_inverse=True)
        different = np.empty((len(keys), len(columns)))
        different[which] = own
        # By how many are taken: the falling factorial of each count, or for the size its inverse.
        # A shoe that is tilted by a count holds fractions of cards.
        factors = np.maximum(different.T - self._gone, 0.0)
        if columns[-1] == len(VALUES):
            factors[:, -1] = 1 / np.where(factors[:, -1] > 0, factors[:, -1], 1)
        factors[0] = 1
        falling = factors.cumprod(0)
        part = falling[self._taken[columns[0]], 0]
        for place, column in enumerate(columns[1:], 1):
            part *= falling[self._taken[column], place]
        return part.T.copy(), which


_draws = cache(_Draws)


def _list_draws(upcard: int, hits: Policy) -> tuple[Ints, Ints, Ints]:
    """Counts of the cards drawn, their number of orders, and the total that each card ends on."""
    drawn, orders, totals = [], [], []
    level: Counter[tuple[int, int, bool]] = Counter()  # the cards' counts are a number's digits
    level[0, *add_points(0, False, upcard)] = 1
    while level:
        before, level = level, Counter()
        for (cards, total, soft), ways in before.items():
            ends, drawing_on = _after_a_card(total, soft, hits)
            for digit, end, still_soft in drawing_on:
                level[cards + digit, end, still_soft] += ways
            drawn.append(cards)
            orders.append(ways)
            totals.append(ends)
    ends_on = np.array(totals)
    ends_on[0, ends_on[0] == BLACKJACK] = _NOT_FINAL  # a natural, which nobody plays against
    return np.array(drawn)[:, None] // _DIGITS % _BASE, np.array(orders), ends_on


@cache
def _after_a_card(
    total: int, soft: bool, hits: Policy
) -> tuple[list[int], list[tuple[int, int, bool]]]:
    """The total that each value ends on, and where those lead that the dealer draws on from."""
    after = [add_points(total, soft, points) for points in VALUES]
    ends = [_NOT_FINAL if end in hits else 0 if end[0] > BLACKJACK else end[0] for end in after]
    return ends, [
        (digit, *end) for digit, end in zip(_DIGITS.tolist(), after, strict=True) if end in hits
    ]


def showdown(rules: Rules, upcard: int, left: Ints, totals: Ints, bars: Floats) -> Floats:
    """For hands that stand on `totals` with `left` in the shoe: chances to win, lose and push.

    Each is the chance of that outcome *and* no dealer natural. `bars` has a row for each hand,
    with the chance of each bar.
    """
    outcomes = np.zeros((len(totals), 3))
    for hits, its_bars in _policies(rules).items():
        share = bars @ its_bars
        if len(rows := np.flatnonzero(share)):
            draws = _draws(upcard, hits)
            against = OUTCOMES[:, draws.totals].take(totals[rows], 0)
            dealer = draws.chances(left.take(rows, 0))
            outcomes[rows] += (dealer[:, None] @ against)[:, 0] * share[rows, None]
    return outcomes


def final_totals(rules: Rules, upcard: int, left: Ints) -> tuple[Ints, Floats]:
    """The totals that a dealer who draws to 17 ends on, with a bust as 0, and each one's chance.

    The chances leave out a natural.
    """
    draws = _draws(upcard, policy(rules, BLACKJACK))
    return draws.totals, draws.chances(left[None])[0]


@lru_cache(maxsize=64)
def highest_bar(rules: Rules) -> int:
    """The total from which the dealer plays as against any higher one."""
    return next(int(bar) for bar in BARS if policy(rules, bar) == policy(rules, BLACKJACK))


@lru_cache(maxsize=64)
def _policies(rules: Rules) -> dict[Policy, Floats]:
    """The dealer's different ways to play, each with a 1 for the bars that call for it."""
    by_bar = [policy(rules, bar) for bar in BARS.tolist()]
    return {hits: np.array([float(hits == other) for other in by_bar]) for hits in by_bar}
