"""A whole simulation: its blocks, played by the kernel if it is installed, and what they show."""

import importlib
import os
import secrets
import time
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from math import sqrt
from random import Random
from typing import NamedTuple, NotRequired, TypedDict, cast

import numpy as np

from bj.game.coach.indices import depth_gain, indices_for
from bj.game.coach.review import ORDINARY_Z
from bj.game.coach.strategies import BEST, IndexPlay, Strategy
from bj.game.counting import COUNTS_KEPT, FLAT, Count, Ramp
from bj.game.errors import BadInput
from bj.game.games import only_blackjack
from bj.game.record import TableChoice
from bj.game.rules import Rules
from bj.game.simulation.arrays import PAYOFFS, Arrays, Numbers, plan_upcard, write_out
from bj.game.simulation.blocks import (
    BLOCK_ROUNDS,
    Block,
    Results,
    block_results,
    block_rounds,
    estimate,
)
from bj.game.simulation.sittings import Log, log_of
from bj.game.solver.hands import VALUES, Floats, Ints
from bj.game.terms import UNIT, Game

MOST_ROUNDS = 10**10
WORTH_COMPILING = 100_000  # rounds; fewer are done before numba has loaded

USUAL_ROUNDS = 100_000
# A counter wins about a two-hundredth of a deviation a round, which takes far more to measure.
_COUNTED_ROUNDS, _COUNTED_ROUNDS_UNCOMPILED = 20_000_000, 300_000

# The standard error of the solver's edge for a counter: this much of a bet, plus this share of
# `depth_gain`. Both are measured against long simulations.
_SOLVER_ERROR, _DEPTH_ERROR = 0.0007, 0.15

_TASK_ROUNDS = 100 * BLOCK_ROUNDS


@dataclass(frozen=True)
class Run:
    """The same seed gives the same rounds, with or without the kernel, on any number of cores."""

    table: TableChoice
    rounds: int
    seed: int
    strategy: Strategy = BEST
    count: Count | None = None
    trusts_the_solver: bool = False  # for the edge at each count: the rounds give only how often

    @classmethod
    def of(
        cls,
        table: TableChoice,
        rounds: int | None,
        seed: int | None,
        strategy: Strategy | None,
        count: Count | None,
        indices: int | None = None,
    ) -> "Run":
        """A run in which, by default, a counter plays the indices and anyone else plays best.

        With no `rounds`, a counter's figures rest on enough of them, or on the solver.
        """
        if count or strategy not in (None, BEST):
            only_blackjack(table, "--count" if count else "--strategy")
        if strategy and indices is not None:
            raise BadInput("--strategy plays no indices: leave out --indices, or --strategy")
        strategy = strategy or (IndexPlay.of(count, indices) if count else BEST)
        seed = secrets.randbits(128) if seed is None else seed
        if rounds or not count:
            return cls(table, rounds or USUAL_ROUNDS, seed, strategy, count)
        if has_kernel() or strategy != IndexPlay.of(count, None):
            return cls(table, _COUNTED_ROUNDS, seed, strategy, count)
        return cls(table, _COUNTED_ROUNDS_UNCOMPILED, seed, strategy, count, trusts_the_solver=True)

    def blocks(self, span: range | None = None) -> Iterator[Block]:
        for start in (span or range(self.rounds))[::BLOCK_ROUNDS]:
            rounds = min(BLOCK_ROUNDS, self.rounds - start)
            yield Block(self.table, rounds, f"{self.seed}/{start}", self.strategy, self.count)

    @property
    def suits_the_kernel(self) -> bool:
        return self.table.game is Game.BLACKJACK and self.rounds >= WORTH_COMPILING


def has_kernel() -> bool:
    try:
        return bool(find_spec("numba") and importlib.import_module("bj.game.simulation.kernel"))
    except (ImportError, ValueError):  # as when numba is there but doesn't suit this numpy
        return False


def play_run(run: Run, jobs: int = 1, advance: Callable[[int], None] = lambda _: None) -> Results:
    """Play a run, telling `advance` of the rounds. Only the kernel can use several `jobs`."""
    results: Results = Counter()
    with ThreadPoolExecutor(min(jobs, os.cpu_count() or 1)) as cores:
        if run.suits_the_kernel and has_kernel():
            # Off the main thread, because the compiler's callbacks would swallow a Ctrl-C.
            compiled = cores.submit(CompiledRun.of, run).result()
            parts = cores.map(compiled.play, range(0, run.rounds, _TASK_ROUNDS))
        else:
            parts = map(block_results, run.blocks())
        try:
            for part in parts:
                results.update(part)
                advance(part.total())
        finally:
            cores.shutdown(cancel_futures=True)
    return results


