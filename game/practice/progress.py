"""How far a player has come: their map, and the rules still to learn."""

from collections.abc import Sequence
from math import ceil
from operator import attrgetter
from typing import TypedDict

from bj.game.cards import points_name
from bj.game.nights import night_of
from bj.game.practice.memory import DAYS_TO_MASTER, Memories, Memory, State
from bj.game.practice.syllabus import Chapter, Syllabus

_USUAL_SITTING = 10  # answers
_LATELY = 120  # answers
_ENOUGH_TO_TELL = 80  # answers; sooner, the hands that they don't know may not have come up
_ON_PROOF = 0.7  # the share of a sitting that brings rules nearer to mastery


class CellFields(TypedDict):
    hand: str
    upcard: str
    state: State
    asked: int
    right: int


def cell_fields(memories: Memories) -> list[CellFields]:
    cells = []
    for memory in memories:
        for topic in (lesson.topic for lesson in memory.chapter.lessons):
            answers = [it.correct for it in memory.by_topic[topic] if not it.slip]
            state, (hand, upcard) = memory.state(topic), topic
            cells.append(
                CellFields(
                    hand=hand, upcard=upcard, state=state, asked=len(answers), right=sum(answers)
                )
            )
    return cells


StateMap = dict[str, dict[str, dict[str, State]]]  # by grid, row and column


def state_map(syllabus: Syllabus, cells: Sequence[CellFields]) -> StateMap:
    grids: StateMap = {}
    for lesson, cell in zip(syllabus.lessons.values(), cells, strict=True):
        row = f"{points_name(lesson.row)}s" if lesson.grid == "pairs" else str(lesson.row or "")
        grids.setdefault(lesson.grid, {}).setdefault(row, {})[cell["upcard"]] = cell["state"]
    return grids


def rules_to_learn(memories: Memories) -> list[Chapter]:
    """Those that have been missed come first, and then those that matter most."""

    def urgency(memory: Memory) -> tuple[bool, float]:
        lessons = memory.chapter.lessons
        return bool(memory.last_miss), sum(it.often * it.beginners_cost for it in lessons)

    return [it.chapter for it in sorted(memories, key=urgency, reverse=True) if not it.mastered]


def days_to_go(memories: Memories) -> int | None:
    """Of drill, at their pace so far. None after a recent miss, which starts its rule again."""
    if not (left := [it for it in memories if not it.mastered]):
        return 0
    answers = (it for memory in memories for it in memory.responses if not it.slip)
    lately = sorted(answers, key=attrgetter("at"))[-_LATELY:]
    if len(lately) < _ENOUGH_TO_TELL or not all(it.correct for it in lately):
        return None
    pace = max(len(lately) / len({night_of(it.at) for it in lately}), _USUAL_SITTING)
    questions = sum(
        max(len(it.upcards_to_prove) + len(it.misses_to_prove), it.days_to_prove) for it in left
    )
    return max(ceil(questions / (_ON_PROOF * pace)), DAYS_TO_MASTER)
