"""How far a player has come: their map, and the rules still to learn."""

from collections.abc import Sequence
from math import ceil
from typing import TypedDict

from bj.game.cards import points_name
from bj.game.practice.memory import Memories, Memory, State
from bj.game.practice.syllabus import Chapter, Syllabus

_SOON_RIGHT = 0.8  # of the answers, even for someone who starts out knowing nothing
_USUAL_SITTING = 10  # answers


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


def days_to_go(memories: Memories) -> int:
    """Of drill, at their pace and accuracy so far. A miss starts its rule again."""
    if not (left := [it for it in memories if not it.mastered]):
        return 0
    answers = [
        (day, it)
        for memory in memories
        for day, it in zip(memory.days, memory.responses, strict=True)
        if not it.slip
    ]
    lately = sorted(answers, key=lambda it: it[1].at)[-20 * _USUAL_SITTING :]
    pace = max(len(lately) / (len({day for day, _ in lately}) or 1), _USUAL_SITTING)
    right = (sum(it.correct for _, it in lately) + 18) / (len(lately) + 20)
    steps = [max(len(it.upcards_to_prove) + 1, it.days_to_prove) for it in left]
    questions = sum(step / max(right, _SOON_RIGHT) ** step for step in steps)
    return max(ceil(questions / pace), *(it.days_to_prove for it in left))
