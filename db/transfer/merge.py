"""Importing an export: all of it, or nothing.

The slow part, reading and replaying, takes no lock. Then one transaction adds what is new and
asks whether every staged row agrees with what the ledger now holds. That one question finds
both a file at odds with the ledger and a file at odds with itself.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    Table,
    and_,
    bindparam,
    func,
    or_,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import aliased

from bj.db.models import Base, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.players import all_players, enrol
from bj.db.store.ledger import Ledger
from bj.db.transfer.continuations import reconcile
from bj.db.transfer.encodings import GUESS
from bj.db.transfer.formats import DateOrder
from bj.db.transfer.merge_answers import merge_answers
from bj.db.transfer.rows import OF_ANSWERS, Refused
from bj.db.transfer.source import layout_of, read_rows, text_encoding
from bj.db.transfer.staging import HANDS, ROUNDS, SESSIONS, STAGING, stage
from bj.db.transfer.times import TimeReader
from bj.db.transfer.verify import verify
from bj.db.transfer.verify_answers import read_answers
from bj.game.errors import BadInput
from bj.game.names import check_new_name

_CACHE_KIB = 24_000  # round ids arrive in random order, and their index is slow unless cached
_BATCH_ROUNDS = 2000
_ROUND_FACTS = {
    "session_id": "session_id",
    "number": "round",
    "played_at": "played_at",
    "target": "target",
    "seats": "round_seats",
    "cards": "round_cards",
    "actions": "round_actions",
    "shoe": "shoe",
    "shoe_place": "shoe_place",
}


@dataclass(frozen=True, slots=True)
class Imported:
    hands_added: int
    hands_already_there: int
    rounds_added: int
    sessions_added: int
    players_added: int
    rounds_continued: int = 0
    new_players: tuple[str, ...] = ()
    guessed_encoding: str | None = None
    answers_added: int = 0
    answers_already_there: int = 0


def import_file(
    ledger: Ledger,
    path: Path,
    *,
    dry_run: bool = False,
    dates: DateOrder | None = None,
    advance: Callable[[int], None] = lambda _: None,
    encoding: str | None = None,
) -> Imported:
    """An export of hands, or of drill answers. `advance` is told of the bytes read."""
    read_as = text_encoding(path, encoding)
    layout = layout_of(path, read_as)
    when = next(place for place, column in enumerate(layout.columns) if column.endswith("_at"))
    times = TimeReader(
        dates, lambda: (row.cells[when] for row in read_rows(path, encoding=read_as, layout=layout))
    )
    with ledger.connect() as connection, closing(read_rows(path, advance, read_as, layout)) as rows:
        try:
            if layout is OF_ANSWERS:
                merge = partial(_merge_practice, connection, list(read_answers(rows, times)))
            else:
                with _staging(connection):
                    merge = partial(
                        _merge, connection, *stage(connection, (verify(it, times) for it in rows))
                    )
            with ledger.writing(connection):
                known, imported = all_players(connection), merge()
                new = tuple(
                    it.name for key, it in all_players(connection).items() if key not in known
                )
                for name in new:
                    _vet(connection, name)
                if dry_run:
                    connection.rollback()
        finally:
            connection.invalidate()  # SQLite's temporary tables go with the connection
    guess = GUESS if read_as == GUESS and not encoding else None
    return replace(imported, players_added=len(new), new_players=new, guessed_encoding=guess)


def _vet(connection: Connection, name: str) -> None:
    """A new player's name. One from before rounds had shoes was allowed then, and still is."""
    try:
        check_new_name(name)
    except BadInput:
        theirs = select(HandRow.seat).join(RoundRow).join(PlayerRow).where(PlayerRow.name == name)
        if not connection.scalar(theirs.where(RoundRow.shoe.is_(None)).limit(1)):
            raise


def _merge_practice(connection: Connection, answers: list[tuple[int, dict[str, Any]]]) -> Imported:
    added, there = merge_answers(connection, answers)
    return Imported(0, 0, 0, 0, 0, answers_added=added, answers_already_there=there)


