"""Rows of text from CSV or JSON, as `bj` writes them or another program saves them again."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TextIO

import ijson

from bj.db.queries.answers import ANSWER_COLUMNS
from bj.db.recording.entries import COLUMNS, OPTIONAL_COLUMNS
from bj.db.transfer.formats import SHEET_ROWS, unguard
from bj.game.errors import Refused

MAX_ROW_LENGTH = 65_536  # characters; a real row has under 1,000
MAX_NESTING = 16  # levels of JSON within a row; a real row has one
LINES_ABOVE_HEADER = 100
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")  # as bj writes one

_ENOUGH_HEADINGS = 8  # to tell the header from a title that mentions a game or a player


class Row(NamedTuple):
    """One hand as the file spells it: text for each of the export's columns, in order."""

    line: int
    cells: list[str]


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
OF_ANSWERS = Layout(ANSWER_COLUMNS, ("player_id", "spelling"))
LAYOUTS = (OF_HANDS, OF_ANSWERS)


class Lacking(Refused):
    def __init__(self, line: int, missing: list[str]) -> None:
        self.missing = missing
        super().__init__(
            line, f"it lacks {', '.join(missing)}; import takes a bj export, with every column kept"
        )


@lru_cache(maxsize=256)
def column_name(heading: str, layout: Layout = OF_HANDS) -> str:
    """The column that a heading names: `Played At` and `playedAt` are `played_at`."""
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


_SEPARATORS = ",;\t|"
_BLANK = re.compile(r"\s*(```\s*)?")  # a row with nothing in it, or the end of a pasted code block


def csv_rows(file: TextIO, layout: Layout = OF_HANDS) -> Iterator[Row]:
    lines = Lines(file)
    separator, headings = _find_header(lines, layout)
    places = find_columns(lines.number, headings, layout)
    player, game = layout.columns.index("player"), layout.columns.index("game")
    lines.start_row()
    blanks = 0
    try:
        for fields in csv.reader(
            iter(lines.next_line, ""), delimiter=separator, skipinitialspace=True
        ):
            line = lines.row_start
            lines.start_row()
            if places[game] < len(fields) and column_name(fields[places[game]]) == "game":
                headings, places = fields, find_columns(line, fields, layout)  # two files, joined
                continue
            if any(map(str.strip, fields[len(headings) :])):
                raise Refused(line, f"it has more cells than the header; quote any {separator!r}")
            fields += [""] * (len(headings) + 1 - len(fields))  # spreadsheets drop empty last cells
            cells = [fields[place] for place in places]
            if not _BLANK.fullmatch(cells[0]) or not _BLANK.fullmatch("".join(cells)):
                cells[player] = unguard(cells[player].lstrip())
                yield Row(line, cells)
            elif (blanks := blanks + 1) > SHEET_ROWS:
                raise Refused(line, f"it is over the limit of {SHEET_ROWS:,} blank rows")
    except csv.Error as error:
        raise Refused(lines.row_start, f"it is not valid CSV ({error})") from error


def split_headings(line: str, known: Callable[[list[str]], int]) -> tuple[str, list[str]]:
    """The separator under which a line has the most `known` headings, and its cells."""
    text = line.removeprefix("\N{BYTE ORDER MARK}")
    try:
        splits = [
            (separator, next(csv.reader([text], delimiter=separator, skipinitialspace=True)))
            for separator in _SEPARATORS
        ]
    except csv.Error:
        return ",", []
    return max(splits, key=lambda split: known(split[1]))


def _find_header(lines: Lines, layout: Layout) -> tuple[str, list[str]]:
    nearest: list[str] = []  # to a header, if the file is another program's
    nearest_line = 1
    while line := lines.next_line():
        separator, headings = split_headings(line, layout.known)
        if layout.is_header(headings):
            return separator, headings
        if layout.known(headings) > layout.known(nearest):
            nearest_line, nearest = lines.number, headings
        if lines.number > LINES_ABOVE_HEADER:
            break
        lines.start_row()
    raise Lacking(nearest_line, layout.missing(nearest))


STARTS_LIKE_JSON = re.compile(r"(?:[\s\ufeff]++|//.*+|```.*+)*+(?:\{|\[\s*+(?:[\[\]{]|//|\Z))")

_FENCE = re.compile(r"```\w*\s*")  # around pasted text
_PIECE = 4096  # characters, since a whole list may be on one line
_MOST_DIGITS = 1000
_ENDLESS_NUMBER = re.compile(f"(?<![0-9])[0-9]{{{_MOST_DIGITS + 1}}}")
_DEEPER = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_Pairs = list[tuple[str, str | None]]  # not a dict, to show a repeated key


class _Bytes(Lines):
    """A file for the parser, which gets a line at a time so that `number` is where it is."""

    def read(self, size: int) -> bytes:
        line = self.next_line(min(size, _PIECE)).removeprefix("\ufeff")
        if _ENDLESS_NUMBER.search(line):  # which would crash the parser
            raise Refused(self.number, f"a number is over the limit of {_MOST_DIGITS} digits")
        return b"\n" if _FENCE.fullmatch(line) else line.encode()


def json_rows(file: TextIO, layout: Layout = OF_HANDS) -> Iterator[Row]:
    known_keys: list[str] | None = None
    places: list[int] = []
    lines = _Bytes(file)
    try:
        for line, pairs in _objects(lines):
            keys, values = [key for key, _ in pairs], [*(value for _, value in pairs), ""]
            if keys != known_keys:
                known_keys, places = keys, find_columns(line, keys, layout)
            cells = [value for place in places if (value := values[place]) is not None]
            if len(cells) < len(places):
                column = layout.columns[[values[place] for place in places].index(None)]
                raise Refused(line, f"{column} must be text, a number or null")
            yield Row(line, cells)
    except (ijson.JSONError, ArithmeticError) as error:
        raise Refused(
            lines.number,
            "it is not valid JSON; remove any comment or trailing comma or, "
            "if the file is cut short, export it again",
        ) from error


def _objects(lines: _Bytes) -> Iterator[tuple[int, _Pairs]]:
    """Yield each object and its line. A value is None if no CSV cell could hold it."""
    pairs: _Pairs = []
    depth, key, in_list = 0, "", False
    for event, value in ijson.basic_parse(lines, multiple_values=True):
        if depth == 0 and event == "start_map":
            pairs, lines.row_start = [], lines.number
        elif depth == 0 and event == ("end_array" if in_list else "start_array"):
            in_list = not in_list
            continue
        elif depth == 0:
            raise Refused(lines.number, "an export is one list of objects, with nothing nested")
        elif event == "map_key":
            key = value
        elif depth == 1 and event in ("string", "number", "null"):
            value = float(value) if isinstance(value, Decimal) else value
            pairs.append((key, "" if value is None else str(value)))
        elif depth == 1 and event != "end_map":
            pairs.append((key, None))
        depth += _DEEPER.get(event, 0)
        if depth > MAX_NESTING:
            raise Refused(lines.row_start, f"it is nested past the limit of {MAX_NESTING} levels")
        if depth == 0:
            yield lines.row_start, pairs
            lines.start_row()
