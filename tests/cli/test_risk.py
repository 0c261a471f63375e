import math
import sys
from math import sqrt
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from bj import api
from bj.game.counting import Count
from bj.game.cut_card import cut_card_cost, cut_card_doubt
from bj.game.rules import parse_rules
from bj.game.simulation.risk import risk_fields
from bj.game.simulation.runs import Run, log_run, play_run
from bj.game.simulation.sittings import Shoes, Sittings, results_of
from bj.game.simulation.stakes import Stakes

from support import WIN, record_hands

TRIP = "risk --chips 500 --bet 15 --rounds 320"
COIN = Shoes(np.tile([0, 1], 100), np.arange(200), np.ones(2), np.array([-1.0, 1.0]))
# Each shoe has nine small bets and then a big one, whose win is a little likelier than its loss.
_WINS = np.random.default_rng(3).random((50_000, 10)) < [*[0.49] * 9, 0.52]
COUNTED = Shoes(
    (_WINS + np.array([0] * 9 + [2])).ravel(),
    np.arange(0, _WINS.size, 10),
    np.array([1.0, 1, 8, 8]),
    np.array([-1.0, 1, -8, 8]),
)


def fields(stock, stakes, mean=None):
    mean = stock.mean if mean is None else mean
    return risk_fields(Sittings(stock, mean, stakes, 1), stock, mean, stakes)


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
    mean = -0.004
    cdf, scale = NormalDist().cdf, sqrt(rounds)
    ruin = cdf(-(chips + mean * rounds) / scale) + math.exp(-2 * mean * chips) * cdf(
        (mean * rounds - chips) / scale
    )
    assert fields(COIN, Stakes(chips, 1, rounds), mean)["ruin"] == approx(ruin, abs=0.01)


def test_four_hours_at_vegas(bj):
    found = bj(f"{TRIP} --format json").json
    assert found["edge"] == approx(-0.0035, abs=0.00005)  # with the cut card
    assert found["ruin"] == approx(0.11, abs=0.012)
    assert found["expected"] == approx(-0.0035 * 15 * 320, rel=0.06)
    enough = bj(f"{TRIP} --format json --chips {found['chips_needed']}").json
    assert 0.045 < enough["ruin"] <= 0.05
    out = bj(f"{TRIP} --plot").out
    assert (f"broke is {found['ruin']:.1%}" in out, "How sittings end" in out) == (True, True)


def test_a_flat_bettors_risk_is_not_simulated(bj):
    assert bj(f"{TRIP} --format json --seed 1").json == bj(f"{TRIP} --format json --seed 2").json
    assert "simulated" not in bj(TRIP).out


def test_a_martingale_has_many_small_wins_a_rare_disaster_and_no_better_edge(bj):
    flat, doubling = (
        bj(f"risk --rules single --rounds 20 --format json --betting {betting}").json
        for betting in ("flat", "martingale")
    )
    assert (doubling["ahead"] > 0.75, doubling["ruin"] > 0.03, flat["ruin"]) == (True, True, 0)
    assert (doubling["edge"], doubling["expected"] < flat["expected"]) == (
        approx(flat["edge"]),
        True,
    )


@pytest.mark.parametrize("betting", ["--betting flat", "--betting martingale"])
def test_a_last_bet_is_paid_in_full_for_a_natural_at_two_to_one(bj, betting):
    """From six decks, 4.53% of rounds are naturals that win. Doubles are paid as one bet."""

    def expected(natural):
        line = f"risk --chips 100 --bet 100 --rounds 1 {betting} --format json --rules"
        return bj(line, f"6d {natural}").json["expected"]

    assert expected("2:1") - expected("3:2") == approx(0.0453 * 50, abs=0.15)


