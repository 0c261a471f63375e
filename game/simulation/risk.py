"""What may become of a bankroll: many sittings, drawn from one round's spread of results."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple, TypedDict

import numpy as np

from bj.game.coach.advice import prospects
from bj.game.counting import Count, Ramp
from bj.game.errors import BadInput
from bj.game.money import MAX_CHIPS, UNIT
from bj.game.rules import Rules
from bj.game.simulation.blocks import Results
from bj.game.simulation.runs import Run
from bj.game.solver.hands import Floats

PERCENTILES = (5, 25, 50, 75, 95)
MOST_MARTINGALE_ROUNDS = 100_000

_FLAT_SAMPLE = 60_000  # rounds, for the shape of the spread; its mean is the solver's
_COUNTED_SAMPLE = 10_000_000  # rounds, since only a simulation knows a counter's mean
_DRAWS = 60_000_000  # rounds in all the sittings together
_LONG = 3000  # rounds, past which whole stretches are drawn at once
_STRETCHES = 200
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


class Sittings(NamedTuple):
    """For each: chips won or lost, and the least that would have covered every bet."""

    results: Floats
    needs: Floats
    expected: float


def sample_run(rules: Rules, count: Count | None, seed: int) -> Run:
    return Run.of(rules, _COUNTED_SAMPLE if count else _FLAT_SAMPLE, seed, None, count)


def spread_of(run: Run, results: Results, ramp: Ramp, mistakes: float = 0) -> Spread:
    """`mistakes` is what the player throws away in a round, in opening bets."""
    counts, payoffs = zip(*sorted(results), strict=True)
    bets = np.array([ramp.at(count) for count in counts], float)
    chances = np.array([results[key] for key in sorted(results)]) / results.total()
    spread = Spread(bets, bets * np.array(payoffs) / UNIT, chances)
    fair = spread.mean if run.count else prospects(run.table).value
    return spread.with_mean(fair - mistakes * spread.mean_bet)


def play_sittings(spread: Spread, stakes: Stakes, seed: int) -> Sittings:
    rng = np.random.default_rng(abs(seed))
    long = stakes.rounds > _LONG and not stakes.martingale
    return (_by_stretches if long else _by_rounds)(spread, stakes, rng)


def _by_rounds(spread: Spread, stakes: Stakes, rng: np.random.Generator) -> Sittings:
    """A sitting stops when it can't cover the next bet. For `needs`, it goes on as if rich."""
    size = min(max(_DRAWS // stakes.rounds, 2000), 200_000)
    lots = np.searchsorted(spread.chances.cumsum(), (np.arange(_LOTS) + 0.5) / _LOTS).astype(
        np.int16
    )
    rich, results, needs = np.zeros((3, size))
    unit, units_played = np.full(size, float(stakes.bet)), 0.0
    for played in range(stakes.rounds + 1):
        drawn = lots[rng.integers(_LOTS, size=size, dtype=np.int32)]
        np.maximum(needs, unit * spread.bets[drawn] - rich, out=needs)
        if played == stakes.rounds:
            break
        won, playing = unit * spread.results[drawn], needs <= stakes.chips
        rich += won
        np.copyto(results, rich, where=playing)
        units_played += unit @ playing
        if stakes.martingale:
            unit = np.where(won > 0, stakes.bet, np.minimum(unit * (1 + (won < 0)), stakes.max_bet))
    # Every bet has the same edge, which gives the mean with far less noise than the results do.
    return Sittings(np.maximum(results, -stakes.chips), needs, spread.mean * units_played / size)


def _by_stretches(spread: Spread, stakes: Stakes, rng: np.random.Generator) -> Sittings:
    """A long stretch is near enough normal, and its lowest point is that of a Brownian bridge."""
    size, rounds = 100_000, stakes.rounds / _STRETCHES
    drift, variance = (
        stakes.bet * spread.mean * rounds,
        (stakes.bet * spread.deviation) ** 2 * rounds,
    )
    margin = stakes.bet * (spread.mean_bet - _OVERSHOOT * spread.deviation)
    rich, results, needs = np.zeros((3, size))
    stretches_played = 0.0
    for _ in range(_STRETCHES):
        won = rng.normal(drift, sqrt(variance), size)
        lowest = rich + (won - np.sqrt(won**2 + 2 * variance * rng.exponential(size=size))) / 2
        stretches_played += (needs <= stakes.chips).mean() / 2
        np.maximum(needs, margin - lowest, out=needs)
        stretches_played += (needs <= stakes.chips).mean() / 2
        rich += won
    results = np.where(needs <= stakes.chips, rich.round(), stakes.bet / 2 - stakes.chips)
    return Sittings(results, needs, drift * stretches_played)


class RiskFields(TypedDict):
    ruin: float
    ahead: float
    expected: float
    percentiles: dict[str, float]
    chips_needed: int
    edge: float


def risk_fields(sittings: Sittings, spread: Spread, stakes: Stakes) -> RiskFields:
    levels = np.percentile(sittings.results, PERCENTILES, method="nearest").round(1).tolist()
    return {
        "ruin": float((sittings.needs > stakes.chips).mean()),
        "ahead": float((sittings.results > 1e-6).mean()),
        "expected": float(sittings.expected),
        "percentiles": dict(zip(map(str, PERCENTILES), levels, strict=True)),
        "chips_needed": ceil(np.quantile(sittings.needs, 1 - stakes.risk, method="higher")),
        "edge": spread.mean / (spread.mean_bet or 1),
    }
