"""`bj progress`. Importing this loads the solver."""

from collections import defaultdict
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import NamedTuple, TypedDict

from sqlalchemy import Connection, func, select

from bj.db.models import AnswerRow, SessionRow
from bj.db.queries.answers import count_answered
from bj.db.queries.gradebook import ProgressBar, Step, gradebook, silently
from bj.db.queries.practice import chart_memories, drilled, recently_played, usual_table
from bj.db.queries.selection import Selection, how_many, total
from bj.db.queries.weeks import WeekFields, weeks_of
from bj.db.recording.notation import stored_rules
from bj.db.recording.players import Player, find_player
from bj.db.store.ledger import Ledger
from bj.game.coach.advice import prospects
from bj.game.coach.grades import FINE
from bj.game.coach.review import ENOUGH_ROUNDS
from bj.game.errors import BadInput
from bj.game.games import only_blackjack
from bj.game.practice.loss import ENOUGH_DECISIONS, loss_at_the_table, loss_by_lesson
from bj.game.practice.memory import Memories, Response
from bj.game.practice.progress import (
    CellFields,
    cell_fields,
    days_to_go,
    rules_to_learn,
)
from bj.game.practice.syllabus import Syllabus, syllabus_for
from bj.game.practice.terms import Loss, Skill
from bj.game.practice.trend import LATELY, Trend, trend_of
from bj.game.record import TableChoice
from bj.game.rules import CLASSIC, VEGAS, Rules
from bj.game.tally import percent
from bj.game.terms import Game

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
    with gradebook(ledger, Selection((player,), table.game), progress) as book:
        steps = book.steps(player, table.game)
        steps = [step for step in steps if not step.assisted or step.right < step.decisions]
        answers = drilled(book.connection, player, table)
        played = recently_played(book.connection, player, table)
        by_table = _by_table(book.connection, steps)
    memories = chart_memories(syllabus, answers, played)
    here = by_table[table.text][-_RECENT_ROUNDS:]
    drilled_since = sum(it.at > here[-1].played_at for it in answers) if here else 0
    # Real rounds say most, unless there has been much drilling since.
    if len(here) >= ENOUGH_ROUNDS and drilled_since < ENOUGH_ROUNDS:
        loss: Loss | None = loss_at_the_table([it.cost / FINE for it in here])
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
    """For `bj risk`. At a table where they have never been, they err as they do at their own.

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
    tables = ([(it.cost - it.finer) / FINE for it in own] for own in learning.by_table.values())
    last_rounds = [(it.played_at, it.decisions, it.right) for it in learning.steps[-LATELY:]]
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
