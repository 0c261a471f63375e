"""`bj history list`: finding hands."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, SQLColumnExpression, func, select

from bj.db.models import HAND_ORDER, HandRow, RoundRow
from bj.db.queries.gradebook import HandKey, gradebook
from bj.db.queries.history import ENTRIES, read_entries, recent_pages
from bj.db.queries.selection import NET, Selection, raw_rows
from bj.db.queries.standings import opened_with
from bj.db.queries.terms import HandOrder, ProgressBar, in_batches, silently
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import Mistake
from bj.game.terms import Game, Outcome

_NEWEST = [column.desc() for column in (*HAND_ORDER[:-1], HandRow.seat, HandRow.number)]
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
    mistakes: bool = False
    net: int | None = None  # in tenths

    def conditions(self) -> list[ColumnElement[bool]]:
        conditions = [HandRow.outcome == self.outcome] if self.outcome else []
        conditions += [] if self.net is None else [HandRow.net == self.net]
        return conditions if self.hand is None else [*conditions, opened_with(self.hand)]


def search_hands(
    ledger: Ledger,
    selection: Selection,
    search: Search,
    limit: int,
    progress: ProgressBar = silently,
) -> Iterator[tuple[Entry, Sequence[Mistake]]]:
    """Find hands, each with its mistakes if those are what is looked for."""
    if search == Search():  # in little memory, however many
        return ((entry, ()) for page in recent_pages(ledger, selection, limit) for entry in page)
    search.conditions()  # a bad one is refused before any grading
    if not search.mistakes:
        with ledger.reading() as connection:
            return (
                (entry, ()) for entry in find_hands(connection, selection, search, limit).values()
            )
    with gradebook(ledger, selection, progress) as book:
        mistakes = dict(islice(book.misplayed(_matching(selection, search)), limit))
        found = _read_hands(book.connection, mistakes)
    return ((entry, mistakes[key]) for key, entry in found.items())


def find_hands(
    connection: Connection, selection: Selection, search: Search, limit: int
) -> dict[HandKey, Entry]:
    keys = list(raw_rows(connection, _matching(selection, search).limit(limit)))
    return _read_hands(connection, keys)


def extreme_nets(connection: Connection, selection: Selection) -> dict[int, tuple[int, int]]:
    """The most and the least that one hand won, for each player's row that played for chips."""
    hands = replace(selection.for_own_chips(), game=Game.BLACKJACK).of_hands()
    query = select(HandRow.player_id, func.max(HandRow.net), func.min(HandRow.net)).where(*hands)
    rows = raw_rows(connection, query.group_by(HandRow.player_id, HandRow.game))
    return {player_id: (most, least) for player_id, most, least in rows if most is not None}


def in_a_round_that_won(net: int, players: tuple[Player, ...]) -> ColumnElement[bool]:
    """Whether one of these players won just so much on a hand of its round. An index knows that."""
    wins = Search(outcome=Outcome.WIN, net=net).conditions()
    rounds = select(HandRow.round_id).where(*Selection(players, Game.BLACKJACK).of_hands(), *wins)
    return HandRow.round_id.in_(rounds.correlate(None))


def _matching(selection: Selection, search: Search) -> "Select[int, int, int]":
    if search.order is not HandOrder.NEWEST:
        selection = selection.for_own_chips()
    query = select(HandRow.round_id, HandRow.seat, HandRow.number)
    query = query.where(*search.conditions(), *selection.of_hands())
    return query.order_by(*_ORDERS[search.order], *_NEWEST)


def _read_hands(connection: Connection, keys: Collection[HandKey]) -> dict[HandKey, Entry]:
    found = dict(_entries(connection, sorted({key[0] for key in keys})))
    return {key: found[key] for key in keys}


def _entries(connection: Connection, rounds: list[int]) -> Iterator[tuple[HandKey, Entry]]:
    for some in map(RoundRow.id.in_, in_batches(rounds)):
        rows = dict(connection.execute(select(RoundRow.uuid, RoundRow.id).where(some)).all())
        for entry in read_entries(connection, ENTRIES.where(some)):
            yield (rows[entry.round_id], entry.seat, entry.hand), entry
