"""The questions that an import ends with: does every staged row agree with the ledger?"""

from typing import Any

from sqlalchemy import Connection, Select, and_, func, or_, select
from sqlalchemy.orm import aliased

from bj.db.models import Base, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.challenges import fault_in_attempt
from bj.db.transfer.rows import Refused
from bj.db.transfer.staging import HANDS, ROUNDS, SESSIONS
from bj.game.terms import Dealt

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


def refuse_other_sessions(connection: Connection) -> None:
    staged = SESSIONS.c
    differs = or_(
        SessionRow.game != staged.game,
        SessionRow.rules.is_distinct_from(staged.rules),
        SessionRow.dealt != staged.dealt,
        staged.challenge.is_not(None) & SessionRow.challenge.is_distinct_from(staged.challenge),
        SessionRow.count != staged["count"],
    )
    query = select(staged.line, staged.id).join_from(
        SESSIONS, SessionRow, SessionRow.id == staged.id
    )
    if clash := connection.execute(query.where(differs).order_by(staged.line).limit(1)).first():
        raise Refused(
            clash.line,
            f"session {clash.id} is already known with another game, rules, dealt or count",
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
        columns = (name for name, it in zip(_ROUND_FACTS.values(), differs, strict=True) if it)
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
            "if they are one person, use `bj players rename` so that both have one name",
        )
    same_seat = and_(HandRow.round_id == RoundRow.id, HandRow.seat == HANDS.c.seat)
    held = select(func.count()).select_from(HandRow).where(same_seat).scalar_subquery()
    short = placed.with_only_columns(HANDS.c.line, HANDS.c.seat, HANDS.c.seat_hands)
    short = short.where(HANDS.c.seat_hands > 1, held < HANDS.c.seat_hands)
    if gap := connection.execute(short.order_by(HANDS.c.line).limit(1)).first():
        line, seat, hands = gap
        raise Refused(line, f"seat {seat} split into {hands} hands, and the file lacks one of them")


def refuse_false_attempts(connection: Connection) -> None:
    staged = SESSIONS.c
    says_so = or_(staged.dealt == Dealt.CHALLENGE, staged.challenge.is_not(None))
    sittings = select(func.min(staged.line), staged.id).where(says_so).group_by(staged.id)
    for line, sitting in connection.execute(sittings).all():
        if fault := fault_in_attempt(connection, sitting):
            raise Refused(line, f"{fault}; use the original export")
