"""Writing entries, or any other rows, as CSV, JSON or JSONL: a page at a time, in UTF-8."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from bj.db.recording.entries import COLUMNS, Entry
from bj.db.recording.notation import iso_time
from bj.db.store.files import output_file
from bj.db.store.location import Location
from bj.db.transfer.formats import AnyRow, ExportFormat, guard
from bj.game.money import as_number

AMOUNTS = ("bet", "net", "insurance")

HandFields = dict[str, Any]  # an `Entry`, whose fields are the keys, as JSON has it

_PAGE_ROWS = 2000
_TIME, _PLAYER, _CODE, *_AMOUNTS = map(
    COLUMNS.index, ("played_at", "player", "challenge", *AMOUNTS)
)
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_export(pages: Iterable[list[Entry]], format_: ExportFormat, out: BinaryIO) -> int:
    """Returns the number of hands written."""
    entries = chain.from_iterable(pages)
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_hands

        return write_hands(entries, as_object, out)
    if format_ is ExportFormat.CSV:  # in half the time that it would take by way of objects
        return _write_csv(COLUMNS, map(_csv_cells, entries), out)
    return write_rows(COLUMNS, map(as_object, entries), format_, out)


def write_rows(
    columns: Sequence[str], rows: Iterable[AnyRow], format_: ExportFormat, out: BinaryIO
) -> int:
    """Any other list, in the export's manner. Returns the number of rows written."""
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_list

        return write_list(columns, rows, out)
    if format_ is ExportFormat.CSV:
        return _write_csv(columns, ([_guarded(row[it]) for it in columns] for row in rows), out)
    written = 0
    for page in _pages(map(_to_json, rows)):
        if format_ is ExportFormat.JSONL:
            _send("\n".join(page) + "\n", out)
        else:
            _send((",\n" if written else "[\n") + ",\n".join(page), out)
        written += len(page)
    if format_ is ExportFormat.JSON:
        _send("\n]\n" if written else "[]\n", out)
    return written


def export_to_file(
    pages: Iterable[list[Entry]], format_: ExportFormat, path: Path, ledger: Location
) -> int:
    """Like `write_export`, but the file appears whole or not at all, and never over a ledger."""
    with output_file(path, ledger) as out:
        return write_export(pages, format_, out)


def as_object(entry: Entry) -> HandFields:
    """The entry as JSON has it: numbers as numbers, and null for empty."""
    cells = zip(COLUMNS, _cells(entry), strict=True)
    return {column: None if cell == "" else cell for column, cell in cells}


def _cells(entry: Entry) -> list[Any]:
    cells: list[Any] = list(entry)
    cells[_TIME] = iso_time(entry.played_at)
    for place in _AMOUNTS:
        cells[place] = cells[place] and as_number(cells[place])
    return cells


def _csv_cells(entry: Entry) -> list[Any]:
    """Only these two columns hold free text."""
    cells = _cells(entry)
    cells[_PLAYER], cells[_CODE] = guard(entry.player), entry.challenge and guard(entry.challenge)
    return cells


def _guarded(value: object) -> object:
    value = ", ".join(value) if isinstance(value, list) else value
    return guard(value) if isinstance(value, str) else value


def _write_csv(columns: Sequence[str], rows: Iterable[Sequence[object]], out: BinaryIO) -> int:
    lines = 0
    for page in _pages(chain([columns], rows)):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(page)
        _send(text.getvalue(), out)
        lines += len(page)
    return lines - 1


def _pages(rows: Iterator[Any]) -> Iterator[list[Any]]:
    return iter(lambda: list(islice(rows, _PAGE_ROWS)), [])


def _send(text: str, out: BinaryIO) -> None:
    unwritten = memoryview(text.encode())
    while unwritten:  # an unbuffered stream may take only part of a write
        unwritten = unwritten[out.write(unwritten) :]
    out.flush()
