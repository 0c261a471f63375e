"""What may become of a bankroll, and how sure that is."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import ceil, floor, log10, sqrt
from typing import TypedDict

import numpy as np

from bj.game.coach.advice import prospects
from bj.game.coach.indices import indices_for
from bj.game.coach.review import ORDINARY_Z
from bj.game.counting import FLAT, Count, Ramp
from bj.game.errors import BadInput, quoted
from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.rules import Rules
from bj.game.simulation.flat import play_flat
from bj.game.simulation.runs import Run, best_ramp, has_kernel, log_run
from bj.game.simulation.sittings import PARTS, Log, Shoes, Sittings, Stakes, results_of
from bj.game.solver.hands import Floats, Mask

PERCENTILES = (5, 25, 50, 75, 95)

# Rounds in a counter's stock, whose mean must be simulated.
_COUNTED_STOCK, _COUNTED_STOCK_UNCOMPILED = 10_000_000, 300_000
_CUT_CARD_DOUBT = 0.2  # of its effect; docs/risk-and-counting.md has the measurements
_ORDINARY_T = 2.26  # like `ORDINARY_Z`, for a deviation that is measured on ten parts
_UNNOTICED = 0.003  # deviations of a whole sitting's result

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
    """Read a chance. `5%` and `5` are both 0.05."""
    with suppress(ValueError):
        number = float(text.strip().removesuffix("%"))
        fraction = number / 100 if number >= 1 or "%" in text else number
        if 0.001 <= fraction <= 0.9:
            return fraction
    raise BadInput(f"--risk {quoted(text)} is not a chance from 0.1% to 90%: write it like 5%")


def find_risk(
    rules: Rules,
    count: Count | None,
    ramp: Ramp | None,
    spread: int | None,
    stakes: Stakes,
    seed: int,
    indices: int | None = None,
    loss: Loss = NO_LOSS,
    play: Callable[[Run], Log] = log_run,
) -> tuple[RiskFields, Sittings]:
    """Assess a bankroll, with a `spread`'s best ramp and the `loss` that a player throws away."""
    stakes.check(count, ramp, spread)
    if count:
        rounds = _COUNTED_STOCK if has_kernel() else _COUNTED_STOCK_UNCOMPILED
        log = play(Run.of(rules, rounds, seed, None, count, indices))
        if spread:  # by the solver's edges, which no luck of these rounds can flatter
            ramp = best_ramp(results_of(log), spread, indices_for(rules, count).edges)
        stock = Shoes.of(log, ramp or FLAT)
        mean, doubt = stock.mean, ORDINARY_Z * stock.deviation / sqrt(len(log))
    else:
        log, cut_card = play_flat(rules, seed)
        stock = Shoes.of(log, FLAT)
        mean, doubt = prospects(rules).value + cut_card, _CUT_CARD_DOUBT * abs(cut_card)
    worse, better = (part * stock.mean_bet for part in (loss.doubt, min(loss.doubt, loss.mean)))
    mean -= loss.mean * stock.mean_bet
    fields, sittings = assess(stock, mean, (-doubt - worse, doubt + better), stakes, seed)
    return fields | {"ramp": str(ramp) if count else None}, sittings


def assess(
    stock: Shoes, mean: float, doubts: Iterable[float], stakes: Stakes, seed: int
) -> tuple[RiskFields, Sittings]:
    """The `mean` may be off by either of the `doubts`, so the ranges take in those ends too."""
    fields = risk_fields(sittings := Sittings(stock, mean, stakes, seed), stock, mean, stakes)
    ends = [fields.copy()]
    for shift in doubts:
        if abs(shift) * sqrt(stakes.rounds) > _UNNOTICED * stock.deviation:
            other = Sittings(stock, mean + shift, stakes, seed)
            ends.append(risk_fields(other, stock, mean + shift, stakes))
        else:
            ends.append(_shifted(fields, shift, stock, stakes))
    for key in ("ruin_range", "expected_range", "chips_needed_range", "edge_range"):
        fields[key] = [min(end[key][0] for end in ends), max(end[key][1] for end in ends)]
    step = last_digit_known(fields["chips_needed_range"])
    low, high = fields["chips_needed_range"]
    fields["chips_needed"] = ceil(fields["chips_needed"] / step) * step
    fields["chips_needed_range"] = [
        max(floor(low / step) * step, stakes.bet),
        ceil(high / step) * step,
    ]
    return fields, sittings


def _shifted(fields: RiskFields, shift: float, stock: Shoes, stakes: Stakes) -> RiskFields:
    """The fields after a shift of the mean that is too slight to show in any chance."""
    chips, edge = shift * stakes.bet * stakes.rounds, fields["edge"] + shift / (stock.mean_bet or 1)
    expected = [max(end + chips, -stakes.chips) for end in fields["expected_range"]]
    return fields | {"expected_range": expected, "edge_range": [edge, edge]}


def last_digit_known(range_: Range) -> int:
    """1, 10, 100 and so on."""
    return int(10 ** floor(log10(max((range_[1] - range_[0]) / 2, 1))))


def risk_fields(sittings: Sittings, stock: Shoes, mean: float, stakes: Stakes) -> RiskFields:
    """The ranges are from having drawn only so many sittings, from only so large a stock."""
    results, luck, needs = sittings.results, sittings.luck, sittings.needs
    steadied = results
    if stock.is_one_by_one:  # then luck averages nothing, so what follows it is noise
        steadied = results - luck * np.cov(results, luck)[0, 1] / (luck.var(ddof=1) or 1)
    expected, doubt = max(float(steadied.mean()), -stakes.chips), _doubt(steadied)
    ruin = 1 - float(sittings.playing.mean())
    unlucky = needs >= np.quantile(needs, 1 - stakes.risk, method="higher")
    shares = [1 - share for share in reversed(_around(stakes.risk, unlucky))]
    least, most = (ceil(chips) for chips in np.quantile(needs, shares, method="higher"))
    edge = mean / (stock.mean_bet or 1)
    levels = np.percentile(results, PERCENTILES, method="nearest").round(1).tolist()
    return {
        "ruin": ruin,
        "ahead": float((results > 1e-6).mean()),
        "expected": expected,
        "percentiles": dict(zip(map(str, PERCENTILES), levels, strict=True)),
        "chips_needed": most,  # enough, even if these sittings were a little lucky
        "edge": edge,
        "ruin_range": _around(ruin, sittings.playing),
        "expected_range": [max(expected - doubt, -stakes.chips), expected + doubt],
        "chips_needed_range": [least, most],
        "ramp": None,
        "edge_range": [edge, edge],
    }


def _doubt(by_sitting: Floats | Mask) -> float:
    """The doubt in a mean, from how the stock's parts differ, or at least how the sittings do."""
    by_part = by_sitting.reshape(PARTS, -1).mean(1)
    of_parts = _ORDINARY_T * by_part.std(ddof=1) / sqrt(PARTS)
    return float(max(of_parts, ORDINARY_Z * by_sitting.std() / sqrt(len(by_sitting))))


def _around(share: float, by_sitting: Mask) -> Range:
    doubt = _doubt(by_sitting) + 3 / len(by_sitting)  # what none of them showed may still happen
    return [max(share - doubt, 0), min(share + doubt, 1)]
