"""`bj report`: one page to send to friends, which needs no network. It leads with the story."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from sqlalchemy import Connection

from bj.cli.report.challenge import title
from bj.cli.report.html import render
from bj.cli.report.night import ONLY_STACKED, result_in_brief, verdict
from bj.cli.report.page_analysis import Analysis, analyse
from bj.cli.report.page_progress import learners
from bj.cli.report.ranking import notes_on, with_places
from bj.cli.terminal.screen import grading_progress
from bj.db.queries.answers import count_answered
from bj.db.queries.challenges import challenges_within, load_scorecards, standings_within
from bj.db.queries.chips import richest_first
from bj.db.queries.finding import Search, find_hands
from bj.db.queries.gradebook import gradebook
from bj.db.queries.grouping import HandOrder
from bj.db.queries.night_by_night import each_night
from bj.db.queries.night_hands import nights_hands
from bj.db.queries.nights import best_hand
from bj.db.queries.ranking import Leaderboard, rank_players
from bj.db.queries.selection import Selection
from bj.db.queries.stats import StatFields, count_selected, stat_rows
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import ResultFields, Scorecards, night_it_belongs_to, results
from bj.game.money import Purse
from bj.game.nights import ahead_by
from bj.game.replay import replay
from bj.game.tally import Tally
from bj.game.terms import Dealt, Game, Outcome

_MOST_NIGHTS = 400
_MOST_NAMED = 12  # players, for one night and for chips
_BIGGEST_HANDS = 6
_MOST_CHALLENGES = 28


class NightRow(NamedTuple):
    date: str
    result: str
    ahead_by: dict[str, float]


class GameSection(NamedTuple):
    game: Game
    standings: list[StatFields]
    ranking: Leaderboard
    analysis: Analysis


class Page(NamedTuple):
    html: str
    is_empty: bool


def report_page(ledger: Ledger, selection: Selection, named: Sequence[str], min_hands: int) -> Page:
    rows = stat_rows(ledger, selection, named)
    games = [it for it in Game if any(row["game"] is it for row in rows)]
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
    with gradebook(ledger, selection, grading_progress) as book:
        sections = []
        for game in games:
            own = [row for row in rows if row["game"] is game]
            sections.append(GameSection(game, own, rankings[game], analyse(book, game, own)))
        main_game = games[0] if games else selection.game or Game.BLACKJACK
        story = _story(book.connection, selection, games)
        days = {*story["days"], *(night_it_belongs_to(it, cards[it]) for it in challenges)}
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
        )
    return Page(html, is_empty)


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
        "headline": nights and verdict(overall, "the night" if len(nights) == 1 else "overall"),
        "hands": hands,
        "best_hand": best,
        "nights": [_night(*it) for it in islice(nights.items(), _MOST_NIGHTS)],
        "purses": {name: purse for name, purse in purses.items() if purse != Purse()},
        "biggest": biggest,
        # While a round waits, its face-down card stays a secret.
        "unturned": {it.round_id for it in (best, *biggest) if it and replay(it.script).abandoned},
    }


def _places(
    cards: Scorecards, challenges: Sequence[Challenge], selection: Selection
) -> dict[str, list[ResultFields]]:
    names = [player.name for player in selection.players]
    each = {
        title(it): [row for row in results(cards[it]) if not names or row["player"] in names]
        for it in challenges
    }
    return {name: rows for name, rows in each.items() if any(row["place"] for row in rows)}


def _night(night: str, tallies: dict[str, Tally]) -> NightRow:
    everyone = dict(islice(ahead_by(tallies).items(), _MOST_NAMED))
    return NightRow(night, result_in_brief(tallies), everyone)


def _biggest(
    connection: Connection, selection: Selection, players: Sequence[Player], shown: Entry | None
) -> list[Entry]:
    """Each player's biggest win in turn, and then each one's biggest loss of chips."""
    each = []
    for player in players[:_BIGGEST_HANDS]:
        theirs = replace(selection, players=(player,), game=Game.BLACKJACK)
        wins = find_hands(connection, theirs, Search(HandOrder.BIGGEST_WIN), 2).values()
        losses = find_hands(connection, theirs, Search(HandOrder.BIGGEST_LOSS), 1).values()
        win = next((it for it in wins if it.outcome == Outcome.WIN and it != shown), None)
        each.append((win, next((it for it in losses if (it.net or 0) < 0), None)))
    return [hand for hands in zip_longest(*each) for hand in hands if hand][:_BIGGEST_HANDS]
