"""How far a player has come: their map, their weeks, and the edge that they now face."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from operator import itemgetter
from statistics import fmean
from typing import TypedDict

from bj.game.cards import points_name
from bj.game.coach.advice import prospects
from bj.game.coach.review import Account
from bj.game.practice.memory import Memories, Played, State
from bj.game.practice.syllabus import Syllabus
from bj.game.practice.terms import Topic
from bj.game.tally import percent

_DOUBT = 0.3  # bets of a beginner's mistakes, assumed at first so that luck proves little
_RECENT = 5  # decisions of one lesson, which say how it is played now


class WeekFields(TypedDict):
    week: str
    decisions: int
    right_pct: Decimal | None
    mistakes_per_100: float


class CellFields(TypedDict):
    hand: str
    upcard: str
    state: State
    asked: int
    right: int


def week_fields(*sources: Mapping[str, Account]) -> list[WeekFields]:
    names = sorted({name for weeks in sources for name in weeks})
    totals = {
        name: sum((weeks.get(name, Account()) for weeks in sources), Account()) for name in names
    }
    return [
        {
            "week": name,
            "decisions": week.decisions,
            "right_pct": percent(week.right, week.decisions),
            "mistakes_per_100": 100 * week.mistakes / week.rounds,
        }
        for name, week in totals.items()
        if week.decisions
    ]


def cell_fields(syllabus: Syllabus, memories: Memories, now: float) -> list[CellFields]:
    return [
        {
            "hand": topic.hand,
            "upcard": topic.upcard,
            "state": memories[topic].state(now),
            "asked": len(memories[topic].attempts),
            "right": memories[topic].right,
        }
        for topic in syllabus.lessons
    ]


StateMap = dict[str, dict[str, dict[str, State]]]  # by grid, row and column


def state_map(syllabus: Syllabus, cells: Sequence[CellFields]) -> StateMap:
    grids: StateMap = {}
    for lesson, cell in zip(syllabus.lessons.values(), cells, strict=True):
        row = f"{points_name(lesson.row)}s" if lesson.grid == "pairs" else str(lesson.row or "")
        grids.setdefault(lesson.grid, {}).setdefault(row, {})[cell["upcard"]] = cell["state"]
    return grids


def count_due(topics: Iterable[Topic], memories: Memories, now: float) -> int:
    return sum(memories[topic].due_at() <= now for topic in topics)


def own_edge(syllabus: Syllabus, memories: Memories, played: Iterable[Played]) -> float | None:
    """The value of a round as this player plays it, if anything is known of that.

    Each lesson costs what their latest decisions on it did. One that they have never met costs a
    beginner's share, scaled by how they did on the others the first time.
    """
    costs: dict[Topic, list[tuple[int, float]]] = defaultdict(list)
    for topic, memory in memories.items():
        costs[topic] += [(attempt.at, attempt.cost) for attempt in memory.attempts]
    for at, situation, action in played:
        costs[syllabus.topic_of(situation)].append((at, syllabus.cost(situation, action)))
    met = {
        topic: [cost for _, cost in sorted(costs[topic], key=itemgetter(0))]
        for topic in syllabus.lessons
        if costs[topic]
    }
    if not met:
        return None
    as_beginner = sum(syllabus.lessons[topic].beginners_cost for topic in met)
    doubt = _DOUBT * (1 - len(met) / len(syllabus.lessons))
    rawness = min((sum(found[0] for found in met.values()) + doubt) / (as_beginner + doubt), 2)
    lost = sum(
        lesson.often
        * (fmean(met[topic][-_RECENT:]) if topic in met else rawness * lesson.beginners_cost)
        for topic, lesson in syllabus.lessons.items()
    )
    return prospects(syllabus.table).value - lost
