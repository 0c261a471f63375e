"""What a player has practised and played, and their progress. Importing this loads the solver."""

import time
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import cache
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, func, null, select, true

from bj.db.models import HAND_ORDER, AnswerRow, HandRow, SessionRow, last_of
from bj.db.queries.answers import ANSWER_ORDER, count_answered, of_answers
from bj.db.queries.gradebook import Step, gradebook
from bj.db.queries.history import recent_hands
from bj.db.queries.replays import replay_as_played
from bj.db.queries.reviews import WeekFields, weeks_of
from bj.db.queries.selection import (
    Selection,
    how_many,
    raw_rows,
    total,
    without_dailies_or_tournaments,
)
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.entries import MILLIONTHS, stored_rules
from bj.db.recording.players import Player, find_player
from bj.db.store.ledger import Ledger
from bj.game.coach.advice import prospects
from bj.game.coach.grades import FINE
from bj.game.coach.grading import cost_of_mistake
from bj.game.coach.review import ENOUGH_ROUNDS
from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.games import only_blackjack
from bj.game.practice.progress import (
    ENOUGH_DECISIONS,
    LATELY,
    CellFields,
    Trend,
    cell_fields,
    days_to_go,
    loss_at_the_table,
    loss_by_lesson,
    rules_to_learn,
    trend_of,
)
from bj.game.practice.syllabus import (
    Memories,
    Response,
    Syllabus,
    syllabus_for,
    topic_of,
)
from bj.game.practice.terms import Loss, Skill, Topic
from bj.game.record import ANY_TARGET, TableChoice
from bj.game.rules import CLASSIC, VEGAS, Rules, parse_rules
from bj.game.tally import percent
from bj.game.terms import DAILY, Game

RECENT_HANDS = 500  # at the table; older ones no longer say how someone plays


def usual_table(
    connection: Connection, player: Player, game: Game | None, *, or_challenge: bool = True
) -> TableChoice | None:
    """Where they last practised or played: blackjack if they ever have, unless `game` says.

    A challenge takes nobody away from the table that they drill for, and `or_challenge` says
    whether it counts for others.
    """
    if game is not Game.KINDOF:
        theirs = Selection((player,), Game.BLACKJACK)
        practised = select(AnswerRow.answered_at, AnswerRow.rules, null()).where(
            *of_answers(theirs)
        )
        drilled = last_of(connection, practised, ANSWER_ORDER)
        counts = true() if or_challenge and not drilled else SessionRow.challenge.is_(None)
        played = (
            select(HandRow.played_at, SessionRow.rules, SessionRow.challenge)
            .join(SessionRow, SessionRow.id == HandRow.sitting)
            .where(*theirs.of_hands(), counts)
        )
        if lasts := [row for row in (drilled, last_of(connection, played, HAND_ORDER)) if row]:
            _, rules, challenge = max(lasts, key=itemgetter(0))
            table = VEGAS if (challenge or "").startswith(DAILY) else parse_rules(rules or "")
            return replace(table, bets=True) if challenge else table
    return None if game is Game.BLACKJACK else ANY_TARGET


def drilled(
    connection: Connection, player: Player, table: TableChoice, count: Count | None = None
) -> list[Response]:
    """Their answers on the chart or, with a `count`, on its index plays. Oldest first."""
    theirs = [
        *of_answers(Selection((player,), table.game)),
        AnswerRow.skill == (Skill.INDICES if count else Skill.CHART),
        AnswerRow.system.is_not_distinct_from(count),
    ]
    tables = connection.scalars(select(AnswerRow.rules).where(*theirs).distinct()).all()
    chart = table.as_learned
    if others := [text for text in tables if text and parse_rules(text).as_learned != chart]:
        theirs.append(AnswerRow.rules.not_in(others))
    query = select(
        *(AnswerRow.hand, AnswerRow.upcard, AnswerRow.answered_at, AnswerRow.correct),
        *(AnswerRow.cost, ~AnswerRow.cards.like("% % % %")),  # the upcard is among them
        AnswerRow.answer,
    )
    topic, rows = cache(Topic), raw_rows(connection, query.where(*theirs).order_by(*ANSWER_ORDER))
    return [
        Response(at, topic(hand, upcard), bool(correct), cost / MILLIONTHS, None, two_cards, answer)
        for hand, upcard, at, correct, cost, two_cards, answer in rows
    ]


