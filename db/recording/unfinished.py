"""Rounds that were left in the middle: finding them, and storing their next state."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from bj.db.models import HAND_ORDER, ROUND_ORDER, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.history import find_round
from bj.db.queries.shoes import discards_before
from bj.db.recording.entries import Stamp, entry_of, hand_row, round_row
from bj.db.recording.notation import read_cards
from bj.game.cards import Card
from bj.game.names import name_key
from bj.game.record import RoundRecord, Script
from bj.game.terms import Dealt, Game

_SITTERS = (
    select(RoundRow.id, RoundRow.partial, HandRow.seat, HandRow.player_id)
    .outerjoin_from(RoundRow, HandRow)
    .where(RoundRow.uuid == bindparam("uuid"), RoundRow.actions == bindparam("actions"))
)
_MOVE_ON = update(RoundRow).where(RoundRow.id == bindparam("row"))
_DROP_HANDS = delete(HandRow).where(HandRow.round_id == bindparam("row"))
_NEW_HANDS = insert(HandRow)
_MOVING_FACTS = ("cards", "actions", "dealer_cards", "dealer_total", "hand_count")


@dataclass(frozen=True, slots=True)
class Unfinished:
    """`names` are by seat number. `discards` are the cards that its shoe dealt before it."""

    stamp: Stamp
    script: Script
    names: dict[int, str]
    discards: list[Card]
    upcoming: tuple[Card, ...]


def find_unfinished(
    connection: Connection, game: Game, names: Iterable[str] | None, dealt: Dealt | None = None
) -> Unfinished | None:
    """The newest round that is one of these players' latest, and that can still be finished.

    With no `names`, it is anyone's.
    """
    latest = (
        select(HandRow.round_id)
        .where(HandRow.player_id == PlayerRow.id, HandRow.game == game)
        .order_by(*(column.desc() for column in HAND_ORDER))
        .limit(1)
    )
    whose = [] if names is None else [PlayerRow.key.in_(list(map(name_key, names)))]
    # A hand that came from a machine whose clock runs ahead doesn't count as later.
    is_latest = or_(
        *(
            RoundRow.id.in_(select(it.scalar_subquery()).select_from(PlayerRow).where(*whose))
            for it in (latest, latest.where(HandRow.played_at <= int(time.time())))
        )
    )
    query = (
        select(RoundRow.uuid, RoundRow.undealt)
        .join(SessionRow)
        .where(is_latest, RoundRow.undealt.is_not(None))
        .order_by(*(column.desc() for column in ROUND_ORDER))
    )
    if dealt:
        query = query.where(SessionRow.dealt == dealt)
    if not (found := connection.execute(query.limit(1)).first()):
        return None
    entries = find_round(connection, found.uuid)
    stamp = entries[0].stamp
    return Unfinished(
        stamp,
        entries[0].script,
        {entry.seat: entry.player for entry in entries},
        discards_before(connection, stamp) or [],
        read_cards(found.undealt),
    )


def carry_on(
    connection: Connection, stamp: Stamp, actions: str, record: RoundRecord, undealt: str | None
) -> bool:
    """Replace a round by a later state of it, if it still stands at `actions`.

    So of two terminals that hold one round, the first to act keeps it.
    """
    sitters = connection.execute(_SITTERS, {"uuid": stamp.round_id, "actions": actions}).all()
    if not sitters:
        return False
    row, players = sitters[0].id, {seat: player for *_, seat, player in sitters}
    if sitters[0].partial:  # a seat's player was deleted, so nobody could be asked for it later
        undealt = None
    entries = [entry_of(record, hand, stamp, "") for hand in record.hands]
    facts = round_row(entries[0], record)
    connection.execute(
        _MOVE_ON, {fact: facts[fact] for fact in _MOVING_FACTS} | {"row": row, "undealt": undealt}
    )
    connection.execute(_DROP_HANDS, {"row": row})
    hands = [
        hand_row(entry) | {"round_id": row, "player_id": players[entry.seat]}
        for entry in entries
        if entry.seat in players
    ]
    if hands:  # an import may not have brought any yet
        connection.execute(_NEW_HANDS, hands)
    return True
