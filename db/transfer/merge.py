"""Importing an export: all of it, or nothing.

The slow part, reading and replaying, takes no lock. Then one transaction adds what is new and
asks whether every staged row agrees with what the ledger now holds. That one question finds
both a file at odds with the ledger and a file at odds with itself.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    Table,
    bindparam,
    delete,
    func,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite

from bj.db.models import Base, GradeRow, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.players import all_players, enrol
from bj.db.store.ledger import Ledger
from bj.db.transfer.conflicts import (
    refuse_false_attempts,
    refuse_other_rounds,
    refuse_other_seating,
    refuse_other_sessions,
)
from bj.db.transfer.continuations import reconcile
from bj.db.transfer.encodings import GUESS
from bj.db.transfer.formats import DateOrder
from bj.db.transfer.mending import Mender
from bj.db.transfer.merge_answers import merge_answers
from bj.db.transfer.rows import OF_ANSWERS
from bj.db.transfer.source import layout_of, read_rows, text_encoding
from bj.db.transfer.staging import HANDS, ROUNDS, SESSIONS, STAGING, stage
from bj.db.transfer.times import TimeReader
from bj.db.transfer.verify import Verified, verify
from bj.db.transfer.verify_answers import read_answers
from bj.game.errors import BadInput
from bj.game.names import check_new_name

_CACHE_KIB = 24_000  # round ids arrive in random order, and their index is slow unless cached
_BATCH_ROUNDS = 2000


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
    mended: dict[str, str] = field(default_factory=dict)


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
    with ledger.reading() as connection:
        mender = Mender(all_players(connection))
    with closing(read_rows(path, advance, read_as, layout)) as as_written:
        rows = as_written if encoding else mender.mend(as_written, layout)
        if layout is OF_ANSWERS:
            answers = list(read_answers(rows, times))
            imported = _in_one_step(
                ledger, lambda it: partial(_merge_practice, it, answers), dry_run
            )
        else:
            imported = merge_hands(ledger, (verify(it, times) for it in rows), dry_run=dry_run)
    guessed = GUESS if read_as == GUESS and not encoding else None
    return replace(imported, guessed_encoding=guessed, mended=mender.mended)


def merge_hands(ledger: Ledger, rows: Iterable[Verified], *, dry_run: bool = False) -> Imported:
    def prepare(connection: Connection) -> Callable[[], Imported]:
        with _staging(connection):
            return partial(_merge, connection, *stage(connection, rows))

    return _in_one_step(ledger, prepare, dry_run)


def _in_one_step(
    ledger: Ledger, prepare: Callable[[Connection], Callable[[], Imported]], dry_run: bool
) -> Imported:
    """`prepare` takes no lock, and returns the step that does."""
    with ledger.connect() as connection:
        try:
            merge = prepare(connection)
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
    return replace(imported, players_added=len(new), new_players=new)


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
    _learn_counts(connection)
    refuse_other_sessions(connection)

    # In order of play, so that neighbouring rounds lie together in the file.
    in_order = (ROUNDS.c.played_at, ROUNDS.c.session_id, ROUNDS.c.number, ROUNDS.c.line)
    rounds_added = _add_new(connection, "rounds", select(ROUNDS).order_by(*in_order))
    _refresh_statistics(connection, "players", "rounds")
    continued = 0
    if rounds_added < connection.execute(select(func.count()).select_from(ROUNDS)).scalar_one():
        continued = reconcile(connection)
        _learn_shoes(connection)
        refuse_other_rounds(connection)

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
    refuse_other_seating(
        connection, placed if hands_added < staged else placed.where(HANDS.c.loose)
    )

    _learn_assistance(connection)
    refuse_false_attempts(connection)
    held = select(func.count()).where(HandRow.round_id == RoundRow.id).scalar_subquery()
    completed = update(RoundRow).where(RoundRow.partial, RoundRow.hand_count == held)
    connection.execute(completed.values(partial=False))
    already_there = max(hands - hands_added, 0)
    return Imported(hands_added, already_there, rounds_added, sessions_added, 0, continued)


def _learn_counts(connection: Connection) -> None:
    """A sitting takes its count from any export that has it.

    A counter's grades rest on the earlier rounds of the shoe, so those are worked out again.
    """
    staged = select(SESSIONS.c.id, SESSIONS.c["count"]).where(SESSIONS.c["count"].is_not(None))
    for sitting, count in connection.execute(staged.distinct()).all():
        unknown = update(SessionRow).where(SessionRow.id == sitting, SessionRow.count.is_(None))
        connection.execute(unknown.values(count=count))
        its_rounds = select(RoundRow.id).where(RoundRow.session_id == sitting)
        connection.execute(delete(GradeRow).where(GradeRow.round_id.in_(its_rounds)))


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
