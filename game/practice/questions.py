"""The questions of each drill, with their right answers and what to say after a miss."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from bj.game.cards import DECK, Card
from bj.game.coach.indices import Index, cells_and_insurance, indices_for
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.errors import BadInput
from bj.game.games import VARIANTS
from bj.game.practice.memory import Memories
from bj.game.practice.schedule import choose_hand, choose_lessons
from bj.game.practice.syllabus import Lesson, Syllabus
from bj.game.practice.terms import Part, Topic
from bj.game.record import Situation
from bj.game.rules import Rules
from bj.game.terms import Action

_INDEX_PLAYS = 22  # the most valuable, which earn nearly all that indices can
RUNNING_TOPIC = Topic("running count", "")
_TRUE = Topic("true count", "")


class HandQuestion(NamedTuple):
    """What to do with a hand. `costs` are of the wrong answers; `at_count` is for index plays."""

    topic: Topic
    situation: Situation
    taught: Action
    costs: Mapping[Action, float]
    rule: str
    at_count: int | None = None


class RunningQuestion(NamedTuple):
    start: int
    cards: Sequence[Card]
    answer: float
    topic: Topic = RUNNING_TOPIC


class TrueQuestion(NamedTuple):
    running: int
    decks: int
    discarded: float  # decks
    answer: int
    topic: Topic = _TRUE


def chart_questions(
    syllabus: Syllabus, part: Part | None, memories: Memories, wanted: int, now: float, rng: Random
) -> Iterator[HandQuestion]:
    lessons = syllabus.part(part) if part else list(syllabus.lessons.values())
    if not lessons:
        raise BadInput(f"nothing at this table calls for {part}: drill another part")

    def question(lesson: Lesson) -> HandQuestion:
        situation = choose_hand(lesson, memories[lesson.topic], rng)
        costs = {it: cost for it in situation.legal if (cost := syllabus.cost(situation, it))}
        taught = syllabus.taught(situation)
        return HandQuestion(lesson.topic, situation, taught, costs, syllabus.rule_for(situation))

    return map(question, choose_lessons(lessons, memories, wanted, now, rng))


def index_plays(rules: Rules, count: Count) -> dict[Topic, list[Index]]:
    plays: dict[Topic, list[Index]] = defaultdict(list)
    for index in indices_for(rules, count).plays[:_INDEX_PLAYS]:
        plays[Topic(index.hand, index.upcard)].append(index)
    return plays


def index_questions(
    rules: Rules, count: Count, memories: Memories, wanted: int, now: float, rng: Random
) -> Iterator[HandQuestion]:
    """Each is asked at a count near its index, on either side."""
    indices, cells = indices_for(rules, count), cells_and_insurance(rules)
    plays = index_plays(rules, count)
    lessons = [
        Lesson(topic, "indices", place, cells[found[0].cell])
        for place, (topic, found) in enumerate(plays.items())
    ]
    for lesson in choose_lessons(lessons, memories, wanted, now, rng):
        index = rng.choice(plays[lesson.topic])
        situation = lesson.usual._replace(
            legal=tuple(it for it in lesson.usual.legal if it not in index.without)
        )
        at = min(max(index.at + rng.randint(-2, 1), COUNTS_KEPT[0]), COUNTS_KEPT[-1])
        values = indices.values_at(index.cell, at)
        taught = max(situation.legal, key=values.__getitem__)
        costs = {it: values[taught] - values[it] for it in situation.legal if it is not taught}
        rule = f"{index.action} at {index.at:+} or more, and otherwise {index.below}"
        yield HandQuestion(lesson.topic, situation, taught, costs, rule, at)


def running_question(count: Count, decks: int, rng: Random) -> RunningQuestion:
    cards, start = rng.sample(DECK * decks, rng.randint(10, 18)), count.start(decks)
    return RunningQuestion(start, cards, count.running(cards, start))


def true_question(count: Count, decks: int, rng: Random) -> TrueQuestion:
    """The tray is read to the half deck, or in a small shoe to the quarter."""
    parts = 2 if decks > 2 else 4
    discarded = rng.randint(1, decks * parts * 4 // 5) / parts
    left = decks - discarded
    running = round(rng.uniform(-4, 7) * left * max(count.tags))
    return TrueQuestion(
        running, decks, discarded, count.to_play_by(running, round(left * len(DECK)))
    )


def deal_situation(situation: Situation, rng: Random) -> tuple[list[Card], list[Card]]:
    """Real cards for a situation: the hand, and the upcard if there is a dealer."""
    shoe, worth = list(DECK) * situation.table.decks, VARIANTS[situation.table.game].card_value
    rng.shuffle(shoe)

    def take(value: int) -> Card:
        return shoe.pop(list(map(worth, shoe)).index(value))

    hand = [take(value) for value in reversed(situation.values)]
    return hand, [take(situation.upcard)] if situation.upcard else []
