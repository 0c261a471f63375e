"""Telling bj's own earlier output, which may be replaced unasked, from any other file."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from bj.db.recording.entries import COLUMNS, OPTIONAL_COLUMNS
from bj.db.transfer.formats import AnyRow, ExportFormat
from bj.db.transfer.read_workbook import headings_of, workbook_rows
from bj.db.transfer.rows import ID, Lines
from bj.game.errors import BjError
from bj.game.terms import Dealt

_LONGEST_PAGE = 50_000_000  # bytes
_PAGE = re.compile(
    rb'<!doctype html>\n<html lang="en">\n.*?\n\.showdown \{.*</main>\n</body>\n</html>', re.DOTALL
)


def is_own_page(path: Path) -> bool:
    """Whether it is a page as `bj report` writes one."""
    return path.stat().st_size < _LONGEST_PAGE and bool(_PAGE.fullmatch(path.read_bytes()))


def is_own_export(
    path: Path, format_: ExportFormat, columns: Sequence[str] = COLUMNS, dealt: Dealt | None = None
) -> bool:
    """Whether it is an export of these columns, in the very form that a bj gave it.

    With `dealt`, every one of its hands must have been dealt that way.
    """
    fewest = len(columns) - len(OPTIONAL_COLUMNS) * (columns == COLUMNS)
    forms = {tuple(columns[:length]) for length in range(fewest, len(columns) + 1)}
    with suppress(BjError, ValueError, TypeError, KeyError, csv.Error, BadZipFile):
        if format_ is ExportFormat.XLSX:
            kinds = (row.cells[COLUMNS.index("dealt")] for row in workbook_rows(path))
            return _is_own_workbook(path, forms) and (not dealt or set(kinds) == {dealt})
        return all(
            tuple(row) in forms
            and ID.fullmatch(row[columns[0]])
            and (not dealt or row["dealt"] == dealt)
            for row in _rows(path, format_, forms)
        )
    return False


def _rows(path: Path, format_: ExportFormat, forms: set[tuple[str, ...]]) -> Iterator[AnyRow]:
    """Yield the rows, and raise at a line that bj would not have written."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = _each_line(Lines(file))
        if format_ is ExportFormat.CSV:
            if (headings := tuple(next(lines, "").split(","))) not in forms:
                raise ValueError(headings)
            yield from (dict(zip(headings, cells, strict=True)) for cells in csv.reader(lines))
        else:
            brackets = ("[", "]", "[]") if format_ is ExportFormat.JSON else ()
            yield from (json.loads(line.rstrip(",")) for line in lines if line not in brackets)


def _each_line(lines: Lines) -> Iterator[str]:
    while line := lines.next_line():
        yield line.removesuffix("\n")
        lines.start_row()


def _is_own_workbook(path: Path, forms: set[tuple[str, ...]]) -> bool:
    """A program that saves a workbook again signs it, or states sizes that bj leaves out."""
    with (
        ZipFile(path) as archive,
        archive.open("docProps/app.xml") as signature,
        archive.open("xl/worksheets/sheet1.xml") as sheet,
    ):
        if b"Openpyxl" not in signature.read(1000) or b"<dimension" in sheet.read(1000):
            return False
    sheets = headings_of(path)
    headings = [name for name in sheets.get("Hands") or sheets["Rows"] if name != "net_unit"]
    return list(sheets) in (["Standings", "Hands"], ["Rows"]) and tuple(headings) in forms
