"""Exact amounts. Chips, points and bets are counted in tenths, which every payout divides."""

UNIT = 10
HALF = UNIT // 2

# Keeps a ledger's sums far inside a 64-bit integer.
MAX_CHIPS = 1_000_000_000


def as_number(tenths: int) -> int | float:
    """75 is 7.5 and 100 is 10."""
    return tenths / UNIT if tenths % UNIT else tenths // UNIT


BUY_IN = 1000
