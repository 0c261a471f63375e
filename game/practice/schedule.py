"""What to ask next: what was missed, then what would cost most to leave unasked."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import Generic, TypeVar

from bj.game.coach.chart import GRIDS
from bj.game.practice.memory import Memories, Memory
from bj.game.practice.syllabus import Lesson
from bj.game.practice.terms import Topic
from bj.game.record import Situation

MOST_RETURNS = 2  # of a missed question, in one sitting

_COMES_BACK_AFTER = 3  # other questions, so that the answer is recalled and not just repeated
_MOST_MISSED = 0.7  # of a sitting, so that there is always something else too
_SAME_ROW, _SAME_GRID = 0.6, 0.9  # what is left of a lesson's claim after each like it

Q = TypeVar("Q")


def choose_lessons(
    lessons: Sequence[Lesson], memories: Memories, wanted: int, now: float, rng: Random
) -> list[Lesson]:
    """Always `wanted` of them. None comes twice until all have come."""
    missed, waiting, resting = [], {}, []
    for lesson in lessons:
        memory = memories[lesson.topic]
        if memory.missed:
            missed.append(lesson)
        elif not memory.attempts:
            waiting[lesson.topic] = lesson.often * lesson.beginners_cost * rng.uniform(0.5, 1.5)
        elif memory.due_at() <= now:
            waiting[lesson.topic] = _at_risk(lesson, memory, now) * rng.uniform(0.5, 1.5)
        else:
            resting.append(lesson)
    missed.sort(key=lambda it: it.often * memories[it.topic].worst_cost, reverse=True)
    resting.sort(key=lambda it: memories[it.topic].attempts[-1].at)

    first = missed[: ceil(_MOST_MISSED * wanted)]
    mixed = _mixed([it for it in lessons if it.topic in waiting], waiting, wanted - len(first))
    return list(islice(cycle([*first, *mixed, *missed[len(first) :], *resting]), wanted))


def _at_risk(lesson: Lesson, memory: Memory, now: float) -> float:
    """What forgetting it would cost in a round. A lesson that was never missed comes easily."""
    return (
        lesson.often
        * (memory.worst_cost or lesson.beginners_cost / 4)
        * 4
        * (1 - memory.recall(now))
    )


def _mixed(lessons: list[Lesson], claims: dict[Topic, float], wanted: int) -> list[Lesson]:
    """The strongest claims, spread over the rows, with every grid among them if there is room."""
    chosen: list[Lesson] = []
    unmet = {lesson.grid for lesson in lessons} & set(GRIDS) if wanted >= len(GRIDS) else set()
    while lessons and len(chosen) < wanted:
        last_chance = len(unmet) >= wanted - len(chosen)
        best = max(lessons, key=lambda it: (last_chance and it.grid in unmet, claims[it.topic]))
        chosen.append(best)
        unmet.discard(best.grid)
        lessons = [lesson for lesson in lessons if lesson is not best]
        for lesson in lessons:
            if lesson.grid == best.grid:
                claims[lesson.topic] *= _SAME_ROW if lesson.row == best.row else _SAME_GRID
    return chosen


def choose_hand(lesson: Lesson, memory: Memory, rng: Random) -> Situation:
    """The very hand that was misplayed at the table, or else one as it might be dealt."""
    if slip := memory.fresh_slip:
        return slip._replace(hands_waiting=False)
    chances, hands = zip(*lesson.hands, strict=True)
    situation: Situation = rng.choices(hands, chances)[0]
    return situation


class Queue(Generic[Q]):
    """A sitting's questions. A missed one comes back after a few others, at most twice."""

    def __init__(self, questions: Iterable[Q]) -> None:
        self._fresh = iter(questions)
        self._waiting: deque[tuple[Q, int]] = deque()
        self.misses = 0  # of the question last given, before now

    def __iter__(self) -> Iterator[Q]:
        while self._fill(1):
            self._last, self.misses = self._waiting.popleft()
            yield self._last

    def bring_back(self) -> bool:
        """The last question was missed. Returns whether it will come again."""
        if self.misses < MOST_RETURNS:
            self._fill(_COMES_BACK_AFTER)
            self._waiting.insert(_COMES_BACK_AFTER, (self._last, self.misses + 1))
        return self.misses < MOST_RETURNS

    def _fill(self, length: int) -> bool:
        lacking = max(length - len(self._waiting), 0)
        self._waiting.extend((question, 0) for question in islice(self._fresh, lacking))
        return bool(self._waiting)