@contextmanager
def _staging(connection: Connection) -> Iterator[None]:
    """PostgreSQL stays in one transaction, since a pooler may give the next another session."""
    if connection.dialect.name != "sqlite":
        yield
        return
    connection.exec_driver_sql(f"PRAGMA main.cache_size=-{_CACHE_KIB}")
    connection.exec_driver_sql("BEGIN")
    yield
    connection.commit()


def _merge(connection: Connection, hands: int, names: list[str]) -> Imported:
    _refresh_statistics(connection, *STAGING.tables)
    for name in names:
        enrol(connection, name)

    sessions_added = _add_new(connection, "sessions", select(SESSIONS).order_by(SESSIONS.c.line))
    _refuse_other_sessions(connection)

    # In order of play, so that neighbouring rounds lie together in the file.
    in_order = (ROUNDS.c.played_at, ROUNDS.c.session_id, ROUNDS.c.number, ROUNDS.c.line)
    rounds_added = _add_new(connection, "rounds", select(ROUNDS).order_by(*in_order))
    _refresh_statistics(connection, "players", "rounds")
    continued = 0
    if rounds_added < connection.execute(select(func.count()).select_from(ROUNDS)).scalar_one():
        continued = reconcile(connection)
        _learn_shoes(connection)
        _refuse_other_rounds(connection)

    placed = (
        select(
            HANDS,
            RoundRow.played_at,
            RoundRow.session_id.label("sitting"),
            RoundRow.number.label("round_number"),
            RoundRow.id.label("round_id"),
            PlayerRow.id.label("player_id"),
        )
        .join_from(HANDS, RoundRow, RoundRow.uuid == HANDS.c.uuid)
        .join(PlayerRow, PlayerRow.key == HANDS.c.player_key)
    )
    hands_added = _add_new(connection, "hands", placed)
    _refresh_statistics(connection, "sessions", "hands")
    staged = connection.execute(select(func.count()).select_from(HANDS)).scalar_one()
    _refuse_other_seating(
        connection, placed if hands_added < staged else placed.where(HANDS.c.loose)
    )

    _learn_assistance(connection)
    held = select(func.count()).where(HandRow.round_id == RoundRow.id).scalar_subquery()
    completed = update(RoundRow).where(RoundRow.partial, RoundRow.hand_count == held)
    connection.execute(completed.values(partial=False))
    already_there = max(hands - hands_added, 0)
    return Imported(hands_added, already_there, rounds_added, sessions_added, 0, continued)


def _learn_shoes(connection: Connection) -> None:
    """A round that came from an older export takes its shoe from a newer one."""
    unknown = (
        select(RoundRow.id.label("row"), ROUNDS.c.shoe, ROUNDS.c.shoe_place)
        .join_from(ROUNDS, RoundRow, RoundRow.uuid == ROUNDS.c.uuid)
        .where(RoundRow.shoe.is_(None), ROUNDS.c.shoe.is_not(None))
    )
    for batch in connection.execute(unknown).mappings().partitions(_BATCH_ROUNDS):
        learn = update(RoundRow).where(RoundRow.id == bindparam("row"))
        connection.execute(learn, list(map(dict, batch)))


def _learn_assistance(connection: Connection) -> None:
    """A seat was assisted if any copy of it says so: an earlier stage or an older export can't."""
    seats = select(RoundRow.id, HANDS.c.seat).join_from(
        HANDS, RoundRow, RoundRow.uuid == HANDS.c.uuid
    )
    theirs = tuple_(HandRow.round_id, HandRow.seat).in_(seats.where(HANDS.c.assisted))
    connection.execute(update(HandRow).where(theirs, ~HandRow.assisted).values(assisted=True))


