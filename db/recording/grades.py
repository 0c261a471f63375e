"""Keeping grades in the ledger, and their mistakes as text."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from bj.db.models import GradeRow, HandRow, RoundRow
from bj.game.coach import grades
from bj.game.coach.grades import Graded, Mistake
from bj.game.record import Situation, Table, Target, Waiting
from bj.game.rules import PRESETS, Rules, parse_rules
from bj.game.terms import Action

SeatKey = tuple[int, int]  # a round's row, and a seat

_action = {action.value: action for action in Action}.__getitem__  # quicker than the enum
_label = lru_cache(maxsize=256)(attrgetter("label"))


def keep_grades(
    connection: Connection, graded: Mapping[SeatKey, Graded], as_read: Mapping[int, tuple[str, str]]
) -> None:
    """Store grades, but not those of a round that is no longer `as_read`."""
    seats = select(RoundRow.id, HandRow.seat, RoundRow.uuid, RoundRow.actions).join(HandRow)
    now = connection.execute(seats.where(RoundRow.id.in_(as_read), HandRow.number == 1))
    rows = [
        result.grade._asdict()
        | {"round_id": row, "seat": seat, "hand": 1, "version": grades.GRADER}
        | {"mistakes": write_mistakes(result.mistakes)}
        for row, seat, round_id, actions in now
        if as_read[row] == (round_id, actions) and (result := graded.get((row, seat)))
    ]
    connection.execute(delete(GradeRow).where(GradeRow.round_id.in_(as_read)))
    if rows:
        connection.execute(insert(GradeRow), rows)


@lru_cache(maxsize=10_000)
def write_mistakes(mistakes: Sequence[Mistake]) -> str | None:
    if not mistakes:
        return None
    table = mistakes[0].situation.table
    each = [(mistake.hand, mistake.situation[1:], *mistake[2:]) for mistake in mistakes]
    name = _label(table) if isinstance(table, Rules) else table.lower
    return json.dumps([name, *each], separators=(",", ":"))


@lru_cache(maxsize=20_000)
def read_mistakes(text: str) -> tuple[Mistake, ...]:
    name, *each = json.loads(text)
    # A preset is looked up, which spares setting up the reader of casinos' shorthand.
    table = Target(name) if isinstance(name, int) else PRESETS.get(name) or parse_rules(name)
    return tuple(
        Mistake(hand, _situation(table, *situation), _action(played), _action(best), *rest)
        for hand, situation, played, best, *rest in each
    )


def _situation(table: Table, values: list[int], legal: list[str], *rest: Any) -> Situation:
    situation = Situation(table, tuple(values), tuple(map(_action, legal)), *rest)
    return situation._replace(waiting=tuple(map(Waiting._make, situation.waiting)))
