"""`bj history list`, when it looks for more than the newest hands."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, cast

from sqlalchemy import ColumnElement, Connection, SQLColumnExpression, select

from bj.db.models import HAND_ORDER, HandRow, RoundRow
from bj.db.queries.grouping import HandOrder
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.openings import opened_with
from bj.db.queries.selection import NET, Selection
from bj.db.recording.entries import Entry
from bj.game.terms import Outcome

HandKey = tuple[int, int, int]  # a round's row, a seat, and a hand's number

_BATCH = 300
_NEWEST = [it.desc() for it in (*HAND_ORDER[:-1], HandRow.seat, HandRow.number)]
_FOR_CHIPS_FIRST = HandRow.bet.is_(None)
_ORDERS: dict[HandOrder, list[SQLColumnExpression[Any]]] = {
    HandOrder.NEWEST: [],
    HandOrder.BIGGEST_WIN: [(NET <= 0), _FOR_CHIPS_FIRST, NET.desc()],
    HandOrder.BIGGEST_LOSS: [(NET >= 0), _FOR_CHIPS_FIRST, NET],
}


class Search(NamedTuple):
    order: HandOrder = HandOrder.NEWEST
    outcome: Outcome | None = None
    hand: str | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        conditions = [HandRow.outcome == self.outcome] if self.outcome else []
        return conditions if self.hand is None else [*conditions, opened_with(self.hand)]


def find_hands(
    connection: Connection,
    selection: Selection,
    search: Search,
    limit: int,
    among: Container[HandKey] | None = None,
) -> dict[HandKey, Entry]:
    """In the search's order."""
    query = select(HandRow.round_id, HandRow.seat, HandRow.number)
    query = query.where(*selection.of_hands(), *search.conditions())
    query = query.order_by(*_ORDERS[search.order], *_NEWEST)
    with connection.execute(query.limit(limit) if among is None else query) as result:
        rows = cast(Iterable[HandKey], result.cursor)  # straight from the driver
        wanted = (key for key in rows if among is None or key in among)
        keys: list[HandKey] = list(islice(wanted, limit))
    found = dict(_entries(connection, sorted({key[0] for key in keys})))
    return {key: found[key] for key in keys}


def _entries(connection: Connection, rounds: list[int]) -> Iterator[tuple[HandKey, Entry]]:
    for start in range(0, len(rounds), _BATCH):
        some = RoundRow.id.in_(rounds[start : start + _BATCH])
        rows = dict(connection.execute(select(RoundRow.uuid, RoundRow.id).where(some)).all())
        for entry in read_entries(connection, ENTRIES.where(some)):
            yield (rows[entry.round_id], entry.seat, entry.hand), entry
