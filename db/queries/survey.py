"""Feeding everyone's stored rounds to the coach in one pass. Importing this loads the solver."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from bj.db.queries.days import local_week
from bj.db.queries.history import pages
from bj.db.queries.selection import Selection
from bj.db.queries.stats import standings
from bj.db.store.ledger import Ledger
from bj.game.coach.survey import Survey
from bj.game.terms import Dealt, Game


def main_game(ledger: Ledger, selection: Selection) -> Game:
    """Blackjack, unless the selection has only Kind Of. Bets and points don't add up."""
    with ledger.reading() as connection:
        played = {row.game for row in standings(connection, selection)}
    return Game.KINDOF if played == {Game.KINDOF} else selection.game or Game.BLACKJACK


def survey_rounds(
    ledger: Ledger, selection: Selection, advance: Callable[[int], None] = lambda _: None
) -> dict[Game, Survey]:
    """`advance` is told of the hands graded."""
    surveys = {game: Survey() for game in Game}
    with ledger.reading() as connection:
        for row in standings(connection, selection):
            surveys[row.game].tallies[row.player] = row.tally
    for page in pages(ledger, selection):
        for _, group in groupby(page, attrgetter("round_id")):
            entries = list(group)
            first, names = entries[0], {entry.seat: entry.player for entry in entries}
            script = first.script
            surveys[script.game].add(
                script,
                names,
                first.round_id,
                Dealt(first.dealt),
                first.played_at,
                local_week(first.played_at),
            )
        advance(len(page))
    return surveys
