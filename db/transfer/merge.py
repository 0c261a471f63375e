"""Merging hands into the ledger: all of them, or none.

The slow part, reading and replaying, takes no lock. Then one transaction adds what is new and
asks whether every staged row agrees with what the ledger now holds. That one question finds
both a file at odds with the ledger and a file at odds with itself.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Select,
    Table,
    and_,
    bindparam,
    delete,
    func,
    or_,
    select,
    true,
    tuple_,
    update,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import aliased

from bj.db.models import Base, GradeRow, HandRow, PlayerRow, RoundRow, SessionRow, count_of
from bj.db.queries.challenges import fault_in_attempt
from bj.db.queries.tournaments import fault_in_tournament
from bj.db.recording.entries import IN_ROUNDS
from bj.db.recording.tournaments import unfinished_tournaments
from bj.db.store.ledger import Ledger
from bj.db.transfer.people import People
from bj.db.transfer.staging import HANDS, PEOPLE, ROUNDS, SESSIONS, STAGING, reconcile, stage
from bj.db.transfer.verify import Verified
from bj.game.errors import Refused
from bj.game.terms import Dealt

_CACHE_KIB = 24_000  # round ids arrive in random order, and their index is slow unless cached
_BATCH_ROUNDS = 2000
_SAME_SEAT = (
    RoundRow.uuid == HANDS.c.uuid,
    HandRow.round_id == RoundRow.id,
    HandRow.seat == HANDS.c.seat,
    HandRow.number == 1,
)


class Merged(NamedTuple):
    hands_added: int = 0
    hands_already_there: int = 0
    rounds_added: int = 0
    sessions_added: int = 0
    rounds_continued: int = 0
    answers_added: int = 0
    answers_already_there: int = 0
    unfinished_tournaments: int = 0  # of the file's, that another ledger dealt


class StagedHands:
    """Rows that have been read and checked, and wait in temporary tables."""

    def __init__(self, connection: Connection, rows: Iterable[Verified]) -> None:
        self._connection = connection
        # PostgreSQL stays in one transaction, since a pooler may give the next another session.
        if sqlite := connection.dialect.name == "sqlite":
            connection.exec_driver_sql(f"PRAGMA main.cache_size=-{_CACHE_KIB}")
            connection.exec_driver_sql("BEGIN")
        self.people = stage(connection, rows)
        if sqlite:
            connection.commit()
        whose = (HANDS.c.person, PlayerRow.name)
        held = select(*whose, func.count()).where(*_SAME_SEAT, PlayerRow.id == HandRow.player_id)
        numbered = list(self.people.values())
        for person, name, hands in connection.execute(held.group_by(*whose)).all():
            numbered[person].holders[name] = hands

    def merge(self) -> Merged:
        """Add the hands, once their people have names here. The write lock must be held."""
        return _merge(self._connection, self.people)


@contextmanager
def staging_connection(ledger: Ledger) -> Iterator[Connection]:
    with ledger.connect() as connection:
        try:
            yield connection
        finally:
            connection.invalidate()  # SQLite's temporary tables go with the connection


def _merge(connection: Connection, people: People) -> Merged:
    if not (players := people.enrol(connection)):
        return Merged()
    rows = [{"person": person, "player_id": row} for person, row in players.items()]
    connection.execute(PEOPLE.insert(), rows)
    _refresh_statistics(connection, *STAGING.tables)

    sessions_added = _add_new(connection, "sessions", select(SESSIONS).order_by(SESSIONS.c.line))
    _learn_counts(connection)
    _learn_tournaments(connection)
    refuse_other_sessions(connection)

    # In order of play, so that neighbouring rounds lie together in the file.
    in_order = (ROUNDS.c.played_at, ROUNDS.c.session_id, ROUNDS.c.number, ROUNDS.c.line)
    rounds_added = _add_new(connection, "rounds", select(ROUNDS).order_by(*in_order))
    _refresh_statistics(connection, "players", "rounds")
    continued = 0
    if rounds_added < count_of(connection, ROUNDS):
        continued = reconcile(connection)
        _learn_shoes(connection)
        refuse_other_rounds(connection)
        keeper = select(HandRow.player_id).where(*_SAME_SEAT).scalar_subquery()
        connection.execute(update(HANDS).values(player_id=keeper))

    placed = (
        select(
            *(column for column in HANDS.c if column is not HANDS.c.player_id),
            RoundRow.played_at,
            RoundRow.session_id.label("sitting"),
            RoundRow.number.label("round_number"),
            RoundRow.id.label("round_id"),
            PlayerRow.id.label("player_id"),
        )
        .join_from(HANDS, RoundRow, RoundRow.uuid == HANDS.c.uuid)
        .join(PEOPLE, PEOPLE.c.person == HANDS.c.person)
        .join(PlayerRow, PlayerRow.id == func.coalesce(HANDS.c.player_id, PEOPLE.c.player_id))
    )
    hands_added = _add_new(connection, "hands", placed)
    _refresh_statistics(connection, "sessions", "hands")
    all_are_apart = len(set(players.values())) == len(people)
    is_plain = all_are_apart and hands_added == count_of(connection, HANDS)
    refuse_other_seating(connection, placed.where(HANDS.c.loose) if is_plain else placed)

    _learn_assistance(connection)
    refuse_false_sittings(connection)
    held = select(func.count()).where(HandRow.round_id == RoundRow.id).scalar_subquery()
    completed = update(RoundRow).where(RoundRow.partial, RoundRow.hand_count == held)
    connection.execute(completed.values(partial=False))
    already_there = max(sum(named.rows for named in people.values()) - hands_added, 0)
    merged = Merged(hands_added, already_there, rounds_added, sessions_added, continued)
    in_the_file = SessionRow.id.in_(select(SESSIONS.c.id))
    left = unfinished_tournaments(connection, SessionRow.imported.is_(True), in_the_file)
    return merged._replace(unfinished_tournaments=len(list(left)))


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


def _learn_tournaments(connection: Connection) -> None:
    staged = select(SESSIONS.c.id, SESSIONS.c.tournament).where(SESSIONS.c.tournament.is_not(None))
    for sitting, text in connection.execute(staged.distinct()).all():
        unknown = update(SessionRow).where(
            SessionRow.id == sitting, SessionRow.tournament.is_(None)
        )
        connection.execute(unknown.values(tournament=text))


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


# The dealer's hand follows from the rest.
_ROUND_FACTS = {fact: name for fact, name in IN_ROUNDS.items() if "dealer" not in fact}


def refuse_other_sessions(connection: Connection) -> None:
    staged = SESSIONS.c
    differs = or_(
        SessionRow.game != staged.game,
        SessionRow.rules.is_distinct_from(staged.rules),
        SessionRow.dealt != staged.dealt,
        staged.challenge.is_not(None) & SessionRow.challenge.is_distinct_from(staged.challenge),
        SessionRow.count != staged["count"],
        SessionRow.tournament != staged.tournament,
    )
    query = select(staged.line, staged.id).join_from(
        SESSIONS, SessionRow, SessionRow.id == staged.id
    )
    if clash := connection.execute(query.where(differs).order_by(staged.line).limit(1)).first():
        raise Refused(
            clash.line,
            f"session {clash.id} is already known with another game, rules, dealt or count, "
            "or as another tournament",
        )


def refuse_other_rounds(connection: Connection) -> None:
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
        columns = (
            name for name, is_other in zip(_ROUND_FACTS.values(), differs, strict=True) if is_other
        )
        raise Refused(
            line,
            f"round {uuid} is already known with other {', '.join(columns)}; "
            "remove its rows, or use the original export",
        )


def refuse_other_seating(connection: Connection, placed: "Select[*tuple[Any, ...]]") -> None:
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
            "a player has one seat, and a seat one player, so correct the file's names",
        )
    same_seat = and_(HandRow.round_id == RoundRow.id, HandRow.seat == HANDS.c.seat)
    held = select(func.count()).select_from(HandRow).where(same_seat).scalar_subquery()
    short = placed.with_only_columns(HANDS.c.line, HANDS.c.seat, HANDS.c.seat_hands)
    short = short.where(HANDS.c.seat_hands > 1, held < HANDS.c.seat_hands)
    if gap := connection.execute(short.order_by(HANDS.c.line).limit(1)).first():
        line, seat, hands = gap
        raise Refused(line, f"seat {seat} split into {hands} hands, and the file lacks one of them")


def refuse_false_sittings(connection: Connection) -> None:
    staged = SESSIONS.c
    for says_so, fault_in in (
        (or_(staged.dealt == Dealt.CHALLENGE, staged.challenge.is_not(None)), fault_in_attempt),
        (staged.tournament.is_not(None), fault_in_tournament),
    ):
        sittings = select(func.min(staged.line), staged.id).where(says_so).group_by(staged.id)
        for line, sitting in connection.execute(sittings).all():
            if fault := fault_in(connection, sitting):
                raise Refused(line, f"{fault}; use the original export")
