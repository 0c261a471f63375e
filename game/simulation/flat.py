"""What becomes of a flat bettor's chips. It is calculated, and no sittings are drawn.

The chance of every stack is carried forward round by round. Over more rounds than that is quick
for, the stack moves as a Brownian motion does, which has a formula.
"""

from bisect import bisect_left
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from bj.game.simulation.stakes import Stakes, as_covered
from bj.game.solver.hands import Floats
from bj.game.solver.payoffs import ALL_PAYOFFS, MOST_STAKED, certain
from bj.game.terms import UNIT

ROUND_BY_ROUND = 3000  # rounds at most

_REACH = 6  # deviations, past which a chance is under one in a billion
_DEVIATION_DOUBT = 0.005  # of it: the rounds of a shoe are not quite independent
_MOST_TURNED = 0.99  # of the rounds, so that some luck is left
_FEW_BETS, _SOON = 8, 100  # a stack and the rounds that show what the broke are left with
_NORMAL = np.linspace(-_REACH, _REACH, 6001)
_NORMAL_CHANCES = np.exp(-(_NORMAL**2) / 2) / np.exp(-(_NORMAL**2) / 2).sum()


class Endings(NamedTuple):
    """The chips that a sitting may end up or down, in rising order, and the chance of each."""

    results: Floats
    chances: Floats

    def percentiles(self, percents: tuple[float, ...]) -> Floats:
        return self.results[np.searchsorted(self.chances.cumsum(), np.divide(percents, 100))]


class Outlook(NamedTuple):
    """The chance of going broke, the mean result, and the chips that keep to the stakes' risk."""

    ruin: float
    expected: float
    chips_needed: float


def with_mean(chances: Floats, mean: float) -> Floats:
    """Turn as many rounds into plain losses, or wins, as it takes to win `mean` bets a round."""
    own_mean = float(chances @ ALL_PAYOFFS) / UNIT
    turned_to = -1 if mean < own_mean else 1
    turned = min((mean - own_mean) / (turned_to - own_mean), _MOST_TURNED)
    return np.asarray((1 - turned) * chances + turned * certain(turned_to * UNIT))


class FlatBettor:
    """Someone who makes the same bet until the rounds are over, or they can't cover it.

    `chances` are those of each payoff of a round. Stacks are counted in steps: the largest part of
    a bet that divides every payoff, which is a half at 3:2. `naturals` is the table's
    `natural_share`.
    """

    def __init__(self, chances: Floats, stakes: Stakes, naturals: float = 0) -> None:
        step = int(np.gcd.reduce([UNIT, *ALL_PAYOFFS[chances > 0]]))
        self._stakes, self._step_in_chips = stakes, stakes.bet * step / UNIT
        self._bet, self._stack = UNIT // step, stakes.chips * UNIT // (stakes.bet * step)
        self._chances, payoffs = chances[::step], ALL_PAYOFFS[::step] // step
        self._mean = float(self._chances @ payoffs)
        self._deviation = sqrt(self._chances @ (payoffs - self._mean) ** 2)

        # The chance of going from each short stack to any other. One that is broke stays so.
        self._short = MOST_STAKED * self._bet
        self._from_short = np.zeros((self._short, 2 * self._short))
        for stack, row in enumerate(self._from_short):
            for is_natural, share in (True, naturals), (False, 1 - naturals):
                paid = as_covered(payoffs, self._bet, stack, is_natural) * (stack >= self._bet)
                np.add.at(row, stack + paid.astype(int), share * self._chances)

        left = self._carry_forward(min(self._stack, _FEW_BETS * self._bet), _SOON)[: self._bet]
        self._left_when_broke = left / left.sum()

    def outlook(self) -> tuple[Outlook, Endings]:
        if self._stakes.rounds > ROUND_BY_ROUND:
            return self._by_formula(self._mean, self._deviation)
        stack = min(self._stack, self._reach(self._stakes.rounds))  # any more is never touched
        chances = self._carry_forward(stack, self._stakes.rounds)
        results = np.arange(len(chances), dtype=float) - stack
        too_few = np.flatnonzero(self._ruin_by_stack() > self._stakes.risk)[-1]
        return self._in_chips(results, chances, chances[: self._bet].sum(), too_few + 1)

    def errors(self, shifts: tuple[float, float]) -> list[Outlook]:
        """How far off each figure is if the mean is off by either of these `shifts`, in bets."""
        means = [self._mean + shift * self._bet for shift in shifts]
        deviations = [self._deviation * (1 + side * _DEVIATION_DOUBT) for side in (-1, 1)]
        usual = self._by_formula(self._mean, self._deviation)[0]
        others = (self._by_formula(*pair)[0] for pair in product(means, deviations))
        return [Outlook(*np.subtract(other, usual).tolist()) for other in others]

    def _reach(self, rounds: int) -> int:
        """The steps by which a stack may move in so many rounds."""
        drift, luck = abs(self._mean) * rounds, _REACH * self._deviation * sqrt(rounds)
        return ceil(drift + luck) + 2 * self._short

    def _carry_forward(self, stack: int, rounds: int) -> Floats:
        """The chance of each stack after so many rounds."""
        short, chances = self._short, np.zeros(stack + self._reach(0))
        chances[stack] = 1
        for played in range(1, rounds + 1):
            after = np.convolve(chances[short:], self._chances)
            after[: 2 * short] += chances[:short] @ self._from_short
            chances = after[: stack + self._reach(played)]
        return chances

    def _ruin_by_stack(self) -> Floats:
        """The chance of going broke from each stack, worked back from the last round."""
        short, ruin = self._short, np.ones(self._bet)
        for to_go in range(1, self._stakes.rounds + 1):
            later = np.zeros(self._reach(to_go) + short)
            later[: len(ruin)] = ruin
            from_short = self._from_short @ later[: 2 * short]
            ruin = np.concatenate([from_short, np.correlate(later, self._chances)])
        return ruin

    def _by_formula(self, mean: float, deviation: float) -> tuple[Outlook, Endings]:
        """Take the result as normal, with the chance that a Brownian bridge to it goes broke."""
        rounds, leftovers = self._stakes.rounds, np.arange(self._bet)
        results = mean * rounds + deviation * sqrt(rounds) * _NORMAL

        def broke(stack: int) -> Floats:
            room = stack - self._left_when_broke @ leftovers
            exponent = -2 * room * np.maximum(room + results, 0) / (deviation**2 * rounds)
            return np.asarray(_NORMAL_CHANCES * np.exp(exponent))

        def is_enough(stack: int) -> bool:
            return bool(broke(stack).sum() <= self._stakes.risk)

        most = self._bet + ceil(abs(results).max())
        needed = bisect_left(range(most), True, self._bet, key=is_enough)
        ruined = broke(self._stack)
        results = np.append(leftovers - self._stack, results.round().clip(self._bet - self._stack))
        chances = np.append(ruined.sum() * self._left_when_broke, _NORMAL_CHANCES - ruined)
        return self._in_chips(results, chances, ruined.sum(), needed)

    def _in_chips(
        self, results: Floats, chances: Floats, ruin: float, needed: int
    ) -> tuple[Outlook, Endings]:
        endings = Endings(results * self._step_in_chips, chances)
        expected = float(endings.results @ chances)
        return Outlook(round(float(ruin), 8), expected, needed * self._step_in_chips), endings
