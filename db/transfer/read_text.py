"""Rows from CSV or JSON, as `bj` writes them or another program saves them, in little memory."""

import csv
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import TextIO

import ijson

from bj.db.transfer.formats import SHEET_ROWS, unguard
from bj.db.transfer.rows import (
    LINES_ABOVE_HEADER,
    MAX_NESTING,
    OF_HANDS,
    Lacking,
    Layout,
    Lines,
    Refused,
    Row,
    column_name,
    find_columns,
)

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
            (it, next(csv.reader([text], delimiter=it, skipinitialspace=True)))
            for it in _SEPARATORS
        ]
    except csv.Error:
        return ",", []
    return max(splits, key=lambda it: known(it[1]))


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
    """As the parser reads a file. It gets a line at a time, so `number` is where it is."""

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
    """Each with its line. A value is as a CSV cell would spell it, or None if no cell could."""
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
