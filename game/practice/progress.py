"""How far a player has come: their map, the rules to learn, their trend, and what mistakes cost."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from math import ceil, hypot, sqrt
from operator import attrgetter, itemgetter
from statistics import fmean, pvariance
from typing import NamedTuple, TypedDict

from bj.game.cards import points_name
from bj.game.coach.advice import advise
from bj.game.coach.review import ORDINARY_Z
from bj.game.days import night_of
from bj.game.practice.syllabus import (
    DAYS_TO_MASTER,
    Chapter,
    Lesson,
    Memories,
    Memory,
    Response,
    State,
    Syllabus,
    unprompted,
)
from bj.game.practice.terms import Loss, Topic
from bj.game.terms import Action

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
            answers = [response.correct for response in memory.by_topic[topic] if not response.slip]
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
    """The rules not yet mastered: first those that were missed, then those that matter most."""

    def urgency(memory: Memory) -> tuple[bool, float]:
        lessons = memory.chapter.lessons
        return bool(memory.last_miss), sum(
            lesson.often * lesson.beginners_cost for lesson in lessons
        )

    return [
        memory.chapter
        for memory in sorted(memories, key=urgency, reverse=True)
        if not memory.mastered
    ]


def days_to_go(memories: Memories) -> int | None:
    """The days of drill left at their pace, or None after a recent miss."""
    if not (left := [memory for memory in memories if not memory.mastered]):
        return 0
    answers = (
        response for memory in memories for response in memory.responses if not response.slip
    )
    lately = sorted(answers, key=attrgetter("at"))[-_LATELY:]
    if len(lately) < _ENOUGH_TO_TELL or not all(response.correct for response in lately):
        return None
    pace = max(len(lately) / len({night_of(response.at) for response in lately}), _USUAL_SITTING)
    questions = sum(
        max(len(memory.upcards_to_prove) + len(memory.misses_to_prove), memory.days_to_prove)
        for memory in left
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
    """Say if they improve. `at_tables` has each round's cost, by table. `last_rounds` has the
    time, decisions and right ones of the latest at any table. All are oldest first.
    """
    at_tables, tries = list(at_tables), list(unprompted(answers))
    by_topic: dict[Topic, list[float]] = defaultdict(list)
    fresh = []  # not asked because it was missed the last time
    for response in tries:
        if not any(by_topic[response.topic][-1:]):
            fresh.append((response.at, not response.correct))
        by_topic[response.topic].append(not response.correct)
    played = [(at, made >= right) for at, all_, right in last_rounds for made in range(all_)]
    lately = [missed for _, missed in sorted(fresh[-LATELY:] + played, key=itemgetter(0))]
    setback = max(rise_at_the_end(lately[-_BEFORE - stretch :], stretch) for stretch in _STRETCHES)
    if setback > _CLEARLY:
        return Trend.WORSE

    # A missed hand is asked again and again, so only a rise on other hands is a decline. And the
    # drill moves on to easier hands, so a fall counts only if the same hands show it too.
    in_drills = _rise([[not response.correct for response in tries]])
    if in_drills and in_drills > 0:
        in_drills = max(_rise([[missed for _, missed in fresh]]) or 0, 0)
    elif in_drills and (_rise(by_topic.values()) or 0) >= 0:
        in_drills = 0.0
    found = [deviations for deviations in (_rise(at_tables), in_drills) if deviations is not None]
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
    """How far the `last` values rise over those before, in deviations of a shuffle."""
    if not last or (before := len(values) - last) < _FEWEST // 4:
        return 0.0
    mean = fmean(values)
    variance = fmean([(value - mean) ** 2 for value in values]) * last * before / (len(values) - 1)
    return (sum(values[-last:]) - last * mean) / sqrt(variance) if variance > _NO_VARIANCE else 0.0


def _rise(series: Iterable[Sequence[float]]) -> float | None:
    """How far the series rise, in deviations of a shuffle, or None with too little to go on."""
    rise, variance, length = 0.0, 0.0, 0
    for values in series:
        if half := len(values) // 2:
            compared = [*values[:half], *values[-half:]]
            mean = fmean(compared)
            rise += sum(values[-half:]) - sum(values[:half])
            variance += sum([(value - mean) ** 2 for value in compared]) * 2 * half / (2 * half - 1)
            length += 2 * half
    if length < _FEWEST:
        return None
    return rise / sqrt(variance) if variance > _NO_VARIANCE else 0.0


ENOUGH_DECISIONS = 50  # with fewer, the doubt dwarfs any table's edge

_RECENT = 600  # decisions
_A_BLUNDER = 1.0  # bets; one more could always have been in the record
# Kinds of error, with what one typically costs: a beginner's two habits, and any other slip.
_KINDS = {Action.HIT: 0.15, Action.STAND: 0.15, None: 0.6}
_CLEARLY_WORSE = 3  # deviations
# These four were set by simulated learners, as docs/learning.md shows.
_SURE = 2.3  # deviations, since a few costly errors are far from normal
_UNLIKE = 0.35  # of an estimate, since the hands that were asked are not quite like the rest
_CARRIES_ON, _MAY_CARRY_ON = 0.3, 1.5  # times the change that shows lately


def loss_at_the_table(costs: Sequence[float]) -> Loss:
    """Estimate the loss from what each round's mistakes cost, oldest first."""
    lately = costs[-steady_stretch(costs) :]
    mean, rounds = fmean(lately), len(lately)
    doubt = ORDINARY_Z * sqrt(pvariance(lately, mean) / rounds + (_A_BLUNDER / rounds) ** 2)
    return Loss(mean, hypot(doubt, mean - fmean(costs)))


