"""Importing an export of drill answers: all of it or nothing, and none twice."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from typing import Any

from sqlalchemy import Connection, insert, select

from bj.db.models import AnswerRow
from bj.db.recording.players import enrol
from bj.db.transfer.rows import Refused

_BATCH = 500
_FACTS = (
    "player_id",
    "rules",
    "skill",
    "system",
    "hand",
    "upcard",
    "cards",
    "answer",
    "best",
    "correct",
)


def merge_answers(
    connection: Connection, answers: Iterable[tuple[int, dict[str, Any]]]
) -> tuple[int, int]:
    """Returns how many were added, and how many were already there."""
    player_id, added, there = cache(partial(enrol, connection)), 0, 0
    left = iter(answers)
    while batch := list(islice(left, _BATCH)):
        found = select(AnswerRow.__table__).where(AnswerRow.id.in_([it["id"] for _, it in batch]))
        known = {it["id"]: dict(it) for it in connection.execute(found).mappings()}
        new = []
        for line, answer in batch:
            answer["player_id"] = player_id(answer.pop("player"))
            first = known.setdefault(answer["id"], answer)
            if first is answer:
                new.append(answer)
            elif other := _differences(first, answer):
                raise Refused(
                    line,
                    f"answer {answer['id']} is already known with another {', '.join(other)}; "
                    "make any rename or merge in both ledgers, and export again",
                )
        if new:
            connection.execute(insert(AnswerRow), new)
        added, there = added + len(new), there + len(batch) - len(new)
    return added, there


def _differences(known: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """A spreadsheet may round a cost, and keep a time only to the minute."""
    facts = [fact.removesuffix("_id") for fact in _FACTS if known[fact] != other[fact]]
    return facts if abs(known["answered_at"] - other["answered_at"]) < 60 else [*facts, "time"]
