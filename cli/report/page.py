"""`bj report`: one page to send to friends, which needs no network.

Over several events it leads with the season, and otherwise with the night.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from bj.cli.report.challenge import title as challenge_title
from bj.cli.report.html import RaceChart, race_chart, render
from bj.cli.report.page_nights import MOST_NAMED, story_of
from bj.cli.report.page_players import details_of_players, head_to_head
from bj.cli.report.ranking import notes_on, with_places
from bj.cli.report.season import lead_in_words, season_name
from bj.cli.report.season_table import Award, awards_of, notes_on_season, shown_standings
from bj.cli.report.standings import ONLY_STACKED
from bj.cli.report.week import champion_in_words
from bj.cli.terminal.screen import grading_progress
from bj.db.models import SessionRow
from bj.db.queries.answers import count_answered
from bj.db.queries.challenges import challenges_within, load_scorecards, standings_within
from bj.db.queries.gradebook import GradeBook, Sums, gradebook
from bj.db.queries.nights import NightBook
from bj.db.queries.reviews import Leaderboard, rank_in
from bj.db.queries.season_report import SeasonReport, with_scores
from bj.db.queries.seasons import SeasonRecord, latest_season, load_season
from bj.db.queries.selection import Selection, without_dailies_or_tournaments
from bj.db.queries.stats import StatFields, has_any_hand, stat_rows
from bj.db.store.ledger import Ledger
from bj.db.transfer.formats import AnyRow
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import ResultFields, Scorecards, night_it_belongs_to, results
from bj.game.challenge.week import PlaceFields, weeks_with
from bj.game.days import Span, year_span
from bj.game.names import HOUSE
from bj.game.tally import counted_in
from bj.game.terms import Dealt, Game
from bj.game.words import capitalised

_MOST_CHALLENGES = 28
_MOST_WEEKS = 8
_MOST_STANDINGS = 100
_MOST_RACERS = 8  # with a line in the chart


class SeasonSection(NamedTuple):
    name: str
    is_named: bool  # by its year, and not by its days
    lead: str
    events: int
    rows: list[AnyRow]
    notes: list[str]
    awards: list[Award]
    race: RaceChart
    nights: tuple[date, date]  # of its first event and its last


class GameSection(NamedTuple):
    game: Game
    unit: str  # of its nets
    standings: list[StatFields]
    ranking: Leaderboard


def report_page(
    ledger: Ledger, selection: Selection, named: Sequence[str], min_hands: int, title: str = ""
) -> tuple[str, bool]:
    """The page, and whether it has nothing to tell."""
    rows = stat_rows(ledger, selection, named)
    games = [game for game in Game if any(row["game"] is game for row in rows)]
    main_game = games[0] if games else selection.game or Game.BLACKJACK
    cards = load_scorecards(ledger, grading_progress)
    challenges = challenges_within(cards, selection)
    is_empty = not (rows or challenges or count_answered(ledger, selection))
    graded, span = without_dailies_or_tournaments(ledger, selection), _span(selection)
    # A season takes the whole of its last night, where `--until` stops at midnight.
    widest = replace(graded, before=span.seconds[1])
    with gradebook(ledger, widest, grading_progress, sums=Sums.IN_PIECES) as whole:
        connection, book = whole.connection, whole.narrowed(graded)
        nights, season, game_nights = NightBook(connection), None, None
        if record := _season(nights, span, selection):
            game_nights = whole.narrowed(record.hands)
            season = _season_section(with_scores(record, game_nights, min_hands), min_hands)
        story = story_of(nights, selection, games)
        days = {*story.days, *(night_it_belongs_to(one, cards[one]) for one in challenges)}
        days |= set(season.nights if season else ())
        order = [row["player"] for row in season.rows] if season else []
        players = [row["player"] for row in rows if row["game"] is Game.BLACKJACK]
        details = details_of_players(book, main_game, game_nights)
        html = render(
            "report.html",
            given_title=title,
            season=season,
            story=story,
            span=(min(days), max(days)) if days else None,
            details={name: details[name] for name in (*order, *details) if name in details},
            grid=head_to_head(connection, selection, _in_order(order, players)),
            sections=[_game_section(book, game, rows, min_hands) for game in games],
            apart=_dealt_apart(book, selection),
            with_places=with_places,
            notes_on=notes_on,
            only_stacked=ONLY_STACKED,
            nothing="No hands match" if has_any_hand(connection, Selection()) else "No hands yet",
            challenges=_places(cards, challenges[:_MOST_CHALLENGES], selection),
            champions=standings_within(cards, selection),
            honours=nights.honours(selection),
            weeks=_weeks(cards, challenges, selection),
        )
    return html, is_empty


def _in_order(first: Sequence[str], names: Sequence[str]) -> list[str]:
    """The people among `names`, starting with those who come `first`."""
    return [name for name in dict.fromkeys([*first, *names]) if name in names and name != HOUSE]


def _span(selection: Selection) -> Span:
    first, last = selection.days
    return Span("", None if first == date.min else first, None if last == date.max else last)


def _season(nights: NightBook, span: Span, selection: Selection) -> SeasonRecord | None:
    """The selection's events, if there are several. With no dates, it is `bj season`'s year."""
    if selection.session or Game.BLACKJACK not in selection.games:
        return None
    record = load_season(nights, span, selection)
    if len(events := record.season.events) < 2:
        return None
    year = year_span(events[0].night.year)
    if events[-1].night.year != events[0].night.year and span[1:] == (None, None):
        return latest_season(nights, selection)
    if events[-1].night.year == events[0].night.year and span[1:] in (year[1:], (None, None)):
        return record._replace(season=replace(record.season, span=year))
    return record


def _season_section(report: SeasonReport, min_rounds: int) -> SeasonSection:
    season = report.season
    racers = (standing.player for standing in season.standings[:_MOST_RACERS])
    return SeasonSection(
        capitalised(season_name(season)),
        bool(season.span.name),
        lead_in_words(season),
        len(season.events),
        shown_standings(report)[:_MOST_STANDINGS],
        notes_on_season(report, min_rounds),
        awards_of(report),
        race_chart({name: list(season.running_points(name)) for name in racers}),
        (season.events[0].night, season.events[-1].night),
    )


def _game_section(
    book: GradeBook, game: Game, rows: Sequence[StatFields], min_rounds: int
) -> GameSection:
    own, dealt = [row for row in rows if row["game"] is game], book.selection.dealt or Dealt.RANDOM
    ranked = rank_in(book.narrowed(replace(book.selection, game=game, dealt=dealt)), {}, min_rounds)
    unit = counted_in(game, (row["net"] for row in own))
    return GameSection(game, unit, own, Leaderboard(game, dealt, min_rounds, ranked))


def _dealt_apart(book: GradeBook, selection: Selection) -> set[str]:
    """How some of the hands were dealt, other than at random, unless just those were asked for."""
    others = select(SessionRow.dealt).distinct().where(SessionRow.dealt != Dealt.RANDOM)
    return {
        dealt
        for dealt in (() if selection.dealt else book.connection.scalars(others).all())
        if has_any_hand(book.connection, replace(selection, dealt=Dealt(dealt)))
    }


def _places(
    cards: Scorecards, challenges: Sequence[Challenge], selection: Selection
) -> dict[str, list[ResultFields]]:
    names = [player.name for player in selection.players]
    each = {
        challenge_title(challenge): [
            row for row in results(cards[challenge]) if not names or row["player"] in names
        ]
        for challenge in challenges
    }
    return {name: rows for name, rows in each.items() if any(row["place"] for row in rows)}


def _weeks(
    cards: Scorecards, challenges: Sequence[Challenge], selection: Selection
) -> list[tuple[date, str, list[PlaceFields]]]:
    """Each week's Monday, its champion in words, and its places."""
    names = [player.name for player in selection.players]
    return [
        (
            week.monday,
            champion_in_words(week),
            [row for row in week.rows() if not names or row["player"] in names][:MOST_NAMED],
        )
        for week in weeks_with(cards, challenges, time.time())[:_MOST_WEEKS]
    ]