def recently_played(connection: Connection, player: Player, table: TableChoice) -> list[Response]:
    """Their latest decisions at tables that play like this one, oldest first.

    Of an assisted round, only the mistakes are their own.
    """
    theirs = Selection((player,), table.game, without_tournaments=True)
    latest = select(HandRow.played_at).where(*theirs.of_hands())
    since = connection.scalar(
        latest.order_by(HandRow.played_at.desc()).offset(RECENT_HANDS).limit(1)
    )
    entries = recent_hands(connection, replace(theirs, since=since), RECENT_HANDS)
    alike, played = cache(lambda other: other.as_learned == table.as_learned), []
    for entry in reversed(entries):
        if entry.hand > 1 or not alike(entry.script.table):
            continue
        for choice in replay_as_played(connection, entry).choices_of(entry.seat):
            situation = syllabus_for(table).adopt(choice.situation)
            cost = cost_of_mistake(situation, choice.played)
            if cost and choice.counted and not choice.judged.is_mistake:
                continue  # a counter's play, which says nothing of the chart
            if cost or not entry.assisted:
                at, topic = entry.played_at, topic_of(situation)
                played.append(Response(at, topic, not cost, cost, situation, answer=choice.played))
    return played


def chart_memories(syllabus: Syllabus, answers: list[Response], played: list[Response]) -> Memories:
    """Work out what they remember. At the table only a slip counts, and a drill puts it right."""
    responses = sorted(
        [*(response for response in played if not response.correct), *answers], key=attrgetter("at")
    )
    return Memories(syllabus.chapters, responses, time.time())


def load_memories(connection: Connection, player: Player, syllabus: Syllabus) -> Memories:
    table = syllabus.table
    return chart_memories(
        syllabus, drilled(connection, player, table), recently_played(connection, player, table)
    )


_RECENT_ROUNDS = 2000


class CountDrillFields(TypedDict):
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
    counting: list[CountDrillFields]
    trend: Trend
    edge_doubt: float | None
    rules_to_learn: list[str]
    days_to_go: int | None


class Learning(NamedTuple):
    """All that is known of how one player plays at one table."""

    syllabus: Syllabus
    memories: Memories
    answers: list[Response]
    steps: list[Step]  # their rounds of this game at any table, less those that advice got right
    by_table: dict[str | None, list[Step]]  # the same, by its rules
    loss: Loss | None


def own_table(
    ledger: Ledger, player: Player, named: TableChoice | None, game: Game | None
) -> TableChoice:
    with ledger.reading() as connection:
        return named or usual_table(connection, player, game) or CLASSIC


def learning_at(
    ledger: Ledger, player: Player, table: TableChoice, progress: ProgressBar = silently
) -> Learning:
    syllabus = syllabus_for(table)
    theirs = without_dailies_or_tournaments(ledger, Selection((player,), table.game))
    with gradebook(ledger, theirs, progress) as book:
        steps = book.steps(player, table.game)
        steps = [step for step in steps if not step.assisted or step.right < step.decisions]
        answers = drilled(book.connection, player, table)
        played = recently_played(book.connection, player, table)
        by_table = _by_table(book.connection, steps)
    memories = chart_memories(syllabus, answers, played)
    here = by_table[table.text][-_RECENT_ROUNDS:]
    drilled_since = sum(response.at > here[-1].played_at for response in answers) if here else 0
    # Real rounds say most, unless there has been much drilling since.
    if len(here) >= ENOUGH_ROUNDS and drilled_since < ENOUGH_ROUNDS:
        loss: Loss | None = loss_at_the_table([step.cost / FINE for step in here])
    elif len(played) + len(answers) >= ENOUGH_DECISIONS:
        loss = loss_by_lesson(syllabus, sorted(played + answers, key=attrgetter("at")))
    else:
        loss = None
    return Learning(syllabus, memories, answers, steps, by_table, loss)


