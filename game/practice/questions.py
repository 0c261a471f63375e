"""Each drill's questions, and which to ask next: what was missed, then what matters most."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice, takewhile
from math import ceil, inf
from operator import attrgetter
from random import Random
from typing import Generic, NamedTuple, TypeVar

from bj.game.cards import DECK, Card
from bj.game.coach.chart import GRIDS
from bj.game.coach.grading import cost_of_mistake
from bj.game.coach.indices import Index, cells_and_insurance, indices_for
from bj.game.coach.rules_of_thumb import rule_for, taught
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.days import night_of
from bj.game.errors import BadInput
from bj.game.kindof import card_value
from bj.game.practice.syllabus import Chapter, Lesson, Memories, Memory, Response, Syllabus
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
        costs = {
            action: cost
            for action in situation.legal
            if (cost := cost_of_mistake(situation, action))
        }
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
    """A chapter for each hand's index plays."""
    cells = cells_and_insurance(rules)
    return [
        Chapter(topic.name, "", [Lesson(topic, "indices", place, cells[found[0].cell])])
        for place, (topic, found) in enumerate(index_plays(rules, counter).items())
    ]


def index_questions(
    rules: Rules, counter: IndexPlay, memories: Memories, wanted: int, rng: Random
) -> Iterator[HandQuestion]:
    """Yield index plays to ask, each at a count near its index, on either side."""
    indices, plays = indices_for(rules, counter.system), index_plays(rules, counter)
    for lesson in choose_lessons(
        [memory.chapter.lessons[0] for memory in memories], memories, wanted, rng
    ):
        index = rng.choice(plays[lesson.topic])
        situation = lesson.usual._replace(
            legal=tuple(action for action in lesson.usual.legal if action not in index.without)
        )
        at = min(max(index.at + rng.randint(-2, 1), COUNTS_KEPT[0]), COUNTS_KEPT[-1])
        values = indices.values_at(index.cell, at)
        best = max(situation.legal, key=values.__getitem__)
        costs = {
            action: values[best] - values[action]
            for action in situation.legal
            if action is not best
        }
        rule = f"{index.action} at {index.at:+} or more, and otherwise {index.below}"
        yield HandQuestion(lesson.topic, situation, best, costs, rule, at)


def running_question(count: Count, decks: int, rng: Random) -> RunningQuestion:
    cards, start = rng.sample(DECK * decks, rng.randint(10, 18)), count.start(decks)
    return RunningQuestion(start, cards, count.running(cards, start))


