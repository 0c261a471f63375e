"""Many sittings, each played round by round through whole shoes drawn from a simulated stock."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj.game.counting import COUNTS_KEPT, Ramp
from bj.game.simulation.arrays import NEW_SHOE, PAYOFFS
from bj.game.simulation.blocks import Results
from bj.game.simulation.stakes import Stakes, as_covered
from bj.game.solver.hands import Floats, Ints
from bj.game.solver.payoffs import ALL_PAYOFFS
from bj.game.terms import UNIT

# A number for each round: its count's place times `PAYOFFS`, plus its payoff's place, plus
# `NEW_SHOE` if it was the first after a shuffle.
Log = NDArray[np.uint16]

_COUNT_OF, _PAYOFF_OF = np.divmod(np.arange(len(COUNTS_KEPT) * PAYOFFS), PAYOFFS)


def log_of(rounds: Iterable[tuple[int, int, bool]]) -> Log:
    """A log of rounds that each have a count, a payoff, and whether they began a shoe."""
    counts, payoffs, new_shoes = np.array(list(rounds)).T
    kinds = (counts - COUNTS_KEPT[0]) * PAYOFFS + payoffs + PAYOFFS // 2
    return np.asarray(kinds + NEW_SHOE * new_shoes, np.uint16)


def results_of(log: Log) -> Results:
    times = np.bincount(log % NEW_SHOE)
    return Counter(
        {
            (COUNTS_KEPT[kind // PAYOFFS], kind % PAYOFFS - PAYOFFS // 2): int(times[kind])
            for kind in np.flatnonzero(times).tolist()
        }
    )


class Shoes(NamedTuple):
    """A stock of rounds. Each is of some kind, which has a bet and a result, in units."""

    kinds: NDArray[np.uint16]
    starts: Ints  # the place of each shoe's first round
    bets: Floats
    results: Floats
    naturals: float = 0  # the table's `natural_share`

    @classmethod
    def of(cls, log: Log, ramp: Ramp, naturals: float = 0) -> "Shoes":
        """Rounds that all have one bet hardly bear on each other, so each stands alone."""
        bets = np.array([ramp.at(count) for count in COUNTS_KEPT], float)[_COUNT_OF]
        starts = np.flatnonzero(log >= NEW_SHOE) if ramp.varies else np.arange(len(log))
        results = bets * (_PAYOFF_OF - PAYOFFS // 2) / UNIT
        return cls(log % NEW_SHOE, starts, bets, results, naturals)

    @classmethod
    def in_proportion(cls, chances: Floats, naturals: float) -> "Shoes":
        """Rounds that stand alone, with each payoff as often as its chance in each of `PARTS`."""
        times = (chances * _ROUNDS_IN_PROPORTION).round().astype(int)
        kinds = np.tile(np.repeat(np.arange(len(chances), dtype=np.uint16), times), PARTS)
        return cls(
            kinds, np.arange(len(kinds)), np.ones(len(chances)), ALL_PAYOFFS / UNIT, naturals
        )

    def parts(self, number: int) -> list["Shoes"]:
        """Cut the stock into runs of whole shoes, about equal in size."""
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
        """A long run's deviation per round, which takes in how the rounds of a shoe go together."""
        strays = np.add.reduceat((self.results - self.mean)[self.kinds], self.starts)
        return float(np.sqrt(strays @ strays / len(self.kinds)))

    def _mean_of(self, by_kind: Floats) -> float:
        return float(np.bincount(self.kinds, minlength=len(by_kind)) @ by_kind / len(self.kinds))


PARTS = 10  # of the stock, each with sittings of its own, so that their differences show its luck

_ROUNDS_IN_PROPORTION = 50_000
_DRAWS = 30_000_000  # rounds in all the sittings together
_REUSES = 20  # of each round of a stock's shoes; by then its own luck outweighs that of the draws
_ONE_BY_ONE = 3000  # rounds, after which whole stretches are drawn at once
_STRETCH = 0.03  # of the rounds so far
_OVERSHOOT = 0.5826  # deviations by which a walk in steps passes a level that it crosses


