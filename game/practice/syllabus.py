"""All there is to learn at a table, and how much each lesson matters in real play."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import exp
from statistics import fmean
from typing import Any, cast

from bj.game.cards import points_name
from bj.game.coach.advice import advise
from bj.game.coach.chart import (
    MARKS,
    UPCARDS,
    Cell,
    Weighted,
    cell_of,
    chart_cells,
    chart_mark,
    chart_play,
    insurance_offers,
    kindof_chart,
    kindof_situations,
    row_name,
)
from bj.game.coach.departures import hands_met
from bj.game.errors import BadInput
from bj.game.games import VARIANTS
from bj.game.kindof import TARGETS
from bj.game.practice.rules_of_thumb import blackjack_rule, kindof_rule
from bj.game.practice.terms import Part, Topic
from bj.game.record import AnyTarget, Situation, TableChoice, Target
from bj.game.rules import DEALER_STANDS, Rules
from bj.game.terms import Action, Game

_CONFUSION = 0.15  # bets: a beginner is about as likely to pick any action this near the best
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
    def beginners_cost(self) -> float:
        """What it costs someone who has not learned it, each time.

        Half the time they follow a habit: to copy the dealer, or never to risk a bust. Otherwise
        they guess, and are likelier to pick what is nearly right.
        """
        advice, legal = advise(self.usual), self.usual.legal
        costs = {action: advice.cost(action) for action in legal}
        guesses = {action: exp(-cost / _CONFUSION) for action, cost in costs.items()}
        guessing = sum(costs[it] * guesses[it] for it in legal) / sum(guesses.values())
        if Action.HIT not in legal:
            return guessing
        total, soft = VARIANTS[self.usual.table.game].total(self.usual.values)
        hits = [total < DEALER_STANDS, total < (DEALER_STANDS if soft else 12)]
        return (guessing + fmean(costs[Action.HIT if it else Action.STAND] for it in hits)) / 2


class Syllabus(ABC):
    table: TableChoice
    lessons: dict[Topic, Lesson]

    @abstractmethod
    def topic_of(self, situation: Situation) -> Topic:
        """It may be one that has no lesson, like a hard 20 of three cards."""

    def adopt(self, situation: Situation) -> Situation:
        """A situation from a table that plays alike, as it is taught here."""
        return situation

    @abstractmethod
    def taught(self, situation: Situation) -> Action:
        """The chart's play."""

    @abstractmethod
    def rule_for(self, situation: Situation) -> str:
        """A rule that a person can remember, which gives the chart's play here."""

    @abstractmethod
    def part(self, part: Part) -> list[Lesson]: ...

    def cost(self, situation: Situation, action: Action) -> float:
        """The chart's play and the exact best both count as right."""
        return 0.0 if action is self.taught(situation) else advise(situation).cost(action)


