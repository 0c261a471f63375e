"""Setting each decision of a round beside the best one.

A mistake is a play that is neither the chart's nor the exact best. For a counter, an index play at
its count is none either. What any such play costs against the exact best is a finer point, which is
never called wrong.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bj.game.cards import DECK, Card
from bj.game.coach.advice import Advice, advise, advise_from_what_is_left, others_seen, prospects
from bj.game.coach.chart import chart_play
from bj.game.coach.grades import FINE, Grade, Graded, Mistake
from bj.game.coach.rules_of_thumb import rule_behind, taught
from bj.game.coach.strategies import IndexPlay
from bj.game.games import deal_again, decisions_of
from bj.game.record import HandRecord, Script, Situation, Table
from bj.game.terms import Action, Dealt, Outcome


class Counted(NamedTuple):
    """What a counter brings to a decision. `seen` are the values of the other cards shown."""

    strategy: IndexPlay
    seen: tuple[int, ...]

    @classmethod
    def of(cls, strategy: IndexPlay, situation: Situation, shown: Iterable[Card]) -> "Counted":
        return cls(strategy, others_seen(situation, shown))


class Judged(NamedTuple):
    """The verdict on a play. `cost` is against the exact best, be it a mistake or a finer point."""

    advice: Advice
    cost: float
    is_mistake: bool


@lru_cache(maxsize=50_000)
def judge(situation: Situation, played: Action, counted: Counted | None = None) -> Judged:
    advice = advise_from_what_is_left(situation, counted.seen if counted else ())
    if not (cost := advice.cost(played)):
        return Judged(advice, cost, is_mistake=False)
    is_right = played in (chart_play(situation), taught(situation), advise(situation).best)
    if counted and not is_right:  # only now, since the indices take seconds to work out
        is_right = played is counted.strategy.play(situation, counted.seen)
    return Judged(advice, cost, is_mistake=not is_right)


def cost_of_mistake(situation: Situation, played: Action) -> float:
    judged = judge(situation, played)
    return judged.cost if judged.is_mistake else 0.0


class Choice(NamedTuple):
    """One decision. It is solved only when it is `judged`."""

    seat: int
    hand: int
    held: list[Card]
    situation: Situation
    played: Action
    counted: Counted | None

    @property
    def judged(self) -> Judged:
        return judge(self.situation, self.played, self.counted)


class Replayed(NamedTuple):
    """A round played again, once for all its seats."""

    script: Script
    choices: list[Choice]
    hands: list[HandRecord]

    @classmethod
    def of(
        cls, script: Script, counter: IndexPlay | None = None, discards: Sequence[Card] = ()
    ) -> "Replayed":
        """A `counter` is judged by the cards unseen, after the shoe's `discards`."""
        round_, choices = deal_again(script, watched=False), []
        for action in decisions_of(script, round_):
            situation = round_.situation()
            if len(discards) + len(round_.cards) > script.table.decks * len(DECK):
                discards = ()  # the shoe ran dry, and they were shuffled back in
            seen = [*discards, *round_.shown] if counter else []
            counted = Counted.of(counter, situation, seen) if counter else None
            where = round_.seat.number, round_.hand_number
            choices.append(Choice(*where, round_.held, situation, action, counted))
        return cls(script, choices, round_.hand_records())

    def choices_of(self, seat: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.seat == seat]

    def graded(self, seat: int, dealt: str) -> Graded:
        hands, table = [hand for hand in self.hands if hand.seat.number == seat], self.script.table
        if any(hand.outcome is Outcome.ABANDONED for hand in hands):
            return Graded(Grade(abandoned=1))
        choices, seats = self.choices_of(seat), [taken.number for taken in self.script.seats]
        mistakes = tuple(_mistake(choice) for choice in choices if choice.judged.is_mistake)
        cost = sum(round(choice.judged.cost * FINE) for choice in choices)
        grade = _fair(table, len(seats), seats.index(seat))._replace(
            stacked=int(dealt == Dealt.STACKED),
            payoff=sum(hand.payoff for hand in hands),
            hands=len(hands),
            wins=sum(hand.outcome is Outcome.WIN for hand in hands),
            decisions=len(choices),
            right=len(choices) - len(mistakes),
            cost=cost,
            finer=cost - sum(mistake.cost for mistake in mistakes),
        )
        return Graded(grade, mistakes)


def _mistake(choice: Choice) -> Mistake:
    situation, (advice, cost, _) = choice.situation, choice.judged
    rule = rule_behind(situation, advice.best)
    return Mistake(choice.hand, situation, choice.played, advice.best, round(cost * FINE), rule)


@lru_cache(maxsize=256)
def _fair(table: Table, seats: int, place: int) -> Grade:
    """A round as best play expects it."""
    fair = prospects(table, seats, place)
    return Grade(
        rounds=1,
        expected=round(fair.value * FINE),
        variance=round(fair.variance * FINE),
        expected_hands=round(fair.hands * FINE),
        expected_wins=round(fair.wins * FINE),
    )
