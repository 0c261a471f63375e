"""Someone at a hosted table, the questions before them, and the clock that they answer by."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bj.cli.hosting.connection import Connection, Typed
from bj.cli.terminal.prompts import Kind, Question

USUAL_SECONDS = 45
WARNING_SECONDS = 15
TICK = 0.1  # seconds between looks at the clock
_MOST_AHEAD = 1000  # lines
_RECENT_LINES = 8  # of talk, for a page that comes back


class Clock:
    """The table's own time. It stands still while the host's `bj` is stopped or blocked."""

    def __init__(self) -> None:
        self.now, self._looked_at = 0.0, time.monotonic()

    def tick(self) -> None:
        before, self._looked_at = self._looked_at, time.monotonic()
        self.now += min(self._looked_at - before, 2 * TICK)


@dataclass(eq=False)
class Asked:
    """An open question, and what is `then` done with its answer. Its clock runs `since` a time."""

    question: Question[Any]
    then: Callable[[Any], None]
    since: float | None = None
    is_waited_for: bool = True
    came_late: bool = False  # to a clock that was running already, so its end is no fault of theirs
    is_typing: bool = False
    is_warned: bool = False
    misses: int = 0

    def seconds_left(self, now: float, limit: float) -> float | None:
        """Typing extends the clock, to twice as long."""
        if self.since is None or not (limit and self.is_waited_for):
            return None
        return self.since + (2 * limit if self.is_typing else limit) - now

    def is_answered_by(self, typed: Typed) -> bool:
        """Whether a line was given for this question, and for no other."""
        is_a_name = self.question.kind is Kind.NAME and not typed.link.draws_the_view
        if typed.link.is_script or (is_a_name and typed.line):
            return True
        return typed.entered_at == self.question.id and typed.begun_at in (None, self.question.id)


@dataclass(eq=False)
class Attendee:
    """The host or a guest. A guest has a `name` once they are let in, and until then a `claim`."""

    link: Connection
    name: str = ""
    claim: str = ""
    is_connected: bool = True
    is_away: bool = False  # nobody waits for them, until they answer
    has_left: bool = False
    bells: int = 0
    questions: list[Asked] = field(default_factory=list)  # several seats may share a keyboard
    lines: deque[Typed] = field(default_factory=lambda: deque(maxlen=_MOST_AHEAD))  # unheard
    talked_at: deque[float] = field(default_factory=deque)
    recent_talk: deque[str] = field(default_factory=lambda: deque(maxlen=_RECENT_LINES))

    @property
    def asked(self) -> Asked | None:
        """The question that is showing."""
        return self.questions[0] if self.questions else None

    @property
    def is_present(self) -> bool:
        return self.is_connected and not self.is_away

    def put(self, new: Asked) -> None:
        """A rebuy that is left open hides no other seat's question."""
        self.questions = sorted([*self.questions, new], key=lambda asked: not asked.is_waited_for)

    def withdraw(self, question: Question[Any]) -> None:
        self.questions = [asked for asked in self.questions if asked.question is not question]
