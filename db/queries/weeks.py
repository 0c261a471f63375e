"""A player's decisions, week by week."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, groupby
from operator import attrgetter
from typing import TypedDict

from sqlalchemy import Connection, literal, select

from bj.db.models import AnswerRow
from bj.db.queries.answers import of_answers
from bj.db.queries.days import local_week
from bj.db.queries.gradebook import Step
from bj.db.queries.selection import Selection, raw_rows
from bj.db.recording.answers import MILLIONTHS
from bj.game.coach.grades import FINE, Grade
from bj.game.practice.terms import Skill
from bj.game.tally import percent


class WeekFields(TypedDict):
    week: str
    decisions: int
    right_pct: Decimal | None
    mistakes_per_100: float
    starts: str  # the date of its Monday
    score: float


def weeks_of(
    connection: Connection, selection: Selection, steps: Sequence[Step]
) -> list[WeekFields]:
    """One player's rounds, and their answers on the chart, each as a round of one."""
    cost = AnswerRow.cost * (FINE // MILLIONTHS)
    query = select(AnswerRow.answered_at, literal(1), AnswerRow.correct, cost, literal(0))
    query = query.where(*of_answers(selection), AnswerRow.skill == Skill.CHART)
    figures = attrgetter("played_at", "decisions", "right", "cost", "finer")
    rounds = (figures(step) for step in steps if not step.assisted)
    weeks: dict[str, Grade] = defaultdict(Grade)
    for name, rows in groupby(chain(rounds, raw_rows(connection, query)), _week):
        times, *columns = zip(*rows, strict=True)
        decisions, right, lost, finer = map(sum, columns)
        more = Grade(rounds=len(times), decisions=decisions, right=right, cost=lost, finer=finer)
        weeks[name] = weeks[name].plus(more)
    for step in filter(attrgetter("assisted"), steps):
        name = local_week(step.played_at)
        weeks[name] = weeks[name].plus(step.grade.if_assisted)
    return [
        WeekFields(
            week=name,
            decisions=week.decisions,
            right_pct=percent(week.right, week.decisions),
            mistakes_per_100=week.mistakes_per_100 or 0.0,
            starts=str(date.fromisoformat(f"{name}-1")),
            score=week.score or 0.0,
        )
        for name, week in sorted(weeks.items())
        if week.decisions
    ]


def _week(row: tuple[int, ...]) -> str:
    return local_week(row[0])
