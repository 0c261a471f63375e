"""Finding a round that was left in the middle."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from bj.db.models import RoundRow
from bj.db.queries.history import find_round
from bj.db.queries.shoes import discards_before
from bj.db.recording.notation import read_card, read_cards
from bj.db.recording.players import Player
from bj.db.recording.unfinished import Unfinished, waiting_rounds
from bj.game.terms import Dealt, Game, Outcome


def find_unfinished(
    connection: Connection, game: Game, players: Collection[int] | None, dealt: Dealt | None = None
) -> Unfinished | None:
    """The newest round that these players, or anyone, can still finish."""
    waiting = waiting_rounds(connection, game, players, dealt)
    return load_unfinished(connection, waiting[0]) if waiting else None


def hands_waiting(connection: Connection, game: Game, player: Player) -> int:
    """How many of their abandoned hands a terminal will deal back to them."""
    rounds = waiting_rounds(connection, game, [player.id], Dealt.RANDOM)
    hands = (it for round_id in rounds for it in find_round(connection, round_id))
    return sum(it.player == player.name and it.outcome == Outcome.ABANDONED for it in hands)


def load_unfinished(connection: Connection, round_id: str) -> Unfinished:
    entries = find_round(connection, round_id)
    secrets = select(RoundRow.undealt, RoundRow.face_down).where(RoundRow.uuid == round_id)
    undealt, face_down = connection.execute(secrets).one()
    stamp = entries[0].stamp
    return Unfinished(
        stamp,
        entries[0].script.with_hole_card(read_card(face_down)),
        {entry.seat: entry.player for entry in entries},
        discards_before(connection, stamp) or [],
        read_cards(undealt or ""),
    )
