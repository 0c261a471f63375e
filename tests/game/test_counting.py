"""Counts, indices and a counter's results, against published and independent figures."""

import sys
from collections import Counter
from itertools import combinations_with_replacement
from math import sqrt
from random import Random

import pytest
from pytest import approx

from bj import api
from bj.db.recording.entries import read_cards
from bj.game.cards import DECK
from bj.game.coach.indices import indices_for
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count, Ramp, parse_ramp
from bj.game.rules import VEGAS, parse_rules
from bj.game.simulation.blocks import Block, block_results
from bj.game.simulation.runs import CompiledRun, Run, best_ramp, simulation_fields

# Don Schlesinger's Hi-Lo indices for several decks. Published lists differ by 1.
PUBLISHED = {
    "insure": {("insurance", "A"): 3},
    "stand": {
        **{("hard 16", "10"): 0, ("hard 15", "10"): 4, ("hard 16", "9"): 5},
        **{("hard 13", "2"): -1, ("hard 13", "3"): -2},
        **{("hard 12", str(upcard)): at for upcard, at in enumerate((3, 2, 0, -2, -1), 2)},
    },
    "double": {
        ("hard 11", "A"): 1,
        ("hard 10", "10"): 4,
        ("hard 10", "A"): 4,
        ("hard 9", "2"): 1,
        ("hard 9", "7"): 3,
    },
    "split": {("pair of 10s", "5"): 5, ("pair of 10s", "6"): 4},
    "surrender": {
        ("hard 14", "10"): 3,
        ("hard 15", "10"): 0,
        ("hard 15", "9"): 2,
        ("hard 15", "A"): 1,
    },
}


@pytest.mark.parametrize("count", Count)
def test_a_whole_shoe_counts_to_0_or_for_ko_to_4(count):
    assert count.running(DECK * 6, count.start(6)) == (4 if count is Count.KO else 0)


def test_each_systems_tags():
    hand = read_cards("AS 2S 2H 4S 5S 5H 5D 7S 7H 7D 7C 9S KS")
    assert [count.running(hand) for count in Count] == [4, 8, 3, 12, 11, 11, 6]


def test_a_true_count_is_floored_and_ko_is_not_divided():
    assert [Count.HILO.to_play_by(running, 104) for running in (-3, -2, 3, 4)] == [-2, -1, 1, 2]
    assert Count.KO.after(read_cards("2S 7H"), 6) == -18


@pytest.mark.parametrize(
    ("left", "value"),
    [
        ((12, 8, 8, 8, 8, 8, 12, 12, 12, 48), 0.044281294058),
        ((9, 15, 15, 15, 15, 15, 12, 12, 12, 36), -0.047039904232),
    ],
)
def test_the_value_of_a_shoe_with_cards_gone_is_eric_farmers(bj, left, value):
    gone = zip("A23456789T", (24,) * 9 + (96,), left, strict=True)
    seen = " ".join(f"{rank} " * (full - kept) for rank, full, kept in gone)
    assert bj("edge --rules vegas --format json --seen", seen).json["ev"] == approx(value, abs=1e-8)


@pytest.mark.parametrize(
    "seen", ["A23456789TJQK" * 4, "A23456789TJQ" * 4, "A23456789" * 3 + "TJQK" * 4 + "A9876"]
)
def test_too_few_cards_for_a_round_are_refused(bj, seen):
    assert "list fewer" in bj("edge --seen", " ".join(seen)).refusal


def test_hi_lo_at_vegas_has_the_published_indices_and_earns_what_is_known(bj):
    indices = bj("chart --rules vegas --count hilo --format json").json["indices"]
    computed = {
        (index["action"], index["hand"], index["upcard"]): index["index"] for index in indices
    }
    for action, plays in PUBLISHED.items():
        for (hand, upcard), index in plays.items():
            assert abs(computed[action, hand, upcard] - index) <= 1, (action, hand, upcard)
    assert (indices[0]["hand"], computed["stand", "hard 16", "10"]) == ("insurance", 0)
    rows = bj("chart --rules vegas --count hilo --format csv").out.splitlines()
    assert [row for row in rows if row.startswith("hard 15,10,")] == [
        *("hard 15,10,surrender,0,hit,", "hard 15,10,stand,4,hit,if you can't surrender")
    ]
    assert "hard 12 vs 3: stand at +" in bj("chart --rules vegas --count hilo").out

    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    assert block_results(block := Block(VEGAS, 3000, "1", IndexPlay(Count.HILO), Count.HILO)) == (
        CompiledRun.of(Run.of(VEGAS, 1, 1, None, Count.HILO)).results([block])
    )
    # From an independent simulation of a billion rounds, with the published indices.
    found = api.simulate(30_000_000, rules="vegas", count="hilo", ramp=[1, 2, 4, 8, 12], seed=1)
    assert (found["mean_bet"], found["sd"]) == approx((2.089, 3.84), rel=0.02)
    assert abs(found["ev"] - 0.0215) < 4 * found["stderr"]
    assert found["n0"] == approx((found["sd"] / found["ev"]) ** 2) == approx(1e6 / found["score"])
    by_count = {row["count"]: row for row in found["by_count"]}
    for count, share, edge in ((-2, 0.1236, -0.0104), (0, 0.2666, -0.0009), (3, 0.0371, 0.0175)):
        assert by_count[count]["share"] == approx(share, rel=0.01)
        assert abs(by_count[count]["ev"] - edge) < 4 * 1.15 / sqrt(share * 30_000_000)


