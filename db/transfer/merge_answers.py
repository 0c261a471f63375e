"""Importing an export of drill answers: all of it or nothing, and none twice."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, insert, select

from bj.db.models import AnswerRow
from bj.db.queries.grouping import in_batches
from bj.db.recording.players import enrol
from bj.db.transfer.merge import Merged
from bj.db.transfer.names_in_files import Cast
from bj.db.transfer.rows import Refused
from bj.game.names import name_key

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


class StagedAnswers:
    """Answers that have been read and checked, each with its line. They wait in memory."""

    def __init__(self, connection: Connection, answers: Iterable[tuple[int, dict[str, Any]]]):
        self._connection, self._answers = connection, list(answers)
        self.names = list(dict.fromkeys(answer["player"] for _, answer in self._answers))

    def holders(self) -> Iterable[tuple[str, int, int]]:
        """Each name's key, a player who already has some of its answers here, and how many."""
        known = self._known()
        return [
            (name_key(answer["player"]), known[answer["id"]]["player_id"], 1)
            for _, answer in self._answers
            if answer["id"] in known
        ]

    def merge(self, cast: Cast) -> Merged:
        """Call it with the write lock held."""
        ids = {name: enrol(self._connection, cast.names[name_key(name)]) for name in self.names}
        known, new = self._known(), []
        for line, answer in self._answers:
            answer["player_id"] = ids[answer.pop("player")]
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
            self._connection.execute(insert(AnswerRow), new)
        return Merged(answers_added=len(new), answers_already_there=len(self._answers) - len(new))

    def _known(self) -> dict[str, dict[str, Any]]:
        known: dict[str, dict[str, Any]] = {}
        for ids in in_batches(answer["id"] for _, answer in self._answers):
            found = self._connection.execute(
                select(AnswerRow.__table__).where(AnswerRow.id.in_(ids))
            )
            known |= {row["id"]: dict(row) for row in found.mappings()}
        return known


def _differences(known: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """A spreadsheet may round a cost, and keep a time only to the minute."""
    facts = [fact.removesuffix("_id") for fact in _FACTS if known[fact] != other[fact]]
    return facts if abs(known["answered_at"] - other["answered_at"]) < 60 else [*facts, "time"]
