"""What are a night's hands: those finished at a table.

They are the randomly dealt ones. A night that has none of those goes by its seeded hands, or else
by its stacked ones. A challenge's never count.
"""

import time
from dataclasses import replace
from datetime import date

from sqlalchemy import Connection, exists, select

from bj.db.models import CHALLENGES, HandRow, RoundRow
from bj.db.queries.days import read_day
from bj.db.queries.selection import Selection
from bj.db.recording.latest import last_of
from bj.game.nights import night_of
from bj.game.terms import Dealt, Outcome

FAIREST_FIRST = (Dealt.RANDOM, Dealt.SEEDED, Dealt.STACKED)

_HAS_A_FINISHED_HAND = exists().where(
    HandRow.round_id == RoundRow.id, HandRow.outcome != Outcome.ABANDONED
)


def dealt_only(selection: Selection, dealt: Dealt) -> Selection:
    """Nearly all sittings are dealt at random, so it is quicker to leave the others out."""
    if dealt is Dealt.RANDOM:
        return replace(selection, not_dealt=tuple(other for other in Dealt if other is not dealt))
    return replace(selection, dealt=dealt)


def what_decides(connection: Connection, selection: Selection) -> Dealt:
    """The fairest way that anyone's hands were dealt within its times, unless it names one."""

    def was_played(dealt: Dealt) -> bool:
        its_hand = _HAS_A_FINISHED_HAND.where(*dealt_only(Selection(), dealt).of_hands())
        rounds = select(RoundRow.id).where(its_hand, *selection.times_of(RoundRow.played_at))
        return connection.execute(rounds.limit(1)).first() is not None

    return selection.dealt or next(filter(was_played, FAIREST_FIRST), Dealt.RANDOM)


def nights_hands(connection: Connection, selection: Selection) -> Selection:
    """Those of a selection."""
    return dealt_only(selection, what_decides(connection, selection))


def find_night(connection: Connection, text: str) -> date:
    """`last` is the latest with a night's hands, or else with any. `today` lasts until 04:00."""
    tonight = night_of(time.time())
    if text.strip().lower() != "last":
        return read_day("the night", text, tonight)
    rounds = select(RoundRow.played_at)
    at_a_table = rounds.where(_HAS_A_FINISHED_HAND, RoundRow.session_id.not_in(CHALLENGES))
    last = last_of(connection, at_a_table) or last_of(connection, rounds)
    return night_of(last.played_at) if last else tonight
