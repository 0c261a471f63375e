"""What a round says has happened. Narrators word these, and work nothing out again.

The face-down card is in no event until it is turned.
"""

from enum import Enum, auto
from typing import NamedTuple

from bj.game.cards import Card
from bj.game.record import Seat
from bj.game.terms import Action, Reason


class HandView(NamedTuple):
    """A hand at one moment. It is hand `number` of the `of` that its seat then held."""

    seat: Seat
    number: int
    of: int
    cards: tuple[Card, ...]
    total: int
    soft: bool
    stake: int  # in opening bets
    done: bool
    reason: Reason | None
    is_insured: bool
    has_lost_its_insurance: bool  # which may be known long before the hand is decided


class NoChoice(Enum):
    """Why a hand was not asked."""

    NATURAL = auto()
    TWENTY_ONE = auto()
    SPLIT_ACE = auto()


class Stop(Enum):
    """Why the dealer took no more cards."""

    NATURAL = auto()
    NOTHING_TO_BEAT = auto()
    BUST = auto()
    AHEAD = auto()
    RULE = auto()


class CardsDealt(NamedTuple):
    hands: tuple[HandView, ...]
    upcard: Card
    hole_card: bool


class OfferAnswered(NamedTuple):
    """An `offer` is made before the dealer checks for a natural."""

    hand: HandView
    offer: Action
    taken: bool


class NoNatural(NamedTuple):
    insurance_lost: bool


class TurnBegan(NamedTuple):
    hand: HandView
    upcard: Card


class HandPassed(NamedTuple):
    hand: HandView
    why: NoChoice


class HandPlayed(NamedTuple):
    """An action, with the `hand` as it left it or, for a split, as it was before."""

    hand: HandView
    action: Action


class DealerShowed(NamedTuple):
    """The dealer's hand with one more card face up: turned over, or else drawn."""

    cards: tuple[Card, ...]
    total: int
    soft: bool
    turned: bool


class DealerStopped(NamedTuple):
    total: int
    why: Stop


class CardsRanOut(NamedTuple):
    pass


class Result(NamedTuple):
    """What a hand and its insurance won or lost, in tenths of a chip. None without a bet."""

    hand: HandView
    won: int | None
    insurance: int | None


class RoundEnded(NamedTuple):
    """An abandoned round has no `dealer_total`."""

    results: tuple[Result, ...]
    dealer_total: int | None


Event = (
    CardsDealt
    | OfferAnswered
    | NoNatural
    | TurnBegan
    | HandPassed
    | HandPlayed
    | DealerShowed
    | DealerStopped
    | CardsRanOut
    | RoundEnded
)


class KindOfCardDealt(NamedTuple):
    lower: int
    cards: tuple[Card, ...]
    value: int


class KindOfEnded(NamedTuple):
    reason: Reason
    value: int


KindOfEvent = KindOfCardDealt | KindOfEnded
