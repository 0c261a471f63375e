"""The ledger's tables. docs/data.md describes each column.

Times are whole seconds since 1970 in UTC, which no database or driver can shift. Amounts are
tenths of a chip or point.
"""

import time
from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Select,
    String,
    Table,
    UniqueConstraint,
    false,
    func,
    select,
    text,
)
from sqlalchemy.orm import DeclarativeBase, InstrumentedAttribute, Mapped, mapped_column

from bj.game.terms import DAILY, Dealt

# Byte order on PostgreSQL too, so that both engines sort ids and match prefixes alike.
UUID = String(36).with_variant(String(36, collation="C"), "postgresql")
# SQLite numbers rows by itself only for a key declared exactly INTEGER.
ROW_ID = BigInteger().with_variant(Integer, "sqlite")

Big = Annotated[int, mapped_column(BigInteger)]


class Base(DeclarativeBase):
    # SQLite alters a table by rebuilding it, which drops constraints that have no name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        }
    )


class PlayerRow(Base):
    __tablename__ = "players"
    # A game in progress holds its players' ids, so a merged player's id is never reused.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(unique=True)
    uuid: Mapped[str] = mapped_column(UUID, server_default="")  # the exports' `player_id`


class IdentifierRow(Base):
    """Something that shows who someone is. `db/recording/identifiers.py` has the kinds."""

    __tablename__ = "marks"

    kind: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(
        ForeignKey("players.id", ondelete="CASCADE"), primary_key=True
    )


class SessionRow(Base):
    """A sitting: one run of `bj play` or `bj kindof`, or one attempt at a challenge."""

    __tablename__ = "sessions"

    id: Mapped[str] = mapped_column(UUID, primary_key=True)
    game: Mapped[str]
    rules: Mapped[str | None]
    dealt: Mapped[str]
    fixed_bet: Mapped[int | None]  # in whole chips, for `bj play --again`; no export has it
    challenge: Mapped[str | None]  # its code
    count: Mapped[str | None]  # the system, if it was played with `--count`
    imported: Mapped[bool] = mapped_column(server_default=false())
    hosted_with: Mapped[str | None]  # its address, clock and page as JSON, for `--again --host`
    tournament: Mapped[str | None]  # its length, rung and starting seats


class RoundRow(Base):
    """One round. Its `seats`, `cards`, `actions` and `target` replay it at its table."""

    __tablename__ = "rounds"
    __table_args__ = (
        UniqueConstraint("session_id", "number"),
        # History and export, in order of play.
        Index("ix_rounds_order", "played_at", "session_id", "number", unique=True),
        # The few that can still be finished. It is partial on PostgreSQL too, but naming that
        # dialect here would load it for every command.
        Index("ix_rounds_unfinished", "id", sqlite_where=text("undealt IS NOT NULL")),
    )

    id: Mapped[int] = mapped_column(ROW_ID, primary_key=True)
    uuid: Mapped[str] = mapped_column(UUID, unique=True)
    session_id: Mapped[str] = mapped_column(UUID, ForeignKey("sessions.id"))
    number: Mapped[int]
    played_at: Mapped[Big]
    seats: Mapped[str]
    cards: Mapped[str]
    actions: Mapped[str]
    target: Mapped[int | None]
    dealer_cards: Mapped[str | None]
    dealer_total: Mapped[int | None]
    upcard: Mapped[int | None]
    hand_count: Mapped[int]
    partial: Mapped[bool]  # some seats are missing: still to be imported, or deleted
    shoe: Mapped[int | None]  # counted through the sitting
    shoe_place: Mapped[int | None]  # cards dealt from that shoe before this round
    # Null unless this ledger dealt the round and it can still be finished. Then it holds the
    # next cards, as far as a stack or a seed has settled them.
    undealt: Mapped[str | None]
    # While unfinished, it waits for its players whatever they play later.
    must_be_finished: Mapped[bool] = mapped_column(
        "binding", key="must_be_finished", server_default=false()
    )
    # While it can be finished, the card that `cards` and `dealer_cards` give as `??`.
    face_down: Mapped[str | None]
    # Null unless this ledger hosted the round. Then it has the seats that guests had, like `2 3`.
    guests: Mapped[str | None]
    # While unfinished, when it counts as left: ten minutes after its last step, or 0 if it is.
    live_until: Mapped[Big] = mapped_column(server_default="0")
    scripted: Mapped[bool] = mapped_column(server_default=false())  # by a pipe or `bj.api`


