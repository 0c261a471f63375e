"""A blackjack hand: its total, and its name as players say it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from bj.game.cards import ACE, Card, points_name
from bj.game.record import Seat, Situation, Target, Waiting
from bj.game.rules import BLACKJACK, Rules
from bj.game.terms import Action, Reason


def add_points(total: int, soft: bool, points: int) -> tuple[int, bool]:
    """The total after one more card, and whether an ace still counts 11 in it."""
    total += points
    if points == ACE and total + 10 <= BLACKJACK:
        return total + 10, True
    if soft and total > BLACKJACK:
        return total - 10, False
    return total, soft


def count(values: Iterable[int]) -> tuple[int, bool]:
    """The total of these card values, and whether it is soft."""
    total, soft = 0, False
    for points in values:
        total, soft = add_points(total, soft, points)
    return total, soft


def waiting_hand(rules: Rules, values: Sequence[int]) -> Waiting:
    """A hand of these card values, before its turn."""
    is_pair = rules.splits and len(values) == 2 and values[0] == values[1]
    return Waiting(*count(values), is_pair, is_half=len(values) == 1)


class Hand:
    """Cards in the order received."""

    __slots__ = ("cards", "soft", "total", "values")

    def __init__(self) -> None:
        self.cards: list[Card] = []
        self.values: tuple[int, ...] = ()
        self.total = 0
        self.soft = False

    def take(self, card: Card) -> None:
        self.cards.append(card)
        self.values += (card.points,)
        self.total, self.soft = add_points(self.total, self.soft, card.points)


class PlayerHand(Hand):
    """A hand in play. It is `done` when it takes no more cards, and has a `reason` once decided."""

    __slots__ = ("actions", "done", "from_split", "insured", "reason", "seat", "stake")

    def __init__(self, seat: Seat) -> None:
        Hand.__init__(self)
        self.seat = seat
        self.actions: list[Action] = []
        self.stake = 1  # in opening bets
        self.insured = False
        self.from_split = False
        self.done = False
        self.reason: Reason | None = None

    def decide(self, reason: Reason) -> None:
        self.reason = reason
        self.done = True

    def split(self) -> "PlayerHand":
        """Keep the first card, and return a new hand that holds the second."""
        other = PlayerHand(self.seat)
        other.take(self.cards.pop())
        self.values, self.total, self.soft = other.values, other.total, other.soft
        self.from_split = other.from_split = True
        return other

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].points == ACE

    @property
    def is_natural(self) -> bool:
        return self.total == BLACKJACK and len(self.cards) == 2 and not self.from_split


@lru_cache(maxsize=20_000)
def situation_name(situation: Situation) -> str:
    """A name like `soft 18 vs 9`. Mistakes are grouped under it."""
    if isinstance(situation.table, Target):
        return f"{sum(situation.values)} with target {situation.table.lower}"
    if Action.INSURE in situation.legal:
        return "insurance"
    return f"{hand_name(situation)} vs {points_name(situation.upcard)}"


def hand_name(situation: Situation) -> str:
    """A pair that can't be split goes by its total."""
    if Action.SPLIT in situation.legal:
        return pair_name(situation.values[0])
    total, soft = count(situation.values)
    return f"{'soft' if soft else 'hard'} {total}"


def pair_name(points: int) -> str:
    return "pair of aces" if points == ACE else f"pair of {points}s"
