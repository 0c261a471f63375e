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
from bj.game.rules import Rules, parse_rules
from bj.game.terms import Action

SeatKey = tuple[int, int]  # a round's row, and a seat

_action = {action.value: action for action in Action}.__getitem__  # quicker than the enum
_label = lru_cache(maxsize=256)(attrgetter("label"))


def keep_grades(
    connection: Connection, graded: Mapping[SeatKey, Graded], as_read: Mapping[int, tuple[str, str]]
) -> None:
    """`as_read` has each round's id and actions. One that has changed since is passed over."""
    seats = select(RoundRow.id, HandRow.seat, RoundRow.uuid, RoundRow.actions).join(HandRow)
    now = connection.execute(seats.where(RoundRow.id.in_(as_read), HandRow.number == 1))
    rows = [
        it.grade._asdict()
        | {"round_id": row, "seat": seat, "hand": 1, "version": grades.GRADER}
        | {"mistakes": write_mistakes(it.mistakes)}
        for row, seat, round_id, actions in now
        if as_read[row] == (round_id, actions) and (it := graded.get((row, seat)))
    ]
    connection.execute(delete(GradeRow).where(GradeRow.round_id.in_(as_read)))
    if rows:
        connection.execute(insert(GradeRow), rows)


@lru_cache(maxsize=10_000)
def write_mistakes(mistakes: Sequence[Mistake]) -> str | None:
    if not mistakes:
        return None
    table = mistakes[0].situation.table
    each = [(it.hand, it.situation[1:], *it[2:]) for it in mistakes]
    name = _label(table) if isinstance(table, Rules) else table.lower
    return json.dumps([name, *each], separators=(",", ":"))


@lru_cache(maxsize=20_000)
def read_mistakes(text: str) -> tuple[Mistake, ...]:
    name, *each = json.loads(text)
    table = parse_rules(name) if isinstance(name, str) else Target(name)
    return tuple(
        Mistake(hand, _situation(table, *situation), _action(played), _action(best), *rest)
        for hand, situation, played, best, *rest in each
    )


def _situation(table: Table, values: list[int], legal: list[str], *rest: Any) -> Situation:
    situation = Situation(table, tuple(values), tuple(map(_action, legal)), *rest)
    return situation._replace(waiting=tuple(map(Waiting._make, situation.waiting)))
