"""What may become of a bankroll, and how sure that is."""

from collections.abc import Callable
from math import ceil, floor, log10, sqrt
from typing import NamedTuple, TypedDict

import numpy as np

from bj.game.coach.indices import indices_for
from bj.game.coach.review import ORDINARY_Z
from bj.game.counting import FLAT, Count, Ramp
from bj.game.cut_card import cut_card_cost, cut_card_doubt
from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.rules import Rules
from bj.game.simulation.flat import Endings, FlatBettor, with_mean
from bj.game.simulation.runs import Run, best_ramp, has_kernel, log_run
from bj.game.simulation.sittings import PARTS, Log, Shoes, Sittings, results_of
from bj.game.simulation.stakes import Stakes
from bj.game.solver.blackjack import table_prospects
from bj.game.solver.hands import Floats, Mask
from bj.game.solver.payoffs import natural_share, payoff_chances

PERCENTILES = (5, 25, 50, 75, 95)

# Rounds in a counter's stock, whose mean must be simulated.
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


class Mean(NamedTuple):
    """What a round wins on average, in units, and the least and the most that it may well be."""

    likeliest: float
    least: float
    most: float

    @classmethod
    def within(cls, likeliest: float, doubt: float) -> "Mean":
        return cls(likeliest, likeliest - doubt, likeliest + doubt)

    def less(self, loss: Loss, bet: float = 1) -> "Mean":
        """Take off a player's mistakes, which at best cost nothing."""
        costs = loss.mean, loss.mean + loss.doubt, max(loss.mean - loss.doubt, 0)
        return Mean(*(mean - cost * bet for mean, cost in zip(self, costs, strict=True)))

    @property
    def shifts(self) -> tuple[float, float]:
        return self.least - self.likeliest, self.most - self.likeliest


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
) -> tuple[RiskFields, Endings]:
    """Assess a bankroll, with a `spread`'s best ramp and the `loss` that a player throws away."""
    stakes.check(count, ramp, spread)
    if count:
        rounds = _COUNTED_STOCK if has_kernel() else _COUNTED_STOCK_UNCOMPILED
        log = play(Run.of(rules, rounds, seed, None, count, indices))
        if spread:  # by the solver's edges, which no luck of these rounds can flatter
            ramp = best_ramp(results_of(log), spread, indices_for(rules, count).edges)
        stock = Shoes.of(log, ramp or FLAT, natural_share(rules))
        mean = Mean.within(stock.mean, ORDINARY_Z * stock.deviation / sqrt(len(log)))
        fields, endings = simulated_risk(stock, mean.less(loss, stock.mean_bet), stakes, seed)
        return fields | {"ramp": str(ramp)}, endings
    if stakes.martingale:
        stock = Shoes.in_proportion(payoff_chances(rules), natural_share(rules))
        return simulated_risk(stock, _best_play(rules).less(loss), stakes, seed)
    return flat_risk(rules, stakes, loss)


def _best_play(rules: Rules) -> Mean:
    return Mean.within(table_prospects(rules).value - cut_card_cost(rules), cut_card_doubt(rules))


def flat_risk(rules: Rules, stakes: Stakes, loss: Loss = NO_LOSS) -> tuple[RiskFields, Endings]:
    """Assess the bankroll of someone who always bets the same."""
    mean = _best_play(rules).less(loss)
    chances = with_mean(payoff_chances(rules), mean.likeliest)
    bettor = FlatBettor(chances, stakes, natural_share(rules))
    outlook, endings = bettor.outlook()
    ruin, expected, needed = np.transpose([outlook, *np.add(outlook, bettor.errors(mean.shifts))])
    fields: RiskFields = {
        "ruin": outlook.ruin,
        "ahead": min(float(endings.chances @ (endings.results > 0)), 1.0),
        "expected": outlook.expected,
        "percentiles": _by_percentile(endings.percentiles(PERCENTILES)),
        "chips_needed": ceil(outlook.chips_needed),
        "edge": mean.likeliest,
        "ruin_range": _ends(ruin.clip(0, 1)),
        "expected_range": _ends(expected.clip(-stakes.chips)),
        "chips_needed_range": _ends(needed),
        "ramp": None,
        "edge_range": [mean.least, mean.most],
    }
    return _with_round_chips(fields, stakes), endings


def _ends(figures: Floats) -> Range:
    return [float(figures.min()), float(figures.max())]


def _by_percentile(results: Floats) -> dict[str, float]:
    return dict(zip(map(str, PERCENTILES), results.round(1).tolist(), strict=True))


def _with_round_chips(fields: RiskFields, stakes: Stakes) -> RiskFields:
    """Round the chips to bring up to the last digit that is known."""
    step = last_digit_known(fields["chips_needed_range"])
    low, high = fields["chips_needed_range"]
    return fields | {
        "chips_needed": ceil(fields["chips_needed"] / step) * step,
        "chips_needed_range": [max(floor(low / step) * step, stakes.bet), ceil(high / step) * step],
    }


def simulated_risk(
    stock: Shoes, mean: Mean, stakes: Stakes, seed: int
) -> tuple[RiskFields, Endings]:
    """Draw sittings from a stock of rounds. The ranges take in both ends of the `mean`."""
    sittings = Sittings(stock, mean.likeliest, stakes, seed)
    fields = risk_fields(sittings, stock, mean.likeliest, stakes)
    ends = [fields.copy()]
    for shift in mean.shifts:
        if abs(shift) * sqrt(stakes.rounds) > _UNNOTICED * stock.deviation:
            other = Sittings(stock, mean.likeliest + shift, stakes, seed)
            ends.append(risk_fields(other, stock, mean.likeliest + shift, stakes))
        else:
            ends.append(_shifted(fields, shift, stock, stakes))
    for key in ("ruin_range", "expected_range", "chips_needed_range", "edge_range"):
        fields[key] = _ends(np.array([end[key] for end in ends]))
    results = np.sort(sittings.results)
    endings = Endings(results, np.full(len(results), 1 / len(results)))
    return _with_round_chips(fields, stakes), endings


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
    return {
        "ruin": ruin,
        "ahead": float((results > 1e-6).mean()),
        "expected": expected,
        "percentiles": _by_percentile(np.percentile(results, PERCENTILES, method="nearest")),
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
