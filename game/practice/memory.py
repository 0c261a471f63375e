"""What a player remembers of each lesson, by the FSRS model of forgetting."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from math import inf
from typing import NamedTuple

import fsrs

from bj.game.practice.syllabus import Syllabus
from bj.game.practice.terms import Topic
from bj.game.record import Situation
from bj.game.terms import Action

MASTERED_AFTER = 3  # right answers in a row

_STILL_KNOWN = 0.75  # the chance of recall, below which a mastered lesson is being learned again
_DAYS_REPLAYED = 6  # the latest on which a lesson was asked; earlier ones barely change the model
_DAY = 86_400
# A sitting brings back its own misses, so the model is left to count in days.
_SCHEDULER = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


class State(StrEnum):
    UNSEEN = "unseen"
    LEARNING = "learning"
    MASTERED = "mastered"


class Attempt(NamedTuple):
    at: int
    correct: bool
    cost: float


@dataclass
class Memory:
    """Of one lesson. `attempts` are drill answers, oldest first; `slip` is at the table."""

    attempts: list[Attempt] = field(default_factory=list)
    slip: tuple[Attempt, Situation] | None = None
    _card: tuple[int, fsrs.Card] | None = None

    @property
    def right(self) -> int:
        return sum(attempt.correct for attempt in self.attempts)

    @property
    def fresh_slip(self) -> Situation | None:
        """A mistake at the table that has not been put right in a drill since."""
        if self.slip and not any(
            it.correct and it.at >= self.slip[0].at for it in self.attempts[-1:]
        ):
            return self.slip[1]
        return None

    @property
    def missed(self) -> bool:
        return bool(self.fresh_slip) or any(not it.correct for it in self.attempts[-1:])

    @property
    def worst_cost(self) -> float:
        recent = [*self.attempts[-_DAYS_REPLAYED:], *(self.slip[:1] if self.slip else ())]
        return max((attempt.cost for attempt in recent), default=0.0)

    def recall(self, now: float) -> float:
        return (
            _SCHEDULER.get_card_retrievability(self._model(), _moment(now))
            if self.attempts
            else 0.0
        )

    def due_at(self) -> float:
        """Never, for a lesson that has been neither asked nor got wrong."""
        return 0 if self.missed else self._model().due.timestamp() if self.attempts else inf

    def state(self, now: float) -> State:
        if not self.attempts and not self.slip:
            return State.UNSEEN
        last = self.attempts[-MASTERED_AFTER:]
        learned = len(last) == MASTERED_AFTER and all(it.correct for it in last) and not self.missed
        return State.MASTERED if learned and self.recall(now) >= _STILL_KNOWN else State.LEARNING

    def _model(self) -> fsrs.Card:
        """A day's first answer is the test of memory; later ones have just been shown."""
        if not self._card or self._card[0] != len(self.attempts):
            firsts = {attempt.at // _DAY: attempt for attempt in reversed(self.attempts)}
            card = fsrs.Card(card_id=0)
            for attempt in reversed(list(firsts.values())[:_DAYS_REPLAYED]):
                rating = fsrs.Rating.Good if attempt.correct else fsrs.Rating.Again
                card, _ = _SCHEDULER.review_card(card, rating, _moment(attempt.at))
            self._card = len(self.attempts), card
        return self._card[1]


Memories = defaultdict[Topic, Memory]


def add_slips(memories: Memories, syllabus: Syllabus, played: Iterable["Played"]) -> None:
    """Feed in decisions made at the table, oldest first."""
    for at, situation, action in played:
        if cost := syllabus.cost(situation, action):
            memories[syllabus.topic_of(situation)].slip = Attempt(at, False, cost), situation


class Played(NamedTuple):
    """A decision at the table."""

    at: int
    situation: Situation
    action: Action


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
