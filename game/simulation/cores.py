"""Spreading a simulation's blocks over the processor's cores."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from bj.game.errors import BjError
from bj.game.simulation.blocks import Block, count_payoffs, estimate
from bj.game.tally import Row

T = TypeVar("T")
R = TypeVar("R")
Advance = Callable[[int], None]


def play_on_cores(blocks: Sequence[Block], jobs: int, advance: Advance) -> Counter[int]:
    """How many rounds ended on each payoff."""
    payoffs: Counter[int] = Counter()
    for result in map_on_cores(count_payoffs, blocks, jobs):
        payoffs += result
        advance(result.total())
    return payoffs


def map_on_cores(work: Callable[[T], R], tasks: Sequence[T], jobs: int) -> Iterator[R]:
    workers = min(jobs, len(tasks), os.cpu_count() or 1)
    if workers < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_become_a_worker)
    try:
        yield from pool.map(work, tasks)
    except BrokenProcessPool:
        raise BjError(
            "a worker was killed, perhaps for lack of memory: run it again, or with --jobs 1"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _become_a_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def outlive_nobody() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=outlive_nobody, daemon=True).start()


def simulation_fields(payoffs: Counter[int], seconds: float) -> Row:
    ev, stderr = estimate(payoffs)
    rounds = payoffs.total()
    return {"rounds": rounds, "ev": ev, "stderr": stderr, "rounds_per_second": rounds / seconds}
