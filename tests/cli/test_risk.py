import math
from math import sqrt
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from bj import api
from bj.game.simulation.risk import risk_fields
from bj.game.simulation.sittings import Sittings, Spread, Stakes

from support import WIN, record_hands

TRIP = "risk --chips 500 --bet 15 --rounds 320 --rules vegas"
COIN = Spread(np.ones(2), np.array([-1.0, 1.0]), np.array([0.5, 0.5]))
COUNTED = Spread(
    np.array([1, 1, 8, 8]), np.array([-1, 1, -8, 8]), np.array([46, 44, 4.8, 5.2]) / 100
)


def fields(spread, stakes):
    return risk_fields(Sittings(spread, stakes, 1), spread, stakes)


def test_a_fair_coin_has_the_chances_that_can_be_counted_by_hand():
    """With two chips and four tosses, ruin is LL, WLLL or LWLL. Three wins or four end ahead."""
    found = fields(COIN, Stakes(2, 1, 4, risk=0.2))
    assert (found["ruin"], found["ahead"], found["expected"]) == approx(
        (6 / 16, 5 / 16, 0), abs=0.005
    )
    assert (found["chips_needed"], found["percentiles"]["5"]) == (3, -2)


def test_a_martingale_doubles_until_it_wins_or_cannot():
    found = fields(COIN, Stakes(7, 1, 3, martingale=True))
    assert (found["ruin"], found["ahead"]) == approx((1 / 8, 5 / 8), abs=0.005)
    assert fields(COIN, Stakes(7, 1, 3, martingale=True, max_bet=2))["ruin"] == 0


@pytest.mark.parametrize(("chips", "rounds"), [(60, 2500), (150, 20_000)])
def test_ruin_agrees_with_the_formula_for_a_random_walk(chips, rounds):
    spread = COIN.with_mean(mean := -0.004)
    cdf, scale = NormalDist().cdf, sqrt(rounds)
    ruin = cdf(-(chips + mean * rounds) / scale) + math.exp(-2 * mean * chips) * cdf(
        (mean * rounds - chips) / scale
    )
    assert fields(spread, Stakes(chips, 1, rounds))["ruin"] == approx(ruin, abs=0.01)


def test_four_hours_at_vegas(bj):
    found = bj(f"{TRIP} --format json").json
    assert found["ruin"] == approx(0.11, abs=0.012)
    assert found["expected"] == approx(-0.0033 * 15 * 320, rel=0.06)
    enough = bj(f"{TRIP} --format json --chips {found['chips_needed']}").json
    assert 0.045 < enough["ruin"] <= 0.05
    out = bj(f"{TRIP} --plot").out
    assert (f"broke is {found['ruin']:.1%}" in out, "How sittings end" in out) == (True, True)


def test_a_martingale_has_many_small_wins_a_rare_disaster_and_no_better_edge(bj):
    flat, doubling = (
        bj(f"risk --rules single --rounds 20 --format json --betting {it}").json
        for it in ("flat", "martingale")
    )
    assert (doubling["ahead"] > 0.75, doubling["ruin"] > 0.03, flat["ruin"]) == (True, True, 0)
    assert (doubling["edge"], doubling["expected"] < flat["expected"]) == (
        approx(flat["edge"]),
        True,
    )


def directly(spread, stakes, size=6000):
    """Whole sittings, with no short cut. Returns each one's result, and whether it was ruined."""
    rng, chips = np.random.default_rng(7), np.full(size, float(stakes.chips))
    unit, broke = np.full(size, stakes.bet), np.zeros(size, bool)
    for _ in range(stakes.rounds):
        drawn = rng.choice(len(spread.chances), size, p=spread.chances)
        broke |= unit * spread.bets[drawn] > chips
        chips += unit * spread.results[drawn] * ~broke
        if stakes.martingale:
            unit = np.where(spread.results[drawn] > 0, stakes.bet, unit * 2).clip(0, stakes.max_bet)
    return chips - stakes.chips, broke


@pytest.mark.parametrize(
    ("spread", "stakes"),
    [
        (COUNTED, Stakes(400, 2, 2000)),
        (COUNTED, Stakes(400, 2, 9000)),
        (COIN.with_mean(-0.01), Stakes(80, 1, 9000)),
        (COIN.with_mean(-0.01), Stakes(900, 1, 3500, martingale=True, max_bet=64)),
    ],
)
def test_it_agrees_with_whole_sittings_on_both_sides_of_its_short_cut(spread, stakes):
    found, (results, broke) = fields(spread, stakes), directly(spread, stakes)
    assert (found["ruin"], found["ahead"]) == approx(
        (broke.mean(), (results > 0).mean()), abs=0.025
    )
    levels = [found["expected"], found["percentiles"]["5"], found["percentiles"]["95"]]
    wanted = [results.mean(), *np.percentile(results, [5, 95])]
    assert levels == approx(wanted, abs=0.15 * results.std())


@pytest.mark.parametrize("rounds", [3000, 3001, 100_000, 10**9])
def test_nobody_loses_more_than_they_bring_and_nothing_jumps(bj, rounds):
    found = bj(f"risk --chips 100 --bet 100 --rules vegas --rounds {rounds} --format json").json
    assert [found["percentiles"][it] for it in ("5", "25", "50")] == [-100] * 3
    assert -100 <= found["expected_range"][0] <= found["expected"] < 0


def test_a_counters_risk_follows_the_ramp_and_has_no_more_digits_than_it_knows(bj):
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    ramp = "--count hilo --rules vegas --ramp 1,2,4,8,12 --chips 10000 --rounds 1000000"
    found = bj(f"risk {ramp} --format json").json
    # A mean of 0.0215 and a deviation of 3.84 units ruin 1,000 units 5.4% of the time.
    assert (found["edge"], found["ruin"]) == approx((0.0215 / 2.089, 0.054), rel=0.25)
    low, high = found["chips_needed_range"]
    assert (low < found["chips_needed"] < high, found["chips_needed"] % 1000) == (True, 0)


def test_a_players_edge_is_the_one_that_progress_shows_even_from_drills_alone(bj):
    bj("drill --player al --rules single --rounds 9 --seed 1", answers="s " * 30)
    record_hands("bo", *[WIN] * 9, ("6 10 5 7", "s"))
    for name in ("al", "bo"):
        shown = bj(f"progress --player {name} --format json").json
        edge = bj(f"risk --player {name} --rounds 9 --format json").json["edge"]
        assert edge == approx(shown["edge"]) != approx(shown["best_edge"], abs=0.01)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--chips 5 --bet 10", "bet less"),
        ("--max-bet 5", "over --max-bet"),
        ("--risk 0", "like 5%"),
        ("--risk nan", "like 5%"),
        ("--betting martingale --count hilo", "ignores the count"),
        ("--player nobody", "nobody called"),
    ],
)
def test_a_bad_question_is_refused(bj, flags, cause):
    assert cause in bj(f"risk {flags}").refusal


def test_a_players_ranges_are_as_wide_as_the_doubt_in_their_edge(bj):
    bj("drill --player al --rules vegas --rounds 20 --seed 1", answers="s n " * 90)
    own, found = api.progress("al"), api.risk(player="al", chips=500, bet=15, rounds=50)
    low, high = found["edge_range"]
    assert (found["edge"], low) == approx((own["edge"], own["edge"] - own["edge_doubt"]), abs=1e-6)
    assert high == approx(min(own["edge"] + own["edge_doubt"], own["best_edge"]), abs=1e-6)
    assert found["ruin_range"][1] - found["ruin_range"][0] > 0.05
