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
from bj.game.rules import BLACKJACK, Rules
from bj.game.solver.hands import VALUES, Floats, Ints

WIN, LOSS, PUSH = 0, 1, 2  # columns of an array of chances
TOTALS = np.arange(BLACKJACK + 1)

Policy = frozenset[tuple[int, bool]]  # the (total, soft) that the dealer hits

# Columns of a shoe: the ace to the ten, and its size. These go together so that few parts differ.
_PARTS = ((0, 1, 9), (2, 3, 7, 8), (4, 5, 6, 10))
_PLACES = (8.0 * len(DECK) + 1) ** np.arange(4)
_NOT_FINAL = -1
# By a hand's total and the dealer's: 1 in the column of how it ends.
_OUTCOMES = np.eye(3)[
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

        # The last card comes from the shoe's count of it (a weight per value), less those
        # already drawn (one more weight, which is constant).
        self.totals = np.flatnonzero(np.bincount(totals[totals != _NOT_FINAL]))
        ends = (totals[..., None] == self.totals) * orders[:, None, None]
        already = -(ends * drawn[..., None]).sum(1, keepdims=True)
        self._last_card = np.hstack([ends, already]).reshape(len(drawn), -1).astype(float)

    def chances(self, left: Ints) -> Floats:
        """For each shoe, the chance of each of its final `totals`, with a bust as 0."""
        counts = np.column_stack([left, left.sum(1)])
        (first, a), (second, b), (third, c) = (self._part(counts, it) for it in _PARTS)
        weights = np.column_stack([left, np.ones(len(left))])[:, None]
        chances = np.zeros((len(left), len(self.totals)))
        for start in range(0, len(left), _BATCH):
            batch = slice(start, start + _BATCH)
            held = first[a[batch]]
            held *= second[b[batch]]
            held *= third[c[batch]]
            ends = (held @ self._last_card).reshape(len(held), -1, len(self.totals))
            chances[batch] = (weights[batch] @ ends)[:, 0]
        return chances

    def _part(self, counts: Ints, columns: tuple[int, ...]) -> tuple[Floats, Ints]:
        """The factors from these columns for each different shoe, and which one each shoe is."""
        keys = counts[:, columns] @ _PLACES[: len(columns)]
        _, different, which = np.unique(keys, return_index=True, return_inverse=True)
        part = np.ones((len(different), self._taken.shape[1]))
        for column in columns:
            taken = self._taken[column]
            # A shoe that is tilted by a count holds fractions of cards.
            factors = np.maximum(counts[different, column, None] - np.arange(taken.max()), 0.0)
            if column == len(VALUES):
                factors = 1 / np.where(factors > 0, factors, 1)
            part *= np.column_stack([np.ones(len(factors)), factors]).cumprod(1)[:, taken]
        return part, which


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
    ends = [_NOT_FINAL if it in hits else 0 if it[0] > BLACKJACK else it[0] for it in after]
    return ends, [
        (digit, *it) for digit, it in zip(_DIGITS.tolist(), after, strict=True) if it in hits
    ]


def showdown(rules: Rules, upcard: int, left: Ints, totals: Ints, rivals: Floats) -> Floats:
    """For hands that stand on `totals` with `left` in the shoe: chances to win, lose and push.

    Each is the chance of that outcome *and* no dealer natural. `rivals[t]` is the chance that
    `t` is the best total among the other standing hands.
    """
    # bars[t, b]: the chance that the dealer has `b` to beat, when this hand stands on `t`.
    bars = np.triu(np.tile(rivals, (len(TOTALS), 1)), 1) + np.diag(rivals.cumsum())
    outcomes = np.zeros((len(totals), 3))
    for hits, same_bars in _policies(rules).items():
        share = bars[:, same_bars].sum(1)[totals]
        if len(rows := np.flatnonzero(share)):
            draws = _draws(upcard, hits)
            against = _OUTCOMES[:, draws.totals][totals[rows]]
            dealer = draws.chances(left[rows]) * share[rows, None]
            outcomes[rows] += (dealer[:, None] @ against)[:, 0]
    return outcomes


@lru_cache(maxsize=64)
def _policies(rules: Rules) -> dict[Policy, list[int]]:
    """The dealer's different ways to play, each with the totals to beat that call for it."""
    grouped: dict[Policy, list[int]] = {}
    for to_beat in range(BLACKJACK + 1):
        grouped.setdefault(policy(rules, to_beat), []).append(to_beat)
    return grouped
