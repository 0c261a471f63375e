"""What may become of a bankroll, and how sure that is."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from math import ceil, floor, log10, sqrt
from random import Random
from typing import TypedDict

import numpy as np

from bj.game.cards import ACE, DECK
from bj.game.coach.advice import prospects
from bj.game.coach.indices import indices_for
from bj.game.coach.review import ORDINARY_Z
from bj.game.coach.strategies import BEST
from bj.game.counting import FLAT, Count, Ramp
from bj.game.errors import BadInput, quoted
from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.simulation.blocks import memory_of
from bj.game.simulation.runs import Run, best_ramp, has_kernel, log_run
from bj.game.simulation.sittings import PARTS, Log, Shoes, Sittings, Stakes, results_of
from bj.game.solver.blackjack import shoe_value
from bj.game.solver.hands import Floats, Ints, Mask, shoe_of

PERCENTILES = (5, 25, 50, 75, 95)

# Rounds in the stock. A flat bettor's mean is the solver's, but a counter's must be simulated.
_FLAT_STOCK = 90_000
_COUNTED_STOCK, _COUNTED_STOCK_UNCOMPILED = 10_000_000, 300_000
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
    counted = _COUNTED_STOCK if count and has_kernel() else _COUNTED_STOCK_UNCOMPILED
    log = play(Run.of(rules, counted if count else _FLAT_STOCK, seed, None, count, indices))
    if count and spread:  # by the solver's edges, which no luck of these rounds can flatter
        ramp = best_ramp(results_of(log), spread, indices_for(rules, count).edges)
    stock = Shoes.of(log, ramp or FLAT)
    if count:
        mean, doubt = stock.mean, ORDINARY_Z * stock.deviation / sqrt(len(log))
    else:
        effect = cut_card_effect(rules)
        mean, doubt = prospects(rules).value + effect, DOUBT * abs(effect)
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


DOUBT = 0.2  # of the effect; docs/risk-and-counting.md has the measurements

_ROUNDS = 60_000


@lru_cache(maxsize=8)
def cut_card_effect(rules: Rules) -> float:
    """What a cut card adds to the value of a flat bettor's round from a full shoe, in bets.

    Small cards make long rounds, so a shoe that is short of tens is dealt more rounds before the
    cut card comes out. Results are far too noisy to show that, but the cards left at each deal do.
    """
    if not rules.penetration:
        return 0.0
    full = shoe_of(rules.decks)
    return shoe_value(rules, full + full.sum() * _mean_tilt(rules)) - prospects(rules).value


def _mean_tilt(rules: Rules) -> Floats:
    """How far each value's share of the cards left is from its usual one, at the average deal.

    A round's change to those shares lasts for all the later deals of its shoe. The change averages
    nothing, so it counts only as far as more or fewer deals follow than could be foreseen.
    """
    full, size = shoe_of(rules.decks), rules.decks * len(DECK)
    shoe, memory = Shoe(Random(0), rules.decks, rules.penetration), memory_of(rules, BEST)
    gone_before: list[int] = []
    dealt: list[Ints] = []
    while len(dealt) < _ROUNDS or not shoe.needs_shuffle:
        memory.next_payoff(shoe)
        gone_before.append(shoe.place.place)
        dealt.append(np.bincount([card.points - ACE for card in shoe.on_table], None, len(full)))
    gone, cards = np.array(gone_before), np.array(dealt)

    firsts = np.flatnonzero(gone == 0)
    its_shoe = (gone == 0).cumsum() - 1
    all_dealt = cards.cumsum(0)
    left = full - (all_dealt - (all_dealt - cards)[firsts][its_shoe])
    change = _shares(left) - _shares(left + cards)
    later_deals = np.append(firsts[1:], len(gone))[its_shoe] - np.arange(len(gone)) - 1
    foreseen = np.maximum((size * rules.penetration / 100 - gone) / cards.sum(1).mean() - 1, 0)
    return np.asarray((later_deals - foreseen) @ change / len(gone))


def _shares(cards: Floats) -> Floats:
    """A shoe that ran dry has no more deals, and so its shares don't matter."""
    return np.asarray(cards.clip(0) / np.maximum(cards.clip(0).sum(1, keepdims=True), 1))
