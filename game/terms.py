"""The words and amounts that both games share."""

from enum import StrEnum

# Chips, points and bets are counted in tenths, which every payout divides exactly.
UNIT = 10
HALF = UNIT // 2

BUY_IN = 1000
# Keeps a ledger's sums far inside a 64-bit integer.
MAX_CHIPS = 1_000_000_000


def as_number(tenths: int) -> int | float:
    """75 is 7.5 and 100 is 10."""
    return tenths / UNIT if tenths % UNIT else tenths // UNIT


DAILY = "Daily:"  # and the date, as its code. Any other code is folded, so none has a capital.


class Game(StrEnum):
    BLACKJACK = "blackjack"
    KINDOF = "kindof"


class Dealt(StrEnum):
    """Where a sitting's cards came from."""

    RANDOM = "random"
    SEEDED = "seeded"
    STACKED = "stacked"
    CHALLENGE = "challenge"
    TOURNAMENT = "tournament"  # at random, but not for anyone's own chips


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Outcome(StrEnum):
    WIN = "win"
    LOSS = "loss"
    PUSH = "push"
    ABANDONED = "abandoned"

    @property
    def score(self) -> int:
        """+1, 0 or -1, in tenths."""
        return _SCORES.get(self, 0)


class Reason(StrEnum):
    """Why a hand ended as it did."""

    outcome: Outcome

    def __new__(cls, text: str, outcome: Outcome = Outcome.ABANDONED) -> "Reason":
        reason = str.__new__(cls, text)
        reason._value_ = text
        reason.outcome = outcome
        return reason

    NATURAL = "natural", Outcome.WIN
    DEALER_BUST = "dealer bust", Outcome.WIN
    HIGHER = "higher total", Outcome.WIN
    CHARLIE = "charlie", Outcome.WIN
    IN_RANGE = "in range", Outcome.WIN
    BUST = "bust", Outcome.LOSS
    DEALER_NATURAL = "dealer natural", Outcome.LOSS
    LOWER = "lower total", Outcome.LOSS
    SURRENDER = "surrender", Outcome.LOSS
    BOTH_NATURALS = "both naturals", Outcome.PUSH
    EQUAL = "equal totals", Outcome.PUSH
    STOPPED_SHORT = "stopped short", Outcome.PUSH
    UNFINISHED = "unfinished", Outcome.ABANDONED


_SCORES = {Outcome.WIN: UNIT, Outcome.LOSS: -UNIT}


class Betting(StrEnum):
    FLAT = "flat"
    MARTINGALE = "martingale"
