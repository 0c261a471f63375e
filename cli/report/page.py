"""`bj report`: one page to send to friends, which needs no network. It leads with the story."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from sqlalchemy import Connection

from bj.cli.report.challenge import title
from bj.cli.report.html import render
from bj.cli.report.night import result_in_brief, verdict
from bj.cli.report.page_analysis import Analysis, analyse
from bj.cli.report.page_progress import learners
from bj.cli.terminal.screen import grading_progress
from bj.db.queries.challenges import load_scores, standings_within
from bj.db.queries.chips import purse_of
from bj.db.queries.finding import Search, find_hands
from bj.db.queries.gradebook import gradebook
from bj.db.queries.grouping import HandOrder
from bj.db.queries.nights import each_night, span_of, summarise
from bj.db.queries.selection import Selection
from bj.db.queries.stats import StatFields, count_selected, stat_rows
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.challenge.scores import ResultFields, StandingFields, results
from bj.game.money import Purse
from bj.game.nights import scores
from bj.game.replay import replay
from bj.game.tally import Tally
from bj.game.terms import Dealt, Game

_MOST_NIGHTS = 400
_MOST_NAMED = 12  # players, for one night and for chips
_BIGGEST_HANDS = 6
_MOST_CHALLENGES = 28


class Night(NamedTuple):
    date: str
    result: str
    scores: dict[str, int]  # in tenths of a chip, or in hands
    for_chips: bool


class GameSection(NamedTuple):
    game: Game
    standings: list[StatFields]
    analysis: Analysis


def report_page(ledger: Ledger, selection: Selection, named: Sequence[str], min_hands: int) -> str:
    standings = stat_rows(ledger, selection, named)
    has_stacked = selection.dealt in (None, Dealt.STACKED) and bool(
        count_selected(ledger, replace(selection, dealt=Dealt.STACKED))
    )
    challenges, champions = _challenges(ledger, selection)
    with gradebook(ledger, selection, grading_progress, summed=True) as book:
        connection = book.connection
        summary, nights = summarise(connection, selection), each_night(connection, selection)
        everyone = {player.name: player for player in all_players(connection).values()}
        sections = [
            GameSection(
                game,
                [it for it in standings if it["game"] is game],
                analyse(book, game, tallies, min_hands),
            )
            for game, tallies in zip(Game, (summary.blackjack, summary.kindof), strict=True)
            if tallies
        ]
        players = [everyone[name] for name in summary.blackjack][:_MOST_NAMED]
        purses = {player.name: purse_of(connection, player) for player in players}
        richest_first = sorted(purses, key=lambda name: (purses[name].rebuys, -purses[name].chips))
        biggest = _biggest(connection, selection, players, summary.best_hand)
        shown = [summary.best_hand, *biggest]
        main_game = sections[0].game if sections else selection.game or Game.BLACKJACK
        one_night = len(nights) == 1
        return render(
            "report.html",
            span=span_of(connection, selection),
            headline=summary.blackjack
            and verdict(summary.blackjack, "the night" if one_night else "overall"),
            best_hand=summary.best_hand,
            nights=[] if one_night else [_night(*it) for it in nights.items()][:_MOST_NIGHTS],
            one_night=one_night,
            purses={name: purses[name] for name in richest_first if purses[name] != Purse()},
            sections=sections,
            biggest=biggest,
            # While a round waits, its face-down card stays a secret.
            unturned={it.round_id for it in shown if it and replay(it.script).abandoned},
            stacked=has_stacked,
            nothing="No hands match" if everyone else "No hands yet",
            learners=learners(book, main_game, sections[0].analysis.steps if sections else {}),
            min_hands=min_hands,
            challenges=challenges,
            champions=champions,
        )


def _challenges(
    ledger: Ledger, selection: Selection
) -> tuple[list[tuple[str, list[ResultFields]]], list[StandingFields]]:
    """The latest with their results, and the standings in them all."""
    other_kinds = selection.game is Game.KINDOF or selection.dealt not in (None, Dealt.CHALLENGE)
    if other_kinds or selection.session:
        return [], []
    counted, rows = standings_within(attempts := load_scores(ledger, grading_progress), selection)
    shown = {row["player"] for row in rows}
    each = (
        (title(it), [row for row in results(attempts[it]) if row["player"] in shown])
        for it in counted
    )
    return [it for it in each if it[1]][:_MOST_CHALLENGES], rows


def _night(date: str, tallies: dict[str, Tally]) -> Night:
    for_chips = any(tally.net is not None for tally in tallies.values())
    return Night(
        date, result_in_brief(tallies), dict(list(scores(tallies).items())[:_MOST_NAMED]), for_chips
    )


def _biggest(
    connection: Connection, selection: Selection, players: Sequence[Player], shown: Entry | None
) -> list[Entry]:
    """Each player's biggest win in turn, and then each one's biggest loss of chips."""
    each = []
    for player in players[:_BIGGEST_HANDS]:
        theirs = replace(selection, players=(player,), game=Game.BLACKJACK)
        wins = find_hands(connection, theirs, Search(HandOrder.BIGGEST_WIN), 2).values()
        losses = find_hands(connection, theirs, Search(HandOrder.BIGGEST_LOSS), 1).values()
        win = next((it for it in wins if it.net > 0 and it != shown), None)
        each.append((win, next((it for it in losses if it.net < 0 and it.bet), None)))
    return [hand for hands in zip_longest(*each) for hand in hands if hand][:_BIGGEST_HANDS]
