"""All there is to learn at a table, how much each lesson matters, and how well it is remembered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import chain, product
from math import exp
from statistics import fmean
from typing import NamedTuple

import fsrs

from bj.game.coach.advice import advise
from bj.game.coach.chart import (
    Weighted,
    cell_of,
    chart_cells,
    hands_met,
    insurance_offers,
    kindof_situations,
    row_name,
)
from bj.game.coach.rules_of_thumb import place_of, rules_of_thumb, taught
from bj.game.days import night_of
from bj.game.errors import BadInput
from bj.game.games import only_blackjack, total_of
from bj.game.kindof import TARGETS
from bj.game.practice.terms import Part, Topic
from bj.game.record import Situation, TableChoice
from bj.game.rules import DEALER_STANDS, Rules
from bj.game.terms import Action

_CONFUSION = 0.15  # bets: a beginner is about as likely to pick any action this near the best
_CAN_BUST = 12  # the lowest hard total
_NEARLY_SURRENDER = 0.06  # bets


@dataclass(frozen=True)
class Lesson:
    """One cell to learn. `hands` teach it, each with how often it comes in a round."""

    topic: Topic
    grid: str
    row: int
    hands: Sequence[Weighted]

    @cached_property
    def often(self) -> float:
        return sum(chance for chance, _ in self.hands)

    @cached_property
    def usual(self) -> Situation:
        """The likeliest of its shortest hands."""
        return max(self.hands, key=lambda hand: (-len(hand[1].values), hand[0]))[1]

    @cached_property
    def play(self) -> Action:
        return taught(self.usual)

    @cached_property
    def teachable(self) -> Sequence[Weighted]:
        """Its hands, less those whose exact cards overrule the rule and would teach two things."""
        return [
            hand for hand in self.hands if not advise(hand[1]).cost(taught(hand[1]))
        ] or self.hands

    @cached_property
    def beginners_cost(self) -> float:
        """What it costs someone who has not learned it, each time.

        Half the time they follow a habit: to copy the dealer, or never to risk a bust. Otherwise
        they guess, and are likelier to pick what is nearly right.
        """
        advice, legal = advise(self.usual), self.usual.legal
        costs = {action: advice.cost(action) for action in legal}
        guesses = {action: exp(-cost / _CONFUSION) for action, cost in costs.items()}
        guessing = sum(costs[action] * guesses[action] for action in legal) / sum(guesses.values())
        if not self.habits:
            return guessing
        return (guessing + fmean(costs[action] for action in self.habits)) / 2

    @cached_property
    def habits(self) -> tuple[Action, ...]:
        """What someone does here who copies the dealer, and someone who never risks a bust."""
        if Action.HIT not in self.usual.legal:
            return ()
        total, soft = total_of(self.usual)
        hits = total < DEALER_STANDS, total < (DEALER_STANDS if soft else _CAN_BUST)
        return tuple(Action.HIT if hit else Action.STAND for hit in hits)

    @cached_property
    def margin(self) -> float:
        """By how much its best play beats the next."""
        advice = advise(self.usual)
        return sorted(map(advice.cost, advice.values))[1]


@dataclass(frozen=True, eq=False)
class Chapter:
    """What is mastered as one: a rule of thumb, with a lesson for each of its cells."""

    name: str
    rule: str
    lessons: Sequence[Lesson]
    upcards_to_know: Set[str] = frozenset()


@dataclass(frozen=True)
class Syllabus:
    table: TableChoice
    lessons: dict[Topic, Lesson]
    chapters: list[Chapter]

    def adopt(self, situation: Situation) -> Situation:
        """A situation from a table that plays alike, so that only one table is solved."""
        return situation._replace(table=self.table) if isinstance(self.table, Rules) else situation

    def part(self, part: Part | None) -> list[Lesson]:
        lessons = list(self.lessons.values())
        if not part:
            return lessons
        rules = only_blackjack(self.table, "--only")
        if part is not Part.SURRENDER:
            return [lesson for lesson in lessons if lesson.grid == part]
        if not rules.surrender:
            raise BadInput("this table has no surrender: add --rules vegas, or drill another part")
        return [
            replace(
                lesson, hands=[hand for hand in lesson.hands if Action.SURRENDER in hand[1].legal]
            )
            for lesson in lessons
            if Action.SURRENDER in lesson.usual.legal
            and advise(lesson.usual).cost(Action.SURRENDER) < _NEARLY_SURRENDER
        ]


INSURANCE_TOPIC = Topic("insurance", "A")


@lru_cache(maxsize=8)
def syllabus_for(table: TableChoice) -> Syllabus:
    cells: dict[tuple[str, int, str], list[Weighted]] = defaultdict(list)
    for hand in _blackjack_hands(table) if isinstance(table, Rules) else _kindof_hands():
        cells[place_of(hand[1])].append(hand)
    chapters = []
    for rule in rules_of_thumb(table):
        lessons = [
            Lesson(topic_of(hands[0][1]), rule.grid, row, hands)
            for row, column in product(rule.rows, rule.marks)
            if (hands := cells.get((rule.grid, row, column)))
        ]
        chapters.append(Chapter(rule.hands, rule.text, lessons, rule.columns_to_know))
    return Syllabus(
        table, {lesson.topic: lesson for each in chapters for lesson in each.lessons}, chapters
    )


def topic_of(situation: Situation) -> Topic:
    """A situation's topic. It may have no lesson, like a hard 20 of three cards."""
    grid, row, column = place_of(situation)
    return INSURANCE_TOPIC if grid == "insurance" else Topic(row_name((grid, row, 0)), column)


