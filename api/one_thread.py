"""The solver's matrices are small: more threads only spin, above all on a busy machine."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_libraries = cache(ThreadpoolController)
_LOCK = threading.Lock()
_LIMIT = ExitStack()
_CALLERS: set[object] = set()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so it is lifted when the last caller is done."""
    with _LOCK:
        if not _CALLERS:
            _LIMIT.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _CALLERS.add(caller := object())
    try:
        yield
    finally:
        with _LOCK:
            _CALLERS.remove(caller)
            if not _CALLERS:
                _LIMIT.close()
