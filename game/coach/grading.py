"""The one walk through a stored round that sets each decision beside the best one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bj.game.cards import Card
from bj.game.coach.advice import Advice, advise_from_what_is_left, others_seen, prospects
from bj.game.coach.chart import chart_play
from bj.game.coach.grades import FINE, Grade, Graded, Mistake
from bj.game.coach.rules_of_thumb import rule_behind, taught
from bj.game.record import HandRecord, Script, Situation, Table
from bj.game.replay import deal_again
from bj.game.terms import Action, Dealt, Outcome


class Choice(NamedTuple):
    """One decision. It is solved only when its `advice` is asked for."""

    seat: int
    hand: int
    held: list[Card]
    situation: Situation
    played: Action
    seen: tuple[int, ...]  # the other cards that are known to be out of the shoe

    @property
    def advice(self) -> Advice:
        return advise_from_what_is_left(self.situation, self.seen)


class Replayed(NamedTuple):
    """A round played again, once for all its seats."""

    script: Script
    choices: list[Choice]
    hands: list[HandRecord]

    @classmethod
    def of(cls, script: Script, discards: Sequence[Card] | None = None) -> "Replayed":
        """With its shoe's `discards`, each decision is judged by the cards then unseen."""
        round_, choices = deal_again(script, watched=False), []
        for action in script.actions:
            situation = round_.situation()
            seen = () if discards is None else others_seen(situation, [*discards, *round_.shown])
            where = round_.seat.number, round_.hand_number
            choices.append(Choice(*where, round_.held, situation, action, seen))
            round_.apply(action)
        return cls(script, choices, round_.hand_records())

    def choices_of(self, seat: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.seat == seat]

    def graded(self, seat: int, dealt: str) -> Graded:
        hands, table = [it for it in self.hands if it.seat.number == seat], self.script.table
        if any(hand.outcome is Outcome.ABANDONED for hand in hands):
            return Graded(Grade(abandoned=1))
        choices = self.choices_of(seat)
        mistakes = tuple(filter(None, map(_mistake, choices)))
        grade = _fair(table)._replace(
            stacked=int(dealt == Dealt.STACKED),
            shared=int(len(self.hands) > 1 and table.dealer_reacts),
            payoff=sum(hand.payoff for hand in hands),
            hands=len(hands),
            wins=sum(hand.outcome is Outcome.WIN for hand in hands),
            decisions=len(choices),
            right=len(choices) - len(mistakes),
            cost=sum(mistake.cost for mistake in mistakes),
        )
        return Graded(grade, mistakes)


def _mistake(choice: Choice) -> Mistake | None:
    advice, situation, played = choice.advice, choice.situation, choice.played
    if not (cost := advice.cost(played)):
        return None
    exception, rule = _explained(situation, played, advice.best)
    return Mistake(choice.hand, situation, played, advice.best, round(cost * FINE), exception, rule)


@lru_cache(maxsize=20_000)
def _explained(situation: Situation, played: Action, best: Action) -> tuple[bool, str]:
    return played in (chart_play(situation), taught(situation)), rule_behind(situation, best)


@lru_cache(maxsize=256)
def _fair(table: Table) -> Grade:
    """A round as best play expects it."""
    fair = prospects(table)
    return Grade(
        rounds=1,
        expected=round(fair.value * FINE),
        variance=round(fair.variance * FINE),
        expected_hands=round(fair.hands * FINE),
        expected_wins=round(fair.wins * FINE),
    )
