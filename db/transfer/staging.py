"""Holding verified rows in temporary tables, so that a file of any size and order fits."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from sqlalchemy import Boolean, Column, Connection, Integer, MetaData, String, Table
from sqlalchemy.schema import CreateTable

from bj.db.models import UUID, Base
from bj.db.queries.grouping import in_batches
from bj.db.recording.entries import Entry, hand_row, round_row, session_row
from bj.db.transfer.verify import Verified
from bj.game.names import name_key

_BATCH_HANDS = 2000
_LONGEST_RUN = 100  # more rows than any round has, unless the file repeats them

STAGING = MetaData()


def _staged(name: str, without: tuple[str, ...], *more: Column[Any]) -> Table:
    """A ledger's table without its keys, and with the line that each row came from."""
    columns = Base.metadata.tables[name].columns
    copies = (Column(column.name, column.type) for column in columns if column.name not in without)
    line = Column("line", Integer)
    return Table(f"staged_{name}", STAGING, line, *copies, *more, prefixes=["TEMPORARY"])


SESSIONS = _staged("sessions", ("fixed_bet",))
ROUNDS = _staged("rounds", ("id", "undealt", "binding", "face_down"))
HANDS = _staged(
    "hands",
    ("round_id", "player_id", "played_at", "sitting", "round_number"),
    Column("uuid", UUID),
    Column("player_key", String),
    Column("seat_hands", Integer),  # how many hands its seat played
    Column("loose", Boolean),  # it didn't come together with the rest of a sound round
)


def stage(connection: Connection, rows: Iterable[Verified]) -> tuple[int, list[str]]:
    """Returns the number of hands, and each player's name as it was first spelled."""
    lifetime = " ON COMMIT DROP" if connection.dialect.name == "postgresql" else ""
    for table in STAGING.tables.values():
        connection.exec_driver_sql(f"{CreateTable(table).compile(connection)}{lifetime}")
    batches: dict[Table, list[dict[str, Any]]] = {SESSIONS: [], ROUNDS: [], HANDS: []}
    keys: dict[str, str] = {}
    hands, last_session = 0, None

    def flush() -> None:
        for table, batch in batches.items():
            if batch:
                connection.execute(table.insert(), batch)
                batch.clear()

    for run in _runs(rows):
        line, first, record = run[0]
        for row in run:
            if row.entry.player not in keys:
                keys[row.entry.player] = name_key(row.entry.player)
        loose = not _is_whole_round(run, keys)
        if (session := session_row(first)) != last_session:
            batches[SESSIONS].append(session | {"line": line})
            last_session = session
        batches[ROUNDS].append(round_row(first, record, partial=loose) | {"line": line})
        seats = [hand.seat.number for hand in record.hands]
        batches[HANDS] += [
            staged_hand(line, entry, keys[entry.player], seats.count(entry.seat), loose=loose)
            for line, entry, _ in run
        ]
        hands += len(run)
        if len(batches[HANDS]) >= _BATCH_HANDS:
            flush()
    flush()
    return hands, list(keys)


def staged_hand(
    line: int, entry: Entry, player_key: str, seat_hands: int, *, loose: bool
) -> dict[str, Any]:
    return hand_row(entry) | {
        "line": line,
        "uuid": entry.round_id,
        "player_key": player_key,
        "seat_hands": seat_hands,
        "loose": loose,
    }


def _runs(rows: Iterable[Verified]) -> Iterator[list[Verified]]:
    """Neighbouring rows that tell of one round in one way."""
    for _, same in groupby(rows, lambda row: (row.entry.stamp, row.record)):
        yield from in_batches(same, _LONGEST_RUN)


def _is_whole_round(run: list[Verified], keys: dict[str, str]) -> bool:
    """Every hand is here, with one player to a seat and one seat to a player."""
    record = run[0].record
    sitters = {(row.entry.seat, keys[row.entry.player]) for row in run}
    return len({(row.entry.seat, row.entry.hand) for row in run}) == len(record.hands) and (
        len(sitters) == len({key for _, key in sitters}) == len(record.script.seats)
    )
