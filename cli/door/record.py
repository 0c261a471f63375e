"""How are we doing? The night, the chips, the scores and the dailies, on one screen."""

import time
from collections import defaultdict
from datetime import date, timedelta
from typing import Any

from bj.cli.ledger import ledger_at
from bj.cli.report.season import lead_in_words
from bj.cli.report.standings import verdict
from bj.cli.report.tables import PLAYER, Column, print_rows
from bj.cli.report.week import champion_in_words
from bj.cli.terminal.screen import Style, grading_progress, say, styled
from bj.cli.terminal.wording import grouped, signed
from bj.db.queries.challenges import load_scorecards, standings_within
from bj.db.queries.nights import NightBook, summarise_night
from bj.db.queries.reviews import rank_players
from bj.db.queries.seasons import latest_season
from bj.db.queries.selection import Selection, find_night
from bj.db.queries.stats import richest_first
from bj.db.queries.terms import ENOUGH_TO_RANK
from bj.db.queries.tournaments import honours
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.db.store.location import is_missing, locate
from bj.game.challenge.week import Week
from bj.game.tally import Purse, ahead_by
from bj.game.terms import Game, as_number

_MOST_PLAYERS = 8
_COLUMNS = (
    PLAYER,
    Column("night", "Night", signed),
    Column("season", "Season points", grouped),
    Column("chips", "Chips", grouped),
    Column("rebuys", "Rebuys"),
    Column("score", "Table score"),
    Column("rung", "Rung"),
    Column("wins", "Tournaments won"),
    Column("titles", "Titles"),
    Column("points", "Week points"),
    Column("today", "Today"),
    Column("streak", "Streak"),
)
_Rows = dict[str, dict[str, Any]]  # by player


def print_record() -> bool:
    """Show the record, and return whether there is any."""
    rows: _Rows = defaultdict(dict)
    if not is_missing(locate()):
        with ledger_at(None) as ledger:
            with ledger.reading() as connection:
                day = find_night(connection, "last")
                summary = summarise_night(connection, day, Selection())
            if summary.blackjack:
                say(f"{day:%A} {day}: {styled(verdict(summary.blackjack), Style.BOLD)}")
                for name, amount in ahead_by(summary.blackjack).items():
                    rows[name]["night"] = amount
            _add_season(ledger, rows)
            _add_dailies(ledger, rows)
            _add_chips_and_scores(ledger, rows)
    if not rows:
        say("Nobody has finished a hand of blackjack yet.")
        return False
    shown = [{"player": name, **row} for name, row in rows.items()][:_MOST_PLAYERS]
    print_rows(shown, [column._replace(if_any=True) for column in _COLUMNS])
    if len(rows) > _MOST_PLAYERS:
        say(f"The page has the other {len(rows) - _MOST_PLAYERS}.")
    if any("score" in row for row in shown):
        say("Table score is how well you play in ordinary games, out of 100.")
    if any("points" in row for row in shown):
        say("Week points are the race for Sunday: your five best dailies, added up.")
    return True


def _add_season(ledger: Ledger, rows: _Rows) -> None:
    with ledger.reading() as connection:
        latest = latest_season(NightBook(connection))
    if latest:
        say(f"{lead_in_words(latest.season, named=True)} Type season for the standings.")
        for standing in latest.season.standings:
            rows[standing.player]["season"] = standing.points


def _add_dailies(ledger: Ledger, rows: _Rows) -> None:
    week = Week.of(cards := load_scorecards(ledger, grading_progress), date.today(), time.time())
    if champion := champion_in_words(Week.of(cards, week.monday - timedelta(1), week.now)):
        say(champion)
    for row in week.rows():
        today = week.scores[row["player"]].get(week.today)
        rows[row["player"]] |= {"points": row["points"], "today": today}
    for standing in standings_within(cards, Selection()):
        rows[standing["player"]]["streak"] = standing["streak"]


def _add_chips_and_scores(ledger: Ledger, rows: _Rows) -> None:
    blackjack = Selection(game=Game.BLACKJACK)
    for row in rank_players(ledger, blackjack, ENOUGH_TO_RANK, grading_progress).rows:
        if row["ranked"]:
            rows[row["player"]]["score"] = row["score"]
    with ledger.reading() as connection:
        purses = richest_first(connection, all_players(connection).values())
        in_tournaments = honours(connection, Selection())
    for name, theirs in in_tournaments.items():
        rows[name] |= {"rung": theirs.rung, "wins": theirs.wins, "titles": theirs.titles or None}
    for name, purse in purses.items():
        if purse != Purse():
            rows[name] |= {"chips": as_number(purse.chips), "rebuys": purse.rebuys or None}
