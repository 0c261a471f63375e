"""Holding verified rows in temporary tables, so that a file of any size and order fits."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Integer,
    MetaData,
    Table,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.schema import CreateTable

from bj.db.models import UUID, Base, RoundRow, SessionRow
from bj.db.queries.terms import in_batches
from bj.db.recording.entries import (
    Entry,
    Stamp,
    entry_of,
    hand_row,
    read_card,
    read_script,
    round_row,
    session_row,
    write_actions,
    write_cards,
)
from bj.db.recording.unfinished import as_stored, carry_on
from bj.db.transfer.people import Named, People
from bj.db.transfer.verify import Verified
from bj.game.cards import UNKNOWN
from bj.game.challenge.token import sender_of
from bj.game.errors import Contradiction
from bj.game.games import replay
from bj.game.record import RoundRecord

_BATCH_HANDS = 2000
_LONGEST_RUN = 100  # more rows than any round has, unless the file repeats them

STAGING = MetaData()


def _staged(name: str, without: tuple[str, ...], *more: Column[Any]) -> Table:
    """A ledger's table without its keys, and with the line that each row came from."""
    columns = Base.metadata.tables[name].columns
    copies = (Column(column.name, column.type) for column in columns if column.name not in without)
    line = Column("line", Integer)
    return Table(f"staged_{name}", STAGING, line, *copies, *more, prefixes=["TEMPORARY"])


SESSIONS = _staged("sessions", ("fixed_bet", "hosted_with"))
ROUNDS = _staged(
    "rounds", ("id", "undealt", "binding", "face_down", "guests", "live_until", "scripted")
)
HANDS = _staged(
    "hands",
    ("round_id", "played_at", "sitting", "round_number"),
    Column("uuid", UUID),
    Column("person", Integer),  # in the file; `player_id` is set only if the seat is here already
    Column("seat_hands", Integer),  # how many hands its seat played
    Column("loose", Boolean),  # it didn't come together with the rest of a sound round
)
PEOPLE = Table(
    "staged_people",
    STAGING,
    Column("person", Integer, primary_key=True, autoincrement=False),
    Column("player_id", Integer),
    prefixes=["TEMPORARY"],
)


def stage(connection: Connection, rows: Iterable[Verified]) -> People:
    """Stage rows, and return the people in them."""
    lifetime = " ON COMMIT DROP" if connection.dialect.name == "postgresql" else ""
    for table in STAGING.tables.values():
        connection.exec_driver_sql(f"{CreateTable(table).compile(connection)}{lifetime}")
    batches: dict[Table, list[dict[str, Any]]] = {SESSIONS: [], ROUNDS: [], HANDS: []}
    people, last_session = People(), None

    def flush() -> None:
        for table, batch in batches.items():
            if batch:
                connection.execute(table.insert(), batch)
                batch.clear()

    for run in _runs(rows):
        line, first, record = run[0]
        place = (first.played_at, first.session_id, first.round, first.round_id)
        whose = [people.meet(row.entry.player, row.entry.player_id, place) for row in run]
        if sender := first.challenge and sender_of(first.session_id):
            claim = whose[0].claim
            whose[0].claim = claim._replace(senders=tuple(sorted({*claim.senders, sender})))
        loose = not _is_whole_round(run, whose)
        if (session := session_row(first)) != last_session:
            batches[SESSIONS].append(session | {"line": line, "imported": True})
            last_session = session
        batches[ROUNDS].append(round_row(first, record, partial=loose) | {"line": line})
        seats = [hand.seat.number for hand in record.hands]
        batches[HANDS] += [
            staged_hand(line, entry, named.number, seats.count(entry.seat), loose=loose)
            for (line, entry, _), named in zip(run, whose, strict=True)
        ]
        if len(batches[HANDS]) >= _BATCH_HANDS:
            flush()
    flush()
    return people


def staged_hand(
    line: int, entry: Entry, person: int, seat_hands: int, *, loose: bool
) -> dict[str, Any]:
    return hand_row(entry) | {
        "line": line,
        "uuid": entry.round_id,
        "person": person,
        "seat_hands": seat_hands,
        "loose": loose,
    }


