"""The three common side bets, priced exactly from a full shoe. None can be played here."""

import re
from collections.abc import Callable
from math import comb
from typing import NamedTuple

from bj.game.cards import DECK, Rank, Suit
from bj.game.errors import BadInput, quoted
from bj.game.words import listed, plural, squeezed

_RANKS, _SUITS = len(Rank), len(Suit)
_TEN_RANKS = 4  # ten, jack, queen and king
_STRAIGHTS = 12  # from ace-two-three to queen-king-ace
_PAY = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,2})?)(?:(?::|to)1)?")


def _twenty_one_plus_three(decks: int) -> list[float]:
    """The player's two cards and the dealer's upcard, as a poker hand."""
    suited_trips = len(DECK) * comb(decks, 3)
    straight_flushes = _STRAIGHTS * _SUITS * decks**3
    trips = _RANKS * comb(_SUITS * decks, 3) - suited_trips
    straights = _STRAIGHTS * (_SUITS * decks) ** 3 - straight_flushes
    flushes = _SUITS * comb(_RANKS * decks, 3) - straight_flushes - suited_trips
    hands = suited_trips, straight_flushes, trips, straights, flushes
    return [ways / comb(len(DECK) * decks, 3) for ways in hands]


def _perfect_pairs(decks: int) -> list[float]:
    """The second card is of the first one's suit, of its colour, or of the other colour."""
    return [cards / (len(DECK) * decks - 1) for cards in (decks - 1, decks, 2 * decks)]


def _lucky_ladies(decks: int) -> list[float]:
    """The player's two cards make 20, as two tens do, or an ace and a nine."""
    size, aces, tens = len(DECK) * decks, _SUITS * decks, _TEN_RANKS * _SUITS * decks
    queens = comb(decks, 2)  # of hearts
    with_a_natural = queens * aces * (tens - 2) / comb(size - 2, 2)
    identical = _TEN_RANKS * _SUITS * comb(decks, 2)
    suited = _SUITS * (comb(_TEN_RANKS * decks, 2) + decks**2)
    twenties = comb(tens, 2) + aces**2
    hands = (
        with_a_natural,
        queens - with_a_natural,
        identical - queens,
        suited - identical,
        twenties - suited,
    )
    return [ways / comb(size, 2) for ways in hands]


class _Kind(NamedTuple):
    """`chances` gives the chance of each of the winning `hands`, for a number of decks."""

    hands: tuple[str, ...]
    chances: Callable[[int], list[float]]
    usual_pays: str
    may_pay_all_alike: bool = False


_KINDS = {
    "21+3": _Kind(
        ("suited trips", "a straight flush", "trips", "a straight", "a flush"),
        _twenty_one_plus_three,
        "9",
        may_pay_all_alike=True,
    ),
    "perfect-pairs": _Kind(
        ("a pair of one suit", "a pair of one colour", "any pair"), _perfect_pairs, "25/12/6"
    ),
    "lucky-ladies": _Kind(
        (
            "two queens of hearts with a dealer's blackjack",
            "two queens of hearts",
            "an identical 20",
            "a suited 20",
            "any 20",
        ),
        _lucky_ladies,
        "1000/125/19/9/4",
    ),
}


class SideBet(NamedTuple):
    """A side bet, and what it pays to 1 for each winning hand, or once for them all."""

    name: str
    pays: tuple[float, ...]

    @property
    def pay_table(self) -> str:
        """The pays as `--side` takes them."""
        return "/".join(f"{pay:.8g}" for pay in self.pays)

    def value(self, decks: int) -> float:
        """What a bet of 1 wins on average."""
        chances = _KINDS[self.name].chances(decks)
        pays = self.pays if self.pays[1:] else self.pays * len(chances)
        return sum(chance * (pay + 1) for chance, pay in zip(chances, pays, strict=True)) - 1


def read_side_bet(text: str) -> SideBet:
    """Read `perfect-pairs=25/12/6`. A name alone has its usual pays."""
    typed_name, _, typed_pays = text.partition("=")
    names = {name.replace("-", ""): name for name in _KINDS}
    if not (name := names.get(re.sub("[-_]", "", squeezed(typed_name)))):
        raise BadInput(f"there is no side bet {quoted(typed_name)}: use {listed(_KINDS, 'or')}")
    kind = _KINDS[name]
    figures = [_PAY.fullmatch(pay) for pay in (squeezed(typed_pays) or kind.usual_pays).split("/")]
    pays = tuple(float(found[1]) for found in figures if found)
    if len(pays) < len(figures):
        raise BadInput(
            f"{quoted(typed_pays)} is not a pay table: write it like {name}={kind.usual_pays}"
        )
    if len(pays) != len(kind.hands) and not (len(pays) == 1 and kind.may_pay_all_alike):
        alike = "one pay for every hand, or " if kind.may_pay_all_alike else ""
        raise BadInput(
            f"{name} can't have {plural(len(pays), 'pay')}: give {alike}{len(kind.hands)}, "
            f"for {listed(kind.hands)}"
        )
    if pays[0] < pays[-1]:
        raise BadInput(f"{name}'s pays are in the wrong order: give those for {listed(kind.hands)}")
    return SideBet(name, pays)


USUAL_SIDE_BETS = tuple(map(read_side_bet, _KINDS))