def _by_table(connection: Connection, steps: list[Step]) -> dict[str | None, list[Step]]:
    sittings = connection.execute(select(SessionRow.id, SessionRow.rules))
    in_full = cache(lambda text: text and stored_rules(text).text)
    rules = {sitting: in_full(text) for sitting, text in sittings}
    found = defaultdict(list)
    for step in steps:
        found[rules[step.sitting]].append(step)
    return found


def own_loss(
    ledger: Ledger, name: str, named: Rules | None, progress: ProgressBar = silently
) -> tuple[str, Rules, Loss]:
    """What a player's mistakes cost. At a table new to them, they err as at their own.

    With none `named` it is their own table, unless that has no chips.
    """
    with ledger.reading() as connection:
        player = find_player(connection, name)
    usual = only_blackjack(own_table(ledger, player, None, Game.BLACKJACK), "--player")
    wanted = named or (usual if usual.bets else VEGAS)
    for table in dict.fromkeys([wanted, usual]):
        if loss := learning_at(ledger, player, table, progress).loss:
            return player.name, wanted, loss
    raise BadInput(
        f"it is too soon to tell how {player.name} plays: that takes {ENOUGH_DECISIONS} decisions, "
        "so play or drill some more, or leave out --player"
    )


def progress_of(
    ledger: Ledger,
    player: Player,
    named: TableChoice | None,
    game: Game | None,
    progress: ProgressBar = silently,
) -> tuple[Syllabus, ProgressFields]:
    """A player's progress at the table that is `named`, or else at their own."""
    table = own_table(ledger, player, named, game)
    learning = learning_at(ledger, player, table, progress)
    memories, loss = learning.memories, learning.loss
    with ledger.reading() as connection:
        weeks = weeks_of(connection, Selection((player,), table.game), learning.steps)
        counting = _counting_fields(connection, player)
    best = prospects(table).value
    return learning.syllabus, {
        "player": player.name,
        "rules": table.label,
        "cells": cell_fields(memories),
        "weeks": weeks,
        "answers": count_answered(ledger, Selection((player,))),
        "due": memories.count_due(),
        "edge": loss and best - loss.mean,
        "best_edge": best,
        "counting": counting,
        "trend": _trend(learning),
        "edge_doubt": loss and loss.doubt,
        "rules_to_learn": [chapter.rule for chapter in rules_to_learn(memories)],
        "days_to_go": days_to_go(memories),
    }


def _trend(learning: Learning) -> Trend:
    tables = (
        [(step.cost - step.finer) / FINE for step in own] for own in learning.by_table.values()
    )
    last_rounds = [
        (step.played_at, step.decisions, step.right) for step in learning.steps[-LATELY:]
    ]
    return trend_of(tables, learning.answers, last_rounds)


def _counting_fields(connection: Connection, player: Player) -> list[CountDrillFields]:
    """A row for each count and skill that they have practised."""
    group = (AnswerRow.system, AnswerRow.skill)
    right = how_many(AnswerRow.correct)
    query = select(*group, func.count(), right, total(AnswerRow.milliseconds)).group_by(*group)
    query = query.where(AnswerRow.player_id == player.id, AnswerRow.skill != Skill.CHART)
    return [
        CountDrillFields(
            count=system,
            skill=skill,
            asked=asked,
            right=correct,
            right_pct=percent(correct, asked),
            mean_seconds=round(took / asked / 1000, 1),
        )
        for system, skill, asked, correct, took in sorted(connection.execute(query))
    ]