class Sittings:
    """Many sittings, with a place for each in every array. One stops when it can't cover a bet.

    `results` are chips won or lost. `needs` is the least that would have covered every bet, had it
    gone on. `luck` is how far the rounds strayed from their mean; where they are drawn one by one,
    that is on average not at all.

    A round wins `mean` units on average: as many of the stock's rounds as that takes are turned
    into plain losses, or wins.
    """

    def __init__(self, stock: Shoes, mean: float, stakes: Stakes, seed: int) -> None:
        self._stock, self._mean, self._stakes = stock, mean, stakes
        self._rng = np.random.default_rng(abs(seed))
        # Its own generator, so that one seed deals the same rounds whoever runs short of chips.
        self._naturals_rng = np.random.default_rng([abs(seed), 1])
        exact = stakes.rounds if stakes.martingale else min(stakes.rounds, _ONE_BY_ONE)
        draws = _DRAWS if stock.is_one_by_one else min(_DRAWS, _REUSES * len(stock.kinds))
        size = min(max(draws // exact, 2000 if exact > _ONE_BY_ONE else 20_000), 200_000)
        self.results, self.luck, self.needs, self._if_rich = np.zeros((4, size - size % PARTS))
        self.playing = np.ones(len(self.results), bool)

        parts, each = stock.parts(PARTS), size // PARTS
        shoes = np.array([len(part.starts) for part in parts])
        self._shoes, self._first_shoe = np.repeat([shoes, shoes.cumsum() - shoes], each, 1)
        figures = [(part.mean, part.mean_bet, part.deviation) for part in parts]
        own_mean, self._mean_bet, self._deviation = np.repeat(np.transpose(figures), each, 1)
        self._turned_to = np.sign(mean - own_mean)
        self._turned = (mean - own_mean) / (self._turned_to * self._mean_bet - own_mean + 1e-12)

        self._play_rounds(exact)
        while exact < stakes.rounds:
            stretch = min(round(_STRETCH * exact), stakes.rounds - exact)
            self._play_stretch(stretch)
            exact += stretch

    def _deal(self) -> Iterator[tuple[Floats, Floats]]:
        """Round after round, each sitting's bet and result, in units.

        A sitting begins at any round of a shoe, as it does for someone who walks up to a table.
        """
        stock, size = self._stock, len(self.results)
        ends = np.append(stock.starts[1:], len(stock.kinds))
        last_shoe = self._first_shoe + self._shoes - 1
        place = self._rng.integers(stock.starts[self._first_shoe], ends[last_shoe])
        end = ends[np.searchsorted(ends, place, "right")]
        while True:
            shuffled = slice(None) if stock.is_one_by_one else np.flatnonzero(place == end)
            shoe = self._draw_shoes(shuffled)
            place[shuffled], end[shuffled] = stock.starts[shoe], ends[shoe]
            kinds = stock.kinds[place]
            bets, results = stock.bets.take(kinds), stock.results.take(kinds)
            turned = np.flatnonzero(self._rng.random(size) < self._turned)
            results[turned] = bets[turned] * self._turned_to[turned]
            yield bets, results
            place += 1

    def _draw_shoes(self, sittings: Ints | slice) -> Ints:
        shoes = self._shoes[sittings]
        within_its_part = (self._rng.random(len(shoes)) * shoes).astype(int)
        return np.asarray(self._first_shoe[sittings] + within_its_part)

    def _play_rounds(self, rounds: int) -> None:
        stakes = self._stakes
        unit = np.full(len(self.results), float(stakes.bet))
        for played, (bets, results) in enumerate(self._deal()):
            bet, stack = unit * bets, stakes.chips + self.results
            np.maximum(self.needs, bet - self._if_rich, out=self.needs)
            self.playing &= bet <= stack
            if played == rounds:
                break
            won = unit * results
            self._if_rich += won
            self.luck += (won - self._mean * unit) * self.playing
            paid = won * self.playing
            short = np.flatnonzero(np.abs(paid) > stack)
            naturals = self._naturals_rng.random(len(short)) < self._stock.naturals
            paid[short] = as_covered(paid[short], bet[short], stack[short], naturals)
            self.results += paid
            if stakes.martingale:
                doubled = np.minimum(unit * (1 + (won < 0)), stakes.max_bet)
                unit = np.where(won > 0, stakes.bet, doubled)

    def _play_stretch(self, rounds: int) -> None:
        """Play many rounds at once: a normal result, with the lowest point of a Brownian bridge."""
        chips, bet = self._stakes.chips, self._stakes.bet
        drift, variance = bet * self._mean * rounds, (bet * self._deviation) ** 2 * rounds
        won = self._rng.normal(drift, np.sqrt(variance))
        dip = (won - np.sqrt(won**2 + 2 * variance * self._rng.exponential(size=len(won)))) / 2
        need = bet * (self._mean_bet - _OVERSHOOT * self._deviation) - dip
        np.maximum(self.needs, need - self._if_rich, out=self.needs)
        self._if_rich += won
        self.luck += (won - drift) * self.playing
        ruined = self.playing & (np.maximum(need, -won) > chips + self.results)
        # What they are left with is less than a bet, and like what the others were left with.
        left = self.results[~self.playing]
        self.results += won * self.playing
        self.results[ruined] = self._rng.choice(
            left if len(left) else [bet / 2 - chips], ruined.sum()
        )
        self.playing &= ~ruined
