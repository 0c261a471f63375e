"""Feeding everyone's stored rounds to the coach in one pass. Importing this loads the solver."""

from collections.abc import Callable

from bj.db.queries.days import local_week
from bj.db.queries.history import rounds_of
from bj.db.queries.selection import Selection
from bj.db.queries.stats import standings
from bj.db.store.ledger import Ledger
from bj.game.coach.comparison import Comparison
from bj.game.terms import Dealt, Game


def main_game(ledger: Ledger, selection: Selection) -> Game:
    """Blackjack, unless the selection has only Kind Of. Bets and points don't add up."""
    with ledger.reading() as connection:
        played = {row.game for row in standings(connection, selection)}
    return Game.KINDOF if played == {Game.KINDOF} else selection.game or Game.BLACKJACK


def compare_players(
    ledger: Ledger, selection: Selection, advance: Callable[[int], None] = lambda _: None
) -> dict[Game, Comparison]:
    """`advance` is told of the hands graded."""
    comparisons = {game: Comparison() for game in Game}
    with ledger.reading() as connection:
        for row in standings(connection, selection):
            comparisons[row.game].tallies[row.player] = row.tally
    for entries in rounds_of(ledger, selection):
        first, names = entries[0], {entry.seat: entry.player for entry in entries}
        when, week = first.played_at, local_week(first.played_at)
        comparison = comparisons[Game(first.game)]
        comparison.add(first.script, names, first.round_id, Dealt(first.dealt), when, week)
        advance(len(entries))
    return comparisons