def true_question(count: Count, decks: int, rng: Random) -> TrueQuestion:
    """A question from a shoe that was really dealt. The tray reads to half a deck, or a quarter."""
    parts = 2 if decks > 2 else 4
    discarded = rng.randint(1, decks * parts * 4 // 5) / parts
    seen = rng.sample(DECK * decks, round(discarded * len(DECK)))
    return TrueQuestion(count.running(seen), decks, discarded, count.after(seen, decks))


def deal_situation(situation: Situation, rng: Random) -> tuple[list[Card], list[Card]]:
    """Real cards for a situation: the hand, and the upcard if there is a dealer."""
    shoe = list(DECK) * situation.table.decks
    worth = attrgetter("points") if situation.upcard else card_value
    rng.shuffle(shoe)

    def take(value: int) -> Card:
        return shoe.pop(list(map(worth, shoe)).index(value))

    hand = [take(value) for value in reversed(situation.values)]
    return hand, [take(situation.upcard)] if situation.upcard else []


MOST_RETURNS = 2  # of a missed question, in one sitting

_COMES_BACK_AFTER = 3  # other questions, so that the answer is recalled and not just repeated
_MOST_MISSED = 0.7  # of a sitting, so that there is always something else too
_SAME_RULE = 0.8  # what is left of a lesson's claim after each other one of its rule
_PROOF = 3e-4  # the claim of a step towards mastery, in bets a round
_TRIALS = 2  # of a rule
_RECENT = 8  # responses at one lesson
_RESTING = 1e-7  # the claim of a rule that is mastered and not due
_CLOSE_CALL = 0.05  # bets
_LONGER = 2.5  # times as long that a missed hand is remembered, after each right answer

Q = TypeVar("Q")


def choose_lessons(
    lessons: Sequence[Lesson], memories: Memories, wanted: int, rng: Random
) -> list[Lesson]:
    """Choose `wanted` lessons. None comes twice until all have come."""
    offered = {lesson.topic: lesson for lesson in lessons}
    missed = sorted(
        (max(misses) for memory in memories if (misses := _weighed_misses(memory, offered))),
        reverse=True,
    )
    chosen = [offered.pop(topic) for _, topic in missed[: ceil(_MOST_MISSED * wanted)]]

    claims = _claims(offered, memories, rng)
    unmet = {
        lesson.grid for lesson in offered.values() if not memories[lesson.topic].mastered
    } & set(GRIDS)
    # What was missed before, and is one answer from mastery, is asked again: one may be a guess.
    on_trial = Counter(
        {
            memory: _TRIALS
            for memory in memories
            if memory.last_miss and memory.days_to_prove == 1 and not memory.upcards_to_prove
        }
    )
    while claims and len(chosen) < wanted:
        last_chance = len(GRIDS) <= wanted and len(unmet) >= wanted - len(chosen)
        best = max(
            claims, key=lambda topic: (last_chance and offered[topic].grid in unmet, claims[topic])
        )
        chosen.append(offered[best])
        unmet.discard(offered[best].grid)
        del claims[best]
        alike = [
            lesson.topic for lesson in memories[best].chapter.lessons if lesson.topic in claims
        ]
        claims |= {topic: claims[topic] * _SAME_RULE for topic in alike}
        on_trial[memories[best]] -= 1
        if alike and on_trial[memories[best]] > 0:
            claims[rng.choice(alike)] = inf
    return list(islice(cycle(chosen), wanted))


def _weighed_misses(memory: Memory, offered: Mapping[Topic, Lesson]) -> list[tuple[float, Topic]]:
    misses = (response for response in memory.open_misses if response.topic in offered)
    return [(offered[response.topic].often * response.cost, response.topic) for response in misses]


def _claims(offered: Mapping[Topic, Lesson], memories: Memories, rng: Random) -> dict[Topic, float]:
    """What leaving each lesson unasked may cost in a round, and more if mastery waits on it."""
    overall = _miss_rate(
        [response for memory in memories for response in _first_tries(memory)], 0.5
    )
    claims: dict[Topic, float] = {}
    for memory in memories:
        lessons = [lesson for lesson in memory.chapter.lessons if lesson.topic in offered]
        if memory.mastered and not memory.is_due:
            claims |= _resting_claims(lessons, memory, rng)
            continue
        rate = _miss_rate(_first_tries(memory), overall)
        own = {
            lesson.topic: _at_risk(lesson, memory, rate) * rng.uniform(0.8, 1.2)
            for lesson in lessons
        }
        for topic in _still_to_prove(memory, sorted(own, key=own.__getitem__, reverse=True)):
            own[topic] += _PROOF * (1 - rate) * (1 - overall) ** 2 * rng.uniform(0.8, 1.2)
        claims |= own
    return claims


def _resting_claims(lessons: Sequence[Lesson], memory: Memory, rng: Random) -> dict[Topic, float]:
    """Claims that only fill a sitting up, with the closest calls that have not been asked."""
    claims = {lesson.topic: 0.0 for lesson in lessons}
    unasked = [lesson for lesson in lessons if not memory.by_topic[lesson.topic]]
    for lesson in unasked:
        claims[lesson.topic] = _RESTING * rng.uniform(0.8, 1.2) / (_CLOSE_CALL + lesson.margin)
    if lessons and not unasked:
        claims[rng.choice(lessons).topic] = _RESTING / len(memory.responses)
    return claims


def _first_tries(memory: Memory, play: Action | None = None) -> list[Response]:
    lessons = (lesson for lesson in memory.chapter.lessons if play in (None, lesson.play))
    return [response for lesson in lessons for response in memory.by_topic[lesson.topic][:1]]


def _miss_rate(responses: Sequence[Response], otherwise: float) -> float:
    return (sum(not response.correct for response in responses) + otherwise) / (len(responses) + 1)


def _at_risk(lesson: Lesson, memory: Memory, rules_miss_rate: float) -> float:
    """How often it is dealt, times what a miss costs, times the chance of one."""
    responses = memory.by_topic[lesson.topic][-_RECENT:]
    if misses := [response.cost for response in responses if not response.correct]:
        days = (memory.today - night_of(responses[-1].at)).days
        in_a_row = len(list(takewhile(attrgetter("correct"), reversed(responses))))
        return lesson.often * max(misses) * days / (days + _LONGER**in_a_row)
    # It is probably known as well as the rule's other cells that have the same play.
    alike = _first_tries(memory, lesson.play)
    chance = _miss_rate(alike, rules_miss_rate) * ((1 - memory.recall) / 4 if responses else 1)
    return lesson.often * lesson.beginners_cost * chance


def _still_to_prove(memory: Memory, topics: Sequence[Topic]) -> list[Topic]:
    """Those of `topics` that would bring the rule nearer to mastery today, or keep it there."""
    if memory.last_miss == memory.today:
        return []
    by_upcard = {topic.upcard: topic for topic in reversed(topics)}
    by_upcard |= {topic.upcard: topic for topic in topics if topic in memory.misses_to_prove}
    upcards = memory.upcards_to_prove | {topic.upcard for topic in memory.misses_to_prove}
    wanted = [topic for upcard, topic in by_upcard.items() if upcard in upcards]
    unasked = [topic for topic in topics if not memory.by_topic[topic]]
    return wanted or ([] if memory.today in memory.days else (unasked or list(topics))[:1])


def choose_hand(lesson: Lesson, memory: Memory, rng: Random) -> Situation:
    """The very hand that was misplayed at the table, or else one as it might be dealt."""
    for response in memory.by_topic[lesson.topic][-1:]:
        if response.slip:
            return response.slip
    to_prove = lesson.topic.upcard in memory.upcards_to_prove
    fit = [hand for hand in lesson.teachable if not to_prove or taught(hand[1]) is lesson.play]
    chances, hands = zip(*(fit or lesson.teachable), strict=True)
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
