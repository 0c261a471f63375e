"""The cards that had been seen before a round was dealt."""

from sqlalchemy import Connection, select

from bj.db.models import RoundRow
from bj.db.recording.entries import Stamp
from bj.db.recording.notation import read_cards
from bj.game.cards import UNKNOWN, Card


def discards_before(connection: Connection, stamp: Stamp) -> list[Card] | None:
    """What the round's shoe had dealt before it. None if the ledger doesn't hold all of that."""
    if not stamp.shoe_place:
        return None if stamp.shoe_place is None else []
    earlier = select(RoundRow.cards).where(
        RoundRow.session_id == stamp.session_id,
        # No round takes under three cards, so the index need not be searched further back.
        RoundRow.number.between(stamp.round - stamp.shoe_place // 3, stamp.round - 1),
        RoundRow.shoe == stamp.shoe,
    )
    rounds = connection.scalars(earlier.order_by(RoundRow.number))
    cards = [card for text in rounds for card in read_cards(text)]
    return cards if len(cards) == stamp.shoe_place and UNKNOWN not in cards else None
