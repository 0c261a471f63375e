"""A blackjack table's rules, what they allow, and the presets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, NamedTuple

from bj.game.cards import ACE, TEN
from bj.game.errors import BadInput, quoted
from bj.game.shorthand import read_typed
from bj.game.terms import UNIT, Action, Game

BLACKJACK = 21
DEALER_STANDS = 17
MAX_SEATS = 7
_SEATS_TO_BEAT = 3  # at a table whose dealer draws only as needed


class Dealer(StrEnum):
    AS_NEEDED = "as-needed"
    TO_17 = "to-17"


class Soft17(StrEnum):
    STAND = "stand"
    HIT = "hit"


class Payout(StrEnum):
    THREE_TO_TWO = "3:2"
    SIX_TO_FIVE = "6:5"
    EVEN = "1:1"
    SEVEN_TO_FIVE = "7:5"
    TWO_TO_ONE = "2:1"


class Doubling(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"
    NO = "no"
    ANY_CARDS = "any-cards"


class Early(StrEnum):
    """Surrender that saves half the bet even from a dealer natural."""

    ANY = "early"
    TEN = "early-ten"  # and none at all against an ace


class SplitAces(StrEnum):
    ONE_CARD = "no"
    HIT = "yes"
    DOUBLE = "double"


_TENTHS_PAID = {payout: int(Fraction(payout.replace(":", "/")) * UNIT) for payout in Payout}
_EARLY_AGAINST: dict[bool | Early, tuple[int, ...]] = {Early.ANY: (ACE, TEN), Early.TEN: (TEN,)}
_HARD_DOUBLES = {Doubling.NINE_TO_ELEVEN: (9, 10, 11), Doubling.TEN_TO_ELEVEN: (10, 11)}


class Holding(NamedTuple):
    """All that the rules need to know of a hand, to say what it may do."""

    values: tuple[int, ...]  # in the order received
    total: int
    soft: bool
    hands: int = 1  # that its seat holds; more than one comes of a split
    covered: bool = True  # the chips reach to one more bet
    upcard: int = 0

    @property
    def is_split_ace(self) -> bool:
        return self.hands > 1 and self.values[0] == ACE


@dataclass(frozen=True, slots=True)
class Rules:
    """One table. The defaults are the classic game."""

    game: ClassVar = Game.BLACKJACK
    rounds: ClassVar = None  # in a sitting: as many as the players like

    decks: int = 1
    dealer: Dealer = Dealer.AS_NEEDED
    soft17: Soft17 = Soft17.STAND
    natural: Payout = Payout.EVEN
    double: Doubling = Doubling.NO
    das: bool = False
    hands: int = 1
    surrender: bool | Early = False  # True is late: once the dealer has checked
    insurance: bool = False
    penetration: int = 0
    bets: bool = False
    peek: bool = True
    rsa: bool = False
    hsa: SplitAces = SplitAces.ONE_CARD
    charlie: int = 0

    def __post_init__(self) -> None:
        """A value may be given as `--rules` spells it. A table that makes no sense is refused."""
        for key in ALL_CHOICES:
            object.__setattr__(self, key, value_of(key, spelling(getattr(self, key))))
        if self.surrender is True and not self.peek:
            raise BadInput(
                "late surrender needs a peek: with no hole card, add surrender=no (ns), "
                "surrender=early (es) or surrender=early-ten (es10)"
            )
        if self.hsa is SplitAces.DOUBLE and (self.double is Doubling.NO or not self.das):
            raise BadInput(
                "hsa=double needs doubling after a split: add das=yes,double=any or use hsa=yes"
            )

    def __hash__(self) -> int:
        # Rules key the caches on every hot path, and these few fields tell most tables apart.
        return hash((self.decks, self.hands, self.penetration))

    @property
    def max_seats(self) -> int:
        return _SEATS_TO_BEAT if self.dealer_reacts else MAX_SEATS

    def dealer_hits(self, total: int, soft: bool, to_beat: int) -> bool:
        """The dealer's whole policy. `to_beat` is the best total still standing."""
        if total > to_beat and self.dealer is Dealer.AS_NEEDED:
            return False
        if total == DEALER_STANDS:
            return soft and self.soft17 is Soft17.HIT
        return total < DEALER_STANDS

    def doubles_on(self, total: int, soft: bool) -> bool:
        if self.double in (Doubling.ANY, Doubling.ANY_CARDS):
            return True
        return not soft and total in _HARD_DOUBLES.get(self.double, ())

    def choices(self, hand: Holding) -> tuple[Action, ...]:
        """What a hand may do. With no choices, it stands by itself."""
        to_charlie = self.charlie - len(hand.values)
        sure_charlie = hand.soft and to_charlie == 1  # which is better than even a 21
        if (hand.total >= BLACKJACK and not sure_charlie) or not to_charlie:
            return ()
        choices: tuple[Action, ...] = (
            (Action.STAND,) if self._why_not_hit(hand) else (Action.HIT, Action.STAND)
        )
        if not self._why_not_double(hand):
            choices += (Action.DOUBLE,)
        if not self._why_not_split(hand):
            choices += (Action.SPLIT,)
        if not self._why_not_surrender(hand):
            choices += (Action.SURRENDER,)
        return choices if len(choices) > 1 else ()

    def asks_to_surrender(self, upcard: int) -> bool:
        """Whether surrender is offered before the dealer checks, and not at the hand's turn."""
        return self.peek and upcard in _EARLY_AGAINST.get(self.surrender, ())

    def objection(self, action: Action, hand: Holding) -> str | None:
        """Why `action` is not among the hand's choices."""
        match action:
            case Action.DOUBLE:
                return self._why_not_double(hand)
            case Action.SPLIT:
                return self._why_not_split(hand)
            case Action.SURRENDER:
                return self._why_not_surrender(hand)
            case Action.HIT:
                return self._why_not_hit(hand)
            case Action.STAND:
                return None
        return "insurance is not on offer now"

    def _why_not_hit(self, hand: Holding) -> str | None:
        one_card = hand.is_split_ace and self.hsa is SplitAces.ONE_CARD
        return "a split ace takes only one card" if one_card else None

    def _why_not_double(self, hand: Holding) -> str | None:
        if self.double is Doubling.NO:
            return "this table has no doubling"
        if not self.doubles_on(hand.total, hand.soft):
            return f"this table doubles only on hard {self.double}"
        if hand.hands > 1 and not self.das:
            return "this table has no doubling after a split"
        if hand.is_split_ace and self.hsa is not SplitAces.DOUBLE:
            return "this table has no doubling on split aces"
        if not hand.covered:
            return "your chips don't cover a double"
        if len(hand.values) > 2 and self.double is not Doubling.ANY_CARDS:
            return "you can double only on your first two cards"
        return None

    def _why_not_split(self, hand: Holding) -> str | None:
        if self.hands == 1:
            return "this table has no splitting"
        if hand.values[0] != hand.values[1]:
            return "you can split only two cards of equal value"
        if hand.hands == self.hands:
            return f"this table splits to at most {self.hands} hands"
        if hand.is_split_ace and not self.rsa:
            return "this table doesn't split aces again"
        if not hand.covered:
            return "your chips don't cover a split"
        return "you can split only your first two cards" if len(hand.values) > 2 else None

    def _why_not_surrender(self, hand: Holding) -> str | None:
        if not self.surrender:
            return "this table has no surrender"
        if hand.hands > 1:
            return "you can't surrender after a split"
        if self.surrender is Early.TEN and hand.upcard == ACE:
            return "this table has no surrender against an ace"
        if self.asks_to_surrender(hand.upcard):
            return "surrender was offered before the dealer checked"
        return "you can surrender only on two cards" if len(hand.values) > 2 else None

    def for_round(self, rng: Random) -> "Rules":
        return self

    @property
    def as_learned(self) -> "Rules":
        """Equal for tables with one chart, which the cut card, the payout and bets don't change."""
        return replace(self, penetration=0, natural=Payout.EVEN, bets=True)

    @property
    def natural_payoff(self) -> int:
        """What a natural wins, in tenths of the bet."""
        return _TENTHS_PAID[self.natural]

    @property
    def dealer_reacts(self) -> bool:
        """Does the dealer's play depend on the hands that stand?"""
        return self.dealer is Dealer.AS_NEEDED

    @property
    def splits(self) -> bool:
        return self.hands > 1

    @property
    def offers_insurance(self) -> bool:
        """Whether insurance is on offer. With no bet there is nothing to insure."""
        return self.insurance and self.bets

    def settings(self) -> dict[str, str]:
        """The rules as `--rules` spells them: the first keys always, and later ones off default.

        So a table is stored as the same text, whatever keys are added after it.
        """
        later = [key for key, values in LATER_CHOICES.items() if getattr(self, key) != values[0]]
        return {key: spelling(getattr(self, key)) for key in (*CHOICES, *later)}

    def __str__(self) -> str:
        """The full rules, which no change to a preset can reinterpret."""
        return ",".join(f"{key}={value}" for key, value in self.settings().items())

    @property
    def text(self) -> str:
        """The rules as the ledger stores them."""
        return str(self)

    @property
    def label(self) -> str:
        """The shortest `--rules` text for this table: the nearest preset and what differs."""
        mine = self.settings().items()
        spellings = (
            [
                name,
                *(f"{key}={value}" for key, value in mine if preset.settings().get(key) != value),
            ]
            for name, preset in PRESETS.items()
        )
        shortest = min(spellings, key=len)
        return ",".join(shortest)


