"""Rounds that were left in the middle: which of them wait, and storing their next state."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from random import SystemRandom

from sqlalchemy import Connection, bindparam, delete, exists, insert, or_, select, update
from sqlalchemy.orm import aliased

from bj.db.models import (
    CHALLENGES_AND_TOURNAMENTS,
    HAND_ORDER,
    IS_CHALLENGE_OR_TOURNAMENT,
    ROUND_ORDER,
    HandRow,
    RoundRow,
    SessionRow,
    latest,
)
from bj.db.recording.entries import Stamp, entry_of, hand_row, round_row
from bj.game.cards import Card
from bj.game.games import AnyRound, caught_up, deal_round
from bj.game.record import RoundRecord, Script
from bj.game.shoe import Shoe
from bj.game.terms import Dealt, Game

_SITTERS = (
    select(RoundRow.id, RoundRow.partial, HandRow.seat, HandRow.player_id, HandRow.assisted)
    .outerjoin_from(RoundRow, HandRow)
    .where(RoundRow.uuid == bindparam("uuid"), RoundRow.actions == bindparam("actions"))
)
_MOVE_ON = update(RoundRow).where(RoundRow.id == bindparam("row"))
_DROP_HANDS = delete(HandRow).where(HandRow.round_id == bindparam("row"))
_NEW_HANDS = insert(HandRow)
_MOVING_FACTS = ("cards", "actions", "dealer_cards", "dealer_total", "hand_count")


@dataclass(frozen=True, slots=True)
class Unfinished:
    """A round that was left. `names` are by seat, and `discards` are what its shoe dealt before."""

    stamp: Stamp
    script: Script
    names: dict[int, str]
    discards: list[Card]
    upcoming: tuple[Card, ...]

    def deal_again(self) -> tuple[AnyRound, Shoe]:
        """The round as it was left, and a shoe that goes on from there."""
        script, top = self.script, [*self.script.cards, *self.upcoming]
        shoe = Shoe.part_dealt(SystemRandom(), script.table.decks, self.discards, top)
        return caught_up(script, deal_round(script.table, script.seats, shoe.draw)), shoe


def waiting_rounds(
    connection: Connection,
    game: Game,
    players: Collection[int] | None,
    dealt: Dealt | None = None,
    left_by: float | None = None,
) -> list[str]:
    """The ids of the rounds that these players, or anyone, can still finish. Newest first.

    Such a round must be finished, or else it is one of its players' latest. With `left_by`, none
    is still being played at that time.
    """
    other = aliased(HandRow)
    their_hands = select(other.round_id).where(
        other.player_id == HandRow.player_id,
        other.game == game,
        other.sitting.not_in(CHALLENGES_AND_TOURNAMENTS),
    )
    # Both, so that a round dealt before the clock was set back still waits.
    lasts = latest(
        their_hands.correlate(HandRow), [getattr(other, column.key) for column in HAND_ORDER]
    )
    is_latest = (HandRow.round_id == last.scalar_subquery() for last in lasts)
    theirs = exists().where(
        HandRow.round_id == RoundRow.id, or_(RoundRow.must_be_finished, *is_latest)
    )
    if players is not None:
        theirs = theirs.where((HandRow.player_id + 0).in_(players))  # by round, not by player
    its_kind = exists().where(
        SessionRow.id == RoundRow.session_id,
        SessionRow.game == game,
        ~IS_CHALLENGE_OR_TOURNAMENT,
    )
    if dealt:
        its_kind = its_kind.where(SessionRow.dealt == dealt)
    query = select(*ROUND_ORDER, RoundRow.uuid).where(
        RoundRow.undealt.is_not(None), its_kind, theirs
    )
    if left_by is not None:
        query = query.where(RoundRow.live_until <= left_by)
    return [found.uuid for found in sorted(connection.execute(query), reverse=True)]


def keep_rounds_waiting(connection: Connection, players: Collection[int]) -> None:
    """Keep their randomly dealt rounds waiting, even once those are no longer their latest."""
    for game in Game:
        waiting = RoundRow.uuid.in_(waiting_rounds(connection, game, players, Dealt.RANDOM))
        connection.execute(update(RoundRow).where(waiting).values(must_be_finished=True))


def as_stored(record: RoundRecord, undealt: str | None) -> tuple[RoundRecord, dict[str, object]]:
    """The record to store, and the columns that only the ledger which dealt it has.

    While a round can be finished its face-down card is kept apart, where no report can meet it.
    """
    card = None if undealt is None else record.script.hole_card
    secrets: dict[str, object] = {"undealt": undealt, "face_down": card.code if card else None}
    return record.concealed() if card else record, secrets


def carry_on(
    connection: Connection,
    stamp: Stamp,
    actions: str,
    record: RoundRecord,
    undealt: str | None,
    local: Mapping[str, object] | None = None,
) -> bool:
    """Replace a round by a later state of it, if it still stands at `actions`.

    So of two terminals that hold one round, the first to act keeps it. `local` are more columns.
    """
    sitters = connection.execute(_SITTERS, {"uuid": stamp.round_id, "actions": actions}).all()
    if not sitters:
        return False
    row, seats = sitters[0].id, {sitter.seat: sitter for sitter in sitters}
    if sitters[0].partial:  # a seat's player was deleted, so nobody could be asked for it later
        undealt = None
    record, secrets = as_stored(record, undealt)
    entries = [entry_of(record, hand, stamp, "") for hand in record.peoples_hands]
    facts = round_row(entries[0], record)
    moved = {fact: facts[fact] for fact in _MOVING_FACTS}
    connection.execute(_MOVE_ON, {**moved, **secrets, **(local or {}), "row": row})
    connection.execute(_DROP_HANDS, {"row": row})
    hands = [
        hand_row(entry) | {"round_id": row, "player_id": seat.player_id, "assisted": seat.assisted}
        for entry in entries
        if (seat := seats.get(entry.seat))
    ]
    if hands:  # an import may not have brought any yet
        connection.execute(_NEW_HANDS, hands)
    return True
