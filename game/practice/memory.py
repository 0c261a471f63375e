"""What a player remembers of each rule of thumb, by the FSRS model of forgetting."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import fsrs

from bj.game.practice.syllabus import Chapter
from bj.game.practice.terms import Topic
from bj.game.record import Situation
from bj.game.tally import night_of
from bj.game.terms import Action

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
    """Of one chapter, as of `now`. The responses are in the order given."""

    def __init__(self, chapter: Chapter, responses: Sequence[Response], now: float) -> None:
        # Whatever is dated ahead came from a wrong clock. It may be older than any of the rest.
        dated = [it for it in responses if it.at <= now]
        earliest = dated[0].at if dated else now
        self.responses = [it._replace(at=earliest) for it in responses if it.at > now] + dated
        self.chapter, self.today = chapter, night_of(now)
        self.days = [night_of(it.at) for it in self.responses]
        self.by_topic: dict[Topic, list[Response]] = defaultdict(list)
        for response in self.responses:
            self.by_topic[response.topic].append(response)

    @cached_property
    def last_miss(self) -> date | None:
        misses = (day for day, it in zip(self.days, self.responses, strict=True) if not it.correct)
        return max(misses, default=None)

    @cached_property
    def proof(self) -> list[tuple[date, Response]]:
        """The right answers since the day of the last miss. On that day they had just been told."""
        each = zip(self.days, self.responses, strict=True)
        return [(day, it) for day, it in each if day > (self.last_miss or date.min)]

    @cached_property
    def upcards_to_prove(self) -> set[str]:
        """A longer hand can't double or surrender, and so proves nothing where that is the play."""
        plays = {lesson.topic: lesson.play for lesson in self.chapter.lessons}
        return set(self.chapter.upcards_to_know) - {
            it.topic.upcard
            for _, it in self.proof
            if it.two_cards or plays[it.topic] in (Action.HIT, Action.STAND)
        }

    @cached_property
    def misses_to_prove(self) -> set[Topic]:
        """The hands that were missed, and have not been right on a later day."""
        missed: dict[Topic, date] = {}
        for day, it in zip(self.days, self.responses, strict=True):
            if not it.correct:
                missed[it.topic] = day
            elif missed.get(it.topic, day) < day:
                del missed[it.topic]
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
        return [it for it in last if not it.correct]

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
        self._chapters = {it.topic: chapter for chapter in chapters for it in chapter.lessons}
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
        now = max(it.at for it in responses)
        self._memories[before.chapter] = Memory(before.chapter, responses, now)

    def count_due(self, days_ahead: int = 0) -> int:
        return sum((it.due - it.today).days <= days_ahead for it in self if it.due)


def _start_of(day: date) -> datetime:
    """`fsrs` counts whole spans of 24 hours, in UTC."""
    return datetime.combine(day, time.min, UTC)


def unprompted(responses: Iterable[Response]) -> Iterator[Response]:
    """Without those given just after being told: on the night of a miss at the same hand."""
    missed: dict[Topic, float] = {}
    for it in responses:
        if it.topic not in missed or night_of(missed.pop(it.topic)) != night_of(it.at):
            yield it
        if not it.correct:
            missed[it.topic] = it.at
