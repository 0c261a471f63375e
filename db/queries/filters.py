"""Reading the filters that commands share into a selection of hands."""

from dataclasses import replace
from datetime import date

from sqlalchemy import func, select

from bj.db.models import RoundRow
from bj.db.queries.days import night_span, span
from bj.db.queries.history import find_session
from bj.db.queries.nights import find_night
from bj.db.queries.selection import Selection
from bj.db.queries.terms import Filters
from bj.db.recording.players import find_player
from bj.db.store.ledger import Ledger


def select_hands(ledger: Ledger, filters: Filters) -> Selection:
    players, game, since, until, dealt, night, session = filters
    first, before = span(since, until, date.today())
    with ledger.reading() as connection:
        found = dict.fromkeys(find_player(connection, name) for name in players or ())
        selection = Selection(tuple(found), game, first, before, dealt)
        if night is not None:
            selection = selection.within(*night_span(find_night(connection, night)))
        if session is not None:
            sitting = find_session(connection, session)
            # Its times too, which indexes can find.
            times = select(func.min(RoundRow.played_at), func.max(RoundRow.played_at) + 1)
            its_times = connection.execute(times.where(RoundRow.session_id == sitting)).one()
            selection = replace(selection, session=sitting).within(*its_times)
    return selection