def _runs(rows: Iterable[Verified]) -> Iterator[list[Verified]]:
    """Neighbouring rows that tell of one round in one way."""
    for _, same in groupby(rows, lambda row: (row.entry.stamp, row.record)):
        yield from in_batches(same, _LONGEST_RUN)


def _is_whole_round(run: list[Verified], whose: list[Named]) -> bool:
    """Every hand is here, with one player to a seat and one seat to a player."""
    peoples = run[0].record.peoples_hands
    sitters = {(row.entry.seat, named) for row, named in zip(run, whose, strict=True)}
    hands = {(row.entry.seat, row.entry.hand) for row in run}
    one_each = len(sitters) == len(set(whose)) == len({hand.seat for hand in peoples})
    return one_each and len(hands) == len(peoples)


def reconcile(connection: Connection) -> int:
    """Bring rounds that are here at several stages up to the furthest, and count those carried on.

    A round may be exported while unfinished, and again later. Stages that contradict each other are
    left for the merge to refuse. One that gives the face-down card as `??` agrees with any.
    """
    differing = (
        select(ROUNDS.c.uuid)
        .join_from(ROUNDS, RoundRow, RoundRow.uuid == ROUNDS.c.uuid)
        .where((RoundRow.actions != ROUNDS.c.actions) | (RoundRow.cards != ROUNDS.c.cards))
    )
    round_ids = connection.scalars(differing.distinct()).all()
    if round_ids:
        for table in (ROUNDS, HANDS):
            connection.exec_driver_sql(f"CREATE INDEX ix_{table.name} ON {table.name} (uuid)")
    return sum(_reconcile_round(connection, round_id) for round_id in round_ids)


def _reconcile_round(connection: Connection, round_id: str) -> bool:
    known = connection.execute(
        select(RoundRow.__table__, SessionRow.game, SessionRow.rules, SessionRow.dealt)
        .join(SessionRow)
        .where(RoundRow.uuid == round_id)
    ).one()
    staged = connection.execute(select(ROUNDS).where(ROUNDS.c.uuid == round_id)).all()
    scripts = [
        read_script(known.game, known.rules, known.target, row.seats, row.cards, row.actions)
        for row in (known, *staged)
    ]
    holes = [read_card(known.face_down), *(script.hole_card for script in scripts)]
    hole = next((card for card in holes if card and card is not UNKNOWN), None)
    scripts = [
        script.with_hole_card(hole) if script.hole_card is UNKNOWN else script for script in scripts
    ]
    furthest = max(scripts, key=lambda script: len(script.actions))
    if not all(map(furthest.continues, scripts)):
        return False
    try:
        record = replay(furthest)
    except Contradiction:  # it went on as if the dealer had no natural
        return False

    stamp = Stamp(known.session_id, round_id, known.played_at, known.number, known.dealt)
    went_on, undealt = furthest != scripts[0], known.undealt
    if went_on and undealt is not None:
        # What a seed or a stack had settled was played elsewhere, so the rest is dealt at random.
        undealt = "" if record.abandoned and not known.partial else None
    _restage(connection, as_stored(record, undealt)[0], stamp)
    return carry_on(connection, stamp, known.actions, record, undealt) and went_on


def _restage(connection: Connection, record: RoundRecord, stamp: Stamp) -> None:
    its_hands = HANDS.c.uuid == stamp.round_id
    seats = (HANDS.c.seat, HANDS.c.person, HANDS.c.assisted)
    sitters = select(func.min(HANDS.c.line), *seats).where(its_hands).group_by(*seats)
    hands = []
    for line, seat, person, assisted in connection.execute(sitters):
        own = [hand for hand in record.hands if hand.seat.number == seat]
        hands += [
            staged_hand(
                line, entry_of(record, hand, stamp, "", assisted), person, len(own), loose=True
            )
            for hand in own
        ]
    connection.execute(delete(HANDS).where(its_hands))
    connection.execute(insert(HANDS), hands)
    script = record.script
    connection.execute(
        update(ROUNDS).where(ROUNDS.c.uuid == stamp.round_id),
        {"cards": write_cards(script.cards), "actions": write_actions(script.actions)},
    )
