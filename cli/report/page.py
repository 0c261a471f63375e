"""`bj report`: one page to send to friends, which needs no network. It leads with the story."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlalchemy import Connection

from bj.cli.report.challenge import title
from bj.cli.report.html import LineChart, line_chart, render
from bj.cli.report.standings import ONLY_STACKED, notes_on, result_in_brief, verdict, with_places
from bj.cli.report.week import champion_in_words
from bj.cli.terminal.screen import grading_progress
from bj.cli.terminal.wording import UNITS, spoken_name
from bj.db.queries.answers import count_answered, who_practised
from bj.db.queries.challenges import challenges_within, load_scorecards, standings_within
from bj.db.queries.finding import Search, find_hands
from bj.db.queries.gradebook import GradeBook, Step, gradebook
from bj.db.queries.nights import best_hand, each_night, nights_hands
from bj.db.queries.reviews import Leaderboard, WeekFields, rank_players, running_totals, weeks_of
from bj.db.queries.selection import Selection, without_dailies_or_tournaments
from bj.db.queries.stats import StatFields, count_selected, richest_first, stat_rows
from bj.db.queries.terms import HandOrder
from bj.db.queries.tournaments import honours
from bj.db.queries.versus import Rivalry, rivalries
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import ResultFields, Scorecards, night_it_belongs_to, results
from bj.game.challenge.week import PlaceFields, weeks_with
from bj.game.coach.review import Breakdown, Part
from bj.game.games import replay
from bj.game.tally import Purse, Tally, ahead_by, counted_in
from bj.game.terms import Dealt, Game, Outcome

_POINTS_IN_ALL = 12_000  # on all the lines together, which keeps the page small
_MOST_PLAYERS = 100  # with a chart of their own
_MOST_RIVALRIES = 30
_FEWEST_ROUNDS = {Game.BLACKJACK: 5, Game.KINDOF: 30}  # to speak of luck


class Result(NamedTuple):
    """One player's, all in the analysis's unit."""

    name: str
    rounds: int
    total: float
    parts: dict[Part, float]
    chart: LineChart


class Analysis(NamedTuple):
    unit: str
    results: list[Result]
    rivalries: list[Rivalry]
    steps: dict[str, list[Step]]


def analyse(
    book: GradeBook, selection: Selection, game: Game, standings: Sequence[StatFields]
) -> Analysis:
    """Split each player's result. If anyone played for chips, only rounds with chips count."""
    nets = {row["player"]: row["net"] for row in standings}
    players = [player for player in all_players(book.connection).values() if player.name in nets]
    steps = {player.name: book.steps(player, game) for player in players}
    in_chips, results = counted_in(game, nets.values()) == "chip", {}
    for player in players:
        review = book.review(player)
        book.add_unfinished(review, player)
        result = review.breakdown(game)
        if result.in_chips == in_chips and result.account.rounds >= _FEWEST_ROUNDS[game]:
            results[player.name] = result
    charted = sorted(results, key=lambda name: -results[name].result)[:_MOST_PLAYERS]
    points = min(200, _POINTS_IN_ALL // (2 * len(charted) or 1))
    met = rivalries(book.connection, players, replace(selection, game=game))
    return Analysis(
        "chip" if in_chips else UNITS[game],
        [_result(name, results[name], steps[name], points) for name in charted],
        met[:_MOST_RIVALRIES],
        steps,
    )


def _result(name: str, result: Breakdown, steps: Sequence[Step], points: int) -> Result:
    won, expected = running_totals(steps, in_chips=result.in_chips)
    chart = line_chart([expected, won], points)
    return Result(name, result.account.rounds, result.result, result.parts, chart)


if TYPE_CHECKING:
    from bj.game.practice.progress import StateMap

_MOST_LEARNERS = 20


class Learner(NamedTuple):
    name: str
    weeks: list[WeekFields]
    chart: LineChart
    table: str = ""
    map: "StateMap | None" = None


def learners(book: GradeBook, game: Game, steps: Mapping[str, Sequence[Step]]) -> list[Learner]:
    """One week of play alone is no progress to show."""
    connection, selection = book.connection, replace(book.selection, game=game)
    drilling, found = who_practised(connection, selection), list[Learner]()
    for player in selection.players or all_players(connection).values():
        weeks = weeks_of(
            connection, replace(selection, players=(player,)), steps.get(player.name, ())
        )
        if (weeks[1:] or player in drilling) and len(found) < _MOST_LEARNERS:
            learner = Learner(player.name, weeks, line_chart([[row["score"] for row in weeks]], 60))
            found.append(_with_map(learner, book, player, game) if player in drilling else learner)
    return found


def _with_map(learner: Learner, book: GradeBook, player: Player, game: Game) -> Learner:
    from bj.db.queries.practice import load_memories, usual_table  # these load the solver
    from bj.game.practice.progress import cell_fields, state_map
    from bj.game.practice.syllabus import syllabus_for

    if not (table := usual_table(book.connection, player, game)):
        return learner
    cells = cell_fields(load_memories(book.connection, player, syllabus := syllabus_for(table)))
    return learner._replace(table=spoken_name(table), map=state_map(syllabus, cells))


_MOST_NIGHTS = 400
_MOST_NAMED = 12  # players, for one night and for chips
_BIGGEST_HANDS = 6
_MOST_CHALLENGES = 28
_MOST_WEEKS = 8


class NightRow(NamedTuple):
    date: str
    result: str
    ahead_by: dict[str, float]


class GameSection(NamedTuple):
    game: Game
    standings: list[StatFields]
    ranking: Leaderboard
    analysis: Analysis


def report_page(
    ledger: Ledger, selection: Selection, named: Sequence[str], min_hands: int
) -> tuple[str, bool]:
    """The page, and whether it has nothing to tell."""
    rows = stat_rows(ledger, selection, named)
    games = [game for game in Game if any(row["game"] is game for row in rows)]
    rankings = {
        game: rank_players(ledger, replace(selection, game=game), min_hands, grading_progress)
        for game in games
    }
    cards = load_scorecards(ledger, grading_progress)
    challenges = challenges_within(cards, selection)
    apart = {
        dealt: not selection.dealt and count_selected(ledger, replace(selection, dealt=dealt))
        for dealt in (Dealt.SEEDED, Dealt.STACKED, Dealt.CHALLENGE)
    }
    is_empty = not (rows or challenges or count_answered(ledger, selection))
    with gradebook(
        ledger, without_dailies_or_tournaments(ledger, selection), grading_progress, summed=True
    ) as book:
        sections = []
        for game in games:
            own = [row for row in rows if row["game"] is game]
            sections.append(
                GameSection(game, own, rankings[game], analyse(book, selection, game, own))
            )
        main_game = games[0] if games else selection.game or Game.BLACKJACK
        story = _story(book.connection, selection, games)
        days = {
            *story["days"],
            *(night_it_belongs_to(challenge, cards[challenge]) for challenge in challenges),
        }
        html = render(
            "report.html",
            **story,
            span=(min(days), max(days)) if days else None,
            sections=sections,
            apart=apart,
            with_places=with_places,
            notes_on=notes_on,
            only_stacked=ONLY_STACKED,
            nothing="No hands match" if all_players(book.connection) else "No hands yet",
            learners=learners(book, main_game, sections[0].analysis.steps if sections else {}),
            challenges=_places(cards, challenges[:_MOST_CHALLENGES], selection),
            champions=standings_within(cards, selection),
            honours=honours(book.connection, selection),
            weeks=_weeks(cards, challenges, selection),
        )
    return html, is_empty


def _story(connection: Connection, selection: Selection, games: list[Game]) -> dict[str, Any]:
    """What the page tells of the nights' hands."""
    by_game = {game: each_night(connection, replace(selection, game=game)) for game in games}
    nights, overall = by_game.get(Game.BLACKJACK, {}), defaultdict[str, Tally](Tally)
    for tallies in nights.values():
        for name, tally in tallies.items():
            overall[name] += tally
    everyone = {player.name: player for player in all_players(connection).values()}
    players = [everyone[name] for name in ahead_by(overall) | overall][:_MOST_NAMED]
    hands = nights_hands(connection, selection)
    best = best_hand(connection, hands) if nights else None
    biggest = _biggest(connection, hands, players, best)
    purses = richest_first(connection, players)
    return {
        "days": [date.fromisoformat(night) for found in by_game.values() for night in found],
        "headline": nights and _headline(list(nights), overall, selection),
        "hands": hands,
        "best_hand": best,
        "nights": [_night(*night) for night in islice(nights.items(), _MOST_NIGHTS)],
        "purses": {name: purse for name, purse in purses.items() if purse != Purse()},
        "biggest": biggest,
        # While a round waits, its face-down card stays a secret.
        "unturned": {
            entry.round_id for entry in (best, *biggest) if entry and replay(entry.script).abandoned
        },
    }


def _headline(nights: list[str], overall: Mapping[str, Tally], selection: Selection) -> str:
    """The verdict, and which nights it is of, unless the page is about only that one."""
    if nights[1:]:
        return f"Over {len(nights):,} nights: {verdict(overall, 'overall')}"
    night = date.fromisoformat(nights[0])
    when = "" if selection.days == (night, night) else f"{night:%A} {night}: "
    return when + verdict(overall)


def _places(
    cards: Scorecards, challenges: Sequence[Challenge], selection: Selection
) -> dict[str, list[ResultFields]]:
    names = [player.name for player in selection.players]
    each = {
        title(challenge): [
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
            [row for row in week.rows() if not names or row["player"] in names][:_MOST_NAMED],
        )
        for week in weeks_with(cards, challenges, time.time())[:_MOST_WEEKS]
    ]


def _night(night: str, tallies: dict[str, Tally]) -> NightRow:
    everyone = dict(islice(ahead_by(tallies).items(), _MOST_NAMED))
    return NightRow(night, result_in_brief(tallies), everyone)


def _biggest(
    connection: Connection, selection: Selection, players: Sequence[Player], shown: Entry | None
) -> list[Entry]:
    """The biggest of everyone's biggest win and biggest loss of chips."""
    hands: dict[Entry, None] = {}
    for whose in (selection.players, *((player,) for player in players[:_BIGGEST_HANDS])):
        theirs = replace(selection, players=whose, game=Game.BLACKJACK)
        wins = find_hands(connection, theirs, Search(HandOrder.BIGGEST_WIN), 2).values()
        losses = find_hands(connection, theirs, Search(HandOrder.BIGGEST_LOSS), 1).values()
        unshown = [entry for entry in wins if entry.outcome == Outcome.WIN and entry != shown]
        hands |= dict.fromkeys([*unshown[:1], *(entry for entry in losses if (entry.net or 0) < 0)])
    return sorted(hands, key=lambda entry: -abs(entry.net or 0))[:_BIGGEST_HANDS]