def _blackjack_hands(rules: Rules) -> list[Weighted]:
    cells = chart_cells(rules)
    longer = [
        hand for hand in hands_met(rules) if len(hand[1].values) > 2 and cell_of(hand[1]) in cells
    ]
    offers = insurance_offers(rules) if rules.offers_insurance else []
    return [*chain.from_iterable(cells.values()), *longer, *offers]


def _kindof_hands() -> list[Weighted]:
    return [
        (chance / len(TARGETS), situation)
        for target in TARGETS
        for chance, situation in kindof_situations(target)
    ]


DAYS_TO_MASTER = 2

# FSRS-6's published weights. The library's defaults differ from one release to another.
_WEIGHTS = (
    *(0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796),
    *(1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542),
)
# A sitting brings back its own misses, so the model is left to count in days.
_SCHEDULER = fsrs.Scheduler(
    _WEIGHTS, desired_retention=0.9, learning_steps=(), relearning_steps=(), enable_fuzzing=False
)


class State(StrEnum):
    UNSEEN = "unseen"
    LEARNING = "learning"
    MASTERED = "mastered"


class Response(NamedTuple):
    """An answer in a drill or, with its `slip`, a mistake at the table."""

    at: float
    topic: Topic
    correct: bool
    cost: float
    slip: Situation | None = None
    two_cards: bool = True
    answer: str = ""


