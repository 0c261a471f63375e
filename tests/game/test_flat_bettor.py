from collections import Counter
from functools import cache

import numpy as np
import pytest
from pytest import approx

from bj.game.rules import parse_rules
from bj.game.simulation.flat import FlatBettor, with_mean
from bj.game.simulation.runs import Run, play_run
from bj.game.simulation.stakes import Stakes
from bj.game.solver.blackjack import table_prospects
from bj.game.solver.payoffs import ALL_PAYOFFS, certain, payoff_chances

COIN = (certain(10) + certain(-10)) / 2


def chances_at(table):
    return payoff_chances(parse_rules(table))


@pytest.mark.parametrize(
    "table", ["vegas", "single 6:5", "6d es das", "2d enhc es10 das rsa hsa charlie=5", "classic"]
)
def test_a_rounds_payoffs_average_the_solvers_value(table):
    chances, value = chances_at(table), table_prospects(parse_rules(table)).value
    assert (chances.sum(), chances.min()) == approx((1, 0))
    assert chances @ ALL_PAYOFFS / 10 == approx(value, abs=3e-4)


def test_split_hands_win_and_lose_together():
    """Wizard of Odds gives this table a variance of 1.303. Independent hands would make it 1.26."""
    assert chances_at("vegas,rsa=yes") @ (ALL_PAYOFFS / 10) ** 2 == approx(1.303, abs=0.004)


@pytest.mark.parametrize("table", ["vegas csm", "6d das enhc es10 rsa csm"])
def test_each_payoff_comes_as_often_as_in_play(table):
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    rounds = 2_000_000
    played = play_run(Run.of(parse_rules(table), rounds, 1, None, None))
    times, expected = [played[0, payoff] for payoff in ALL_PAYOFFS], rounds * chances_at(table)
    assert (abs(times - expected) <= 4.5 * np.sqrt(expected) + 1).all()


def test_a_fair_coin_has_the_chances_that_can_be_counted_by_hand():
    """With two chips and four tosses, ruin is LL, WLLL or LWLL. With three, it is only LLL."""
    outlook, endings = FlatBettor(COIN, Stakes(2, 1, 4, risk=0.2)).outlook()
    assert outlook == approx((6 / 16, 0, 3))
    assert endings.percentiles((37, 38, 68, 69, 95)).tolist() == [-2, 0, 0, 2, 4]


def test_a_double_needs_the_chips_for_it_and_a_natural_does_not():
    chances = (certain(-20) + certain(15) + certain(20)) / 3
    _, endings = FlatBettor(chances, Stakes(19, 10, 1)).outlook()
    assert endings.results[endings.chances > 0].tolist() == [-10, 10, 15]


def one_stack_at_a_time(chances, chips, bet, rounds):
    """The chance of each stack in the end, in tenths of a chip, with no arrays."""
    payoffs = [pair for pair in zip(ALL_PAYOFFS.tolist(), chances, strict=True) if pair[1]]
    stacks = Counter({10 * chips: 1})
    for _ in range(rounds):
        before, stacks = stacks, Counter()
        for stack, reached in before.items():
            covered = stack // (10 * bet) * 10
            for payoff, chance in payoffs:
                paid = payoff if 10 < payoff < 20 else min(max(payoff, -covered), covered)
                stacks[stack + (paid * bet if covered else 0)] += reached * chance
    return stacks


@pytest.mark.parametrize(("table", "chips", "bet"), [("vegas", 40, 15), ("single 6:5", 33, 7)])
def test_it_agrees_with_following_each_stack(table, chips, bet):
    @cache
    def ruin(chips):
        stacks = one_stack_at_a_time(chances_at(table), chips, bet, 8)
        return sum(chance for stack, chance in stacks.items() if stack < 10 * bet)

    stacks = one_stack_at_a_time(chances_at(table), chips, bet, 8)
    outlook, _ = FlatBettor(chances_at(table), Stakes(chips, bet, 8)).outlook()
    expected = sum(stack / 10 * chance for stack, chance in stacks.items()) - chips
    assert (outlook.ruin, outlook.expected) == approx((ruin(chips), expected), abs=1e-7)
    enough = int(np.ceil(outlook.chips_needed))
    assert ruin(enough) <= 0.05 < ruin(enough - 1)


@pytest.mark.parametrize("chips", [10, 55, 600, 10**9])
@pytest.mark.parametrize("mean", [-0.02, 0.01])
def test_the_formula_for_long_sittings_takes_over_without_a_jump(chips, mean):
    chances = with_mean(chances_at("vegas"), mean)
    (carried, ends), (formula, other_ends) = (
        FlatBettor(chances, Stakes(chips, 10, rounds)).outlook() for rounds in (3000, 3001)
    )
    assert formula.ruin == approx(carried.ruin, abs=0.002)
    assert formula.expected == approx(carried.expected, rel=0.005, abs=2)
    assert formula.chips_needed == approx(carried.chips_needed, abs=10)
    assert other_ends.percentiles((5, 75, 95)) == approx(ends.percentiles((5, 75, 95)), abs=20)
