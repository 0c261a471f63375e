"""Ctrl-C, a closed terminal and `kill`: each ends the program, but none mid-step."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

# Windows has no SIGHUP. Closing its window is a SIGBREAK at best, so every step is stored anyway.
_ENDINGS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


def stop_cleanly_on_signals() -> None:
    """Unwind as for Ctrl-C, so that the ledger is closed and a draft file is removed."""

    def stop(number: int, _: FrameType | None) -> None:
        raise SystemExit(128 + number)

    for number in _ENDINGS:
        if signal.getsignal(number) is signal.SIG_DFL:  # respect `nohup`
            signal.signal(number, stop)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Deliver a signal only after the block. A second Ctrl-C is taken to mean "now"."""
    held: list[int] = []

    def hold(number: int, _: FrameType | None) -> None:
        if number == signal.SIGINT and number in held:
            raise KeyboardInterrupt
        held.append(number)

    before = {number: signal.signal(number, hold) for number in (signal.SIGINT, *_ENDINGS)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if held:
        signal.raise_signal(held[0])


@contextmanager
def exiting_at_once() -> Iterator[None]:
    """Let Ctrl-C end the process at once, for work whose threads can't be told to stop."""

    def leave(number: int, _: FrameType | None) -> None:
        if sys.stderr.isatty():
            os.write(2, b"\x1b[?25h\n")  # a progress bar hides the cursor
        os._exit(128 + number)

    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
