"""Many sittings, each drawn round by round from one round's spread of results."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.money import MAX_CHIPS
from bj.game.ramp import Ramp
from bj.game.solver.hands import Floats

MOST_MARTINGALE_ROUNDS = 100_000

_DRAWS = 30_000_000  # rounds in all the sittings together
_ONE_BY_ONE = 3000  # rounds, after which whole stretches are drawn at once
_STRETCH = 0.03  # of the rounds so far
_LOTS = 1 << 20
_OVERSHOOT = 0.5826  # deviations by which a walk in steps passes a level that it crosses


@dataclass(frozen=True)
class Stakes:
    """In chips. With `martingale` the bet doubles after each loss, up to `max_bet`."""

    chips: int
    bet: int
    rounds: int
    martingale: bool = False
    max_bet: int = MAX_CHIPS
    risk: float = 0.05

    def check(self, count: Count | None, ramp: Ramp) -> None:
        if self.bet > self.chips:
            raise BadInput(f"--bet {self.bet} is more than --chips {self.chips}: bet less")
        if (highest := self.bet * max(ramp.bets)) > self.max_bet:
            raise BadInput(f"a bet of {highest} is over --max-bet {self.max_bet}: bet less")
        if self.martingale and count:
            raise BadInput("a martingale ignores the count: leave out --count or --betting")
        if self.martingale and self.rounds > MOST_MARTINGALE_ROUNDS:
            raise BadInput(
                f"a martingale is followed for {MOST_MARTINGALE_ROUNDS:,} rounds at most"
            )


class Spread(NamedTuple):
    """One round's possible bets and results, in units, with their chances."""

    bets: Floats
    results: Floats
    chances: Floats

    @property
    def mean(self) -> float:
        return float(self.chances @ self.results)

    @property
    def mean_bet(self) -> float:
        return float(self.chances @ self.bets)

    @property
    def deviation(self) -> float:
        return sqrt(self.chances @ self.results**2 - self.mean**2)

    def with_mean(self, mean: float) -> "Spread":
        """The nearest spread that has this mean: each chance is tilted by its payoff."""
        payoffs, low, high = self.results / np.maximum(self.bets, 1), -20.0, 20.0
        for _ in range(60):
            middle = (low + high) / 2
            weights = self.chances * np.exp(middle * payoffs)
            tilted = self._replace(chances=weights / weights.sum())
            low, high = (middle, high) if tilted.mean < mean else (low, middle)
        return tilted


class Sittings:
    """Each array has a place for every sitting. A sitting stops when it can't cover the next bet.

    `results` are chips won or lost. `luck` is how far the draws strayed from their mean, which on
    average is not at all. `needs` is the least that would have covered every bet, had it gone on.
    """

    def __init__(self, spread: Spread, stakes: Stakes, seed: int) -> None:
        self._spread, self._stakes = spread, stakes
        self._rng = np.random.default_rng(abs(seed))
        exact = stakes.rounds if stakes.martingale else min(stakes.rounds, _ONE_BY_ONE)
        size = min(max(_DRAWS // exact, 2000 if exact > _ONE_BY_ONE else 20_000), 200_000)
        self.results, self.luck, self.needs, self._if_rich = np.zeros((4, size))
        self.playing = np.ones(size, bool)
        self._play_rounds(exact)
        while exact < stakes.rounds:
            stretch = min(round(_STRETCH * exact), stakes.rounds - exact)
            self._play_stretch(stretch)
            exact += stretch

    def _play_rounds(self, rounds: int) -> None:
        spread, stakes, size = self._spread, self._stakes, len(self.results)
        lots = np.searchsorted(spread.chances.cumsum(), (np.arange(_LOTS) + 0.5) / _LOTS)
        lots, mean = lots.astype(np.int16), spread.mean
        unit = np.full(size, float(stakes.bet))
        for played in range(rounds + 1):
            drawn = lots[self._rng.integers(_LOTS, size=size, dtype=np.int32)]
            bet, stack = unit * spread.bets.take(drawn), stakes.chips + self.results
            np.maximum(self.needs, bet - self._if_rich, out=self.needs)
            self.playing &= bet <= stack
            if played == rounds:
                break
            won = unit * spread.results.take(drawn)
            self._if_rich += won
            self.luck += (won - mean * unit) * self.playing
            paid = won * self.playing
            short = np.flatnonzero(np.abs(paid) > stack)
            paid[short] = _as_covered(paid[short], bet[short], stack[short])
            self.results += paid
            if stakes.martingale:
                doubled = np.minimum(unit * (1 + (won < 0)), stakes.max_bet)
                unit = np.where(won > 0, stakes.bet, doubled)

    def _play_stretch(self, rounds: int) -> None:
        """Its result is near enough normal, and its lowest point is that of a Brownian bridge."""
        spread, size = self._spread, len(self.results)
        chips, bet = self._stakes.chips, self._stakes.bet
        drift, variance = bet * spread.mean * rounds, (bet * spread.deviation) ** 2 * rounds
        won = self._rng.normal(drift, sqrt(variance), size)
        dip = (won - np.sqrt(won**2 + 2 * variance * self._rng.exponential(size=size))) / 2
        need = bet * (spread.mean_bet - _OVERSHOOT * spread.deviation) - dip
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


def _as_covered(results: Floats, bets: Floats, stacks: Floats) -> Floats:
    """A double or a split that the chips don't cover wins or loses only the bets that they do."""
    staked_more = (results < 0) | (results >= 2 * bets)  # a natural needs no more than its bet
    return np.where(staked_more, np.sign(results) * (stacks // bets) * bets, results)
