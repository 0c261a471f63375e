"""A blackjack table's rules, the presets, and the text that `--rules` takes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, NamedTuple

from bj.game.cards import ACE
from bj.game.errors import BadInput, quoted
from bj.game.terms import Action, Game

BLACKJACK = 21
DEALER_STANDS = 17
MAX_SEATS = 3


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


class Doubling(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_TO_ELEVEN = "10-11"
    NO = "no"


_TENTHS_PAID = {Payout.THREE_TO_TWO: 15, Payout.SIX_TO_FIVE: 12, Payout.EVEN: 10}
_HARD_DOUBLES = {Doubling.NINE_TO_ELEVEN: (9, 10, 11), Doubling.TEN_TO_ELEVEN: (10, 11)}


class Holding(NamedTuple):
    """All that the rules need to know of a hand, to say what it may do."""

    values: tuple[int, ...]  # in the order received
    total: int
    soft: bool
    hands: int = 1  # that its seat holds; more than one comes of a split
    covered: bool = True  # the chips reach to one more bet

    @property
    def is_split_ace(self) -> bool:
        return self.hands > 1 and self.values[0] == ACE


@dataclass(frozen=True, slots=True)
class Rules:
    """One table. The defaults are the classic game."""

    game: ClassVar = Game.BLACKJACK
    max_seats: ClassVar = MAX_SEATS

    decks: int = 1
    dealer: Dealer = Dealer.AS_NEEDED
    soft17: Soft17 = Soft17.STAND
    natural: Payout = Payout.EVEN
    double: Doubling = Doubling.NO
    das: bool = False
    hands: int = 1
    surrender: bool = False
    insurance: bool = False
    penetration: int = 0
    bets: bool = False

    def __post_init__(self) -> None:
        """A value may be given as `--rules` spells it. One that no table has is refused."""
        for key in CHOICES:
            object.__setattr__(self, key, _value_of(key, _spelling(getattr(self, key))))

    def __hash__(self) -> int:
        # Rules key the caches on every hot path, and these few fields tell most tables apart.
        return hash((self.decks, self.hands, self.penetration))

    def dealer_hits(self, total: int, soft: bool, to_beat: int) -> bool:
        """The dealer's whole policy. `to_beat` is the best total still standing."""
        if total > to_beat and self.dealer is Dealer.AS_NEEDED:
            return False
        if total == DEALER_STANDS:
            return soft and self.soft17 is Soft17.HIT
        return total < DEALER_STANDS

    def doubles_on(self, total: int, soft: bool) -> bool:
        if self.double is Doubling.ANY:
            return True
        return not soft and total in _HARD_DOUBLES.get(self.double, ())

    def choices(self, hand: Holding) -> tuple[Action, ...]:
        """What a hand may do. With no choices, it stands by itself."""
        if hand.total >= BLACKJACK or hand.is_split_ace:
            return ()
        choices: tuple[Action, ...] = (Action.HIT, Action.STAND)
        if not self._why_not_double(hand):
            choices += (Action.DOUBLE,)
        if not self._why_not_split(hand):
            choices += (Action.SPLIT,)
        if not self._why_not_surrender(hand):
            choices += (Action.SURRENDER,)
        return choices

    def objection(self, action: Action, hand: Holding) -> str | None:
        """Why `action` is not among the hand's choices."""
        match action:
            case Action.DOUBLE:
                return self._why_not_double(hand)
            case Action.SPLIT:
                return self._why_not_split(hand)
            case Action.SURRENDER:
                return self._why_not_surrender(hand)
            case Action.HIT | Action.STAND:
                return None
        return "insurance is not on offer now"

    def _why_not_double(self, hand: Holding) -> str | None:
        if self.double is Doubling.NO:
            return "this table has no doubling"
        if not self.doubles_on(hand.total, hand.soft):
            return f"this table doubles only on hard {self.double}"
        if hand.hands > 1 and not self.das:
            return "this table has no doubling after a split"
        if not hand.covered:
            return "your chips don't cover a double"
        if len(hand.values) > 2:
            return "you can double only on your first two cards"
        return None

    def _why_not_split(self, hand: Holding) -> str | None:
        if self.hands == 1:
            return "this table has no splitting"
        if hand.values[0] != hand.values[1]:
            return "you can split only two cards of equal value"
        if hand.hands == self.hands:
            return f"this table splits to at most {self.hands} hands"
        if not hand.covered:
            return "your chips don't cover a split"
        return "you can split only your first two cards" if len(hand.values) > 2 else None

    def _why_not_surrender(self, hand: Holding) -> str | None:
        if not self.surrender:
            return "this table has no surrender"
        if hand.hands > 1:
            return "you can't surrender after a split"
        return "you can surrender only on two cards" if len(hand.values) > 2 else None

    def for_round(self, rng: Random) -> "Rules":
        """Unlike Kind Of's target, the rules stay from round to round."""
        return self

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
        """With no bet there is nothing to insure."""
        return self.insurance and self.bets

    def settings(self) -> dict[str, str]:
        """Every key and its value, as `--rules` spells them."""
        return {key: _spelling(getattr(self, key)) for key in CHOICES}

    def __str__(self) -> str:
        """The full rules, which no change to a preset can reinterpret."""
        return ",".join(f"{key}={value}" for key, value in self.settings().items())

    @property
    def text(self) -> str:
        """As the ledger stores them."""
        return str(self)

    @property
    def label(self) -> str:
        """The shortest `--rules` text for this table: the nearest preset and what differs."""
        mine = self.settings().items()
        spellings = (
            [name, *(f"{key}={value}" for key, value in mine if preset.settings()[key] != value)]
            for name, preset in PRESETS.items()
        )
        shortest = min(spellings, key=len)
        return ",".join(shortest)


CHOICES: dict[str, Iterable[Any]] = {
    "decks": range(1, 9),
    "dealer": Dealer,
    "soft17": Soft17,
    "natural": Payout,
    "double": Doubling,
    "das": (True, False),
    "hands": range(1, 5),
    "surrender": (True, False),
    "insurance": (True, False),
    "penetration": range(91),
    "bets": (True, False),
}


def _spelling(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _value_of(key: str, text: str) -> Any:
    for value in CHOICES[key]:
        if _spelling(value) == text:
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
PRESETS = {"classic": CLASSIC, "vegas": VEGAS, "downtown": DOWNTOWN, "single": SINGLE}


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read a preset, overrides, or both: `vegas,decks=8`. Overrides alone start from classic."""
    parts = [part for part in "".join(text.lower().split()).split(",") if part]
    overrides = dict(_parse_override(part) for part in parts if "=" in part)
    presets = [part for part in parts if "=" not in part] or ["classic"]
    for name in presets:
        if name in CHOICES:
            raise BadInput(f"{name} needs a value, as {name}=VALUE: use {valid_values(name)}")
        if name not in PRESETS:
            raise BadInput(f"there is no preset {quoted(name)}: use {', '.join(PRESETS)}")
    if len(presets) > 1:
        raise BadInput(f"{' and '.join(presets)} are each a preset: name only one")
    return replace(PRESETS[presets[0]], **overrides)


def valid_values(key: str) -> str:
    choices = CHOICES[key]
    if isinstance(choices, range):
        return f"{choices[0]}-{choices[-1]}"
    return ", ".join(map(_spelling, choices))


def _parse_override(part: str) -> tuple[str, Any]:
    key, _, text = part.partition("=")
    if key not in CHOICES:
        raise BadInput(f"there is no rule {quoted(key)}: use {', '.join(CHOICES)}")
    return key, _value_of(key, text)
