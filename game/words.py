"""Counts and lists as sentences have them."""

import unicodedata
from collections.abc import Iterable

SHORT_ID = 8  # characters of a round's id
NUMBERS = "one two three four five six seven eight".split()

_STRAIGHT = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)


def straight(text: str) -> str:
    """Undo the curly quotes and long dashes that phones and editors put in."""
    return text.translate(_STRAIGHT)


def plural(number: float, noun: str) -> str:
    """A count and its noun: `1 hand`, `1,200 hands`, `2 losses`."""
    ending = "" if abs(number) == 1 else "es" if noun.endswith(("s", "sh")) else "s"
    return f"{number:,} {noun}{ending}"


def how_often(times: int) -> str:
    """`once`, `twice`, `3 times`."""
    return {1: "once", 2: "twice"}.get(times) or plural(times, "time")


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def some_of(words: Iterable[str], most: int) -> list[str]:
    """The first few, and then `3 more`."""
    words = list(words)
    return [*words[:most], f"{len(words) - most} more"] if words[most:] else words


def capitalised(text: str) -> str:
    """The text with a capital first, and the rest as it was."""
    return text[:1].upper() + text[1:]


def squeezed(text: str) -> str:
    """Typed text in lower case, with no spaces and no full-width letters."""
    return "".join(unicodedata.normalize("NFKC", text).lower().split())
