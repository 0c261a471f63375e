"""What the CSV and JSON readers have in common: a row of text, its limits, and its columns."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bj.db.recording.entries import COLUMNS, OPTIONAL_COLUMNS
from bj.game.errors import BjError

MAX_ROW_LENGTH = 65_536  # characters; a real row has under 1,000
MAX_NESTING = 16  # levels of JSON within a row; a real row has one
LINES_ABOVE_HEADER = 100

_ENOUGH_HEADINGS = 8  # to tell the header from a title that mentions a game or a player


class Row(NamedTuple):
    """One hand as the file spells it: trimmed text for each of the export's columns, in order."""

    line: int
    cells: list[str]


class Refused(BjError):
    """A line of the file that stops the whole import."""

    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")


def too_long(line: int) -> Refused:
    return Refused(line, f"the row is over the limit of {MAX_ROW_LENGTH:,} characters")


@lru_cache(maxsize=256)
def column_name(heading: str) -> str:
    """`Played At` and `playedAt` are `played_at`."""
    letters = re.sub(r"[\W_]+", "", heading).lower()
    return next((name for name in COLUMNS if name.replace("_", "") == letters), "")


def find_columns(line: int, headings: Sequence[str]) -> list[int]:
    """Where each of the export's columns is. Other columns are ignored.

    A column that older exports lack is placed just past the last heading, to be read as empty.
    """
    names = list(map(column_name, headings))
    if _missing(headings):
        raise lacking(line, headings)
    if twice := [column for column in COLUMNS if names.count(column) > 1]:
        raise Refused(line, f"{', '.join(twice)} appears twice; keep one")
    return [names.index(column) if column in names else len(names) for column in COLUMNS]


def lacking(line: int, headings: Sequence[str]) -> Refused:
    missing = ", ".join(_missing(headings))
    return Refused(line, f"it lacks {missing}; import takes a bj export, with every column kept")


def _missing(headings: Sequence[str]) -> list[str]:
    present = {*map(column_name, headings), *OPTIONAL_COLUMNS}
    return [column for column in COLUMNS if column not in present]


def is_header(cells: list[str]) -> bool:
    return known_headings(cells) >= _ENOUGH_HEADINGS


def known_headings(cells: list[str]) -> int:
    return sum(map(bool, map(column_name, cells)))
