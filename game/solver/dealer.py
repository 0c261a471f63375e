"""How a standing hand fares against the dealer.

The chance that the dealer draws certain cards in a certain order depends only on how many of
each value they are: it is a ratio of falling factorials of the shoe's counts. So the hands that
the dealer draws to are listed once, and the logarithms of their chances for many shoes are one
matrix product. A second product deals the last card.
"""

from collections import Counter
from functools import cache, lru_cache

import numpy as np

from bj.game.cards import ACE, TEN
from bj.game.hand import add_points
from bj.game.rules import BLACKJACK, Rules
from bj.game.solver.hands import VALUES, Floats, Ints

WIN, LOSS, PUSH = 0, 1, 2  # columns of an array of chances
TOTALS = np.arange(BLACKJACK + 1)

Policy = frozenset[tuple[int, bool]]  # the (total, soft) that the dealer hits

_LOG_OF_ZERO = -300.0  # finite, so that a factor which a hand doesn't use adds 0 and not NaN
_NOT_FINAL = -1
_BATCH = 128  # shoes at a time, so that their chances stay in the processor's cache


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

        # Factor `i` is a shoe's count in `column[i]`, less `taken[i]`. A shoe's size is its last
        # column, and is divided by once more than there are cards, ready for the last card.
        counts = np.column_stack([drawn, drawn.sum(1) + 1])
        self._column, self._taken = np.nonzero(counts.max(0)[:, None] > np.arange(BLACKJACK))
        self._above_the_line = self._column < len(VALUES)
        self._powers = np.where(self._above_the_line, 1.0, -1.0)[:, None] * (
            counts.T[self._column] > self._taken[:, None]
        )

        # The last card comes from the shoe's count of it (a weight per value), less those
        # already drawn (one more weight, which is constant).
        self._totals = np.flatnonzero(np.bincount(totals[totals != _NOT_FINAL]))
        ends = (totals[..., None] == self._totals) * orders[:, None, None]
        already = -(ends * drawn[..., None]).sum(1, keepdims=True)
        self._last_card = np.hstack([ends, already]).reshape(len(drawn), -1).astype(float)

    def chances(self, left: Ints) -> Floats:
        """For each shoe, the chance of each final total, with a bust as 0."""
        factors = np.column_stack([left, left.sum(1)])[:, self._column] - self._taken
        logs = (
            np.log(np.where(factors > 0, factors, 1))
            + (factors <= 0) * self._above_the_line * _LOG_OF_ZERO
        )
        weights = np.column_stack([left, np.ones(len(left))])[:, None]
        chances = np.zeros((len(left), len(TOTALS)))
        for start in range(0, len(left), _BATCH):
            batch = slice(start, start + _BATCH)
            exponents = logs[batch] @ self._powers
            ends = np.exp(exponents, out=exponents) @ self._last_card
            ends = ends.reshape(len(ends), -1, len(self._totals))
            chances[batch, self._totals] = (weights[batch] @ ends)[:, 0]
        return chances


_draws = cache(_Draws)


def _list_draws(upcard: int, hits: Policy) -> tuple[Ints, Ints, Ints]:
    """Counts of the cards drawn, their number of orders, and the total that each card ends on."""
    drawn, orders, totals = [], [], []
    level: Counter[tuple[tuple[int, ...], int, bool]] = Counter()
    level[(), *add_points(0, False, upcard)] = 1
    while level:
        before, level = level, Counter()
        for (cards, total, soft), ways in before.items():
            ends = []
            for points in VALUES:
                end, still_soft = add_points(total, soft, points)
                if (end, still_soft) in hits:
                    level[tuple(sorted((*cards, points))), end, still_soft] += ways
                    end = _NOT_FINAL
                elif end == BLACKJACK and not cards:  # a natural, which nobody plays against
                    end = _NOT_FINAL
                ends.append(0 if end > BLACKJACK else end)
            drawn.append([cards.count(points) for points in VALUES])
            orders.append(ways)
            totals.append(ends)
    return np.array(drawn), np.array(orders), np.array(totals)


def showdown(rules: Rules, upcard: int, left: Ints, totals: Ints, rivals: Floats) -> Floats:
    """For hands that stand on `totals` with `left` in the shoe: chances to win, lose and push.

    Each is the chance of that outcome *and* no dealer natural. `rivals[t]` is the chance that
    `t` is the best total among the other standing hands.
    """
    # bars[t, b]: the chance that the dealer has `b` to beat, when this hand stands on `t`.
    bars = np.triu(np.tile(rivals, (len(TOTALS), 1)), 1) + np.diag(rivals.cumsum())
    dealer = np.zeros((len(totals), len(TOTALS)))
    for hits, same_bars in _policies(rules).items():
        share = bars[:, same_bars].sum(1)[totals]
        rows = np.flatnonzero(share)
        if len(rows):
            dealer[rows] += share[rows, None] * _draws(upcard, hits).chances(left[rows])
    lead = totals[:, None] - TOTALS
    return np.column_stack([(dealer * case).sum(1) for case in (lead > 0, lead < 0, lead == 0)])


@lru_cache(maxsize=64)
def _policies(rules: Rules) -> dict[Policy, list[int]]:
    """The dealer's different ways to play, each with the totals to beat that call for it."""
    grouped: dict[Policy, list[int]] = {}
    for to_beat in range(BLACKJACK + 1):
        grouped.setdefault(policy(rules, to_beat), []).append(to_beat)
    return grouped
