"""All there is to learn at a table, and how much each lesson matters in real play."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, product
from math import exp
from statistics import fmean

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
from bj.game.errors import BadInput
from bj.game.games import VARIANTS, only_blackjack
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
    """`hands` are the situations that teach it, each with how often it comes in a round."""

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
        """Without the hands whose exact cards overrule the rule, which would teach two things."""
        return [it for it in self.hands if not advise(it[1]).cost(taught(it[1]))] or self.hands

    @cached_property
    def beginners_cost(self) -> float:
        """What it costs someone who has not learned it, each time.

        Half the time they follow a habit: to copy the dealer, or never to risk a bust. Otherwise
        they guess, and are likelier to pick what is nearly right.
        """
        advice, legal = advise(self.usual), self.usual.legal
        costs = {action: advice.cost(action) for action in legal}
        guesses = {action: exp(-cost / _CONFUSION) for action, cost in costs.items()}
        guessing = sum(costs[it] * guesses[it] for it in legal) / sum(guesses.values())
        if not self.habits:
            return guessing
        return (guessing + fmean(costs[it] for it in self.habits)) / 2

    @cached_property
    def habits(self) -> tuple[Action, ...]:
        """What someone does here who copies the dealer, and someone who never risks a bust."""
        if Action.HIT not in self.usual.legal:
            return ()
        total, soft = VARIANTS[self.usual.table.game].total(self.usual.values)
        hits = total < DEALER_STANDS, total < (DEALER_STANDS if soft else _CAN_BUST)
        return tuple(Action.HIT if it else Action.STAND for it in hits)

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
            replace(lesson, hands=[it for it in lesson.hands if Action.SURRENDER in it[1].legal])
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
    return Syllabus(table, {it.topic: it for each in chapters for it in each.lessons}, chapters)


def topic_of(situation: Situation) -> Topic:
    """It may be one that has no lesson, like a hard 20 of three cards."""
    grid, row, column = place_of(situation)
    return INSURANCE_TOPIC if grid == "insurance" else Topic(row_name((grid, row, 0)), column)


def plays_alike(first: TableChoice, second: TableChoice) -> bool:
    """Is what was learned at one table true of the other?"""
    return first.as_learned == second.as_learned


def _blackjack_hands(rules: Rules) -> list[Weighted]:
    cells = chart_cells(rules)
    longer = [it for it in hands_met(rules) if len(it[1].values) > 2 and cell_of(it[1]) in cells]
    offers = insurance_offers(rules) if rules.offers_insurance else []
    return [*chain.from_iterable(cells.values()), *longer, *offers]


def _kindof_hands() -> list[Weighted]:
    return [
        (chance / len(TARGETS), it)
        for target in TARGETS
        for chance, it in kindof_situations(target)
    ]
