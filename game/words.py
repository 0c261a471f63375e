"""Counts and lists as sentences have them."""

from collections.abc import Iterable


def plural(number: float, noun: str) -> str:
    """`1 hand`, `1,200 hands`, `2 losses`."""
    ending = "" if abs(number) == 1 else "es" if noun.endswith(("s", "sh")) else "s"
    return f"{number:,} {noun}{ending}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


SHORT_ID = 8  # characters of a round's id
