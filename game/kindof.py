"""Blackjack - Kind Of: reach the target without going over 22."""

from collections.abc import Callable

from bj.game.cards import Card, Rank, Suit
from bj.game.errors import BadInput, IllegalAction, quoted
from bj.game.events import KindOfCardDealt, KindOfEnded, KindOfEvent
from bj.game.record import (
    LOWER_BOUNDS,
    AnyTarget,
    HandRecord,
    RoundRecord,
    Script,
    Seat,
    Situation,
    Target,
)
from bj.game.terms import Action, Reason
from bj.game.view import RoundView, Turn

ROUNDS = AnyTarget.rounds
MAXIMUM = 22
TARGETS = tuple(map(Target, LOWER_BOUNDS))
CHOICES = (Action.HIT, Action.STAND)


def card_value(card: Card) -> int:
    if card.rank is Rank.ACE:
        return 12 if card.suit is Suit.SPADES else 1
    return 11 if card.rank in (Rank.JACK, Rank.QUEEN, Rank.KING) else card.points


def exceeds(maximum: int, value: int) -> bool:
    return value > maximum


def in_range(lower: int, maximum: int, value: int) -> bool:
    return lower <= value <= maximum


def verdict(target: Target, value: int) -> Reason | None:
    """How a hand of this value ends the round, or None if the player has a choice."""
    if exceeds(MAXIMUM, value):
        return Reason.BUST
    return Reason.IN_RANGE if in_range(target.lower, MAXIMUM, value) else None


def parse_target(text: str) -> Target:
    for target in TARGETS:
        if text.strip() == str(target.lower):
            return target
    raise BadInput(f"{quoted(text)} is not a target: use {TARGETS[0].lower} to {MAXIMUM}")


class KindOfRound:
    """One round, driven like a blackjack `Round`: `hit` deals more and `stand` stops."""

    seat = Seat(1)
    hand_number = 1
    upcard = None

    def __init__(self, target: Target, draw: Callable[[], Card], watched: bool = True) -> None:
        self.target = target
        self.cards: list[Card] = []
        self.value = 0
        self.actions: list[Action] = []
        self.reason: Reason | None = None
        self.events: list[KindOfEvent] = []
        self._draw = draw
        self._watched = watched
        self._deal()

    @property
    def over(self) -> bool:
        return self.reason is not None

    @property
    def legal(self) -> tuple[Action, ...]:
        return () if self.over else CHOICES

    @property
    def held(self) -> list[Card]:
        return self.cards.copy()

    @property
    def shown(self) -> list[Card]:
        return self.held

    def apply(self, action: Action) -> None:
        if action not in self.legal:
            raise IllegalAction(self.objection(action))
        self.actions.append(Action(action))  # it may have come as its word
        if action == Action.HIT:
            self._deal()
        else:
            self._end(Reason.STOPPED_SHORT)

    def objection(self, action: Action) -> str | None:
        if action in self.legal:
            return None
        return "the round is over" if self.over else "Kind Of is hit or stand"

    def abandon(self) -> None:
        if not self.over:
            self._end(Reason.UNFINISHED)

    def _deal(self) -> None:
        card = self._draw()
        self.cards.append(card)
        self.value += card_value(card)
        if self._watched:
            self.events.append(KindOfCardDealt(self.target.lower, tuple(self.cards), self.value))
        if reason := verdict(self.target, self.value):
            self._end(reason)

    def _end(self, reason: Reason) -> None:
        self.reason = reason
        if self._watched:
            self.events.append(KindOfEnded(reason, self.value))

    @property
    def payoff(self) -> int:
        """The round's points, in tenths."""
        return self.reason.outcome.score if self.reason else 0

    def hand_records(self) -> list[HandRecord]:
        cards, actions = tuple(self.cards), tuple(self.actions)
        reason = self.reason or Reason.UNFINISHED
        points = self.payoff
        return [HandRecord(self.seat, 1, cards, self.value, actions, reason, points, net=points)]

    def record(self) -> RoundRecord:
        script = Script(self.target, (self.seat,), tuple(self.cards), tuple(self.actions))
        return RoundRecord(script, tuple(self.hand_records()), target=self.target.lower)

    def situation(self) -> Situation:
        return Situation(self.target, tuple(sorted(map(card_value, self.cards))), self.legal)

    def view(self) -> RoundView:
        turn = Turn(self.seat, tuple(self.cards), self.situation())
        return RoundView(() if self.over else (turn,))
