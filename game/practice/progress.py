"""How far a player has come: their map, the rules still to learn, and their trend."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import ceil, sqrt
from operator import attrgetter, itemgetter
from statistics import fmean
from typing import TypedDict

from bj.game.cards import points_name
from bj.game.coach.review import ORDINARY_Z
from bj.game.practice.memory import DAYS_TO_MASTER, Memories, Memory, Response, State, unprompted
from bj.game.practice.syllabus import Chapter, Syllabus
from bj.game.practice.terms import Topic
from bj.game.tally import night_of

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


ENOUGH_TO_TELL = 100  # rounds or answers, before no change can be called no change

_FEWEST = 40
_STRETCHES = (20, 50, 120)  # the latest decisions, each set against those before it
_BEFORE = 200  # decisions
_CLEARLY, _PERHAPS = 3.0, 1.5  # deviations; the first is high, since three stretches are tried
_NO_VARIANCE = 1e-18
LATELY = max(_STRETCHES) + _BEFORE


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    UNKNOWN = "unknown"


def trend_of(
    at_tables: Iterable[Sequence[float]],
    answers: Iterable[Response],
    last_rounds: Iterable[tuple[int, int, int]] = (),
) -> Trend:
    """`at_tables` has each round's cost of mistakes, for each table apart. `last_rounds` has the
    time, decisions and right ones of the latest at any table. All are oldest first.
    """
    at_tables, tries = list(at_tables), list(unprompted(answers))
    by_topic: dict[Topic, list[float]] = defaultdict(list)
    fresh = []  # not asked because it was missed the last time
    for it in tries:
        if not any(by_topic[it.topic][-1:]):
            fresh.append((it.at, not it.correct))
        by_topic[it.topic].append(not it.correct)
    played = [(at, made >= right) for at, all_, right in last_rounds for made in range(all_)]
    lately = [missed for _, missed in sorted(fresh[-LATELY:] + played, key=itemgetter(0))]
    setback = max(rise_at_the_end(lately[-_BEFORE - it :], it) for it in _STRETCHES)
    if setback > _CLEARLY:
        return Trend.WORSE

    # A missed hand is asked again and again, so only a rise on other hands is a decline. And the
    # drill moves on to easier hands, so a fall counts only if the same hands show it too.
    in_drills = _rise([[not it.correct for it in tries]])
    if in_drills and in_drills > 0:
        in_drills = max(_rise([[missed for _, missed in fresh]]) or 0, 0)
    elif in_drills and (_rise(by_topic.values()) or 0) >= 0:
        in_drills = 0.0
    found = [it for it in (_rise(at_tables), in_drills) if it is not None]
    if found and abs(rise := sum(found) / sqrt(len(found))) > ORDINARY_Z:
        if rise > 0:
            return Trend.WORSE
        if setback < _PERHAPS:
            return Trend.BETTER
    enough = found and sum(map(len, at_tables)) + len(tries) >= ENOUGH_TO_TELL
    return Trend.SAME if enough else Trend.UNKNOWN


def steady_stretch(values: Sequence[float]) -> int:
    """How many of the latest values show no change among them, and so say how things are now."""
    length = len(values)
    while length >= 2 * _FEWEST and any(
        abs(rise_at_the_end(values[-length:], length // part)) > _PERHAPS for part in (2, 4)
    ):
        length = length * 2 // 3
    return length


def rise_at_the_end(values: Sequence[float], last: int) -> float:
    """Of the `last` values over those before, in deviations of what a shuffle would give."""
    if not last or (before := len(values) - last) < _FEWEST // 4:
        return 0.0
    mean = fmean(values)
    variance = fmean([(it - mean) ** 2 for it in values]) * last * before / (len(values) - 1)
    return (sum(values[-last:]) - last * mean) / sqrt(variance) if variance > _NO_VARIANCE else 0.0


def _rise(series: Iterable[Sequence[float]]) -> float | None:
    """In deviations of what a shuffle of each series would give. None with too little to go on."""
    rise, variance, length = 0.0, 0.0, 0
    for values in series:
        if half := len(values) // 2:
            compared = [*values[:half], *values[-half:]]
            mean = fmean(compared)
            rise += sum(values[-half:]) - sum(values[:half])
            variance += sum([(it - mean) ** 2 for it in compared]) * 2 * half / (2 * half - 1)
            length += 2 * half
    if length < _FEWEST:
        return None
    return rise / sqrt(variance) if variance > _NO_VARIANCE else 0.0
