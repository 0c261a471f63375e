"""What a player has practised and lately played. Importing this loads the solver."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial
from operator import itemgetter
from typing import TypedDict

from sqlalchemy import Connection, case, func, select

from bj.db.models import HAND_ORDER, AnswerRow, HandRow, SessionRow
from bj.db.queries.answers import ANSWER_ORDER, count_answered, of_answers
from bj.db.queries.days import local_week
from bj.db.queries.history import recent_hands
from bj.db.queries.selection import Selection, total
from bj.db.recording.answers import MILLIONTHS
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.coach.advice import prospects
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Account
from bj.game.counting import Count
from bj.game.practice.memory import Attempt, Memories, Memory, Played, add_slips
from bj.game.practice.progress import (
    CellFields,
    WeekFields,
    cell_fields,
    count_due,
    own_edge,
    week_fields,
)
from bj.game.practice.syllabus import Syllabus, plays_alike, syllabus_for
from bj.game.practice.terms import Skill, Topic
from bj.game.record import ANY_TARGET, TableChoice
from bj.game.rules import parse_rules
from bj.game.tally import percent
from bj.game.terms import Game

RECENT_HANDS = 500  # at the table; older ones no longer say how someone plays


class CountingFields(TypedDict):
    count: str | None
    skill: str
    asked: int
    right: int
    right_pct: Decimal | None
    mean_seconds: float


class ProgressFields(TypedDict):
    player: str
    rules: str | None
    cells: list[CellFields]
    weeks: list[WeekFields]
    answers: int
    due: int
    edge: float | None
    best_edge: float
    counting: list[CountingFields]


def usual_table(connection: Connection, player: Player, game: Game | None) -> TableChoice | None:
    """Where they last practised or played: blackjack if they ever have, unless `game` says."""
    if game is not Game.KINDOF:
        theirs = Selection((player,), Game.BLACKJACK)
        practised = select(AnswerRow.answered_at, AnswerRow.rules).where(*of_answers(theirs))
        played = (
            select(HandRow.played_at, SessionRow.rules)
            .join(SessionRow, SessionRow.id == HandRow.sitting)
            .where(*theirs.of_hands())
        )
        latest = [
            *connection.execute(practised.order_by(*(it.desc() for it in ANSWER_ORDER)).limit(1)),
            *connection.execute(played.order_by(*(it.desc() for it in HAND_ORDER)).limit(1)),
        ]
        if latest:
            return parse_rules(max(latest, key=itemgetter(0))[1] or "")
    return None if game is Game.BLACKJACK else ANY_TARGET


def load_memories(
    connection: Connection, player: Player, table: TableChoice, count: Count | None = None
) -> Memories:
    """Of the chart or, with a `count`, of its index plays."""
    theirs = [
        *of_answers(Selection((player,), table.game)),
        AnswerRow.skill == (Skill.INDICES if count else Skill.CHART),
        AnswerRow.system.is_not_distinct_from(count),
    ]
    tables = connection.scalars(select(AnswerRow.rules).where(*theirs).distinct()).all()
    if others := [it for it in tables if it and not plays_alike(parse_rules(it), table)]:
        theirs.append(AnswerRow.rules.not_in(others))
    query = select(
        AnswerRow.hand, AnswerRow.upcard, AnswerRow.answered_at, AnswerRow.correct, AnswerRow.cost
    )
    attempts: dict[tuple[str, str], list[Attempt]] = defaultdict(list)
    with connection.execute(query.where(*theirs).order_by(*ANSWER_ORDER)) as result:
        for hand, upcard, at, correct, cost in result.cursor.fetchall():  # straight from the driver
            attempts[hand, upcard].append(Attempt(at, bool(correct), cost / MILLIONTHS))
    return defaultdict(Memory, {Topic(*topic): Memory(it) for topic, it in attempts.items()})


def recently_played(connection: Connection, player: Player, table: TableChoice) -> list[Played]:
    """Their latest decisions at tables that play like this one, oldest first."""
    latest = select(HandRow.played_at).where(*Selection((player,), table.game).of_hands())
    since = connection.scalar(
        latest.order_by(HandRow.played_at.desc()).offset(RECENT_HANDS).limit(1)
    )
    entries = recent_hands(connection, Selection((player,), table.game, since), RECENT_HANDS)
    alike, played = cache(partial(plays_alike, table)), []
    for entry in reversed(entries):
        script = entry.script
        if entry.hand == 1 and alike(script.table):
            played += [
                Played(entry.played_at, syllabus_for(table).adopt(it.situation), it.played)
                for it in Replayed.of(script).choices_of(entry.seat)
            ]
    return played


def drilled_weeks(connection: Connection, selection: Selection) -> dict[str, Account]:
    """Answers on the chart, each as a round of one decision."""
    weeks: dict[str, Account] = defaultdict(Account)
    query = select(AnswerRow.answered_at, AnswerRow.correct, AnswerRow.cost)
    on_the_chart = query.where(*of_answers(selection), AnswerRow.skill == Skill.CHART)
    for at, correct, cost in connection.execute(on_the_chart):
        weeks[local_week(at)] += Account(
            rounds=1, decisions=1, right=correct, mistakes=cost / MILLIONTHS
        )
    return weeks


def counting_fields(connection: Connection, player: Player) -> list[CountingFields]:
    """A row for each count and skill that they have practised."""
    group = (AnswerRow.system, AnswerRow.skill)
    right = func.count(case((AnswerRow.correct, 1)))
    query = select(*group, func.count(), right, total(AnswerRow.milliseconds)).group_by(*group)
    query = query.where(AnswerRow.player_id == player.id, AnswerRow.skill != Skill.CHART)
    return [
        CountingFields(
            count=system,
            skill=skill,
            asked=asked,
            right=correct,
            right_pct=percent(correct, asked),
            mean_seconds=round(took / asked / 1000, 1),
        )
        for system, skill, asked, correct, took in sorted(connection.execute(query))
    ]


def who_practised(connection: Connection, selection: Selection) -> list[Player]:
    query = select(AnswerRow.player_id).where(
        *of_answers(selection), AnswerRow.skill == Skill.CHART
    )
    ids = set(connection.scalars(query.distinct()))
    return [player for player in all_players(connection).values() if player.id in ids]


def progress_fields(
    ledger: Ledger,
    player: Player,
    syllabus: Syllabus,
    at_the_table: Mapping[str, Account],
    now: float,
) -> ProgressFields:
    """What `bj progress` shows. `at_the_table` are the weeks of their review."""
    table, theirs = syllabus.table, Selection((player,))
    with ledger.reading() as connection:
        memories, played = (
            load_memories(connection, player, table),
            recently_played(connection, player, table),
        )
        drilled = drilled_weeks(connection, replace(theirs, game=table.game))
        counting = counting_fields(connection, player)
    add_slips(memories, syllabus, played)
    return {
        "player": player.name,
        "rules": table.label,
        "cells": cell_fields(syllabus, memories, now),
        "weeks": week_fields(at_the_table, drilled),
        "answers": count_answered(ledger, theirs),
        "due": count_due(syllabus.lessons, memories, now),
        "edge": own_edge(syllabus, memories, played),
        "best_edge": prospects(table).value,
        "counting": counting,
    }
