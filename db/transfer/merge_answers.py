"""Importing an export of drill answers: all of it or nothing, and none twice."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, partial
from itertools import islice
from typing import Any

from sqlalchemy import Connection, insert, select

from bj.db.models import AnswerRow
from bj.db.queries.answers import ANSWER_COLUMNS, fault_in_answer
from bj.db.recording.answers import MILLIONTHS
from bj.db.recording.notation import read_cards, write_cards, write_rules
from bj.db.recording.players import enrol
from bj.db.transfer.formats import unguard
from bj.db.transfer.rows import Refused, Row
from bj.db.transfer.times import TimeReader
from bj.db.transfer.verify import number_readings, read_uuid
from bj.game.errors import BadInput, quoted
from bj.game.names import parse_name
from bj.game.rules import parse_rules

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


def read_answers(rows: Iterable[Row], times: TimeReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row's line, and its checked values, with the player's name in place of an id."""
    for line, cells in rows:
        try:
            yield line, _read_answer(dict(zip(ANSWER_COLUMNS, cells, strict=True)), times)
        except BadInput as error:
            raise Refused(line, str(error).replace("played_at", "answered_at")) from error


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


def _read_answer(cells: dict[str, str], times: TimeReader) -> dict[str, Any]:
    row: dict[str, Any] = {column: " ".join(cell.lower().split()) for column, cell in cells.items()}
    row |= {
        "rules": write_rules(parse_rules(row["rules"])) if row["rules"] else None,
        "count": row["count"] or None,
        "upcard": _plain(row["upcard"].upper()),
        "cards": write_cards(read_cards(cells["cards"])),
        "answer": _plain(unguard(row["answer"])),
        "best": _plain(unguard(row["best"])),
        "correct": int(
            _figure("correct", {"true": "1", "false": "0"}.get(row["correct"], row["correct"]))
        ),
        "cost": _figure("cost", row["cost"]),
        "seconds": _figure("seconds", row["seconds"]),
    }
    if fault := fault_in_answer(row):
        raise BadInput(f"{fault}; correct it, or export again")
    return {
        **{
            key: row[key]
            for key in ("game", "rules", "skill", "hand", "upcard", "cards", "answer", "best")
        },
        "id": read_uuid("answer_id", cells["answer_id"]),
        "answered_at": times.seconds(cells["answered_at"]),
        "player": parse_name(cells["player"]),
        "system": row["count"],
        "correct": bool(row["correct"]),
        "cost": round(row["cost"] * MILLIONTHS),
        "milliseconds": round(row["seconds"] * 1000),
    }


def _figure(column: str, text: str) -> Decimal:
    """These are all small, so `1.234` is never a thousand and more."""
    if not (readings := number_readings(text)):
        raise BadInput(f"{column} is {quoted(text)}, not a number; correct it, or export again")
    return min(readings, key=abs)


def _plain(text: str) -> str:
    """A word as it is, and a number as bj writes it."""
    return f"{float(min(readings, key=abs)):zg}" if (readings := number_readings(text)) else text
