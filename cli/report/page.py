"""`bj report`: one page to send to friends, which needs no network."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bj.cli.report.charts import line_chart
from bj.cli.report.html import render
from bj.cli.report.ranking import compare_with_progress, with_places
from bj.cli.terminal.rules_wording import spoken_name
from bj.cli.terminal.wording import GAME_NAMES, UNITS
from bj.db.queries.comparison import main_game
from bj.db.queries.practice import (
    drilled_weeks,
    load_memories,
    recently_played,
    usual_table,
    who_practised,
)
from bj.db.queries.selection import Selection
from bj.db.queries.stats import StatFields, stat_rows
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.db.transfer.formats import AnyRow
from bj.game.coach.comparison import Comparison
from bj.game.coach.review import Review
from bj.game.practice.memory import add_slips
from bj.game.practice.progress import cell_fields, state_map, week_fields
from bj.game.practice.syllabus import syllabus_for
from bj.game.terms import Game

_POINTS_IN_ALL = 12_000  # on all the lines together, which keeps the page small
_MOST_PLAYERS = 100  # with a chart of their own
_MOST_DUELS = 30
_MOST_LEARNERS = 20


def report_page(ledger: Ledger, selection: Selection, named: Sequence[str], min_hands: int) -> str:
    comparisons = compare_with_progress(ledger, selection)
    standings = stat_rows(ledger, selection, named)
    games = [
        _game(game, comparison, [row for row in standings if row["game"] is game], min_hands)
        for game, comparison in comparisons.items()
        if comparison.reviews
    ]
    spans = [comparison.span for comparison in comparisons.values() if comparison.span]
    span = (min(first for first, _ in spans), max(last for _, last in spans)) if spans else None
    return render(
        "report.html",
        games=games,
        span=span,
        learners=_learners(ledger, selection, comparisons),
        min_hands=min_hands,
    )


def _game(
    game: Game, comparison: Comparison, standings: list[StatFields], min_hands: int
) -> AnyRow:
    ranking = with_places(comparison.ranking(min_hands))
    charted = [row["player"] for row in ranking if row["rounds"]][:_MOST_PLAYERS]
    points = min(200, _POINTS_IN_ALL // (2 * len(charted) or 1))
    duels = sorted(comparison.duels.items(), key=lambda duel: -duel[1].total())
    return {
        "name": GAME_NAMES[game],
        "unit": UNITS[game],
        "standings": standings,
        "has_net": any(row["net"] is not None for row in standings),
        "ranking": ranking,
        "stacked": any(review.stacked for review in comparison.reviews.values()),
        "players": [_player(name, comparison.reviews[name], points) for name in charted],
        "duels": duels[:_MOST_DUELS],
        "biggest": comparison.biggest,
    }


def _player(name: str, review: Review, points: int) -> AnyRow:
    account = review.total
    result, expected = zip((0.0, 0.0), *review.running, strict=True)
    parts = {"Edge": account.expected, "Mistakes": -account.mistakes, "Luck": account.luck}
    return {
        "name": name,
        "account": account,
        "chart": line_chart([expected, result], points),
        "parts": parts,
        "widest": max(map(abs, parts.values())) or 1,
    }


def _learners(
    ledger: Ledger, selection: Selection, comparisons: Mapping[Game, Comparison]
) -> list[AnyRow]:
    """Each player's trend, and the map of each who drills."""
    game = main_game(ledger, selection)
    learners: list[AnyRow] = []
    reviews, chosen = comparisons[game].reviews, replace(selection, game=game)
    with ledger.reading() as connection:
        drilling = who_practised(connection, chosen)
        for player in list(selection.players or all_players(connection).values()):
            played = reviews[player.name].weeks if player.name in reviews else {}
            weeks = week_fields(
                played, drilled_weeks(connection, replace(chosen, players=(player,)))
            )
            if not weeks or len(learners) == _MOST_LEARNERS:
                continue
            costs = [week["mistakes_per_100"] for week in weeks]
            learner: dict[str, object] = {
                "name": player.name,
                "weeks": weeks,
                "chart": line_chart([costs], 60),
                "map": None,
            }
            if player in drilling and (table := usual_table(connection, player, game)):
                syllabus, memories = syllabus_for(table), load_memories(connection, player, table)
                add_slips(memories, syllabus, recently_played(connection, player, table))
                states = state_map(syllabus, cell_fields(syllabus, memories, time.time()))
                learner |= {"map": states, "table": spoken_name(table)}
            learners.append(learner)
    return learners
