"""Spreading a simulation's blocks over the processor's cores."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from bj.game.errors import BjError

T = TypeVar("T")
R = TypeVar("R")
Advance = Callable[[int], None]

_WORK: list[Callable[[Any], Any]] = []  # in a worker, its one job


def map_on_cores(work: Callable[[T], R], tasks: Sequence[T], jobs: int) -> Iterator[R]:
    """Like `map`. Each worker gets `work` once, and only a few tasks wait at a time."""
    workers = min(jobs, len(tasks), os.cpu_count() or 1)
    if workers < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_become_a_worker, initargs=(work,))
    try:
        waiting: deque[Any] = deque()
        for task in tasks:
            waiting.append(pool.submit(_work_on, task))
            if len(waiting) > 8 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenProcessPool:
        raise BjError(
            "a worker was killed, perhaps for lack of memory: run it again, or with --jobs 1"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _work_on(task: Any) -> Any:
    return _WORK[0](task)


def _become_a_worker(work: Callable[[Any], Any]) -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    from multiprocessing import parent_process

    def outlive_nobody() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    _WORK.append(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=outlive_nobody, daemon=True).start()
