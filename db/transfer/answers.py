"""Importing drill answers: each is checked, and all are added or none, and none twice."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from sqlalchemy import Connection, insert, select

from bj.db.models import AnswerRow, PlayerRow
from bj.db.queries.answers import ANSWER_COLUMNS
from bj.db.queries.terms import in_batches
from bj.db.recording.entries import MILLIONTHS, read_cards, write_cards, write_rules
from bj.db.transfer.formats import AnyRow, unguard
from bj.db.transfer.merge import Merged
from bj.db.transfer.people import People
from bj.db.transfer.rows import Row
from bj.db.transfer.verify import TimeReader, number_readings, read_person, read_uuid
from bj.game.counting import Count
from bj.game.errors import BadInput, Refused, quoted
from bj.game.practice.terms import Skill
from bj.game.rules import parse_rules
from bj.game.terms import Action, Game

_HAND = re.compile(r"(hard|soft|value) \d\d?|pair of (aces|\d\d?s)|insurance|(running|true) count")
_NUMBER = re.compile(r"-?\d{1,4}(\.5)?")


def read_answers(rows: Iterable[Row], times: TimeReader) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row's line, and its checked values, with the player's name in place of an id."""
    for line, cells in rows:
        try:
            yield line, _read_answer(dict(zip(ANSWER_COLUMNS, cells, strict=True)), times)
        except BadInput as error:
            raise Refused(line, str(error).replace("played_at", "answered_at")) from error


def fault_in_answer(row: AnyRow) -> str | None:
    """What is wrong with it, if anything."""
    counting = row["skill"] in (Skill.RUNNING, Skill.TRUE)
    is_answer = _NUMBER.fullmatch if counting else list(Action).__contains__
    sound = {
        "game": row["game"] in list(Game),
        "rules": (row["game"] == Game.BLACKJACK) == bool(row["rules"])
        and _parses(parse_rules, row["rules"]),
        "skill": row["skill"] in list(Skill),
        "count": row["count"] is None
        if row["skill"] == Skill.CHART
        else row["count"] in list(Count),
        "hand": _HAND.fullmatch(row["hand"]),
        "upcard": re.fullmatch("" if counting else r"A|\d\d?", row["upcard"] or ""),
        "cards": _parses(read_cards, row["cards"]),
        "answer": is_answer(row["answer"]),
        "best": is_answer(row["best"]),
        # A hand's answer may be the exact best, and not the chart's play.
        "correct": row["correct"] == (row["answer"] == row["best"])
        or (row["correct"] == 1 and row["skill"] == Skill.CHART),
        "cost": 0 <= row["cost"] <= (0 if row["correct"] else 10),
        "seconds": 0 <= row["seconds"] < 10**9,
    }
    column = next((column for column, ok in sound.items() if not ok), None)
    return column and f"its {column} can't be {quoted(str(row[column] or ''))}"


def _parses(parse: Callable[[str], object], text: str | None) -> bool:
    try:
        parse(text or "")
    except BadInput:
        return False
    return True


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
        "person": read_person(cells["player"], cells["player_id"]),
        "imported": True,
        "system": row["count"],
        "correct": bool(row["correct"]),
        "cost": round(row["cost"] * MILLIONTHS),
        "milliseconds": round(row["seconds"] * 1000),
    }


def _figure(column: str, text: str) -> Decimal:
    """Read a small number, so that `1.234` is never a thousand and more."""
    if not (readings := number_readings(text)):
        raise BadInput(f"{column} is {quoted(text)}, not a number; correct it, or export again")
    return min(readings, key=abs)


def _plain(text: str) -> str:
    """A word as it is, and a number as bj writes it."""
    return f"{float(min(readings, key=abs)):zg}" if (readings := number_readings(text)) else text


_FACTS = ("rules", "skill", "system", "hand", "upcard", "cards", "answer", "best", "correct")


class StagedAnswers:
    """Answers that have been read and checked, each with its line. They wait in memory."""

    def __init__(self, connection: Connection, answers: Iterable[tuple[int, dict[str, Any]]]):
        self._connection, self._answers = connection, list(answers)
        self.people, known = People(), self._known()
        for _, answer in self._answers:
            name, player_id = answer["person"]
            named = self.people.meet(name, player_id, (answer["answered_at"], answer["id"]))
            answer["person"] = named.number
            if stored := known.get(answer["id"]):
                named.holders[stored["name"]] += 1

    def merge(self) -> Merged:
        """Add the answers, once their people have names here. The write lock must be held."""
        players, known, new = self.people.enrol(self._connection), self._known(), []
        for line, answer in self._answers:
            answer["player_id"] = players[answer.pop("person")]
            first = known.setdefault(answer["id"], answer)
            if first is answer:
                new.append(answer)
            elif other := _differences(first, answer):
                raise Refused(
                    line,
                    f"answer {answer['id']} is already known with another {', '.join(other)}; "
                    "remove its row, or use the original export",
                )
        if new:
            self._connection.execute(insert(AnswerRow), new)
        return Merged(answers_added=len(new), answers_already_there=len(self._answers) - len(new))

    def _known(self) -> dict[str, dict[str, Any]]:
        known: dict[str, dict[str, Any]] = {}
        for ids in in_batches(answer["id"] for _, answer in self._answers):
            stored = select(AnswerRow.__table__, PlayerRow.name).join(PlayerRow)
            found = self._connection.execute(stored.where(AnswerRow.id.in_(ids)))
            known |= {row["id"]: dict(row) for row in found.mappings()}
        return known


def _differences(known: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """A spreadsheet may round a cost, and keep a time only to the minute."""
    facts = [fact for fact in _FACTS if known[fact] != other[fact]]
    return facts if abs(known["answered_at"] - other["answered_at"]) < 60 else [*facts, "time"]
