import math
from math import sqrt
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from bj.game.simulation.risk import risk_fields
from bj.game.simulation.sittings import Sittings, Spread, Stakes

from support import WIN, record_hands

TRIP = "risk --chips 500 --bet 15 --rounds 320 --rules vegas"
COIN = Spread(np.ones(2), np.array([-1.0, 1.0]), np.array([0.5, 0.5]))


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


def test_a_players_own_mistakes_raise_the_edge_against_them(bj):
    record_hands("al", *[WIN] * 9, ("6 10 5 7", "s"))
    mistakes = bj("review --player al --format json").json["mistakes"] / 10
    assert bj("risk --player al --format json").json["edge"] == approx(-0.061593351 - mistakes)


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
