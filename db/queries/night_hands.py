"""What are a night's hands: those finished at a table.

A challenge's are not among them. Nor are stacked ones, unless the night has no others.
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

_HAS_A_FINISHED_HAND = exists().where(
    HandRow.round_id == RoundRow.id, HandRow.outcome != Outcome.ABANDONED
)


def fairly_dealt(selection: Selection) -> Selection:
    """Whoever names a way of dealing gets that one."""
    if selection.dealt:
        return selection
    return replace(selection, not_dealt=(Dealt.STACKED, Dealt.CHALLENGE))


def nights_hands(connection: Connection, selection: Selection) -> Selection:
    """Those of a selection. Anyone's hands within its times make its stacked ones not count."""
    others = _HAS_A_FINISHED_HAND.where(*fairly_dealt(Selection()).of_hands())
    rounds = select(RoundRow.id).where(others, *selection.times_of(RoundRow.played_at))
    if selection.dealt or connection.execute(rounds.limit(1)).first():
        return fairly_dealt(selection)
    return replace(selection, dealt=Dealt.STACKED)


def find_night(connection: Connection, text: str) -> date:
    """`last` is the latest with a night's hands, or else with any. `today` lasts until 04:00."""
    tonight = night_of(time.time())
    if text.strip().lower() != "last":
        return read_day("the night", text, tonight)
    rounds = select(RoundRow.played_at)
    at_a_table = rounds.where(_HAS_A_FINISHED_HAND, RoundRow.session_id.not_in(CHALLENGES))
    last = last_of(connection, at_a_table) or last_of(connection, rounds)
    return night_of(last.played_at) if last else tonight