def log_run(run: Run, advance: Callable[[int], None] = lambda _: None) -> Log:
    """Play a run, and keep every round in order."""
    log_block: Callable[[Block], Log] = _log_block
    logs = []
    if run.suits_the_kernel and has_kernel():
        with ThreadPoolExecutor(1) as core:  # as in `play_run`
            log_block = core.submit(CompiledRun.of, run).result().log
    for block in run.blocks():
        logs.append(log_block(block))
        advance(block.rounds)
    return np.concatenate(logs)


def _log_block(block: Block) -> Log:
    return log_of(block_rounds(block))


class CompiledRun(NamedTuple):
    run: Run
    arrays: Arrays
    numbers: Numbers
    cached: bool

    @classmethod
    def of(cls, run: Run) -> "CompiledRun":
        rules = cast(Rules, run.table)
        by_upcard = (plan_upcard(rules, run.strategy, upcard) for upcard in VALUES)
        arrays, numbers = write_out(rules, run.count, by_upcard)
        ready = cls(run, arrays, numbers, cached=True)
        try:
            ready.results([Block(rules, 0, "")])
        except Exception:  # a cache that can't be written, or is damaged, costs only time
            ready = ready._replace(cached=False)
            ready.results([Block(rules, 0, "")])
        return ready

    def play(self, start: int) -> Results:
        end = min(start + _TASK_ROUNDS, self.run.rounds)
        return self.results(self.run.blocks(range(start, end)))

    def results(self, blocks: Iterable[Block]) -> Results:
        rounds = np.zeros((len(COUNTS_KEPT), PAYOFFS), np.int64)
        for block in blocks:
            self._play_block(block, rounds, logged=False)
        places = np.argwhere(rounds).tolist()
        return Counter(
            {
                (COUNTS_KEPT[row], column - PAYOFFS // 2): int(rounds[row, column])
                for row, column in places
            }
        )

    def log(self, block: Block) -> Log:
        return self._play_block(block, np.zeros((len(COUNTS_KEPT), PAYOFFS), np.int64), logged=True)

    def _play_block(self, block: Block, results: Ints, *, logged: bool) -> Log:
        from bj.game.simulation.kernel import Scratch, compile_kernel

        work = Scratch.new(block.rounds if logged else 0)
        work.words[:] = array("I", Random(block.seed).getstate()[1][:-1])
        compile_kernel(self.cached)(self.arrays, self.numbers, work, block.rounds, results)
        return cast(Log, work.log)


class AtCount(TypedDict):
    count: int
    share: float
    ev: float


class SimulationFields(TypedDict):
    rounds: int
    ev: float
    stderr: float | None
    rounds_per_second: float
    sd: float | None
    mean_bet: NotRequired[float]  # and the rest, with a count
    n0: NotRequired[float | None]
    score: NotRequired[float | None]
    by_count: NotRequired[list[AtCount]]
    ramp: NotRequired[str]
    score_range: NotRequired[list[float] | None]
    rounds_needed: NotRequired[int | None]


def simulate_run(
    run: Run, ramp: Ramp | None, spread: int | None, play: Callable[[Run], Results]
) -> tuple[Ramp, SimulationFields]:
    """Play a run, and bet it by the `ramp` or else by the best one of this `spread`."""
    started = time.perf_counter()
    results = play(run)
    edges: Sequence[float] = ()
    if run.count and run.trusts_the_solver:
        edges = indices_for(cast(Rules, run.table), run.count).edges
    ramp = best_ramp(results, spread, edges) if spread else ramp or FLAT
    seconds = time.perf_counter() - started
    fields = simulation_fields(results, seconds, run.count, ramp, chosen=bool(spread))
    return ramp, _at_these_edges(fields, run, ramp, edges) if edges else fields


def _at_these_edges(
    fields: SimulationFields, run: Run, ramp: Ramp, edges: Sequence[float]
) -> SimulationFields:
    """The figures with the luck of the cards taken out. The standard error is the solver's own."""
    rows = [row | {"ev": edges[COUNTS_KEPT.index(row["count"])]} for row in fields["by_count"]]
    ev = sum(row["share"] * row["ev"] * ramp.at(row["count"]) for row in rows)
    error = _SOLVER_ERROR + _DEPTH_ERROR * abs(depth_gain(cast(Rules, run.table)))
    stderr, sd = error * fields["mean_bet"], fields["sd"]
    n0 = _n0(ev, sd)
    return fields | {
        "ev": ev,
        "stderr": stderr,
        "by_count": rows,
        "n0": n0,
        "score": n0 and 1_000_000 / n0,
        "score_range": score_range(ev / stderr, (sd / stderr) ** 2, chosen=False) if sd else None,
        "rounds_needed": None,
    }


def _n0(ev: float, sd: float | None) -> float | None:
    return (sd / ev) ** 2 if sd and ev > 0 else None


def simulation_fields(
    results: Results,
    seconds: float,
    count: Count | None = None,
    ramp: Ramp = FLAT,
    chosen: bool = False,
) -> SimulationFields:
    """The figures, in units a round. A round that was sat out counts as a round with no bet.

    A ramp that was `chosen` by these very rounds is flattered by them.
    """
    won: Counter[int] = Counter()
    by_count: dict[int, Counter[int]] = defaultdict(Counter)
    for (at, payoff), times in results.items():
        won[ramp.at(at) * payoff] += times
        by_count[at][payoff] += times
    rounds, (ev, stderr) = results.total(), estimate(won)
    sd = None if stderr is None else stderr * sqrt(rounds)
    fields: SimulationFields = {
        "rounds": rounds,
        "ev": ev,
        "stderr": stderr,
        "rounds_per_second": rounds / seconds,
        "sd": sd,
    }
    if not count:
        return fields
    n0 = _n0(ev, sd)
    return {
        **fields,
        "mean_bet": sum(ramp.at(at) * counts.total() for at, counts in by_count.items()) / rounds,
        "n0": n0,
        "score": n0 and 1_000_000 / n0,
        "by_count": [
            {"count": at, "share": by_count[at].total() / rounds, "ev": estimate(by_count[at])[0]}
            for at in sorted(by_count)
        ],
        "ramp": str(ramp),
        "score_range": score_range(ev / stderr, rounds, chosen) if stderr else None,
        "rounds_needed": rounds_needed(ev / stderr if stderr else 0, rounds) if chosen else None,
    }


_SCALES = 2000  # tried, each half a percent or so above the last
_FREEDOM = 5  # roughly how many figures the choice of a ramp fits to the luck of its rounds
_CLEAR = 8  # standard errors of a win, past which that luck costs a ramp little
_USUALLY_ENOUGH = 10_000_000  # rounds


def best_ramp(results: Results, spread: int, edges: Sequence[float] = ()) -> Ramp:
    """The rising ramp of whole bets from 1 to `spread` with the best SCORE in these rounds.

    For some scale, each bet of it is that scale times its count's edge over its variance, rounded.
    Any `edges`, one for each count kept, are trusted over what these rounds won.
    """
    won, squares = np.zeros((2, len(COUNTS_KEPT)))
    rounds = results.total()
    for (count, payoff), times in results.items():
        place, share = COUNTS_KEPT.index(count), times / rounds
        won[place] += share * (edges[place] * UNIT if edges else payoff)
        squares[place] += share * payoff**2
    worth = _rising(won, squares)
    if not (worth > 0).any():
        return Ramp()
    scales = np.geomspace(1 / worth.max(), spread / worth[worth > 0].min(), _SCALES)
    ramps = np.clip(np.outer(scales, worth).round(), 1, spread)
    means = ramps @ won
    best = ramps[np.argmax(means / np.sqrt(np.maximum(ramps**2 @ squares - means**2, 1e-12)))]
    return Ramp(tuple(best.astype(int).tolist()), COUNTS_KEPT[0])


def score_range(errors: float, rounds: float, chosen: bool) -> list[float]:
    """Where the long run's SCORE lies, for a ramp that won so many standard `errors`."""
    flattery = _FREEDOM / max(errors, 1) if chosen else 0
    ends = errors - ORDINARY_Z - flattery, errors + ORDINARY_Z
    return [1_000_000 * max(end, 0) ** 2 / rounds for end in ends]


def rounds_needed(errors: float, rounds: int) -> int | None:
    """The rounds that it takes to choose a ramp, or None if these were enough."""
    return max(_USUALLY_ENOUGH, 10 * rounds) if -ORDINARY_Z < errors < _CLEAR else None


def _rising(won: Floats, squares: Floats) -> Floats:
    """`won / squares`, with neighbours pooled wherever it would fall. An unmet count joins one."""
    pools: list[Floats] = []  # what each won, its squares, and how many counts it has
    for pool in np.column_stack([won, squares, np.ones(len(won))]):
        while pools and pools[-1][0] * pool[1] >= pool[0] * pools[-1][1]:
            pool = pool + pools.pop()
        pools.append(pool)
    return np.concatenate([np.full(int(pool[2]), pool[0] / (pool[1] or 1)) for pool in pools])