def test_a_ramp_scales_each_round_and_a_0_sits_it_out():
    results = Counter({(-1, -10): 2, (1, 10): 1, (9, 15): 1})
    found = simulation_fields(results, 1, Count.HILO, Ramp((0, 2, 4)))
    assert (found["ev"], found["mean_bet"], found["by_count"][0]) == (
        2,
        1.5,
        {"count": -1, "share": 0.5, "ev": -1},
    )


@pytest.mark.parametrize(
    ("text", "bets"),
    [
        ("1,-4:2,-2:5,0:10", [1, 2, 2, 5, 5, 10, 10, 10]),
        ("1,2,4", [1, 1, 1, 1, 1, 1, 2, 4]),
        ("0, +2 : 3", [0, 0, 0, 0, 0, 0, 0, 3]),
    ],
)
def test_a_ramp_may_start_at_any_count_and_is_written_as_it_is_read(text, bets):
    ramp = parse_ramp(text, Count.KO)
    for each in (ramp, parse_ramp(str(ramp), Count.KO)):
        assert [each.at(count) for count in (-30, *range(-5, 3), 30)] == [bets[0], *bets, bets[-1]]


@pytest.mark.parametrize("seed", range(8))
def test_no_rising_ramp_has_a_better_score_than_the_one_that_is_found(seed):
    rng, results = Random(seed), Counter()
    for count in range(-2, 3):
        rounds, edge = rng.randint(200, 5000), 0.03 * (count + 1) + rng.gauss(0, 0.03)
        results[count, 10], results[count, -10] = round(rounds * (1 + edge)), rounds
        results[count, 20] = results[count, -20] = rng.randrange(rounds)

    def score(ramp):
        return simulation_fields(results, 1, Count.HILO, ramp)["score"] or 0

    rising = combinations_with_replacement(range(1, 7), 5)
    assert score(best_ramp(results, 6)) == approx(max(score(Ramp(bets, -2)) for bets in rising))


def test_a_spread_gives_a_ramp_that_can_be_typed_back_and_ko_rises_below_0(bj):
    pytest.importorskip("numba", reason="the extra `fast` is not installed")
    run = "simulate --rules vegas --count ko --rounds 10000000 --seed 1 --format json"
    found = bj(f"{run} --spread 12").json
    typed, late = (bj(f"{run} --ramp {ramp}").json for ramp in (found["ramp"], "1,2,4,8,12"))
    ramp = parse_ramp(found["ramp"], Count.KO)
    assert (ramp.at(-30), ramp.at(-2) > 1, ramp.at(30)) == (1, True, 12)
    assert found["score"] == typed["score"] > late["score"]


def test_a_count_at_a_table_that_always_shuffles_says_why_it_earns_nothing(bj):
    assert (
        "shuffles before every round" in bj("simulate --rounds 9 --count ko --strategy chart").err
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--ramp 1,2", "add --count"),
        ("--count zen --ramp 0,0", "not a ramp"),
        ("--count zen --ramp 1,-2", "not a ramp"),
        ("--count zen --ramp 1,2:4,1:2", "rising counts"),
        ("--count zen --ramp 1,2,3:4", "not a ramp"),
        ("--count zen --ramp 1,2 --spread 8", "leave out --ramp"),
        ("--spread 8", "add --count"),
        ("--count zen --game kindof", "for blackjack"),
        ("--strategy clever", "never-bust"),
    ],
)
def test_a_bad_simulation_is_refused(bj, flags, cause):
    assert cause in bj(f"simulate {flags}").refusal


def test_a_shoe_that_is_shuffled_every_round_has_the_tables_own_edge_at_the_deal():
    edge = indices_for(parse_rules("1d h17 sp2 csm"), Count.HILO).edge_at(0)
    assert edge == approx(api.edge(rules="1d h17 sp2 csm")["ev"])


def test_without_the_extra_a_deeply_dealt_deck_has_its_true_edge(bj, monkeypatch):
    """Played for 60 million rounds, this wins 0.1344 a round, and 15.7% at a count of 20."""
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr("bj.game.simulation.runs._COUNTED_ROUNDS_UNCOMPILED", 30_000)
    ramp = "--count hilo --ramp 1,2,4,8,12"
    found = bj(f"simulate {ramp} --seed 1 --format json --rules", "single 80%").json
    assert abs(found["ev"] - 0.1344) < found["stderr"] < 0.007
    low, high = found["score_range"]
    assert low < 1_000_000 * (0.1344 / found["sd"]) ** 2 < high < 1.5 * low
    edges = {row["count"]: row["ev"] for row in found["by_count"]}
    assert edges[20] == approx(0.157, abs=0.01)
