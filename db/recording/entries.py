"""An entry is one hand with all that surrounds it: a row of the export.

Recording, import and `db check` all turn a round's record into entries here, and entries into
the rows of the ledger's tables, so the three can't drift apart.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import UUID

from bj.db.recording.notation import (
    stored_script,
    write_actions,
    write_cards,
    write_rules,
    write_seats,
)
from bj.game.counting import Count
from bj.game.record import HandRecord, RoundRecord, Script
from bj.game.shoe import ShoePlace
from bj.game.terms import Dealt


class Entry(NamedTuple):
    """The fields are the export's columns, in order. Amounts are tenths; the time is seconds."""

    session_id: str
    round_id: str
    played_at: int
    game: str
    rules: str | None
    round: int
    seat: int
    hand: int
    player: str
    cards: str
    total: int
    dealer_cards: str | None
    dealer_total: int | None
    target: int | None
    actions: str
    bet: int | None
    net: int | None
    outcome: str
    reason: str
    insurance: int | None
    dealt: str
    round_seats: str
    round_cards: str
    round_actions: str
    # A new column goes last, with a default, because older exports lack it.
    shoe: int | None = None
    shoe_place: int | None = None
    assisted: int = 0
    challenge: str | None = None
    count: str | None = None  # type: ignore[assignment]  # it hides a tuple's method

    @property
    def stamp(self) -> "Stamp":
        return Stamp(
            self.session_id,
            self.round_id,
            self.played_at,
            self.round,
            self.dealt,
            self.shoe,
            self.shoe_place,
            self.challenge,
            self.count,
        )

    @property
    def script(self) -> Script:
        texts = self.round_seats, self.round_cards, self.round_actions
        return stored_script(self.game, self.rules, self.target, *texts)


COLUMNS: tuple[str, ...] = Entry._fields
OPTIONAL_COLUMNS = tuple(Entry._field_defaults)


class Stamp(NamedTuple):
    """Which round this is: what a replay can't tell."""

    session_id: str
    round_id: str
    played_at: int
    round: int
    dealt: str
    shoe: int | None = None
    shoe_place: int | None = None
    challenge: str | None = None
    counted_by: str | None = None


def timed_id(now: float) -> str:
    """A version 7 UUID, which sorts things that share a second by their start."""
    millisecond, fraction = divmod(int(now * 1000 * 4096), 4096)
    version_and_variant = 0x7 << 76 | 0b10 << 62
    return str(
        UUID(int=millisecond << 80 | fraction << 64 | version_and_variant | secrets.randbits(62))
    )


@dataclass(frozen=True, slots=True)
class Session:
    """A sitting, as the ledger knows it."""

    id: str
    dealt: Dealt
    count: Count | None = field(default=None, kw_only=True)

    @classmethod
    def starting(cls, now: float, dealt: Dealt, count: Count | None = None) -> "Session":
        return cls(timed_id(now), dealt, count=count)

    def stamp(self, number: int, now: float, place: ShoePlace | None = None) -> Stamp:
        """A round's id is random throughout, so that a short prefix finds it."""
        round_id = UUID(int=secrets.randbits(128), version=4)
        stamp = Stamp(self.id, str(round_id), int(now), number, self.dealt, *(place or ()))
        return stamp._replace(counted_by=self.count)


@dataclass(frozen=True, slots=True)
class ChallengeSession(Session):
    """An attempt. Its rounds' ids and times follow from its own id, which is all a token has."""

    code: str

    @property
    def began(self) -> int:
        return (UUID(self.id).int >> 80) // 1000

    def stamp(self, number: int, now: float = 0, place: ShoePlace | None = None) -> Stamp:
        round_id = UUID(bytes=sha256(f"{self.id}:{number}".encode()).digest()[:16], version=4)
        return Stamp(self.id, str(round_id), self.began, number, self.dealt, number, 0, self.code)


def entries_of(record: RoundRecord, stamp: Stamp, names: Mapping[int, str]) -> list[Entry]:
    """`names` are by seat number."""
    return [entry_of(record, hand, stamp, names[hand.seat.number]) for hand in record.hands]


def entry_of(
    record: RoundRecord, hand: HandRecord, stamp: Stamp, player: str, assisted: int = 0
) -> Entry:
    script = record.script
    return Entry(
        session_id=stamp.session_id,
        round_id=stamp.round_id,
        played_at=stamp.played_at,
        game=str(script.game),
        rules=write_rules(script.table),
        round=stamp.round,
        seat=hand.seat.number,
        hand=hand.number,
        player=player,
        cards=write_cards(hand.cards),
        total=hand.total,
        dealer_cards=write_cards(record.dealer_cards) or None,
        dealer_total=record.dealer_total,
        target=record.target,
        actions=write_actions(hand.actions),
        bet=hand.seat.bet,
        net=hand.net,
        outcome=str(hand.outcome),
        reason=str(hand.reason),
        insurance=hand.seat.insurance if hand.insured else None,
        dealt=str(stamp.dealt),
        round_seats=write_seats(script.seats),
        round_cards=write_cards(script.cards),
        round_actions=write_actions(script.actions),
        shoe=stamp.shoe,
        shoe_place=stamp.shoe_place,
        assisted=int(assisted),
        challenge=stamp.challenge,
        count=stamp.counted_by and str(stamp.counted_by),
    )


def session_row(entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.session_id,
        "game": entry.game,
        "rules": entry.rules,
        "dealt": entry.dealt,
        "challenge": entry.challenge,
        "count": entry.count,
    }


def round_row(entry: Entry, record: RoundRecord, *, partial: bool = False) -> dict[str, Any]:
    return {
        "uuid": entry.round_id,
        "session_id": entry.session_id,
        "number": entry.round,
        "played_at": entry.played_at,
        "seats": entry.round_seats,
        "cards": entry.round_cards,
        "actions": entry.round_actions,
        "target": entry.target,
        "dealer_cards": entry.dealer_cards,
        "dealer_total": entry.dealer_total,
        "upcard": record.upcard,
        "hand_count": len(record.hands),
        "partial": partial,
        "shoe": entry.shoe,
        "shoe_place": entry.shoe_place,
    }


def hand_row(entry: Entry) -> dict[str, Any]:
    """All but the ids of its round and its player, which only the database knows."""
    return {
        "seat": entry.seat,
        "number": entry.hand,
        "game": entry.game,
        "played_at": entry.played_at,
        "cards": entry.cards,
        "total": entry.total,
        "actions": entry.actions,
        "bet": entry.bet,
        "insurance": entry.insurance,
        "net": entry.net,
        "outcome": entry.outcome,
        "reason": entry.reason,
        "sitting": entry.session_id,
        "round_number": entry.round,
        "assisted": bool(entry.assisted),
    }
