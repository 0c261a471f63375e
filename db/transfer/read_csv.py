"""Rows from CSV, as `bj` writes it or as a spreadsheet saves it again."""

import csv
import re
from collections.abc import Iterator
from typing import TextIO

from bj.db.recording.entries import COLUMNS
from bj.db.transfer.formats import unguard
from bj.db.transfer.rows import (
    LINES_ABOVE_HEADER,
    MAX_ROW_LENGTH,
    Refused,
    Row,
    column_name,
    find_columns,
    is_header,
    known_headings,
    lacking,
    too_long,
)

_SEPARATORS = ",;\t|"
_PLAYER = COLUMNS.index("player")
_GAME = COLUMNS.index("game")
_BLANK = re.compile("(```)?")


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


def csv_rows(file: TextIO) -> Iterator[Row]:
    lines = _Lines(file)
    separator, headings = _find_header(lines)
    places = find_columns(lines.number, headings)
    lines.start_row()
    try:
        for fields in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            line = lines.row_start
            lines.start_row()
            if len(fields) > _GAME and column_name(fields[_GAME]) == "game" and is_header(fields):
                headings, places = fields, find_columns(line, fields)  # two exports, joined
                continue
            if any(map(str.strip, fields[len(headings) :])):
                raise Refused(line, f"it has more cells than the header; quote any {separator!r}")
            fields += [""] * (len(headings) + 1 - len(fields))  # spreadsheets drop empty last cells
            cells = [fields[place].strip() for place in places]
            if not _is_padding(cells):
                cells[_PLAYER] = unguard(cells[_PLAYER])
                yield Row(line, cells)
    except csv.Error as error:
        raise Refused(lines.row_start, f"it is not valid CSV ({error})") from error


def _is_padding(cells: list[str]) -> bool:
    """A blank row, the end of a pasted code block, or the header again where two files join."""
    if not all(cells[:2]):
        return bool(_BLANK.fullmatch("".join(cells)))
    return column_name(cells[_GAME]) == "game"


def _find_header(lines: _Lines) -> tuple[str, list[str]]:
    nearest: tuple[int, list[str]] = (1, [])  # to a header, if the file is another program's
    for line in lines:
        for separator in _SEPARATORS:
            headings = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if is_header(headings):
                return separator, headings
            if known_headings(headings) > known_headings(nearest[1]):
                nearest = lines.number, headings
        if lines.number > LINES_ABOVE_HEADER:
            break
        lines.start_row()
    raise lacking(*nearest)
