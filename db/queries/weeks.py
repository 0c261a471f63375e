"""A player's decisions, week by week."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import TypedDict

from sqlalchemy import Connection, literal, select

from bj.db.models import AnswerRow
from bj.db.queries.answers import of_answers
from bj.db.queries.days import local_week
from bj.db.queries.gradebook import Step
from bj.db.queries.selection import Selection, raw_rows
from bj.db.recording.answers import MILLIONTHS
from bj.game.coach.grades import FINE
from bj.game.coach.review import Account
from bj.game.practice.terms import Skill
from bj.game.tally import percent


class WeekFields(TypedDict):
    week: str
    decisions: int
    right_pct: Decimal | None
    mistakes_per_100: float
    starts: str  # the date of its Monday


def weeks_of(
    connection: Connection, selection: Selection, steps: Iterable[Step]
) -> list[WeekFields]:
    """One player's unassisted rounds, and their answers on the chart, each as a round of one."""
    query = select(AnswerRow.answered_at, literal(1), AnswerRow.correct, AnswerRow.cost)
    query = query.where(*of_answers(selection), AnswerRow.skill == Skill.CHART)
    rounds = ((it.played_at, it.decisions, it.right, it.cost) for it in steps if not it.assisted)
    weeks: dict[str, Account] = defaultdict(Account)
    for rows, parts in ((rounds, FINE), (raw_rows(connection, query), MILLIONTHS)):
        for name, in_a_row in groupby(rows, lambda row: local_week(row[0])):
            _, decisions, right, costs = zip(*in_a_row, strict=True)
            week = weeks[name]
            week.rounds += len(costs)
            week.decisions += sum(decisions)
            week.right += sum(right)
            week.mistakes += sum(costs) / parts
    return [
        WeekFields(
            week=name,
            decisions=week.decisions,
            right_pct=percent(week.right, week.decisions),
            mistakes_per_100=100 * week.mistakes / week.rounds,
            starts=str(date.fromisoformat(f"{name}-1")),
        )
        for name, week in sorted(weeks.items())
        if week.decisions
    ]
