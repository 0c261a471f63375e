"""Exact amounts. Chips, points and bets are counted in tenths, which every payout divides."""

from collections.abc import Iterable
from typing import NamedTuple

UNIT = 10
HALF = UNIT // 2

BUY_IN = 1000
# Keeps a ledger's sums far inside a 64-bit integer.
MAX_CHIPS = 1_000_000_000


def as_number(tenths: int) -> int | float:
    """75 is 7.5 and 100 is 10."""
    return tenths / UNIT if tenths % UNIT else tenths // UNIT


class Purse(NamedTuple):
    """Chips as the sum of a record: a buy-in, the fewest rebuys that it took, and the net."""

    net: int = 0
    needed: int = 0  # the least that would have covered every opening bet

    @classmethod
    def of(cls, hands: Iterable[tuple[int | None, int]]) -> "Purse":
        """Each hand's opening bet and net, in order of play. Only a seat's first has the bet."""
        net = needed = 0
        for bet, won in hands:
            if bet and bet - net > needed:
                needed = bet - net
            net += won
        return cls(net, needed)

    @property
    def rebuys(self) -> int:
        # A debt in the middle of the record is covered by the bet after it.
        return (max(self.needed, -self.net, 1) - 1) // (BUY_IN * UNIT)

    @property
    def chips(self) -> int:
        """In tenths."""
        return BUY_IN * UNIT * (1 + self.rebuys) + self.net
