"""Rounds that were left in the middle, and storing their next state."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from bj.db.models import HandRow, RoundRow
from bj.db.recording.entries import Stamp, entry_of, hand_row, round_row
from bj.game.cards import Card
from bj.game.record import RoundRecord, Script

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
