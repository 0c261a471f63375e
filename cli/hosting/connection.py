"""A way to reach the table: a screen that is shown it, and lines that come back from there."""

from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import Screen
from bj.game.view import TableView

LONGEST_LINE = 200  # characters, besides any `say`
SAY = "say "


class GuestView(NamedTuple):
    """All that is before one person now, besides what has been said to them."""

    view: TableView | None = None
    name: str = ""  # theirs, once they are let in
    question: Question[Any] | None = None
    status: str = ""  # for when they have no question
    seconds_left: int | None = None  # of a clock that is running out: theirs, or the awaited one's
    bells: int = 0  # that have been rung for them so far
    away: Collection[str] = ()


@dataclass(eq=False)
class Connection(Screen):
    """What is said to it waits for the next `show`, so that one step is one message."""

    draws_the_view: ClassVar = False  # and so needs no telling of the round

    is_named: bool = False  # its guest has given a name
    mark: str | None = None  # the hash of a browser's cookie
    _news: deque[str] = field(default_factory=deque)

    def write(self, text: str) -> None:
        self._news.append(self.coloured(text))

    def take_news(self) -> str:
        return "".join(self._news.popleft() for _ in range(len(self._news)))

    @property
    def is_script(self) -> bool:
        """Whether its lines may be written ahead, and so wait for their questions."""
        return not self.size

    @property
    def takes_commands(self) -> bool:
        return False

    def show(self, showing: GuestView) -> None:
        raise NotImplementedError

    def close(self, status: int = 0) -> None:
        """Send the last news, and hang up."""
        raise NotImplementedError

    def heard(self, line: str) -> None:
        """The table has come to this line."""

    def answered(self) -> None:
        """That line was an answer, and so no part of a flood."""

    def probe(self) -> None:
        """Find out soon whether the other end is still there."""


class Connected(NamedTuple):
    link: Connection


class Disconnected(NamedTuple):
    link: Connection


class Typing(NamedTuple):
    link: Connection


class Typed(NamedTuple):
    """A line, or None at the end of the input, with the ids of the questions that were showing."""

    link: Connection
    line: str | None
    begun_at: int | None = None
    entered_at: int | None = None


Event = Connected | Disconnected | Typing | Typed | Future[None]
Report = Callable[[Event], None]
