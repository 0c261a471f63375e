"""Rows from CSV, as `bj` writes it or as a spreadsheet saves it again."""

import csv
import re
from collections.abc import Iterator
from typing import TextIO

from bj.db.transfer.formats import unguard
from bj.db.transfer.rows import (
    LINES_ABOVE_HEADER,
    MAX_ROW_LENGTH,
    OF_HANDS,
    Lacking,
    Layout,
    Refused,
    Row,
    column_name,
    find_columns,
    too_long,
)

_SEPARATORS = ",;\t|"
_BLANK = re.compile("(```)?")  # a row with nothing in it, or the end of a pasted code block


class _Lines:
    """The file's lines, counted, and refused once the row being read grows too long."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self.number = 0
        self.start_row()

    def start_row(self) -> None:
        self.row_start = self.number + 1
        self._room = MAX_ROW_LENGTH

    def __iter__(self) -> Iterator[str]:
        while line := self._file.readline(self._room + 1):
            self.number += 1
            self._room -= len(line)
            if self._room < 0:
                raise too_long(self.row_start)
            yield line


def csv_rows(file: TextIO, layout: Layout = OF_HANDS) -> Iterator[Row]:
    lines = _Lines(file)
    separator, headings = _find_header(lines, layout)
    places = find_columns(lines.number, headings, layout)
    player, game = layout.columns.index("player"), layout.columns.index("game")
    lines.start_row()
    try:
        for fields in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            line = lines.row_start
            lines.start_row()
            if places[game] < len(fields) and column_name(fields[places[game]]) == "game":
                headings, places = fields, find_columns(line, fields, layout)  # two files, joined
                continue
            if any(map(str.strip, fields[len(headings) :])):
                raise Refused(line, f"it has more cells than the header; quote any {separator!r}")
            fields += [""] * (len(headings) + 1 - len(fields))  # spreadsheets drop empty last cells
            cells = [fields[place].strip() for place in places]
            if all(cells[:2]) or not _BLANK.fullmatch("".join(cells)):
                cells[player] = unguard(cells[player])
                yield Row(line, cells)
    except csv.Error as error:
        raise Refused(lines.row_start, f"it is not valid CSV ({error})") from error


def _find_header(lines: _Lines, layout: Layout) -> tuple[str, list[str]]:
    nearest: list[str] = []  # to a header, if the file is another program's
    nearest_line = 1
    for line in lines:
        for separator in _SEPARATORS:
            headings = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if layout.is_header(headings):
                return separator, headings
            if layout.known(headings) > layout.known(nearest):
                nearest_line, nearest = lines.number, headings
        if lines.number > LINES_ABOVE_HEADER:
            break
        lines.start_row()
    raise Lacking(nearest_line, layout.missing(nearest))