def directly(stock, mean, stakes, size=6000):
    """Whole sittings, with no short cut. Returns each one's result, and whether it was ruined."""
    rng, chips = np.random.default_rng(7), np.full(size, float(stakes.chips))
    unit, broke = np.full(size, stakes.bet), np.zeros(size, bool)
    first = rng.integers(len(stock.kinds), size=size)
    for played in range(stakes.rounds):
        if stock is COIN:
            drawn = (rng.random(size) < (1 + mean) / 2).astype(int)
        else:
            drawn = stock.kinds[(first + played) % len(stock.kinds)] // 2 * 2
            drawn += rng.random(size) < np.where(drawn, 0.52, 0.49)
        broke |= unit * stock.bets[drawn] > chips
        chips += unit * stock.results[drawn] * ~broke
        if stakes.martingale:
            unit = np.where(stock.results[drawn] > 0, stakes.bet, unit * 2).clip(0, stakes.max_bet)
    return chips - stakes.chips, broke


@pytest.mark.parametrize(
    ("stock", "mean", "stakes"),
    [
        (COUNTED, 0.014, Stakes(400, 2, 2000)),
        (COUNTED, 0.014, Stakes(400, 2, 9000)),
        (COIN, -0.01, Stakes(80, 1, 9000)),
        (COIN, -0.01, Stakes(900, 1, 3500, martingale=True, max_bet=64)),
    ],
)
def test_it_agrees_with_whole_sittings_on_both_sides_of_its_short_cut(stock, mean, stakes):
    found, (results, broke) = fields(stock, stakes, mean), directly(stock, mean, stakes)
    assert (found["ruin"], found["ahead"]) == approx(
        (broke.mean(), (results > 0).mean()), abs=0.025
    )
    levels = [found["expected"], found["percentiles"]["5"], found["percentiles"]["95"]]
    wanted = [results.mean(), *np.percentile(results, [5, 95])]
    assert levels == approx(wanted, abs=0.15 * results.std())


def test_a_shoes_rounds_stay_together():
    """Every shoe is five losses and then five wins, so nobody is ever more than five down."""
    stock = COIN._replace(kinds=np.tile([0] * 5 + [1] * 5, 20), starts=np.arange(0, 200, 10))
    found = fields(stock, Stakes(6, 1, 100))
    assert (found["ruin"], found["chips_needed"]) == (0, 6)


def test_a_counters_big_bets_come_together(bj):
    """Half a million sittings, played in full, go broke 2.18% of the time and need 780 chips."""
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    ramp = "--count hilo --ramp 1,2,4,8,12 --bet 10 --chips 1000 --rounds 80"
    found = bj(f"risk {ramp} --format json").json
    assert found["ruin_range"][0] < 0.0218 < found["ruin_range"][1] < found["ruin_range"][0] + 0.004
    assert found["chips_needed_range"][0] <= 780 <= found["chips_needed_range"][1] <= 820


