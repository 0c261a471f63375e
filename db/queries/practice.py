"""What a player has practised and lately played. Importing this loads the solver."""

import time
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter, itemgetter

from sqlalchemy import Connection, null, select, true

from bj.db.models import HAND_ORDER, AnswerRow, HandRow, SessionRow
from bj.db.queries.answers import ANSWER_ORDER, of_answers
from bj.db.queries.history import recent_hands
from bj.db.queries.replays import replay_as_played
from bj.db.queries.selection import Selection, raw_rows
from bj.db.recording.answers import MILLIONTHS
from bj.db.recording.latest import last_of
from bj.db.recording.players import Player
from bj.game.coach.mistakes import cost_of_mistake
from bj.game.counting import Count
from bj.game.practice.memory import Memories, Response
from bj.game.practice.syllabus import Syllabus, plays_alike, syllabus_for, topic_of
from bj.game.practice.terms import Skill, Topic
from bj.game.record import ANY_TARGET, TableChoice
from bj.game.rules import parse_rules
from bj.game.terms import Game

RECENT_HANDS = 500  # at the table; older ones no longer say how someone plays


def usual_table(connection: Connection, player: Player, game: Game | None) -> TableChoice | None:
    """Where they last practised or played: blackjack if they ever have, unless `game` says.

    A challenge takes nobody away from the table that they drill for.
    """
    if game is not Game.KINDOF:
        theirs = Selection((player,), Game.BLACKJACK)
        practised = select(AnswerRow.answered_at, AnswerRow.rules, null()).where(
            *of_answers(theirs)
        )
        drilled = last_of(connection, practised, ANSWER_ORDER)
        played = (
            select(HandRow.played_at, SessionRow.rules, SessionRow.challenge)
            .join(SessionRow, SessionRow.id == HandRow.sitting)
            .where(*theirs.of_hands(), SessionRow.challenge.is_(None) if drilled else true())
        )
        if lasts := [it for it in (drilled, last_of(connection, played, HAND_ORDER)) if it]:
            _, rules, challenge = max(lasts, key=itemgetter(0))
            table = parse_rules(rules or "")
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
    if others := [it for it in tables if it and not plays_alike(parse_rules(it), table)]:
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
    latest = select(HandRow.played_at).where(*Selection((player,), table.game).of_hands())
    since = connection.scalar(
        latest.order_by(HandRow.played_at.desc()).offset(RECENT_HANDS).limit(1)
    )
    entries = recent_hands(connection, Selection((player,), table.game, since), RECENT_HANDS)
    alike, played = cache(partial(plays_alike, table)), []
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
    """At the table only a slip counts, and one is put right by an answer of the same second."""
    responses = sorted([*(it for it in played if not it.correct), *answers], key=attrgetter("at"))
    return Memories(syllabus.chapters, responses, time.time())


def load_memories(connection: Connection, player: Player, syllabus: Syllabus) -> Memories:
    table = syllabus.table
    return chart_memories(
        syllabus, drilled(connection, player, table), recently_played(connection, player, table)
    )