class _Known(Enum):
    """How a hand has gone for them so far."""

    NEW = auto()
    SHAKY = auto()
    SOUND = auto()

    @classmethod
    def after(cls, tries: Sequence[Response]) -> "_Known":
        if not tries:
            return cls.NEW
        return cls.SOUND if all(response.correct for response in tries[-2:]) else cls.SHAKY


class _Try(NamedTuple):
    """A decision, as it bears on one kind of error."""

    cost: float
    at_stake: float
    known: _Known


def loss_by_lesson(syllabus: Syllabus, decisions: Iterable[Response]) -> Loss | None:
    """Estimate the loss from decisions, oldest first, that are too few to speak for each hand.

    A hand that they keep missing costs what it does. On the rest they throw away the same share of
    what is at stake as they have lately, with each kind of error counted apart.
    """
    lessons, tries = syllabus.lessons, []
    by_topic: dict[Topic, list[Response]] = defaultdict(list)
    for response in unprompted(response for response in decisions if response.topic in lessons):
        tries.append((response, _Known.after(by_topic[response.topic])))
        by_topic[response.topic].append(response)
    if not tries:
        return None
    stuck = {topic: own[-1].cost for topic, own in by_topic.items() if _keeps_missing(own)}
    at_stake = {topic: _at_stake(lesson) for topic, lesson in lessons.items() if topic not in stuck}
    tries = [
        (response, known) for response, known in tries[-_RECENT:] if response.topic not in stuck
    ]

    parts = [Loss(sum(lessons[topic].often * cost for topic, cost in stuck.items()), 0)]
    for kind, typical in _KINDS.items():
        of_its_kind = [
            _Try(
                response.cost * (_kind(lessons[response.topic], response.answer) == kind),
                stake,
                known,
            )
            for response, known in tries
            if (stake := at_stake[response.topic][kind])
        ]
        in_a_round = dict.fromkeys(_Known, 0.0)
        for topic, costs in at_stake.items():
            in_a_round[_Known.after(by_topic[topic])] += lessons[topic].often * costs[kind]
        parts += _losses(of_its_kind, in_a_round, typical)
    mean = sum(part.mean for part in parts)
    return Loss(mean, hypot(*(part.doubt for part in parts), _UNLIKE * mean))


def _losses(tries: list[_Try], in_a_round: dict[_Known, float], typical: float) -> list[Loss]:
    """New, shaky and sound hands count apart only if the sound ones clearly go better."""
    apart = {known: [attempt for attempt in tries if attempt.known is known] for known in _Known}
    others = apart[_Known.NEW] + apart[_Known.SHAKY]
    errors = [bool(attempt.cost) for attempt in apart[_Known.SOUND] + others]
    if rise_at_the_end(errors, len(others)) > _CLEARLY_WORSE:
        return [_loss(apart[known], in_a_round[known], typical) for known in _Known]
    return [_loss(tries, sum(in_a_round.values()), typical)]


def _loss(tries: list[_Try], in_a_round: float, typical: float) -> Loss:
    """One more `typical` error is taken to be in doubt, since a few can't show their own spread."""

    def weighed(weights: Sequence[float]) -> Loss:
        each = list(zip(weights, tries, strict=True))
        scale = in_a_round / (
            sum(weight * attempt.at_stake for weight, attempt in each) + 2 * typical
        )
        costs = [weight * attempt.cost for weight, attempt in each]
        return Loss(scale * (sum(costs) + typical / 2), _SURE * scale * hypot(*costs, typical))

    # The latest weighs three times the average, and the oldest nothing.
    lately = weighed([3 * ((place + 0.5) / len(tries)) ** 2 for place in range(len(tries))])
    change = lately.mean - weighed([1] * len(tries)).mean
    mean = lately.mean + _CARRIES_ON * max(change, 0)  # a decline may go on; no old error helps
    return Loss(mean, hypot(lately.doubt, max(_MAY_CARRY_ON * change, -mean)))


def _keeps_missing(tries: Sequence[Response]) -> bool:
    """The same wrong answer, the last two times."""
    last = tries[-2:]
    return (
        len(last) == 2
        and not any(response.correct for response in last)
        and last[0].answer == last[1].answer
    )


def _kind(lesson: Lesson, answer: str) -> Action | None:
    return Action(answer) if answer in lesson.habits else None


def _at_stake(lesson: Lesson) -> dict[Action | None, float]:
    """What a wrong answer costs on average, shared out among the kinds of error."""
    costs = dict.fromkeys(_KINDS, 0.0)
    for chance, situation in lesson.hands:
        advice, share = advise(situation), chance / lesson.often / (len(situation.legal) - 1)
        for action in situation.legal:
            costs[_kind(lesson, action)] += share * advice.cost(action)
    return costs
