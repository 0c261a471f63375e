"""What may become of a bankroll, and how sure that is."""

import os
from collections.abc import Callable
from contextlib import suppress
from math import ceil, floor, log10, sqrt
from typing import TypedDict

import numpy as np

from bj.game.coach.advice import prospects
from bj.game.coach.review import ORDINARY_Z
from bj.game.counting import Count
from bj.game.errors import BadInput, quoted
from bj.game.money import UNIT
from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.ramp import Ramp
from bj.game.rules import Rules
from bj.game.simulation.best_ramp import best_ramp
from bj.game.simulation.blocks import Results
from bj.game.simulation.runs import Run, play_run
from bj.game.simulation.sittings import Sittings, Spread, Stakes

PERCENTILES = (5, 25, 50, 75, 95)

_FLAT_SAMPLE = 60_000  # rounds, for the shape of the spread; its mean is the solver's
_COUNTED_SAMPLE = 10_000_000  # rounds, since only a simulation knows a counter's mean

Range = list[float]  # the least and the most that a figure may well be


class RiskFields(TypedDict):
    ruin: float
    ahead: float
    expected: float
    percentiles: dict[str, float]
    chips_needed: int
    edge: float
    ruin_range: Range
    expected_range: Range
    chips_needed_range: Range
    ramp: str | None
    edge_range: Range


def read_risk(text: str) -> float:
    """`5%` and `5` are both 0.05."""
    with suppress(ValueError):
        number = float(text.strip().removesuffix("%"))
        fraction = number / 100 if number >= 1 or "%" in text else number
        if 0.001 <= fraction <= 0.9:
            return fraction
    raise BadInput(f"--risk {quoted(text)} is not a chance from 0.1% to 90%: write it like 5%")


def find_risk(
    rules: Rules,
    count: Count | None,
    ramp: Ramp,
    spread: int | None,
    stakes: Stakes,
    seed: int,
    indices: int | None = None,
    loss: Loss = NO_LOSS,
    play: Callable[[Run, int], Results] = play_run,
) -> tuple[RiskFields, Sittings]:
    """With a `spread`, the best ramp for it is found. `play` is given a run and the cores."""
    stakes.check(count, Ramp((spread,)) if spread else ramp)
    run = Run.of(rules, _COUNTED_SAMPLE if count else _FLAT_SAMPLE, seed, None, count, indices)
    results = play(run, os.cpu_count() or 1)
    return assess(run, results, best_ramp(results, spread) if spread else ramp, stakes, loss)


def assess(
    run: Run, results: Results, ramp: Ramp, stakes: Stakes, loss: Loss
) -> tuple[RiskFields, Sittings]:
    """`loss` is what the player throws away in a round, in opening bets."""
    spread = spread_of(run, results, ramp, loss.mean)
    fields = risk_fields(sittings := Sittings(spread, stakes, run.seed), spread, stakes)
    # A mean that was measured is in doubt, so the sittings are played at either end of that too.
    measured = ORDINARY_Z * spread.deviation / sqrt(run.rounds) if run.count else 0
    worse, better = (it * spread.mean_bet for it in (loss.doubt, min(loss.doubt, loss.mean)))
    for shift in filter(None, (-measured - worse, measured + better)):
        other = spread.with_mean(spread.mean + shift)
        end = risk_fields(Sittings(other, stakes, run.seed), other, stakes)
        for key in ("ruin_range", "expected_range", "chips_needed_range", "edge_range"):
            fields[key] = [min(fields[key] + end[key]), max(fields[key] + end[key])]
    if run.count:
        fields["ramp"] = str(ramp)
    step = last_digit_known(fields["chips_needed_range"])
    low, high = fields["chips_needed_range"]
    fields["chips_needed"] = ceil(fields["chips_needed"] / step) * step
    fields["chips_needed_range"] = [
        max(floor(low / step) * step, stakes.bet),
        ceil(high / step) * step,
    ]
    return fields, sittings


def last_digit_known(range_: Range) -> int:
    """1, 10, 100 and so on."""
    return int(10 ** floor(log10(max((range_[1] - range_[0]) / 2, 1))))


def spread_of(run: Run, results: Results, ramp: Ramp, mistakes: float = 0) -> Spread:
    counts, payoffs = zip(*sorted(results), strict=True)
    bets = np.array([ramp.at(count) for count in counts], float)
    chances = np.array([results[key] for key in sorted(results)]) / results.total()
    spread = Spread(bets, bets * np.array(payoffs) / UNIT, chances)
    fair = spread.mean if run.count else prospects(run.table).value
    return spread.with_mean(fair - mistakes * spread.mean_bet)


def risk_fields(sittings: Sittings, spread: Spread, stakes: Stakes) -> RiskFields:
    """The ranges are from having drawn only so many sittings."""
    results, luck, size = sittings.results, sittings.luck, len(sittings.results)
    # Luck is known to average nothing, so the part of the results that follows it is noise.
    steadied = results - luck * np.cov(results, luck)[0, 1] / (luck.var(ddof=1) or 1)
    expected = max(float(steadied.mean()), -stakes.chips)
    doubt = ORDINARY_Z * steadied.std() / sqrt(size)
    ruin = 1 - float(sittings.playing.mean())
    shares = [1 - it for it in reversed(_around(stakes.risk, size))]
    needs = [ceil(it) for it in np.quantile(sittings.needs, shares, method="higher")]
    edge = spread.mean / (spread.mean_bet or 1)
    levels = np.percentile(results, PERCENTILES, method="nearest").round(1).tolist()
    return {
        "ruin": ruin,
        "ahead": float((results > 1e-6).mean()),
        "expected": expected,
        "percentiles": dict(zip(map(str, PERCENTILES), levels, strict=True)),
        "chips_needed": needs[-1],  # enough, even if these sittings were a little lucky
        "edge": edge,
        "ruin_range": _around(ruin, size),
        "expected_range": [max(float(expected - doubt), -stakes.chips), float(expected + doubt)],
        "chips_needed_range": [needs[0], needs[-1]],
        "ramp": None,
        "edge_range": [edge, edge],
    }


def _around(share: float, size: int) -> Range:
    doubt = ORDINARY_Z * sqrt(share * (1 - share) / size) + 1 / size
    return [max(share - doubt, 0), min(share + doubt, 1)]
