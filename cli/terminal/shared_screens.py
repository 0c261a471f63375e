"""The screens of a hosted table, where news can come while a prompt waits."""

import os
import select
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from typing import NamedTuple

from bj.cli.terminal.keyboard import LONGEST_LINE, as_echoed, fitted_prompt
from bj.cli.terminal.screen import Screen, shown_to

_ERASE_THE_LINE = "\r\x1b[K"
_READ_AHEAD = 100  # lines, of a script
_A_GLANCE = 0.05  # seconds


@dataclass(eq=False)
class SharedScreen(Screen):
    """A screen whose last line, its `foot`, gives way to whatever is written."""

    foot: str = ""

    def write(self, text: str) -> None:
        if self.foot:
            text, self.foot = (_ERASE_THE_LINE if self.draws else "\n") + text, ""
        self._send(text)

    def show_foot(self, text: str) -> None:
        if text != self.foot:
            with shown_to([self]):
                self.write(fitted_prompt(text) if text else "")
            self.foot = text

    def typed(self, line: str, prompt: str = "") -> None:
        """A line has been typed, perhaps in answer to a `prompt`. The foot must be shown anew."""
        if prompt and not (self.size and self.foot == prompt):  # or a terminal has echoed it there
            self.show_foot(prompt)
            self._send(f"{as_echoed(line)}\n")
            self.foot = ""
        else:
            self.foot = "" if self.size and not self.draws else " "

    def answered(self) -> None:
        """The line was an answer, and so no part of a flood."""

    def close(self, status: int = 0) -> None:
        self.show_foot("")

    def _send(self, text: str) -> None:
        super().write(text)


class Came(NamedTuple):
    screen: SharedScreen


class Went(NamedTuple):
    screen: SharedScreen


class Typed(NamedTuple):
    """A `line` is None at the end of the input. `at` is by the monotonic clock."""

    screen: SharedScreen
    line: str | None
    at: float


Happening = Came | Went | Typed
Report = Callable[[Happening], None]


@dataclass(eq=False)
class HostScreen(SharedScreen):
    """This program's own screen and keyboard, which is read whether or not anything is asked."""

    _unread: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(_READ_AHEAD))

    def typed(self, line: str, prompt: str = "") -> None:
        super().typed(line, prompt)
        self._unread.release()

    @contextmanager
    def reporting_to(self, report: Report) -> Iterator[None]:
        """After the block, the keyboard is free again for whatever is asked next."""
        over = threading.Event()

        def read() -> None:
            line = "\n"
            while line and not over.is_set():
                if _has_a_line() and self._unread.acquire(timeout=_A_GLANCE):
                    line = sys.stdin.readline(LONGEST_LINE)
                    report(Typed(self, line.strip() if line else None, time.monotonic()))

        (reader := threading.Thread(target=read, daemon=True)).start()
        try:
            yield
        finally:
            over.set()
            reader.join(4 * _A_GLANCE)  # a pipe may keep it waiting


def _has_a_line() -> bool:
    if not sys.stdin.isatty():
        return True
    if os.name == "nt":
        time.sleep(_A_GLANCE)
        return bool(import_module("msvcrt").kbhit())
    return bool(select.select([sys.stdin], [], [], _A_GLANCE)[0])
