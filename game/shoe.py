"""Where cards come from: a shoe of one or more decks, perhaps stacked for the first rounds."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from copy import copy
from math import floor
from random import Random, SystemRandom
from typing import NamedTuple

from bj.game.cards import DECK, Card, Rank, parse_cards
from bj.game.errors import BadInput
from bj.game.terms import Game

_SYSTEM_RANDOM = SystemRandom()
_LONG_ROUND = 120  # cards


def deal_card(deck: list[Card], rng: Random = _SYSTEM_RANDOM) -> Card:
    """Pick a card at random, remove it and return it.

    Picking at each draw gives every order the same chance as a shuffle up front, and spends
    nothing on cards that are never dealt. `random` is the one method whose sequence for a seed
    Python promises to keep; its 53 bits leave the cards equally likely to 13 digits.
    """
    return deck.pop(floor(rng.random() * len(deck)))


class ShoePlace(NamedTuple):
    """Where a round began: in which shoe of its sitting, and after how many of its cards."""

    shoe: int
    place: int


class Shoe:
    """Call `start_round`, then `draw`. `stacks` are the top cards of the first rounds."""

    def __init__(
        self,
        rng: Random,
        decks: int = 1,
        penetration: int = 0,
        stacks: Iterable[Sequence[Card]] = (),
    ) -> None:
        self.refills = 0
        self._rng = rng
        self._full = list(DECK) * decks
        self._codes = [card.code for card in DECK] * decks
        self._cut_card = len(self._full) * (100 - penetration) // 100
        self._stacks = deque(stacks)
        self._top: deque[Card] = deque()
        self._rest: list[Card] = []
        self.on_table: list[Card] = []
        self.discards: list[Card] = []  # of the earlier rounds since the shuffle
        self.shuffles = 0
        self._place = 0

    @classmethod
    def part_dealt(
        cls, rng: Random, decks: int, discards: Sequence[Card], top: Sequence[Card]
    ) -> "Shoe":
        """A shoe at the start of a round that will deal `top` first."""
        shoe = cls(rng, decks)
        shoe._top.extend(top)
        if max(Counter([*discards, *top]).values()) <= decks:  # else it ran dry, and is refilled
            shoe.discards = list(discards)
            shoe._rest = shoe._all_but([*discards, *top])
        return shoe

    @property
    def place(self) -> ShoePlace:
        return ShoePlace(self.shuffles, self._place)

    @property
    def is_fresh(self) -> bool:
        """Did this round begin just after a shuffle?"""
        return not self._place

    @property
    def needs_shuffle(self) -> bool:
        """Before the next round."""
        left = len(self._rest) + len(self._top)
        return bool(self._stacks or self.refills) or left <= self._cut_card

    def upcoming(self) -> list[Card]:
        """The next cards, as far as a stack or a seed has already settled them."""
        cards = list(self._top)
        if not isinstance(self._rng, SystemRandom):
            rng, rest = copy(self._rng), self._rest.copy()
            cards += [deal_card(rest, rng) for _ in range(min(len(rest), _LONG_ROUND))]
        return cards

    def start_round(self) -> bool:
        """Clear the table and shuffle if it is time. Returns whether it shuffled."""
        if self._top:
            self._rest += self._top
            self._top.clear()
        shuffle = self.needs_shuffle
        if shuffle:
            if self._stacks:
                self._top.extend(self._stacks.popleft())
            self._rest = self._all_but(self._top)
            self.shuffles += 1
            self.discards = []
        else:
            self.discards += self.on_table
        self._place = len(self.discards)
        self.on_table = []
        self.refills = 0
        return shuffle

    def take_back(self) -> None:
        """Undo a deal that nobody saw."""
        self._rest += self.on_table
        self.on_table = []

    def draw(self) -> Card:
        if self._top:
            card = self._top.popleft()
        else:
            if not self._rest:
                self._refill()
            card = deal_card(self._rest, self._rng)
        self.on_table.append(card)
        return card

    def _refill(self) -> None:
        """Shuffle the discards or, once every card is on the table, as many new cards again."""
        used_up = len(self.on_table) - len(self.on_table) % len(self._full)
        self._rest = self._all_but(self.on_table[used_up:])
        self.refills += 1
        self.discards = []

    def _all_but(self, taken: Iterable[Card]) -> list[Card]:
        cards, codes = self._full.copy(), self._codes.copy()
        for card in taken:
            place = codes.index(card.code)  # many times quicker than comparing cards
            del cards[place], codes[place]
        return cards


def parse_stacks(text: str, decks: int, game: Game) -> list[list[Card]]:
    """Read `--cards`: each round's top cards, with `/` between rounds."""
    return [take_from_shoe(parse_cards(part), decks, game) for part in text.split("/")]


def take_from_shoe(wanted: Sequence[Card | Rank], decks: int, game: Game) -> list[Card]:
    """Find these cards in a full shoe. A bare rank takes a suit that no other card needs."""
    if game is Game.KINDOF and Rank.ACE in wanted:
        raise BadInput("an ace's suit decides its value in Kind Of: write AS, AH, AD or AC")
    shoe = f"{decks} decks have" if decks > 1 else "one deck has"
    used = Counter(card for card in wanted if isinstance(card, Card))
    for card, times in used.items():
        if times > decks:
            raise BadInput(f"{card} appears {times} times, but {shoe} only {decks}: drop one")

    def with_suit(rank: Rank) -> Card:
        card = min((card for card in DECK if card.rank is rank), key=used.__getitem__)
        if used[card] == decks:
            raise BadInput(f"{rank} appears too often: {shoe} only {4 * decks}, so drop one")
        used[card] += 1
        return card

    return [card if isinstance(card, Card) else with_suit(card) for card in wanted]