class Memory:
    """How well one chapter is remembered `now`, from its responses in order."""

    def __init__(self, chapter: Chapter, responses: Sequence[Response], now: float) -> None:
        # Whatever is dated ahead came from a wrong clock. It may be older than any of the rest.
        dated = [response for response in responses if response.at <= now]
        earliest = dated[0].at if dated else now
        self.responses = [
            response._replace(at=earliest) for response in responses if response.at > now
        ] + dated
        self.chapter, self.today = chapter, night_of(now)
        self.days = [night_of(response.at) for response in self.responses]
        self.by_topic: dict[Topic, list[Response]] = defaultdict(list)
        for response in self.responses:
            self.by_topic[response.topic].append(response)

    @cached_property
    def last_miss(self) -> date | None:
        misses = (
            day
            for day, response in zip(self.days, self.responses, strict=True)
            if not response.correct
        )
        return max(misses, default=None)

    @cached_property
    def proof(self) -> list[tuple[date, Response]]:
        """The right answers since the day of the last miss. On that day they had just been told."""
        each = zip(self.days, self.responses, strict=True)
        return [(day, response) for day, response in each if day > (self.last_miss or date.min)]

    @cached_property
    def upcards_to_prove(self) -> set[str]:
        """A longer hand can't double or surrender, and so proves nothing where that is the play."""
        plays = {lesson.topic: lesson.play for lesson in self.chapter.lessons}
        return set(self.chapter.upcards_to_know) - {
            response.topic.upcard
            for _, response in self.proof
            if response.two_cards or plays[response.topic] in (Action.HIT, Action.STAND)
        }

    @cached_property
    def misses_to_prove(self) -> set[Topic]:
        """The hands that were missed, and have not been right on a later day."""
        missed: dict[Topic, date] = {}
        for day, response in zip(self.days, self.responses, strict=True):
            if not response.correct:
                missed[response.topic] = day
            elif missed.get(response.topic, day) < day:
                del missed[response.topic]
        return set(missed)

    @cached_property
    def days_to_prove(self) -> int:
        return max(DAYS_TO_MASTER - len({day for day, _ in self.proof}), 0)

    @property
    def mastered(self) -> bool:
        return not (self.upcards_to_prove or self.days_to_prove or self.misses_to_prove)

    @cached_property
    def open_misses(self) -> list[Response]:
        """Those that have not been put right since, on their own hand."""
        last = [responses[-1] for responses in self.by_topic.values() if responses]
        return [response for response in last if not response.correct]

    def state(self, topic: Topic) -> State:
        if self.mastered:
            return State.MASTERED
        return State.LEARNING if self.by_topic[topic] else State.UNSEEN

    @cached_property
    def due(self) -> date | None:
        """Never, for what has been neither asked nor got wrong."""
        return self.today if self.open_misses else self._card.due.date() if self.responses else None

    @property
    def is_due(self) -> bool:
        return bool(self.due and self.due <= self.today)

    @cached_property
    def recall(self) -> float:
        return _SCHEDULER.get_card_retrievability(self._card, _start_of(self.today))

    @cached_property
    def _card(self) -> fsrs.Card:
        """Each day is one review, which any miss fails."""
        missed: dict[date, bool] = {}
        for day, response in zip(self.days, self.responses, strict=True):
            missed[day] = missed.get(day, False) or not response.correct
        card = fsrs.Card(card_id=0)
        for day, failed in missed.items():
            rating = fsrs.Rating.Again if failed else fsrs.Rating.Good
            card, _ = _SCHEDULER.review_card(card, rating, _start_of(day))
        return card


class Memories:
    """A player's memory of each chapter. The responses are oldest first."""

    def __init__(
        self, chapters: Sequence[Chapter], responses: Iterable[Response], now: float
    ) -> None:
        self._chapters = {
            lesson.topic: chapter for chapter in chapters for lesson in chapter.lessons
        }
        own: dict[Chapter | None, list[Response]] = defaultdict(list)
        for response in responses:
            own[self._chapters.get(response.topic)].append(response)
        self._memories = {chapter: Memory(chapter, own[chapter], now) for chapter in chapters}

    def __iter__(self) -> Iterator[Memory]:
        return iter(self._memories.values())

    def __getitem__(self, topic: Topic) -> Memory:
        return self._memories[self._chapters[topic]]

    def add(self, response: Response) -> None:
        """One that was made just now."""
        before = self[response.topic]
        responses = [*before.responses, response]
        now = max(response.at for response in responses)
        self._memories[before.chapter] = Memory(before.chapter, responses, now)

    def count_due(self, days_ahead: int = 0) -> int:
        return sum((memory.due - memory.today).days <= days_ahead for memory in self if memory.due)


def _start_of(day: date) -> datetime:
    """A day as `fsrs` counts it, in whole spans of 24 hours in UTC."""
    return datetime.combine(day, time.min, UTC)


def unprompted(responses: Iterable[Response]) -> Iterator[Response]:
    """Leave out answers given just after being told: on the night of a miss at the same hand."""
    missed: dict[Topic, float] = {}
    for response in responses:
        missed_at = missed.pop(response.topic, None)
        if missed_at is None or night_of(missed_at) != night_of(response.at):
            yield response
        if not response.correct:
            missed[response.topic] = response.at
