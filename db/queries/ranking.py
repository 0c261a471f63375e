"""Who plays best: `bj players rank`, and the page."""

from dataclasses import replace
from typing import NamedTuple

from bj.db.queries.gradebook import ProgressBar, gradebook, silently
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.game.coach.ranking import RankFields, ranking
from bj.game.terms import Dealt, Game


class Leaderboard(NamedTuple):
    game: Game
    dealt: Dealt
    min_hands: int
    rows: list[RankFields]


def rank_players(
    ledger: Ledger, selection: Selection, min_hands: int, progress: ProgressBar = silently
) -> Leaderboard:
    """At randomly dealt blackjack, unless the selection says otherwise or has only Kind Of."""
    dealt = selection.dealt or Dealt.RANDOM
    with ledger.reading() as connection:
        rows = standings(connection, replace(selection, dealt=dealt))
    only_kindof = {row.game for row in rows} == {Game.KINDOF}
    game = Game.KINDOF if only_kindof else selection.game or Game.BLACKJACK
    tallies = {row.player: row.tally for row in rows if row.game is game}
    counted = replace(selection, game=game, dealt=dealt)
    with gradebook(ledger, counted, progress, summed=True) as book:
        players = [it for it in all_players(book.connection).values() if it.name in tallies]
        reviews = {player.name: book.review(player) for player in players}
    return Leaderboard(game, dealt, min_hands, ranking(reviews, tallies, min_hands))
