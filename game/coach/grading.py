"""The one walk through a stored round that sets each decision beside the best one."""

from collections.abc import Sequence
from typing import NamedTuple

from bj.game.cards import Card
from bj.game.coach.advice import Advice, advise_from_what_is_left, others_seen
from bj.game.record import HandRecord, Script, Situation
from bj.game.replay import deal_again
from bj.game.terms import Action


class Choice(NamedTuple):
    """One decision. It is solved only when its `advice` is asked for."""

    seat: int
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
            choices.append(Choice(round_.seat.number, round_.held, situation, action, seen))
            round_.apply(action)
        return cls(script, choices, round_.hand_records())

    def choices_of(self, seat: int) -> list[Choice]:
        return [choice for choice in self.choices if choice.seat == seat]
