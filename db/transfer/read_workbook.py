"""Rows from a workbook, as `bj` writes it or as a spreadsheet saves it again."""

import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from bj.db.transfer.formats import SHEET_ROWS, unguard
from bj.db.transfer.rows import (
    ID,
    LINES_ABOVE_HEADER,
    MAX_ROW_LENGTH,
    OF_HANDS,
    Lacking,
    Layout,
    Row,
    find_columns,
    too_long,
)
from bj.game.errors import BadInput, BjError, Refused, quoted

_MOST_UNPACKED = 200_000_000  # bytes in all, unless the file is large itself
_MOST_PACKING = 25  # times the file's size; real hands unpack to 10 times
_MOST_IN_MEMORY = 30_000_000  # bytes of any part but the sheets, which are streamed
_MOST_STYLES = 2_000_000  # bytes
_MOST_TAGS = 10_000  # in a row, which is read whole; 2,000 cells have fewer
_MOST_COLUMNS = 100
_CHUNK = 2**20  # bytes, which no real row comes near
_ROW = re.compile(rb"<(?:x:)?row\b")


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PK\x03\x04"


def workbook_rows(path: Path, layout: Layout = OF_HANDS) -> Generator[Row]:
    """Yield the rows of every sheet that has the export's headings."""
    found = False
    with _opened(path) as book:
        for sheet in book.worksheets:
            lines = ((line, cells) for line, cells in enumerate(_cells(sheet), 1) if any(cells))
            above = islice(lines, LINES_ABOVE_HEADER)
            if header := next((line for line in above if layout.is_header(line[1])), None):
                yield from _sheet_rows(sheet.title if found else "", header, lines, layout)
                found = True
            elif (
                any(ID.fullmatch(cell) for cells in islice(_cells(sheet), 5) for cell in cells)
                and found
            ):
                raise BadInput(
                    f"the sheet {quoted(sheet.title)} has rows but no headings: add them"
                )
    if not found:
        raise Lacking(1, layout.missing([]))


def _sheet_rows(
    sheet: str,
    header: tuple[int, list[str]],
    lines: Iterator[tuple[int, list[str]]],
    layout: Layout,
) -> Iterator[Row]:
    """Yield one sheet's rows. `sheet` is its name, unless it is the first."""
    try:
        places = find_columns(*header, layout)
        # Hands that bj did not write as a workbook were saved from its CSV, guards and all.
        was_csv = layout is OF_HANDS and "net_unit" not in header[1]
        player = places[layout.columns.index("player")]
        for number, cells in lines:
            cells[player] = unguard(cells[player]) if was_csv else cells[player]
            cells.append("")  # for a column that older exports lack
            if any(picked := [cells[place] for place in places]):
                yield Row(number, picked)
    except Refused as error:
        if not sheet:
            raise
        raise BadInput(f"in the sheet {quoted(sheet)}, {error}") from error


def headings_of(path: Path) -> dict[str, list[str]]:
    """The first row of each sheet, by the sheet's title."""
    with _opened(path) as book:
        return {
            sheet.title: list(filter(None, next(_cells(sheet), []))) for sheet in book.worksheets
        }


def first_sheet(path: Path, most_rows: int, most_bytes: int) -> list[list[str]]:
    with _opened(path, most_bytes) as book:
        return list(islice(_cells(book.worksheets[0]), most_rows))


@contextmanager
def _opened(path: Path, most_bytes: int | None = None) -> Iterator[Any]:
    from bj.db.transfer.workbook_strings import load_workbook

    try:
        _check_size(path, most_bytes or max(_MOST_UNPACKED, _MOST_PACKING * path.stat().st_size))
        with (
            path.open("rb") as file,
            closing(load_workbook(file)) as book,
        ):
            yield book
    except (BjError, OSError):
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        raise BadInput("it is not a readable .xlsx workbook: save the sheet as CSV") from error


def _cells(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # the size that a file states is often wrong
    rows = islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), SHEET_ROWS + 1)
    for line, values in enumerate(rows, 1):
        cells = list(map(_text, values)) if any(values) else []
        if sum(map(len, cells)) > MAX_ROW_LENGTH:
            raise too_long(line)
        yield cells


def _check_size(path: Path, most: int) -> None:
    with zipfile.ZipFile(path) as archive:
        sizes = {part.filename: part.file_size for part in archive.infolist()}
        held = sum(size for name, size in sizes.items() if not name.startswith("xl/worksheets/"))
        for size, limit, what in (
            (sum(sizes.values()), most, "in all"),
            (held, _MOST_IN_MEMORY, "besides its sheets"),
            (sizes.get("xl/styles.xml", 0), _MOST_STYLES, "of styles"),
        ):
            if size > limit:
                raise BadInput(
                    f"the workbook unpacks to more than the limit of {limit // 10**6} MB {what}: "
                    "save the sheet as CSV"
                )
        for name in sizes:
            with archive.open(name) as part:
                while "sheet" in name and (chunk := part.read(_CHUNK)):
                    if any(map(_is_too_large, _ROW.split(chunk))):
                        raise BadInput(
                            "a row of the workbook is over the limit of 2,000 cells or 1 MB: "
                            "save the sheet as CSV"
                        )


def _is_too_large(row: bytes) -> bool:
    return len(row) == _CHUNK or row.count(b"<") > _MOST_TAGS


def _text(value: object) -> str:
    if isinstance(value, datetime):  # it is stored as a fraction of a day
        return (value + timedelta(seconds=0.5)).isoformat(timespec="seconds")
    return "" if value is None else str(value).strip(" \t\r\n")
