"""Someone at a hosted table: the question before them, their answer, and how long it may take."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from bj.cli.terminal.prompts import Question
from bj.cli.terminal.shared_screens import SharedScreen, Typed

PATIENCE_SECONDS = 60
_MOST_AHEAD = 1000  # lines


@dataclass(eq=False)
class Person:
    """The host or a guest. A guest has no `name` until they have given it."""

    screen: SharedScreen
    name: str = ""
    is_connected: bool = True
    is_away: bool = False  # the chart plays their hand, and then their seat is free
    wants_a_seat: bool = False
    question: Question[Any] | None = None
    answers: dict[str, Any] = field(default_factory=dict)  # by prompt, until they are collected
    misses: int = 0
    lines: deque[Typed] = field(default_factory=lambda: deque(maxlen=_MOST_AHEAD))  # unheard
    _asked_at: float = 0
    _waited_since: float = 0

    def put(self, question: Question[Any]) -> None:
        """Ask, unless the question is before them already or has its answer."""
        is_before_them = self.question and self.question.prompt == question.prompt
        if is_before_them or question.prompt in self.answers:
            return
        self.question, self.answers, self.misses = question, {}, 0
        self.start_the_clock()

    def start_the_clock(self) -> None:
        self._asked_at = time.monotonic()
        if self.is_connected:
            self._waited_since = self._asked_at

    def connect(self, screen: SharedScreen | None) -> None:
        """Their line has dropped, or they are back on this `screen`. Either starts a new wait."""
        self.screen, self.is_connected = screen or self.screen, bool(screen)
        self._waited_since = time.monotonic()
        self.lines.clear()

    def stirs(self) -> None:
        """They have typed something, like `?`, and so may take longer."""
        self._waited_since = time.monotonic()

    @property
    def is_present(self) -> bool:
        return self.is_connected and not self.is_away

    @property
    def is_out_of_time(self) -> bool:
        """However often they type, or drop and return, one question gets at most two waits."""
        start = min(self._waited_since, self._asked_at + PATIENCE_SECONDS)
        return time.monotonic() > start + PATIENCE_SECONDS

    def typed_unseen(self, typed: Typed) -> bool:
        """Whether a line came before its question, and must not be taken for the answer."""
        needs_seeing = self.question and (self.question.is_decision or not typed.line)
        return bool(self.screen.size and needs_seeing and typed.at < self._asked_at)
