"""The compiled kernel plays the very rounds that the round machine does."""

import inspect
import signal
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from bj import api
from bj.game.coach.advice import prospects
from bj.game.coach.strategies import STRATEGIES
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.rules import VEGAS, parse_rules
from bj.game.simulation.blocks import block_rounds, deal_block
from bj.game.simulation.runs import CompiledRun, Run, play_run, simulation_fields
from bj.game.solver.dealer import highest_bar

from support import any_rules, finish, start, unix_only

pytest.importorskip("numba", reason="the extra `fast` is not installed")

NEWER_TABLES = [
    "6d das enhc es",
    "2d h17 es10 charlie=5 7:5",
    "1d das rsa hsa=double double=any-cards es",
    "1d enhc charlie=6 rsa hsa 2:1",
]


@dataclass(frozen=True)
class Whim:
    """Any legal action, by the hand and perhaps by the count. It loves to split."""

    seed: int
    counts: bool
    name = "whim"

    def plan(self, situation):
        rival = min(max(situation.rival, 11), highest_bar(situation.table))
        _, values, legal, upcard, splits_left, *_ = situation
        dice = hash((self.seed, values, len(legal), upcard, splits_left, rival))
        choices = [
            *situation.legal,
            *[action for action in situation.legal if action in ("split", "hit")] * 2,
        ]
        low, high = choices[dice % len(choices)], choices[(dice >> 10) % len(choices)]
        below = COUNTS_KEPT.index((dice >> 20) % 7 - 3)
        return (low,) * below + (high,) * (len(COUNTS_KEPT) - below) if self.counts else (low,)


def assert_same_rounds(run, rounds=1500):
    kernel = CompiledRun.of(run)
    block = replace(next(run.blocks()), rounds=rounds)
    played = [(count, round_.payoff) for round_, _, count in deal_block(block)]
    assert [round_[:2] for round_ in block_rounds(block)] == played  # from memory, where it can
    for stop in (*range(1, 60), rounds):  # round for round, and then in all
        assert kernel.results([replace(block, rounds=stop)]) == Counter(played[:stop]), stop


@settings(max_examples=25)
@given(any_rules, st.integers(0, 2**32), st.sampled_from([None, *Count]))
def test_any_rules_strategy_and_count(rules, seed, count):
    if rules.dealer_reacts:  # every total to beat multiplies the hands to ask about
        rules = replace(rules, hands=min(rules.hands, 2), decks=1)
    assert_same_rounds(Run(rules, 10**6, seed, Whim(seed, bool(count)), count))


@pytest.mark.parametrize("count", [Count.KO, Count.HALVES])
@pytest.mark.parametrize("rules", ["1d das rsa hsa 90%", "2d enhc es 90%", "8d es 90%"])
def test_a_shoe_that_runs_dry_or_is_dealt_deep(rules, count):
    assert_same_rounds(Run(parse_rules(rules), 10**6, 1, Whim(1, True), count), 5000)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_named_strategy(strategy):
    assert_same_rounds(Run(VEGAS, 10**6, 1, STRATEGIES[strategy]), 5000)


@pytest.mark.parametrize("rules", NEWER_TABLES)
def test_the_round_machine_and_the_kernel_agree_with_the_solver(rules):
    table = parse_rules(f"{rules} 0%")
    assert_same_rounds(run := Run(table, 8_000_000, 1), 10_000)
    found, fair = simulation_fields(play_run(run), 1), prospects(table)
    assert abs(found["ev"] - fair.value) < 4 * found["stderr"]
    assert found["sd"] == approx(sqrt(fair.variance), rel=0.04)


def test_the_result_is_the_same_without_the_extra_and_a_long_run_says_how_to_hurry(bj, monkeypatch):
    line = "simulate --rules single --rounds 105000 --seed 3 --strategy chart --format json"
    fast, on_two = bj(line), bj(line, "--jobs", 2)
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setattr("bj.cli.coach.counting._LONG_RUN", 100_000)
    slow = bj(line)
    assert fast.json["ev"] == on_two.json["ev"] == slow.json["ev"]
    assert (fast.err, slow.err.count("[fast]")) == ("", 1)


def test_a_cache_that_cannot_be_written_costs_only_time(bj, monkeypatch):
    line = "simulate --rounds 100000 --seed 1 --format json"
    expected = bj(line).json["ev"]
    Path("file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(Path("file", "cache").absolute()))
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    ran = finish(start(line))
    assert (ran.json["ev"], ran.err) == (expected, "")


def test_the_cache_is_stamped_with_the_constants_of_other_files(monkeypatch):
    from bj.game.simulation import kernel

    def stamp():
        return inspect.getclosurevars(kernel.compile_kernel.__wrapped__(False).py_func).nonlocals

    before = stamp()
    monkeypatch.setattr(kernel, "UNIT", 100)
    assert stamp() != before


@unix_only
def test_ctrl_c_while_it_compiles_ends_the_run(monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache := Path("cache").absolute()))
    run = start("simulate --rounds 100000")
    while not cache.exists() and run.poll() is None:
        time.sleep(0.05)
    time.sleep(0.5)
    run.send_signal(signal.SIGINT)
    ran = finish(run)
    assert (ran.code, ran.out, "Traceback" in ran.err) == (130, "", False)


def test_flat_bets_have_the_published_variance():
    """The Wizard of Odds gives 1.303."""
    found = api.simulate(5_000_000, rules="vegas,rsa=yes", seed=1)
    assert found["sd"] ** 2 == approx(1.303, abs=0.008)
