"""`bj players rank`."""

from dataclasses import replace

from bj.db.queries.gradebook import GradeBook, Progress, gradebook, silently
from bj.db.queries.selection import Selection
from bj.db.queries.stats import standings
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.game.coach.ranking import RankFields, ranking
from bj.game.names import name_key
from bj.game.tally import Tally
from bj.game.terms import Game


def rank_players(
    ledger: Ledger, selection: Selection, min_hands: int, progress: Progress = silently
) -> tuple[Game, list[RankFields]]:
    """At blackjack, unless the selection has only Kind Of. Bets and points don't add up."""
    with ledger.reading() as connection:
        rows = standings(connection, selection)
    only_kindof = {row.game for row in rows} == {Game.KINDOF}
    game = Game.KINDOF if only_kindof else selection.game or Game.BLACKJACK
    tallies = {row.player: row.tally for row in rows if row.game is game}
    with gradebook(ledger, replace(selection, game=game), progress, summed=True) as book:
        return game, ranking_in(book, game, tallies, min_hands)


def ranking_in(
    book: GradeBook, game: Game, tallies: dict[str, Tally], min_hands: int
) -> list[RankFields]:
    players = all_players(book.connection)
    tallies = {name: tally for name, tally in tallies.items() if name_key(name) in players}
    reviews = {name: book.review(players[name_key(name)], game) for name in tallies}
    return ranking(reviews, tallies, min_hands)
