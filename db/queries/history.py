"""Reading hands back in the order they were played."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    SQLColumnExpression,
    func,
    select,
    tuple_,
)

from bj.db.models import ROUND_ORDER, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.selection import NET, Selection, total
from bj.db.recording.entries import COLUMNS, Entry
from bj.db.recording.players import HOW_TO_START
from bj.db.store.ledger import Ledger
from bj.game.errors import BadInput, quoted
from bj.game.tally import Tally

PAGE_ROUNDS = 2000

_WITHIN_ROUND = (HandRow.seat, HandRow.number)
_END_OF_TIME = 2**62

_SOURCES: dict[str, SQLColumnExpression[Any]] = {
    "session_id": RoundRow.session_id,
    "round_id": RoundRow.uuid,
    "played_at": RoundRow.played_at,
    "game": SessionRow.game,
    "rules": SessionRow.rules,
    "round": RoundRow.number,
    "hand": HandRow.number,
    "player": PlayerRow.name,
    "net": NET,
    "dealt": SessionRow.dealt,
    "round_seats": RoundRow.seats,
    "round_cards": RoundRow.cards,
    "round_actions": RoundRow.actions,
}
# Any other column has its own name in the hands or, failing that, in the rounds.
_STORED = dict(RoundRow.__table__.c.items()) | dict(HandRow.__table__.c.items()) | _SOURCES
_ENTRIES = (
    select(*(_STORED[column] for column in COLUMNS))
    .join_from(RoundRow, SessionRow)
    .join_from(RoundRow, HandRow)
    .join_from(HandRow, PlayerRow)
)


def pages(ledger: Ledger, selection: Selection) -> Iterator[list[Entry]]:
    """The selected hands, oldest first, in pages of whole rounds.

    Each page is a transaction of its own, so a slow reader holds nothing open. Rounds recorded
    after the start are left out.
    """
    with ledger.reading() as connection:
        newest = connection.scalar(select(func.max(RoundRow.id))) or 0
    query = selection.along_rounds(_ENTRIES).where(RoundRow.id + 0 <= newest)
    query = query.order_by(*ROUND_ORDER, *_WITHIN_ROUND)
    start, end = _span(selection)
    while start != end:
        with ledger.reading() as connection:
            next_page = select(*ROUND_ORDER).where(*_between(start, end)).order_by(*ROUND_ORDER)
            stop = tuple(connection.execute(next_page.offset(PAGE_ROUNDS).limit(1)).first() or end)
            page = _entries(connection, query.where(*_between(start, stop)))
        yield page
        start = stop


def rounds_of(ledger: Ledger, selection: Selection) -> Iterator[list[Entry]]:
    """Like `pages`, a round at a time."""
    for page in pages(ledger, selection):
        for _, entries in groupby(page, attrgetter("round_id")):
            yield list(entries)


def recent_hands(connection: Connection, selection: Selection, limit: int) -> list[Entry]:
    """Newest first."""
    query = selection.along_rounds(_ENTRIES).where(*_between(*_span(selection)))
    newest_first = (column.desc() for column in (*ROUND_ORDER, *_WITHIN_ROUND))
    return _entries(connection, query.order_by(*newest_first).limit(limit))


def has_hands(ledger: Ledger, selection: Selection) -> bool:
    with ledger.reading() as connection:
        return bool(recent_hands(connection, selection, 1))


def recent_pages(ledger: Ledger, selection: Selection, limit: int) -> Iterator[list[Entry]]:
    """Like `recent_hands`, in pages that are each a transaction of their own."""
    order = (*ROUND_ORDER, *_WITHIN_ROUND)
    query = selection.along_rounds(_ENTRIES).order_by(*(column.desc() for column in order))
    start, end = _span(selection)
    earlier = _between(start, end)
    while limit:
        with ledger.reading() as connection:
            page = _entries(connection, query.where(*earlier).limit(min(limit, PAGE_ROUNDS)))
        yield page
        if len(page) < PAGE_ROUNDS:
            return
        last, limit = page[-1], limit - len(page)
        place = (last.played_at, last.session_id, last.round)
        earlier = [
            tuple_(*ROUND_ORDER) >= start,
            tuple_(*ROUND_ORDER) <= place,
            tuple_(*order) < (*place, last.seat, last.hand),
        ]


def find_round(connection: Connection, text: str) -> list[Entry]:
    """The hands of the round whose id starts with `text`, or of the `last` one."""
    found = _find(connection, RoundRow.uuid, text, "round", "list")
    return _entries(connection, _ENTRIES.where(RoundRow.uuid == found).order_by(*_WITHIN_ROUND))


def find_session(connection: Connection, text: str) -> str:
    """The id that starts with `text`, or that of the `last` round's sitting."""
    return _find(connection, RoundRow.session_id, text, "session", "sessions")


