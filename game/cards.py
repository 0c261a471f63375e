"""Playing cards, and the ways people write them."""

from dataclasses import dataclass, field
from enum import StrEnum

from bj.game.errors import BadInput, quoted

ACE = 1
TEN = 10
FACE_DOWN = "\N{PLAYING CARD BACK}"


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


class Rank(StrEnum):
    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


_PIPS = dict(zip(Suit, "♠♥♦♣", strict=True))
_POINTS = {rank: min(place, TEN) for place, rank in enumerate(Rank, ACE)}
# Unicode gives each suit a row of 16, with a Knight in column 12 between Jack and Queen.
_ROWS = dict(zip(Suit, range(0x1F0A0, 0x1F0E0, 16), strict=True))
_COLUMNS = dict(zip(Rank, [*range(1, 12), 13, 14], strict=True))


@dataclass(frozen=True, slots=True)
class Card:
    """One card. `points` is its blackjack value, with an ace as 1; `code` is `AS` or `10H`."""

    rank: Rank
    suit: Suit
    points: int = field(init=False, compare=False, repr=False)
    code: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", _POINTS[self.rank])
        object.__setattr__(self, "code", self.rank + self.suit)

    def __str__(self) -> str:
        return self.code

    @property
    def name(self) -> str:
        return self.rank + _PIPS[self.suit]

    @property
    def symbol(self) -> str:
        return chr(_ROWS[self.suit] + _COLUMNS[self.rank])

    @property
    def is_red(self) -> bool:
        return self.suit in (Suit.HEARTS, Suit.DIAMONDS)


class _UnknownCard(Card):
    """A face-down card that a record doesn't give. It replays as a two, which makes no natural."""

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "code", "??")


UNKNOWN = _UnknownCard(Rank.TWO, Suit.SPADES)
DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)

_SPELLINGS: dict[str, Card | Rank] = {
    **{rank.value: rank for rank in Rank},
    **{spelling: card for card in DECK for spelling in (str(card), card.name, card.symbol)},
}
# Phones and chat programs follow a suit with a selector that asks for its emoji or text form.
_SAME_LETTERS = str.maketrans(
    {"T": "10", "♤": "♠", "♡": "♥", "♢": "♦", "♧": "♣", "\ufe0e": "", "\ufe0f": ""}
)


def parse_cards(text: str) -> list[Card | Rank]:
    """Read `AS 10h T♦ 🂡 K`. A rank with no suit stays a `Rank`."""
    cards = []
    for word in text.replace(",", " ").split():
        card = _SPELLINGS.get(word) or _SPELLINGS.get(word.upper().translate(_SAME_LETTERS))
        if card is None:
            raise BadInput(
                f"{quoted(word)} is not a card: write a rank (A, 2-10, J, Q, K) "
                "and a suit (S, H, D, C), like AS or 10H"
            )
        cards.append(card)
    return cards


def points_name(points: int) -> str:
    """A card's value as charts head it: `A`, or 2 to 10."""
    return "A" if points == ACE else str(points)
