"""Finding a round that was left in the middle."""

import time
from collections.abc import Iterable

from sqlalchemy import Connection, or_, select

from bj.db.models import HAND_ORDER, ROUND_ORDER, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.queries.history import find_round
from bj.db.queries.shoes import discards_before
from bj.db.recording.notation import read_cards
from bj.db.recording.unfinished import Unfinished
from bj.game.names import name_key
from bj.game.terms import Dealt, Game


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
