"""Simulated rounds in their order, as the stock that sittings are drawn from."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj.game.counting import COUNTS_KEPT, Ramp
from bj.game.simulation.arrays import NEW_SHOE, PAYOFFS
from bj.game.simulation.blocks import Results
from bj.game.solver.hands import Floats, Ints
from bj.game.terms import UNIT

# A number for each round: its count's place times `PAYOFFS`, plus its payoff's place, plus
# `NEW_SHOE` if it was the first after a shuffle.
Log = NDArray[np.uint16]

_COUNT_OF, _PAYOFF_OF = np.divmod(np.arange(len(COUNTS_KEPT) * PAYOFFS), PAYOFFS)


def logged(count: int, payoff: int, new_shoe: bool) -> int:
    return COUNTS_KEPT.index(count) * PAYOFFS + payoff + PAYOFFS // 2 + NEW_SHOE * new_shoe


def results_of(log: Log) -> Results:
    times = np.bincount(log % NEW_SHOE)
    return Counter(
        {
            (COUNTS_KEPT[kind // PAYOFFS], kind % PAYOFFS - PAYOFFS // 2): int(times[kind])
            for kind in np.flatnonzero(times).tolist()
        }
    )


class Shoes(NamedTuple):
    """Each round is of some kind, which has a bet and a result, in units."""

    kinds: NDArray[np.uint16]
    starts: Ints  # the place of each shoe's first round
    bets: Floats
    results: Floats

    @classmethod
    def of(cls, log: Log, ramp: Ramp) -> "Shoes":
        """Rounds that all have one bet hardly bear on each other, so each stands alone."""
        bets = np.array([ramp.at(count) for count in COUNTS_KEPT], float)[_COUNT_OF]
        starts = np.flatnonzero(log >= NEW_SHOE) if ramp.varies else np.arange(len(log))
        return cls(log % NEW_SHOE, starts, bets, bets * (_PAYOFF_OF - PAYOFFS // 2) / UNIT)

    def parts(self, number: int) -> list["Shoes"]:
        """So many runs of whole shoes, about equal in size."""
        starts = np.array_split(self.starts, number)
        rounds = np.split(self.kinds, [own[0] for own in starts[1:]])
        return [
            self._replace(kinds=kinds, starts=own - own[0])
            for kinds, own in zip(rounds, starts, strict=True)
        ]

    @property
    def is_one_by_one(self) -> bool:
        return len(self.starts) == len(self.kinds)

    @property
    def mean(self) -> float:
        return self._mean_of(self.results)

    @property
    def mean_bet(self) -> float:
        return self._mean_of(self.bets)

    @property
    def deviation(self) -> float:
        """For each round of a long run, which takes in how the rounds of a shoe go together."""
        strays = np.add.reduceat((self.results - self.mean)[self.kinds], self.starts)
        return float(np.sqrt(strays @ strays / len(self.kinds)))

    def _mean_of(self, by_kind: Floats) -> float:
        return float(np.bincount(self.kinds, minlength=len(by_kind)) @ by_kind / len(self.kinds))
