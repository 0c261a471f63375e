"""Writing entries, or any other rows, as CSV, JSON or JSONL: a page at a time, in UTF-8."""

import csv
import json
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from types import SimpleNamespace
from typing import Any, BinaryIO

from bj.db.queries.terms import in_batches
from bj.db.recording.entries import COLUMNS, Entry, iso_time, spelling_of
from bj.db.transfer.formats import FREE_TEXT, AnyRow, ExportFormat, guard
from bj.game.terms import as_number

AMOUNTS = ("bet", "net", "insurance")

HandFields = dict[str, Any]  # an `Entry`, whose fields are the keys, as JSON has it

# These are never null, and hold nothing that CSV quotes.
_PLAIN_TEXT = {
    *("session_id", "round_id", "game", "cards", "actions", "outcome", "reason", "dealt"),
    *("round_seats", "round_cards", "round_actions", "spelling"),
}
_SPELLED: dict[str, Callable[[Any], Any]] = {
    "played_at": iso_time,
    **dict.fromkeys(AMOUNTS, lambda tenths: tenths and as_number(tenths)),
}
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_export(pages: Iterable[list[Entry]], format_: ExportFormat, out: BinaryIO) -> int:
    """Write hands, and return how many."""
    entries = chain.from_iterable(pages)
    if format_ is ExportFormat.CSV:
        written = _write_csv(COLUMNS, [], out)
        for page in in_batches(entries):
            _send(_csv_lines(page), out)
            written += len(page)
        return written
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_hands

        return write_hands(entries, as_object, out)
    return write_rows(COLUMNS, map(as_object, entries), format_, out)


def write_rows(
    columns: Sequence[str], rows: Iterable[AnyRow], format_: ExportFormat, out: BinaryIO
) -> int:
    """Write any other list in the export's manner, and return how many rows."""
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_list

        return write_list(columns, rows, out)
    if format_ is ExportFormat.CSV:
        return _write_csv(
            columns, in_batches([_guarded(row[column]) for column in columns] for row in rows), out
        )
    written = 0
    for page in in_batches(map(_to_json, rows)):
        if format_ is ExportFormat.JSONL:
            _send("\n".join(page) + "\n", out)
        else:
            _send((",\n" if written else "[\n") + ",\n".join(page), out)
        written += len(page)
    if format_ is ExportFormat.JSON:
        _send("\n]\n" if written else "[]\n", out)
    return written


def as_object(entry: Entry) -> HandFields:
    """The entry as JSON has it: numbers as numbers, and null for empty."""
    cells = entry._asdict() | {"spelling": spelling_of(entry.player, entry.challenge)}
    fields = {column: None if cells[column] == "" else cells[column] for column in COLUMNS}
    return fields | {column: spell(fields[column]) for column, spell in _SPELLED.items()}


def _csv_lines(entries: list[Entry]) -> str:
    """Spell a column at a time, and each value in it once. `csv.writer` takes twice as long."""
    columns: dict[str, Iterable[Any]] = dict(
        zip(Entry._fields, zip(*entries, strict=True), strict=True)
    )
    columns["spelling"] = map(spelling_of, columns["player"], columns["challenge"])
    for column in columns.keys() - _PLAIN_TEXT:
        cells = {value: _csv_cell(column, value) for value in set(columns[column])}
        columns[column] = map(cells.__getitem__, columns[column])
    return "\n".join(map(",".join, zip(*map(columns.__getitem__, COLUMNS), strict=True))) + "\n"


def _csv_cell(column: str, value: Any) -> str:
    if value is None:
        return ""
    text = guard(value) if column in FREE_TEXT else str(_SPELLED.get(column, str)(value))
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


def _guarded(value: object) -> object:
    value = ", ".join(value) if isinstance(value, list) else value
    return guard(value) if isinstance(value, str) else value


def _write_csv(columns: Sequence[str], pages: Iterable[list[Any]], out: BinaryIO) -> int:
    lines = 0
    for page in chain([[columns]], pages):
        text: list[str] = []
        csv.writer(SimpleNamespace(write=text.append), lineterminator="\n").writerows(page)
        _send("".join(text), out)
        lines += len(page)
    return lines - 1


def _send(text: str, out: BinaryIO) -> None:
    unwritten = memoryview(text.encode())
    while unwritten:  # an unbuffered stream may take only part of a write
        unwritten = unwritten[out.write(unwritten) :]
    out.flush()