class HandRow(Base):
    """One player's hand, with copies of its round's game, time, sitting and number.

    With them, reports read an index in order of play and join nothing.
    """

    __tablename__ = "hands"
    __table_args__ = (
        # Totals, naturals and busts.
        Index("ix_hands_totals", "player_id", "game", "outcome", "reason", "net"),
        # Streaks, chips, and totals between dates.
        Index(
            "ix_hands_timeline",
            *("player_id", "game", "played_at", "sitting", "round_number", "number"),
            *("outcome", "net", "bet", "assisted"),
        ),
        # Who sat in a seat last.
        Index("ix_hands_seat", "game", "seat", "played_at", "round_id"),
        {"sqlite_with_rowid": False},
    )

    round_id: Mapped[int] = mapped_column(ROW_ID, ForeignKey("rounds.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    game: Mapped[str]
    played_at: Mapped[Big]
    cards: Mapped[str]
    total: Mapped[int]
    actions: Mapped[str]
    bet: Mapped[Big | None]
    insurance: Mapped[Big | None]
    net: Mapped[Big | None]  # null at a blackjack table without bets
    outcome: Mapped[str]
    reason: Mapped[str]
    sitting: Mapped[str] = mapped_column(UUID, server_default="")
    round_number: Mapped[int] = mapped_column(server_default="0")
    assisted: Mapped[bool] = mapped_column(server_default=false())  # alike for all a seat's hands


class AnswerRow(Base):
    """One answer in a drill. `cost` is in millionths of a bet or point."""

    __tablename__ = "answers"
    __table_args__ = (
        # A player's answers, in the order given.
        Index("ix_answers_timeline", "player_id", "answered_at", "id", unique=True),
    )

    id: Mapped[str] = mapped_column(UUID, primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    answered_at: Mapped[Big]
    game: Mapped[str]
    rules: Mapped[str | None]
    skill: Mapped[str]
    system: Mapped[str | None]  # of counting
    hand: Mapped[str]
    upcard: Mapped[str]
    cards: Mapped[str]
    answer: Mapped[str]
    best: Mapped[str]
    correct: Mapped[bool]
    cost: Mapped[Big]
    milliseconds: Mapped[Big]
    imported: Mapped[bool] = mapped_column(server_default=false())


class GradeRow(Base):
    """A seat's `Grade` of a round. It is derived: in no export, and losing it loses nothing.

    It hangs on the seat's first hand, and so goes when the round is played on or deleted.
    """

    __tablename__ = "grades"
    __table_args__ = (
        ForeignKeyConstraint(
            ["round_id", "seat", "hand"],
            ["hands.round_id", "hands.seat", "hands.number"],
            ondelete="CASCADE",
        ),
        {"sqlite_with_rowid": False},
    )

    round_id: Mapped[int] = mapped_column(ROW_ID, primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    hand: Mapped[int] = mapped_column(primary_key=True)
    version: Mapped[int]
    rounds: Mapped[int]
    abandoned: Mapped[int]
    stacked: Mapped[int]
    payoff: Mapped[int]
    hands: Mapped[int]
    wins: Mapped[int]
    decisions: Mapped[int]
    right: Mapped[int]
    cost: Mapped[Big]
    expected: Mapped[Big]
    variance: Mapped[Big]
    expected_hands: Mapped[Big]
    expected_wins: Mapped[Big]
    mistakes: Mapped[str | None]
    finer: Mapped[Big] = mapped_column(server_default="0")


RECORD = [table for table in Base.metadata.tables.values() if table.name not in ("grades", "marks")]

# The one order of play, for rounds and for hands. Row ids differ from ledger to ledger, so no
# report may lean on them.
ROUND_ORDER = (RoundRow.played_at, RoundRow.session_id, RoundRow.number)
HAND_ORDER = (HandRow.played_at, HandRow.sitting, HandRow.round_number, HandRow.number)
# A challenge stands apart from the table: it blocks no game, and seats nobody at one.
CHALLENGES = select(SessionRow.id).where(SessionRow.challenge.is_not(None)).correlate(None)
# So does a tournament. An export without its last column says that only in `dealt`.
IS_A_TOURNAMENT = SessionRow.tournament.is_not(None) | (SessionRow.dealt == Dealt.TOURNAMENT)
TOURNAMENTS = select(SessionRow.id).where(IS_A_TOURNAMENT).correlate(None)
IS_CHALLENGE_OR_TOURNAMENT = SessionRow.challenge.is_not(None) | IS_A_TOURNAMENT
CHALLENGES_AND_TOURNAMENTS = select(SessionRow.id).where(IS_CHALLENGE_OR_TOURNAMENT).correlate(None)
# Not LIKE, which in SQLite ignores case.
DAILIES = CHALLENGES.where(func.substr(SessionRow.challenge, 1, len(DAILY)) == DAILY)
# A round that this ledger dealt. Of a challenge's, only those must be finished.
PLAYED_HERE = RoundRow.must_be_finished | RoundRow.session_id.in_(
    select(SessionRow.id)
    .where(SessionRow.challenge.is_(None), ~SessionRow.imported)
    .correlate(None)
)


_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_Order = Sequence[InstrumentedAttribute[Any]]  # which starts with a time


def latest(query: _Query, order: _Order = ROUND_ORDER) -> tuple[_Query, _Query]:
    """Queries for its latest row until now, and of all: a wrong clock dates some in the future."""
    newest = query.order_by(*(column.desc() for column in order)).limit(1)
    return newest.where(order[0] <= int(time.time())), newest


def last_of(connection: Connection, query: _Query, order: _Order = ROUND_ORDER) -> Any:
    """A row, or None. One from the future is taken only if there is no other."""
    until_now, of_all = latest(query, order)
    return connection.execute(until_now).first() or connection.execute(of_all).first()


def count_of(connection: Connection, table: type[Base] | Table, *where: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(table).where(*where)).scalar_one()