def _find(
    connection: Connection, column: SQLColumnExpression[str], text: str, noun: str, listing: str
) -> str:
    prefix = text.strip().lower()
    if prefix == "last":
        query = select(column).order_by(*(it.desc() for it in ROUND_ORDER)).limit(1)
    elif re.fullmatch("[0-9a-f-]+", prefix):
        query = select(column).where(column.between(prefix, prefix + "g")).distinct().limit(2)
    else:
        raise BadInput(
            f"{quoted(text)} is not a {noun}: give `last`, or the start of a {noun}'s id"
        )
    found = connection.scalars(query).all()
    if len(found) > 1:
        raise BadInput(f"several {noun}s start with {prefix} ({', '.join(found)}): type more of it")
    if found:
        return found[0]
    if prefix == "last":
        raise BadInput(f"there are no {noun}s yet: {HOW_TO_START}")
    raise BadInput(
        f"no {noun} starts with {quoted(prefix)}: `bj history {listing}` shows their ids"
    )


@dataclass
class SittingSummary:
    id: str
    started_at: int
    game: str
    rules: str | None
    dealt: str
    rounds: int
    players: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


def recent_sittings(
    connection: Connection, selection: Selection, limit: int
) -> list[SittingSummary]:
    """Newest first, each summed over its selected hands."""
    hands = selection.along_rounds(_ENTRIES).where(*_between(*_span(selection)))
    sitting = (SessionRow.id, SessionRow.game, SessionRow.rules, SessionRow.dealt)
    started = func.min(RoundRow.played_at)
    newest = (
        hands.with_only_columns(*sitting, started, func.count(RoundRow.id.distinct()))
        .group_by(*sitting)
        .order_by(started.desc(), SessionRow.id.desc())
        .limit(limit)
    )
    summaries = [
        SittingSummary(id_, started_at, game, rules, dealt, rounds)
        for id_, game, rules, dealt, started_at, rounds in connection.execute(newest)
    ]
    group = (HandRow.seat, PlayerRow.name, HandRow.outcome)
    totals = hands.with_only_columns(*group, func.count(), total(HandRow.net))
    for summary in summaries:
        query = totals.where(SessionRow.id == summary.id).group_by(*group).order_by(HandRow.seat)
        for _, name, outcome, count, net in connection.execute(query):
            summary.tally += Tally.of(outcome, count, net)
            if name not in summary.players:
                summary.players.append(name)
    return summaries


def _span(selection: Selection) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The selection's times as places in the order of play."""
    before = _END_OF_TIME if selection.before is None else selection.before
    return (selection.since or 0, "", 0), (before, "", 0)


def _between(start: tuple[Any, ...], stop: tuple[Any, ...]) -> list[ColumnElement[bool]]:
    return [tuple_(*ROUND_ORDER) >= start, tuple_(*ROUND_ORDER) < stop]


def _entries(connection: Connection, query: "Select[*tuple[Any, ...]]") -> list[Entry]:
    # Straight from the driver: every column is plain text or an integer, and wrapping each row
    # twice would cost an export a sixth of its time.
    with connection.execute(query) as result:
        return [tuple.__new__(Entry, row) for row in result.cursor.fetchall()]
