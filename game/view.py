"""What everyone at a table may see, at one moment.

The terminal and the page draw it, and whoever plays a seat decides by it. The face-down card, the
order of the shoe and a sealed bet are not in it.
"""

from typing import NamedTuple

from bj.game.cards import Card
from bj.game.events import HandView, Result
from bj.game.record import Seat, Situation, TableChoice
from bj.game.rules import Holding
from bj.game.terms import Action


class Turn(NamedTuple):
    """A choice that a seat has to make. Kind Of has no `hand` or `holding`."""

    seat: Seat
    cards: tuple[Card, ...]
    situation: Situation
    hand: HandView | None = None
    holding: Holding | None = None

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.situation.legal

    @property
    def is_offer(self) -> bool:
        """Whether it is a yes or no to insurance or early surrender."""
        return Action.DECLINE in self.legal


class RoundView(NamedTuple):
    """A round. The first of its `turns` is played next; only an offer is open to several seats."""

    turns: tuple[Turn, ...]
    hands: tuple[HandView, ...] = ()
    dealer: tuple[Card | None, ...] = ()  # None is face down
    results: tuple[Result, ...] = ()  # once it is over


class SeatView(NamedTuple):
    """Someone in a seat. `stack` is in tenths, or None for no limit, and bets are in chips."""

    number: int
    name: str
    stack: int | None
    bet: int | None  # for the coming round, once it is shown
    usual_bet: int
    highest_bet: int
    computer: str | None = None  # its character
    place: int | None = None  # in a tournament


class Place(NamedTuple):
    """Where someone stands in a tournament. `stack` is in tenths."""

    place: int
    seat: int
    name: str
    stack: int
    is_out: bool
    is_computer: bool

    @property
    def is_winning(self) -> bool:
        """Whether they win if it ends now. If everyone is out, nobody does."""
        return self.place == 1 and not self.is_out


class TableView(NamedTuple):
    """A sitting, in or before its round `number`. `seen` are the cards shown since the shuffle."""

    table: TableChoice
    seats: tuple[SeatView, ...]
    number: int
    length: int | None
    least_bet: int
    fixed_bet: int | None
    seen: tuple[Card, ...]
    round: RoundView | None
    most_bet: int
    places: tuple[Place, ...] = ()  # in a tournament: everyone who started, the leader first

    def seat(self, number: int) -> SeatView:
        return next(seat for seat in self.seats if seat.number == number)

    def with_the_cards_of(self, earlier: "TableView") -> "TableView":
        """These seats, with an earlier round's hands before those of its players who remain."""
        if not earlier.round:
            return self
        numbers = {seat.name: seat.number for seat in self.seats}
        moved = {
            hand: hand._replace(seat=hand.seat._replace(number=number))
            for hand in earlier.round.hands
            if (number := numbers.get(earlier.seat(hand.seat.number).name))
        }
        kept = (result for result in earlier.round.results if result.hand in moved)
        results = tuple(result._replace(hand=moved[result.hand]) for result in kept)
        hands = tuple(moved.values())
        return self._replace(round=RoundView((), hands, earlier.round.dealer, results))

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.round.turns if self.round else ()
