"""A player's decisions, week by week."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import TypedDict

from sqlalchemy import Connection, select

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
    weeks: dict[str, Account] = defaultdict(Account)

    def add(at: int, decisions: int, right: int, cost: float) -> None:
        week = weeks[local_week(at)]
        week.rounds += 1
        week.decisions += decisions
        week.right += right
        week.mistakes += cost

    for step in steps:
        if not step.assisted:
            add(step.played_at, step.decisions, step.right, step.cost / FINE)
    query = select(AnswerRow.answered_at, AnswerRow.correct, AnswerRow.cost)
    on_the_chart = query.where(*of_answers(selection), AnswerRow.skill == Skill.CHART)
    for at, correct, cost in raw_rows(connection, on_the_chart):
        add(at, 1, correct, cost / MILLIONTHS)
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
