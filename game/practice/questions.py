"""The questions of each drill, with their right answers and what to say after a miss."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from bj.game.cards import DECK, Card
from bj.game.coach.indices import Index, cells_and_insurance, indices_for
from bj.game.coach.mistakes import cost_of_mistake
from bj.game.coach.rules_of_thumb import rule_for, taught
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.errors import BadInput
from bj.game.games import VARIANTS
from bj.game.practice.memory import Memories
from bj.game.practice.schedule import choose_hand, choose_lessons
from bj.game.practice.syllabus import Chapter, Lesson, Syllabus
from bj.game.practice.terms import Part, Topic
from bj.game.record import Situation
from bj.game.rules import Rules
from bj.game.terms import Action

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
    running: float
    decks: int
    discarded: float  # decks
    answer: int
    topic: Topic = _TRUE


def chart_questions(
    syllabus: Syllabus, part: Part | None, memories: Memories, wanted: int, rng: Random
) -> Iterator[HandQuestion]:
    if not (lessons := syllabus.part(part)):
        raise BadInput(f"nothing at this table calls for {part}: drill another part")

    def question(lesson: Lesson) -> HandQuestion:
        memory = memories[lesson.topic]
        situation = choose_hand(lesson, memory, rng)
        costs = {it: cost for it in situation.legal if (cost := cost_of_mistake(situation, it))}
        rule = rule_for(situation)  # which in company is not the chapter's
        words = rule.text if rule else memory.chapter.rule
        return HandQuestion(lesson.topic, situation, taught(situation), costs, words)

    return map(question, choose_lessons(lessons, memories, wanted, rng))


def index_plays(rules: Rules, counter: IndexPlay) -> dict[Topic, list[Index]]:
    plays: dict[Topic, list[Index]] = defaultdict(list)
    for index in indices_for(rules, counter.system).plays[: counter.most]:
        plays[Topic(index.hand, index.upcard)].append(index)
    return plays


def index_chapters(rules: Rules, counter: IndexPlay) -> list[Chapter]:
    """Each hand's index plays are a rule of their own."""
    cells = cells_and_insurance(rules)
    return [
        Chapter(topic.name, "", [Lesson(topic, "indices", place, cells[found[0].cell])])
        for place, (topic, found) in enumerate(index_plays(rules, counter).items())
    ]


def index_questions(
    rules: Rules, counter: IndexPlay, memories: Memories, wanted: int, rng: Random
) -> Iterator[HandQuestion]:
    """Each is asked at a count near its index, on either side."""
    indices, plays = indices_for(rules, counter.system), index_plays(rules, counter)
    for lesson in choose_lessons([it.chapter.lessons[0] for it in memories], memories, wanted, rng):
        index = rng.choice(plays[lesson.topic])
        situation = lesson.usual._replace(
            legal=tuple(it for it in lesson.usual.legal if it not in index.without)
        )
        at = min(max(index.at + rng.randint(-2, 1), COUNTS_KEPT[0]), COUNTS_KEPT[-1])
        values = indices.values_at(index.cell, at)
        best = max(situation.legal, key=values.__getitem__)
        costs = {it: values[best] - values[it] for it in situation.legal if it is not best}
        rule = f"{index.action} at {index.at:+} or more, and otherwise {index.below}"
        yield HandQuestion(lesson.topic, situation, best, costs, rule, at)


def running_question(count: Count, decks: int, rng: Random) -> RunningQuestion:
    cards, start = rng.sample(DECK * decks, rng.randint(10, 18)), count.start(decks)
    return RunningQuestion(start, cards, count.running(cards, start))


def true_question(count: Count, decks: int, rng: Random) -> TrueQuestion:
    """From a shoe that was really dealt. The tray reads to half a deck, or a quarter."""
    parts = 2 if decks > 2 else 4
    discarded = rng.randint(1, decks * parts * 4 // 5) / parts
    seen = rng.sample(DECK * decks, round(discarded * len(DECK)))
    return TrueQuestion(count.running(seen), decks, discarded, count.after(seen, decks))


def deal_situation(situation: Situation, rng: Random) -> tuple[list[Card], list[Card]]:
    """Real cards for a situation: the hand, and the upcard if there is a dealer."""
    shoe, worth = list(DECK) * situation.table.decks, VARIANTS[situation.table.game].card_value
    rng.shuffle(shoe)

    def take(value: int) -> Card:
        return shoe.pop(list(map(worth, shoe)).index(value))

    hand = [take(value) for value in reversed(situation.values)]
    return hand, [take(situation.upcard)] if situation.upcard else []
