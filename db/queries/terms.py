"""How a report can be narrowed, broken down and sorted. Naming these loads no SQL code."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from itertools import islice
from typing import NamedTuple, TypedDict, TypeVar

from bj.game.names import is_house
from bj.game.terms import Dealt, Game

T = TypeVar("T")
_FEWEST_VARIABLES = 900  # SQLite up to 3.32 takes 999 in one statement
ENOUGH_TO_RANK = 30  # rounds


class Filters(NamedTuple):
    """Which hands a user asked for, as they wrote it."""

    player: Sequence[str] | None = None
    game: Game | None = None
    since: str | None = None
    until: str | None = None
    dealt: Dealt | None = None
    night: str | None = None
    session: str | None = None

    def without_house(self) -> "Filters":
        """These filters without the house, which holds no hands of its own."""
        return self._replace(player=[name for name in self.player or () if not is_house(name)])


class By(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    SESSION = "session"
    RULES = "rules"
    UPCARD = "upcard"
    NIGHT = "night"
    HAND = "hand"


class NightResult(TypedDict):
    night: str
    net: float


class HandOrder(StrEnum):
    NEWEST = "newest"
    BIGGEST_WIN = "biggest-win"
    BIGGEST_LOSS = "biggest-loss"


class Sort(StrEnum):
    PLAYER = "player"
    HANDS = "hands"
    WINS = "wins"
    LOSSES = "losses"
    PUSHES = "pushes"
    WIN_PCT = "win_pct"
    LOSS_PCT = "loss_pct"
    PUSH_PCT = "push_pct"
    NET = "net"


def in_batches(things: Iterable[T], size: int = _FEWEST_VARIABLES) -> Iterator[list[T]]:
    """Lists of up to `size`, which by default fit in one statement."""
    left = iter(things)
    return iter(lambda: list(islice(left, size)), [])


# Given an amount of work, it yields a function to tell of each part that is done.
ProgressBar = Callable[[int], AbstractContextManager[Callable[[int], None]]]


def silently(rounds: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)