class BlackjackSyllabus(Syllabus):
    def __init__(self, rules: Rules) -> None:
        self.table = self._rules = rules
        hands = {cell: list(two_cards) for cell, two_cards in chart_cells(rules).items()}
        for chance, situation in hands_met(rules):
            if len(situation.values) > 2 and (cell := cell_of(situation)) in hands:
                hands[cell].append((chance, situation))
        lessons = [Lesson(_topic(cell), cell[0], cell[1], met) for cell, met in hands.items()]
        if rules.offers_insurance:
            lessons.append(Lesson(INSURANCE_TOPIC, "insurance", 0, insurance_offers(rules)))
        self.lessons = {lesson.topic: lesson for lesson in lessons}

    def topic_of(self, situation: Situation) -> Topic:
        return (
            INSURANCE_TOPIC if Action.INSURE in situation.legal else _topic(self._cell(situation))
        )

    def adopt(self, situation: Situation) -> Situation:
        return situation._replace(table=self._rules)  # so that only one table is solved

    def taught(self, situation: Situation) -> Action:
        return chart_play(situation) or advise(situation).best

    def rule_for(self, situation: Situation) -> str:
        if Action.INSURE in situation.legal:
            return "never take insurance, unless you count cards"
        grid, row, upcard = self._cell(situation)
        action = self.taught(situation)
        if action is Action.DECLINE:
            return f"don't surrender {row_name((grid, row, upcard))} against {points_name(upcard)}"
        longer = len(situation.values) > 2
        if longer and action is self.taught(self.lessons[self.topic_of(situation)].usual):
            longer = False

        def play(cell: Cell) -> Action:
            legal = situation.legal if longer else tuple(Action)
            marks = MARKS[chart_mark(self._rules, cell) or "S"]
            return next((it for it in marks if it in legal), Action.STAND)

        rows = [
            cell[1] for cell in chart_cells(self._rules) if (cell[0], cell[2]) == (grid, upcard)
        ]
        plays = {(it, column): play((grid, it, column)) for it in rows for column in UPCARDS}
        plays[row, upcard] = action  # which differs only when chips or hands have run out
        rule = blackjack_rule(grid, rows, plays, row, upcard)
        return f"with three or more cards, {rule}" if longer else rule

    def part(self, part: Part) -> list[Lesson]:
        if part is not Part.SURRENDER:
            return [lesson for lesson in self.lessons.values() if lesson.grid == part]
        if not self._rules.surrender:
            raise BadInput("this table has no surrender: add --rules vegas, or drill another part")
        return [
            replace(lesson, hands=[it for it in lesson.hands if Action.SURRENDER in it[1].legal])
            for lesson in self.lessons.values()
            if Action.SURRENDER in lesson.usual.legal
            and advise(lesson.usual).cost(Action.SURRENDER) < _NEARLY_SURRENDER
        ]

    def _cell(self, situation: Situation) -> Cell:
        offered = Action.SPLIT in situation.legal or Action.DECLINE in situation.legal
        return cell_of(situation, as_total=self._rules.splits and not offered)


class KindOfSyllabus(Syllabus):
    def __init__(self, table: AnyTarget) -> None:
        self.table, self._chart = table, kindof_chart()
        hands: dict[Topic, list[Weighted]] = defaultdict(list)
        for target in TARGETS:
            for chance, situation in kindof_situations(target):
                hands[self.topic_of(situation)].append((chance / len(TARGETS), situation))
        lessons = [
            Lesson(topic, "value", sum(met[0][1].values), met) for topic, met in hands.items()
        ]
        self.lessons = {it.topic: it for it in sorted(lessons, key=lambda it: (it.row, it.topic))}

    def topic_of(self, situation: Situation) -> Topic:
        return Topic(f"value {sum(situation.values)}", str(cast(Target, situation.table).lower))

    def taught(self, situation: Situation) -> Action:
        return self._chart[str(sum(situation.values))][self.topic_of(situation).upcard][0]

    def rule_for(self, situation: Situation) -> str:
        target = self.topic_of(situation).upcard
        plays = {int(value): row[target][0] for value, row in self._chart.items() if target in row}
        return kindof_rule(plays, sum(situation.values), target)

    def part(self, part: Part) -> list[Lesson]:
        raise BadInput("--only is for blackjack: leave it out in Kind Of")


INSURANCE_TOPIC = Topic("insurance", "A")


@lru_cache(maxsize=8)
def syllabus_for(table: TableChoice) -> Syllabus:
    kinds: dict[Game, Callable[[Any], Syllabus]] = {
        Game.BLACKJACK: BlackjackSyllabus,
        Game.KINDOF: KindOfSyllabus,
    }
    return kinds[table.game](table)


def plays_alike(first: TableChoice, second: TableChoice) -> bool:
    """Is what was learned at one table true of the other?"""
    return first.as_learned == second.as_learned


def _topic(cell: Cell) -> Topic:
    return Topic(row_name(cell), points_name(cell[2]))
