"""What the CSV and JSON readers have in common: a row of text, its limits, and its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TextIO

from bj.db.queries.answers import ANSWER_COLUMNS
from bj.db.recording.entries import COLUMNS, OPTIONAL_COLUMNS
from bj.game.errors import BjError

MAX_ROW_LENGTH = 65_536  # characters; a real row has under 1,000
MAX_NESTING = 16  # levels of JSON within a row; a real row has one
LINES_ABOVE_HEADER = 100
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")  # as bj writes one

_ENOUGH_HEADINGS = 8  # to tell the header from a title that mentions a game or a player


class Row(NamedTuple):
    """One hand as the file spells it: text for each of the export's columns, in order."""

    line: int
    cells: list[str]


class Refused(BjError):
    """A line of the file that stops the whole import."""

    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")


def too_long(line: int) -> Refused:
    return Refused(line, f"the row is over the limit of {MAX_ROW_LENGTH:,} characters")


class Lines:
    """A file's lines, counted, and refused once the row being read grows too long."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._line_ended = True
        self.number = 0
        self.start_row()

    def start_row(self) -> None:
        self.row_start = self.number + self._line_ended
        self._room = MAX_ROW_LENGTH

    def next_line(self, most: int = MAX_ROW_LENGTH + 1) -> str:
        """Empty at the end of the file."""
        if line := self._file.readline(most):
            self.number += self._line_ended
            self._line_ended = line.endswith("\n")
            self._room -= len(line)
        if self._room < 0:
            raise too_long(self.row_start)
        return line


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of one kind of export. The first two are never empty."""

    columns: tuple[str, ...]
    optional: tuple[str, ...] = ()  # that older exports lack

    def is_header(self, cells: Sequence[str]) -> bool:
        return self.known(cells) >= _ENOUGH_HEADINGS

    def known(self, cells: Sequence[str]) -> int:
        return sum(bool(column_name(cell, self)) for cell in cells)

    def missing(self, headings: Sequence[str]) -> list[str]:
        present = {*(column_name(heading, self) for heading in headings), *self.optional}
        return [column for column in self.columns if column not in present]


OF_HANDS = Layout(COLUMNS, OPTIONAL_COLUMNS)
OF_ANSWERS = Layout(ANSWER_COLUMNS)


class Lacking(Refused):
    def __init__(self, line: int, missing: list[str]) -> None:
        self.missing = missing
        super().__init__(
            line, f"it lacks {', '.join(missing)}; import takes a bj export, with every column kept"
        )


@lru_cache(maxsize=256)
def column_name(heading: str, layout: Layout = OF_HANDS) -> str:
    """`Played At` and `playedAt` are `played_at`."""
    letters = re.sub(r"[\W_]+", "", heading).lower()
    return next((name for name in layout.columns if name.replace("_", "") == letters), "")


def find_columns(line: int, headings: Sequence[str], layout: Layout = OF_HANDS) -> list[int]:
    """Where each of the export's columns is. Other columns are ignored.

    A column that older exports lack is placed just past the last heading, to be read as empty.
    """
    if missing := layout.missing(headings):
        raise Lacking(line, missing)
    names = [column_name(heading, layout) for heading in headings]
    if twice := [column for column in layout.columns if names.count(column) > 1]:
        raise Refused(line, f"{', '.join(twice)} appears twice; keep one")
    return [names.index(column) if column in names else len(names) for column in layout.columns]
