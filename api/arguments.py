"""Reading a caller's keywords as the commands read their options, and plain data to return."""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import date
from enum import StrEnum
from numbers import Integral
from typing import Any, TypeGuard, TypeVar, cast

from bj.db.store.ledger import Ledger
from bj.db.store.location import locate
from bj.db.store.opening import open_ledger, open_to_read
from bj.game.cards import Card
from bj.game.counting import MOST_SPREAD, Count, Ramp, parse_ramp
from bj.game.errors import BadInput, quoted
from bj.game.games import table_named
from bj.game.record import TableChoice
from bj.game.terms import Game

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

Db = str | os.PathLike[str] | None
Day = str | date | None
Cards = str | int | Card | Iterable[Card | str | int] | None
Hands = str | int | Iterable[Cards] | None
Names = str | Iterable[str] | None


def choice(kind: type[E], keyword: str, value: str | None) -> E | None:
    try:
        return kind(str(value).strip().lower()) if value else None
    except ValueError:
        raise BadInput(f"{keyword} can't be {quoted(str(value))}: use {', '.join(kind)}") from None


def whole(keyword: str, value: object, most: int, least: int = 1) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise BadInput(f"{keyword} is a whole number from {least} to {most}, not {value!r}")


def is_several(value: object) -> TypeGuard[Iterable[Any]]:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def names(value: Names) -> list[str]:
    """None, one or several, as a list."""
    if value is None:
        return []
    return list(map(str, value)) if is_several(value) else [str(value)]


def day_of(value: Day) -> str | None:
    return f"{value:%Y-%m-%d}" if isinstance(value, date) else text(value)


def text(value: object) -> str | None:
    return None if value is None else str(value)


def words(value: Cards) -> str | None:
    """Cards as they would be typed."""
    return " ".join(map(str, value)) if is_several(value) else text(value)


def hands_of(value: Hands) -> list[str]:
    """One hand, or a list of them, each as it is typed."""
    hands: Iterable[Any] = value if is_several(value) else [value]
    return [typed for typed in map(words, hands) if typed is not None]


def seed_of(value: int | None) -> int | None:
    """The seed as a plain integer, since `random` takes none of numpy's."""
    return int(value) if isinstance(value, Integral) else value


def ramp_of(
    value: str | Sequence[int] | None, count: Count | None, spread: int | None
) -> Ramp | None:
    if spread is not None:
        whole("spread", spread, MOST_SPREAD)
    return parse_ramp(words(value), count, spread)


def table_of(game: str, rules: str | None, target: int | str | None) -> TableChoice:
    return table_named(choice(Game, "game", game) or Game.BLACKJACK, text(rules), text(target))


def ledger_of(db: Db, *, writable: bool = False) -> AbstractContextManager[Ledger]:
    location = locate(None if db is None else os.fspath(db))
    return open_ledger(location) if writable else open_to_read(location)


def plain(fields: T) -> T:
    """Just what reading the command's JSON would give: floats for decimals, and words for enums."""
    return cast(T, json.loads(json.dumps(fields, default=float)))
