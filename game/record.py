"""The frozen record of a round of either game, and what one decision rests on."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from bj.game.cards import UNKNOWN, Card
from bj.game.errors import Contradiction
from bj.game.rules import Rules
from bj.game.terms import HALF, UNIT, Action, Game, Outcome, Reason

LOWER_BOUNDS = range(17, 23)


@dataclass(frozen=True, slots=True)
class AnyTarget:
    """Kind Of, with a target drawn for each round. It answers what `Rules` is asked of a table."""

    game: ClassVar = Game.KINDOF
    decks: ClassVar = 1
    penetration: ClassVar = 0
    bets: ClassVar = False
    max_seats: ClassVar = 1
    rounds: ClassVar = 3  # in a sitting
    dealer_reacts: ClassVar = False
    splits: ClassVar = False
    label: ClassVar = None
    text: ClassVar = None

    def for_round(self, rng: Random) -> "Target":
        return Target(LOWER_BOUNDS[int(rng.random() * len(LOWER_BOUNDS))])  # as in `deal_card`

    @property
    def as_learned(self) -> "AnyTarget":
        """One chart has every target."""
        return ANY_TARGET


@dataclass(frozen=True, slots=True)
class Target(AnyTarget):
    """The lower bound of a Kind Of round, which is all the rules that vary there."""

    lower: int

    def for_round(self, rng: Random) -> "Target":
        return self


ANY_TARGET = AnyTarget()

Table = Rules | Target  # what one round is played under
TableChoice = Rules | AnyTarget  # what a sitting is played under


class Seat(NamedTuple):
    """A place in one round. Amounts are in tenths; `stack` is before the bet, None if endless."""

    number: int
    bet: int | None = None
    stack: int | None = None
    computer: str | None = None  # the character of a computer player

    @property
    def insurance(self) -> int | None:
        """What insurance costs: half the bet."""
        return self.winnings(HALF)

    def winnings(self, payoff: int) -> int | None:
        """A payoff in tenths of the bet, as tenths of a chip. None if there is no bet."""
        return None if self.bet is None else payoff * self.bet // UNIT


class Script(NamedTuple):
    """All that it takes to play a round again: its cards and its actions, each in order."""

    table: Table
    seats: tuple[Seat, ...]
    cards: tuple[Card, ...]
    actions: tuple[Action, ...]

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def hole_card(self) -> Card | None:
        """The card that was dealt face down, at a table that deals one."""
        has_one = isinstance(self.table, Rules) and self.table.peek
        return self.cards[len(self.seats)] if has_one and self.cards[len(self.seats) :] else None

    def with_hole_card(self, card: Card | None) -> "Script":
        if not (card and self.hole_card):
            return self
        place = len(self.seats)
        return self._replace(cards=(*self.cards[:place], card, *self.cards[place + 1 :]))

    def continues(self, earlier: "Script") -> bool:
        """Whether this is the same round, as far on or further."""
        return (
            (self.table, self.seats) == (earlier.table, earlier.seats)
            and self.cards[: len(earlier.cards)] == earlier.cards
            and self.actions[: len(earlier.actions)] == earlier.actions
        )


class HandRecord(NamedTuple):
    """One finished hand. Its amounts include any insurance."""

    seat: Seat
    number: int
    cards: tuple[Card, ...]
    total: int
    actions: tuple[Action, ...]
    reason: Reason
    payoff: int  # in tenths of the opening bet
    net: int | None  # in tenths of a chip or point; None at a blackjack table without bets
    insured: bool = False

    @property
    def outcome(self) -> Outcome:
        return self.reason.outcome


class RoundRecord(NamedTuple):
    """A round so far. The dealer's cards are in the order dealt; Kind Of has no dealer."""

    script: Script
    hands: tuple[HandRecord, ...]
    dealer_cards: tuple[Card, ...] = ()
    dealer_total: int | None = None
    upcard: int | None = None
    target: int | None = None

    @property
    def abandoned(self) -> bool:
        return any(hand.outcome is Outcome.ABANDONED for hand in self.hands)

    @property
    def peoples_hands(self) -> list[HandRecord]:
        """A computer player is no player of the ledger, and its hands have no rows."""
        return [hand for hand in self.hands if not hand.seat.computer]

    def won_by(self, seat: int) -> int:
        return sum(hand.net or 0 for hand in self.hands if hand.seat.number == seat)

    def stack_after(self, seat: Seat) -> int | None:
        """What a seat has once it is paid, or None if its chips are endless."""
        return None if seat.stack is None else seat.stack + self.won_by(seat.number)

    def concealed(self) -> "RoundRecord":
        """This record without its face-down card, if that has not been turned."""
        if not (self.script.hole_card and self.abandoned):
            return self
        return self._replace(
            script=self.script.with_hole_card(UNKNOWN),
            dealer_cards=(UNKNOWN, *self.dealer_cards[1:]),
            dealer_total=None,
        )

    def hand_at(self, seat: int, number: int) -> HandRecord:
        for hand in self.hands:
            if hand.seat.number == seat and hand.number == number and not hand.seat.computer:
                return hand
        raise Contradiction(f"the round has no hand {number} at seat {seat}")


class Waiting(NamedTuple):
    """A hand that is still to play, as the hands before it know it."""

    total: int
    soft: bool
    is_pair: bool = False  # that the table lets it split
    is_half: bool = False  # of a split pair, with its second card to come

    @property
    def is_high(self) -> bool:
        """It is as good as sure to stand, whatever the dealer shows."""
        return self.total >= HIGH_HAND[self.soft]


HIGH_HAND = {False: 17, True: 18}  # the least total, by whether it is soft
ANY_LOW_HAND = Waiting(0, soft=False)  # for a chart, which takes all that are not high together


class Situation(NamedTuple):
    """All that a decision rests on. The face-down card is not in it, so no advice can use it."""

    table: Table
    values: tuple[int, ...]  # of the hand's cards, ascending
    legal: tuple[Action, ...]
    upcard: int = 0
    splits_left: int = 0
    # These two are set only for a dealer who plays to beat the table.
    rival: int = 0  # the best total that has already stood
    waiting: tuple[Waiting, ...] = ()  # in the order that they play
    unchecked: bool = False  # a dealer who peeks has not done so yet
    last_bet: bool = False  # a split would take the last bet that the chips cover

    def in_company(self, rival: int, waiting: tuple[Waiting, ...]) -> "Situation":
        """The same hand, in other company."""
        return self._replace(rival=rival, waiting=waiting)