def test_without_the_extra_a_counter_gets_fewer_rounds_and_a_wider_range(bj, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr("bj.game.simulation.risk._COUNTED_STOCK_UNCOMPILED", 30_000)
    found = bj("risk --count hilo --spread 12 --rounds 20 --format json").json
    low, high = found["edge_range"]
    assert low < 0.0103 < high < low + 0.1
    assert (found["ramp"][:4], found["ramp"][-3:]) == ("1,1:", ":12")


@pytest.mark.parametrize("count", [None, Count.HILO])
def test_the_kernel_keeps_the_same_rounds_in_the_same_order(monkeypatch, count):
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    run = Run.of(parse_rules("vegas"), 12_000, 1, None, count)
    by_the_round_machine = log_run(run)
    monkeypatch.setattr("bj.game.simulation.runs.WORTH_COMPILING", 0)
    assert log_run(run).tolist() == by_the_round_machine.tolist()
    assert results_of(by_the_round_machine) == play_run(run)


def test_the_cut_card_costs_what_a_long_simulation_shows():
    """In 1.5 billion rounds at `single` it cost 0.125 points, give or take 0.006."""
    single = parse_rules("single")
    assert cut_card_cost(single) == approx(0.00125, rel=0.15)
    assert cut_card_cost(single) + cut_card_doubt(single) > 0.00131
    assert [cut_card_cost(parse_rules(f"single {dealt}%")) for dealt in (0, 5)] == [0, 0]


@pytest.mark.parametrize("rounds", [3000, 3001, 100_000, 10**9])
def test_nobody_loses_more_than_they_bring_and_nothing_jumps(bj, rounds):
    found = bj(f"risk --chips 100 --bet 100 --rules vegas --rounds {rounds} --format json").json
    assert [found["percentiles"][share] for share in ("5", "25", "50")] == [-100] * 3
    assert -100 <= found["expected_range"][0] <= found["expected"] < 0


def test_a_counters_risk_follows_the_ramp_and_has_no_more_digits_than_it_knows(bj, monkeypatch):
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    monkeypatch.setattr("bj.game.simulation.sittings._ONE_BY_ONE", 200)  # which is quicker
    monkeypatch.setattr("bj.game.simulation.sittings._DRAWS", 0)
    ramp = "--count hilo --rules vegas --ramp 1,2,4,8,12 --chips 10000 --rounds 1000000"
    found = bj(f"risk {ramp} --format json").json
    # A mean of 0.0215 and a deviation of 3.84 units ruin 1,000 units 5.4% of the time.
    assert (found["edge"], found["ruin"]) == approx((0.0215 / 2.089, 0.054), rel=0.25)
    low, high = found["chips_needed_range"]
    assert (low < found["chips_needed"] < high, found["chips_needed"] % 1000) == (True, 0)


def test_a_players_edge_is_the_one_that_progress_shows_even_from_drills_alone(bj):
    table = "single,penetration=0"
    bj(f"drill --player al --rules {table} --rounds 50 --seed 1", answers="s n " * 300)
    record_hands("bo", *[(*WIN, table)] * 49, ("6 10 5 7", "s", table))
    for name in ("al", "bo"):
        shown = bj(f"progress --player {name} --format json").json
        edge = bj(f"risk --player {name} --rounds 9 --format json").json["edge"]
        assert edge == approx(shown["edge"]) != approx(shown["best_edge"], abs=0.01)


def test_a_player_who_knows_only_a_table_without_chips_is_taken_to_vegas(bj):
    record_hands("bo", *[WIN] * 50)
    assert bj("risk --player bo --rounds 9").out.startswith("Vegas: ")


def test_a_few_decisions_are_too_soon_to_tell(bj):
    bj("drill --player al --rules vegas --rounds 5 --seed 1", answers="s n " * 30)
    assert api.progress("al")["edge"] is None
    assert "Too soon to tell what mistakes cost al" in bj("progress --player al").out
    assert "too soon to tell how al plays" in bj("risk --player al").refusal


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--chips 5 --bet 10", "bet less"),
        ("--max-bet 5", "over --max-bet"),
        ("--risk 0", "like 5%"),
        ("--risk nan", "like 5%"),
        ("--betting martingale --count hilo", "ignores the count"),
        ("--count hilo", "add --ramp 1,2,4,8,12"),
        ("--player nobody", "nobody called"),
    ],
)
def test_a_bad_question_is_refused(bj, flags, cause):
    assert cause in bj(f"risk {flags}").refusal


def test_a_players_ranges_are_as_wide_as_the_doubt_in_their_edge(bj):
    bj("drill --player al --rules vegas --rounds 60 --seed 1", answers="s n " * 300)
    own, found = api.progress("al"), api.risk(player="al", chips=500, bet=15, rounds=50)
    low, high = found["edge_range"]
    cut_card = 3e-4  # which `progress` leaves out
    assert (found["edge"], low) == approx(
        (own["edge"], own["edge"] - own["edge_doubt"]), abs=cut_card
    )
    assert high == approx(min(own["edge"] + own["edge_doubt"], own["best_edge"]), abs=cut_card)
    assert found["ruin_range"][1] - found["ruin_range"][0] > 0.05
    assert "that edge could well make the chance" in bj("risk --player al --rounds 150").out
