"""Finding the hands and sittings that a user means, and reading them back in order of play."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Select,
    SQLColumnExpression,
    cast,
    func,
    select,
    tuple_,
)

from bj.db.models import ROUND_ORDER, HandRow, PlayerRow, RoundRow, SessionRow, last_of
from bj.db.queries.selection import Selection, find_night
from bj.db.queries.terms import Filters
from bj.db.recording.entries import (
    IN_HANDS,
    IN_ROUNDS,
    IN_SESSIONS,
    Entry,
    Stamp,
    read_cards,
)
from bj.db.recording.players import HOW_TO_START, find_player
from bj.db.store.ledger import Ledger
from bj.game.cards import UNKNOWN, Card
from bj.game.days import night_span, span
from bj.game.errors import BadInput, quoted

PAGE_ROUNDS = 2000

WITHIN_ROUND = (HandRow.seat, HandRow.number)
_END_OF_TIME = 2**62

_STORED: dict[str, SQLColumnExpression[Any]] = {
    field: getattr(table, column)
    for table, kept in ((HandRow, IN_HANDS), (SessionRow, IN_SESSIONS), (RoundRow, IN_ROUNDS))
    for column, field in kept.items()
} | {
    "player": PlayerRow.name,
    "player_id": PlayerRow.uuid,
    "assisted": cast(HandRow.assisted, Integer),
}
ENTRIES = (
    select(*(_STORED[column] for column in Entry._fields))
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
    query = selection.along_rounds(ENTRIES).where(RoundRow.id + 0 <= newest)
    query = query.order_by(*ROUND_ORDER, *WITHIN_ROUND)
    start, end = _span(selection)
    while start < end:
        with ledger.reading() as connection:
            next_page = select(*ROUND_ORDER).where(*_between(start, end)).order_by(*ROUND_ORDER)
            stop = tuple(connection.execute(next_page.offset(PAGE_ROUNDS).limit(1)).first() or end)
            page = read_entries(connection, query.where(*_between(start, stop)))
        yield page
        start = stop


def rounds_of(ledger: Ledger, selection: Selection) -> Iterator[list[Entry]]:
    """Yield the selected hands, a round at a time."""
    for page in pages(ledger, selection):
        for _, entries in groupby(page, attrgetter("round_id")):
            yield list(entries)


def recent_hands(connection: Connection, selection: Selection, limit: int) -> list[Entry]:
    """The latest hands, newest first."""
    query = in_order_of_play(selection)
    newest_first = (column.desc() for column in (*ROUND_ORDER, *WITHIN_ROUND))
    return read_entries(connection, query.order_by(*newest_first).limit(limit))


def recent_pages(ledger: Ledger, selection: Selection, limit: int) -> Iterator[list[Entry]]:
    """Yield the latest hands, in pages that are each a transaction of their own."""
    order = (*ROUND_ORDER, *WITHIN_ROUND)
    query = selection.along_rounds(ENTRIES).order_by(*(column.desc() for column in order))
    start, end = _span(selection)
    earlier = _between(start, end)
    while limit:
        with ledger.reading() as connection:
            page = read_entries(connection, query.where(*earlier).limit(min(limit, PAGE_ROUNDS)))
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
    found = find_round_id(connection, text)
    return read_entries(connection, ENTRIES.where(RoundRow.uuid == found).order_by(*WITHIN_ROUND))


def in_order_of_play(selection: Selection) -> "Select[*tuple[Any, ...]]":
    """The selected hands, for a query that walks the rounds."""
    return selection.along_rounds(ENTRIES).where(*_between(*_span(selection)))


def _span(selection: Selection) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The selection's times as places in the order of play."""
    before = _END_OF_TIME if selection.before is None else selection.before
    return (selection.since or 0, "", 0), (before, "", 0)


def _between(start: tuple[Any, ...], stop: tuple[Any, ...]) -> list[ColumnElement[bool]]:
    return [tuple_(*ROUND_ORDER) >= start, tuple_(*ROUND_ORDER) < stop]


def read_entries(connection: Connection, query: "Select[*tuple[Any, ...]]") -> list[Entry]:
    # Straight from the driver: every column is plain text or an integer, and wrapping each row
    # twice would cost an export a sixth of its time.
    with connection.execute(query) as result:
        return [tuple.__new__(Entry, row) for row in result.cursor.fetchall()]


_ID = re.compile("[0-9a-f-]+")


def find_round_id(connection: Connection, text: str) -> str:
    """The id that starts with `text`, or that of the `last` round."""
    start = text.strip().lower()
    is_a_round = _starting(connection, RoundRow.uuid, start)
    if not is_a_round and _starting(connection, RoundRow.session_id, start):
        raise BadInput(
            f"{start} is a session, not a round: `bj history list --session {start}` "
            "lists its hands"
        )
    return _find(connection, RoundRow.uuid, text, "round", "list")


def find_session(connection: Connection, text: str) -> str:
    """The id that starts with `text`, or that of the `last` round's sitting."""
    return _find(connection, RoundRow.session_id, text, "session", "sessions")


def _find(
    connection: Connection, column: SQLColumnExpression[str], text: str, noun: str, listing: str
) -> str:
    start = text.strip().lower()
    found = _starting(connection, column, start)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"several {noun}s start with {start} ({', '.join(found)}): type more of it")
    if start == "last":
        raise BadInput(f"there are no {noun}s yet: {HOW_TO_START}")
    if not _ID.fullmatch(start):
        raise BadInput(
            f"{quoted(text)} is not a {noun}: give `last`, or the start of a {noun}'s id"
        )
    raise BadInput(f"no {noun} starts with {quoted(start)}: `bj history {listing}` shows their ids")


def _starting(connection: Connection, column: SQLColumnExpression[str], start: str) -> list[str]:
    """Up to two ids that start so."""
    if start == "last":
        return list(last_of(connection, select(column)) or ())
    if not _ID.fullmatch(start):
        return []
    query = select(column).where(column.between(start, start + "g")).distinct().limit(2)
    return list(connection.scalars(query))


def discards_before(connection: Connection, stamp: Stamp) -> list[Card] | None:
    """What the round's shoe had dealt before it. None if the ledger doesn't hold all of that."""
    if not stamp.shoe_place:
        return None if stamp.shoe_place is None else []
    earlier = select(RoundRow.cards).where(
        RoundRow.session_id == stamp.session_id,
        # No round takes under three cards, so the index need not be searched further back.
        RoundRow.number.between(stamp.round - stamp.shoe_place // 3, stamp.round - 1),
        RoundRow.shoe == stamp.shoe,
    )
    rounds = connection.scalars(earlier.order_by(RoundRow.number))
    cards = [card for text in rounds for card in read_cards(text)]
    return cards if len(cards) == stamp.shoe_place and UNKNOWN not in cards else None


def select_hands(ledger: Ledger, filters: Filters) -> Selection:
    players, game, since, until, dealt, night, session = filters
    first, before = span(since, until, date.today())
    with ledger.reading() as connection:
        found = dict.fromkeys(find_player(connection, name) for name in players or ())
        selection = Selection(tuple(found), game, first, before, dealt)
        if night is not None:
            selection = selection.within(*night_span(find_night(connection, night)))
        if session is not None:
            sitting = find_session(connection, session)
            # Its times too, which indexes can find.
            times = select(func.min(RoundRow.played_at), func.max(RoundRow.played_at) + 1)
            its_times = connection.execute(times.where(RoundRow.session_id == sitting)).one()
            selection = replace(selection, session=sitting).within(*its_times)
    return selection
