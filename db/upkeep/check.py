"""Checking a ledger or its backup: the file, its keys, and a replay of every round."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, and_, exists, func, or_, select
from sqlalchemy.orm import aliased

from bj.db.models import RECORD, HandRow, PlayerRow, RoundRow, SessionRow, count_of
from bj.db.queries.answers import answer_rows
from bj.db.queries.challenges import fault_in_attempt
from bj.db.queries.history import pages
from bj.db.queries.selection import Selection
from bj.db.queries.terms import in_batches
from bj.db.queries.tournaments import fault_in_tournament
from bj.db.recording.entries import YEAR_3000, Entry, entry_of, round_row
from bj.db.store.copies import copying, too_damaged
from bj.db.store.files import CheckedFile
from bj.db.store.ledger import Ledger, Sqlite
from bj.db.store.location import LedgerError
from bj.db.store.opening import open_to_read
from bj.db.transfer.answers import fault_in_answer
from bj.game.counting import Count
from bj.game.errors import BadInput, BjError, Contradiction, IllegalAction
from bj.game.games import replay
from bj.game.names import name_key
from bj.game.terms import Dealt, Game

# What a value that bj never wrote can lead to, in code that trusts the ledger.
SURPRISES = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    *(Contradiction, IllegalAction),
)


def count_rows(connection: Connection) -> dict[str, int]:
    """How many players, sessions, rounds, hands and answers there are."""
    return {table.name: count_of(connection, table) for table in RECORD}


def problems(ledger: Ledger, advance: Callable[[int], None] = lambda _: None) -> Iterator[str]:
    """A line for each thing wrong. `advance` is told of the hands replayed."""
    with ledger.reading() as connection:
        damage = list(_damage(connection)) or list(_garbled(connection))
        found = damage or [*_broken_keys(connection), *_wrong_shapes(connection)]
    yield from found
    if damage:
        return
    for page in pages(ledger, Selection()):
        with ledger.reading() as connection:
            facts = select(RoundRow.uuid, RoundRow.upcard, RoundRow.hand_count)
            stored: dict[str, list[Any]] = {}
            for ids in in_batches({entry.round_id for entry in page}):
                some = RoundRow.uuid.in_(ids)
                stored |= {uuid: rest for uuid, *rest in connection.execute(facts.where(some))}
        for round_id, entries in groupby(page, key=lambda entry: entry.round_id):
            try:
                _compare_with_replay(list(entries), *stored[round_id])
            except BjError as error:
                yield f"round {round_id}: {error}"
            except SURPRISES:
                yield f"round {round_id}: one of its values is garbled"
        advance(len(page))
    yield from _wrong_answers(ledger)
    is_a_challenge = or_(SessionRow.dealt == Dealt.CHALLENGE, SessionRow.challenge.is_not(None))
    yield from _wrong_sittings(ledger, is_a_challenge, fault_in_attempt)
    yield from _wrong_sittings(ledger, SessionRow.tournament.is_not(None), fault_in_tournament)


def _wrong_answers(ledger: Ledger) -> Iterator[str]:
    try:
        for row in answer_rows(ledger, Selection()):
            if fault := fault_in_answer(row):
                yield f"answer {row['answer_id']}: {fault}"
    except (*SURPRISES, OSError):
        yield "a drill's answer has a garbled value"


def _wrong_sittings(
    ledger: Ledger, which: ColumnElement[bool], fault_in: Callable[[Connection, str], str | None]
) -> Iterator[str]:
    with ledger.reading() as connection:
        sittings = connection.scalars(select(SessionRow.id).where(which)).all()
    for sitting in sittings:
        try:
            with ledger.reading() as connection:
                fault = fault_in(connection, sitting)
        except (*SURPRISES, BadInput):
            fault = "one of its values is garbled"
        if fault:
            yield f"session {sitting}: {fault}"


def _damage(connection: Connection) -> Iterator[str]:
    """PostgreSQL looks after its own files."""
    if connection.dialect.name == "sqlite":
        for line in connection.exec_driver_sql("PRAGMA integrity_check").scalars():
            if line != "ok":
                yield f"the file is damaged: {' '.join(line.split())}"


def _garbled(connection: Connection) -> Iterator[str]:
    """Values that no replay looks at, or that would keep the rounds from being read in order."""
    impossible = or_(
        ~RoundRow.played_at.between(0, YEAR_3000),
        ~RoundRow.number.between(1, 2**31 - 1),
        SessionRow.dealt.not_in(list(Dealt)),
        SessionRow.count.not_in(list(Count)),
    )
    for round_id in connection.scalars(select(RoundRow.uuid).join(SessionRow).where(impossible)):
        yield f"round {round_id}: its time, its number, its count or how it was dealt is garbled"


def _broken_keys(connection: Connection) -> Iterator[str]:
    for table in RECORD:
        for key in table.foreign_keys:
            if rows := count_of(connection, table, ~exists().where(key.column == key.parent)):
                yield f"{rows} row(s) of {table.name} point to missing {key.column.table.name}"
    for name, stored_key in connection.execute(select(PlayerRow.name, PlayerRow.key)):
        if not isinstance(name, str) or stored_key != name_key(name):
            yield f"player {name!r} can't be found by that name"


def _wrong_shapes(connection: Connection) -> Iterator[str]:
    other = aliased(HandRow)
    hands = select(func.count()).where(HandRow.round_id == RoundRow.id).scalar_subquery()
    rounds = select(RoundRow.uuid).distinct()
    with_hands = rounds.join_from(RoundRow, HandRow).join_from(RoundRow, SessionRow)
    unstaked = and_(HandRow.bet.is_(None), HandRow.game == Game.BLACKJACK)
    faults = {
        "it lacks some of its hands": rounds.where(
            or_(hands == 0, and_(hands < RoundRow.hand_count, ~RoundRow.partial))
        ),
        "its hands disagree with it on the time, the game or the stakes": with_hands.where(
            or_(
                HandRow.played_at != RoundRow.played_at,
                HandRow.sitting != RoundRow.session_id,
                HandRow.round_number != RoundRow.number,
                HandRow.game != SessionRow.game,
                HandRow.net.is_(None) != unstaked,
            )
        ),
        "a player has two seats, or a seat two players": with_hands.join(
            other, other.round_id == RoundRow.id
        ).where((other.seat == HandRow.seat) != (other.player_id == HandRow.player_id)),
    }
    for fault, query in faults.items():
        for round_id in connection.scalars(query):
            yield f"round {round_id}: {fault}"


def _compare_with_replay(entries: list[Entry], upcard: int | None, hand_count: int) -> None:
    first = entries[0]
    record = replay(first.script)
    derived = round_row(first, record)
    if (upcard, hand_count) != (derived["upcard"], derived["hand_count"]):
        raise Contradiction("its upcard or its number of hands is not the replay's")
    for entry in entries:
        replayed = entry_of(
            record,
            record.hand_at(entry.seat, entry.hand),
            first.stamp,
            entry.player,
            entry.assisted,
        )
        # Any spelling of the rules will do.
        replayed = replayed._replace(rules=entry.rules, player_id=entry.player_id)
        if replayed != entry:
            columns = (c for c, a, b in zip(Entry._fields, entry, replayed, strict=True) if a != b)
            raise Contradiction(f"seat {entry.seat} replays to another {', '.join(columns)}")


def back_up(ledger: Path, file: CheckedFile, advance: Callable[[int], None]) -> None:
    """Copy a ledger, and keep the copy only if it passes the check."""
    copy = file.path
    with copying(ledger, file) as draft, open_to_read(draft, as_it_is=True) as copied:
        if problem := next(problems(copied, advance), None):
            raise too_damaged(ledger, copy, problem)
        for table in ("hands", "answers"):
            if copy.is_file() and _holds(copy, table) and not _holds(draft, table):
                raise LedgerError(f"{ledger} has no {table}, so {copy} was kept: check --db")


def _holds(file: Path, table: str) -> bool:
    with suppress(sqlite3.Error), closing(Sqlite(file).connect()) as connection:
        return bool(connection.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())
    return False
