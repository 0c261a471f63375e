"""Spreading a simulation's blocks over the processor's cores."""

import os
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack

from bj.game.simulation.blocks import Block, count_payoffs, estimate
from bj.game.tally import Row

Advance = Callable[[int], None]


def play_on_cores(blocks: Sequence[Block], jobs: int, advance: Advance) -> Counter[int]:
    """How many rounds ended on each payoff."""
    payoffs: Counter[int] = Counter()
    workers = min(jobs, len(blocks), os.cpu_count() or 1)
    with ExitStack() as cleanup:
        results: Iterator[Counter[int]] = map(count_payoffs, blocks)
        if workers > 1:
            from concurrent.futures import ProcessPoolExecutor

            # Ctrl-C reaches every process, and only this one should answer it.
            deaf = (signal.SIGINT, signal.SIG_IGN)
            pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=deaf)
            cleanup.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(count_payoffs, blocks)
        for result in results:
            payoffs += result
            advance(result.total())
    return payoffs


def simulation_fields(payoffs: Counter[int], seconds: float) -> Row:
    ev, stderr = estimate(payoffs)
    rounds = payoffs.total()
    return {"rounds": rounds, "ev": ev, "stderr": stderr, "rounds_per_second": rounds / seconds}
