"""Recording a drill's answers, each as it is given."""

import time

from sqlalchemy import insert

from bj.db.models import AnswerRow
from bj.db.recording.entries import timed_id
from bj.db.recording.players import Trace, id_to_record_under, trace_of
from bj.db.store.ledger import Ledger
from bj.game.counting import Count
from bj.game.practice.terms import Answer
from bj.game.record import TableChoice

MILLIONTHS = 1_000_000


class AnswerBook:
    """One player's answers at one table. They enter the ledger with their first."""

    def __init__(self, ledger: Ledger, name: str, table: TableChoice, count: Count | None) -> None:
        self._ledger, self._name = ledger, name
        self._about = {
            "game": table.game.value,
            "rules": table.text,
            "system": count and count.value,
        }
        with ledger.reading() as connection:
            self._trace = trace_of(connection, name)

    def record(self, answer: Answer) -> None:
        row = self._about | {
            "id": timed_id(time.time()),
            "answered_at": answer.answered_at,
            "skill": answer.skill.value,
            **answer.topic._asdict(),
            **{"cards": answer.cards, "answer": answer.answer, "best": answer.best},
            "correct": answer.correct,
            "cost": round(answer.cost * MILLIONTHS),
            "milliseconds": round(answer.seconds * 1000),
        }
        with self._ledger.writing() as connection:
            player_id = id_to_record_under(connection, self._trace, self._name)
            connection.execute(insert(AnswerRow), row | {"player_id": player_id})
        self._trace = Trace(str(row["id"]))
