"""Rows from CSV, as `bj` writes it or as a spreadsheet saves it again."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import TextIO

from bj.db.transfer.formats import SHEET_ROWS, unguard
from bj.db.transfer.rows import (
    LINES_ABOVE_HEADER,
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