def _add_new(connection: Connection, name: str, rows: "Select[*tuple[Any, ...]]") -> int:
    """Insert the rows whose keys the table doesn't hold yet, and count them."""
    table: Table = Base.metadata.tables[name]
    columns = {key: column for key, column in rows.selected_columns.items() if key in table.c}
    # Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
    rows = rows.with_only_columns(*columns.values()).where(true())
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).from_select(list(columns), rows).on_conflict_do_nothing()
    return connection.execute(statement.execution_options(preserve_rowcount=True)).rowcount


def _refresh_statistics(connection: Connection, *tables: str) -> None:
    """PostgreSQL plans joins badly over tables that it still believes to be empty."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"ANALYZE {', '.join(tables)}")


def _refuse_other_sessions(connection: Connection) -> None:
    staged = SESSIONS.c
    differs = or_(
        SessionRow.game != staged.game,
        SessionRow.rules.is_distinct_from(staged.rules),
        SessionRow.dealt != staged.dealt,
    )
    query = select(staged.line, staged.id).join_from(
        SESSIONS, SessionRow, SessionRow.id == staged.id
    )
    if clash := connection.execute(query.where(differs).order_by(staged.line).limit(1)).first():
        raise Refused(
            clash.line, f"session {clash.id} is already known with another game, rules or dealt"
        )


def _refuse_other_rounds(connection: Connection) -> None:
    staged, known = ROUNDS.c, Base.metadata.tables["rounds"].c
    unequal = {fact: known[fact].is_distinct_from(staged[fact]) for fact in _ROUND_FACTS}
    # A spreadsheet often keeps a time only to the minute.
    unequal["played_at"] &= (known.played_at - known.played_at % 60) != staged.played_at
    for fact in ("shoe", "shoe_place"):  # which older exports lack
        unequal[fact] &= staged[fact].is_not(None)
    differences = list(unequal.values())
    query = (
        select(staged.line, staged.uuid, known.id, *differences)
        .outerjoin_from(ROUNDS, RoundRow, RoundRow.uuid == staged.uuid)
        .where(or_(*differences))
    )
    if clash := connection.execute(query.order_by(staged.line).limit(1)).first():
        line, uuid, known_id, *differs = clash
        if known_id is None:
            raise Refused(line, f"round {uuid} has the number of another round of its session")
        columns = (name for name, it in zip(_ROUND_FACTS.values(), differs, strict=True) if it)
        raise Refused(
            line,
            f"round {uuid} is already known with other {', '.join(columns)}; "
            "remove its rows, or use the original export",
        )


def _refuse_other_seating(connection: Connection, placed: "Select[*tuple[Any, ...]]") -> None:
    """A seat has one player and all its hands, and a player one seat."""
    holder = aliased(PlayerRow)
    clashes = (
        placed.with_only_columns(
            HANDS.c.line, HANDS.c.uuid, HandRow.seat, holder.name, PlayerRow.name
        )
        .join(HandRow, HandRow.round_id == RoundRow.id)
        .join(holder, holder.id == HandRow.player_id)
        .where((HandRow.seat == HANDS.c.seat) != (HandRow.player_id == PlayerRow.id))
    )
    if clash := connection.execute(clashes.order_by(HANDS.c.line).limit(1)).first():
        line, uuid, seat, known, name = clash
        raise Refused(
            line,
            f"round {uuid} already has {known} in seat {seat}, and this row has {name}; "
            "if they are one person, use `bj players rename` so that both have one name",
        )
    same_seat = and_(HandRow.round_id == RoundRow.id, HandRow.seat == HANDS.c.seat)
    held = select(func.count()).select_from(HandRow).where(same_seat).scalar_subquery()
    short = placed.with_only_columns(HANDS.c.line, HANDS.c.seat, HANDS.c.seat_hands)
    short = short.where(HANDS.c.seat_hands > 1, held < HANDS.c.seat_hands)
    if gap := connection.execute(short.order_by(HANDS.c.line).limit(1)).first():
        line, seat, hands = gap
        raise Refused(line, f"seat {seat} split into {hands} hands, and the file lacks one of them")