# A challenge's token has the places of these keys and values, so they are only ever added to.
CHOICES: dict[str, Iterable[Any]] = {
    "decks": range(1, 9),
    "dealer": Dealer,
    "soft17": Soft17,
    "natural": Payout,
    "double": Doubling,
    "das": (True, False),
    "hands": range(1, 5),
    "surrender": (True, False, *Early),
    "insurance": (True, False),
    "penetration": range(91),
    "bets": (True, False),
}
# Each one's default is first. A new key goes here.
LATER_CHOICES: dict[str, Sequence[Any]] = {
    "peek": (True, False),
    "rsa": (False, True),
    "hsa": tuple(SplitAces),
    "charlie": (0, 5, 6, 7),
}
ALL_CHOICES = {**CHOICES, **LATER_CHOICES}


def spelling(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def value_of(key: str, text: str) -> Any:
    if key not in ALL_CHOICES:
        raise BadInput(f"there is no rule {quoted(key)}: use {', '.join(ALL_CHOICES)}")
    for value in ALL_CHOICES[key]:
        if spelling(value) == ("yes" if (key, text) == ("surrender", "late") else text):
            return value
    raise BadInput(f"{key} can't be {quoted(text)}: use {valid_values(key)}")


CLASSIC = Rules()
VEGAS = Rules(
    decks=6,
    dealer=Dealer.TO_17,
    natural=Payout.THREE_TO_TWO,
    double=Doubling.ANY,
    das=True,
    hands=4,
    surrender=True,
    insurance=True,
    penetration=75,
    bets=True,
)
DOWNTOWN = replace(VEGAS, decks=2, soft17=Soft17.HIT, surrender=False, penetration=65)
SINGLE = replace(DOWNTOWN, decks=1, das=False, penetration=50)
CASINO = replace(VEGAS, das=False, surrender=False)  # with nothing that a sign would boast of
PRESETS = {"classic": CLASSIC, "vegas": VEGAS, "downtown": DOWNTOWN, "single": SINGLE}


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read a preset, keys, a casino's shorthand, or any of them: `vegas,decks=8`, `6d h17 das`.

    With no preset, they start from a casino's table. Nothing at all is the classic game.
    """
    typed = read_typed(text, PRESETS)
    if typed.unknown in ALL_CHOICES:
        key = typed.unknown
        raise BadInput(f"{key} needs a value, as {key}=VALUE: use {valid_values(key)}")
    if typed.unknown:
        raise BadInput(
            f"there is no preset or shorthand {quoted(typed.unknown)}: use {', '.join(PRESETS)}, "
            "or words like 6d h17 das, which `bj rules` lists"
        )
    start = PRESETS[typed.preset] if typed.preset else CASINO if typed.settings else CLASSIC
    return replace(start, **{key: value_of(key, value) for key, value in typed.settings.items()})


def valid_values(key: str) -> str:
    choices = ALL_CHOICES[key]
    if isinstance(choices, range):
        return f"{choices[0]}-{choices[-1]}"
    return ", ".join(map(spelling, choices))
