"""Writing entries as CSV, JSON or JSONL, a page at a time and always in UTF-8."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, get_type_hints

from bj.db.recording.entries import COLUMNS, Entry
from bj.db.store.files import output_file
from bj.db.store.location import Location
from bj.db.transfer.formats import ExportFormat, csv_text, iso_time
from bj.game.money import as_number
from bj.game.tally import Row

AMOUNTS = ("bet", "net", "insurance")

_PAGE_ROWS = 2000
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_export(pages: Iterable[list[Entry]], format_: ExportFormat, out: BinaryIO) -> int:
    """Returns the number of hands written."""
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_hands

        return write_hands(chain.from_iterable(pages), as_object, out)
    return _write(_Layout(COLUMNS, _csv_of_entries, as_object), pages, format_, out)


def write_rows(
    columns: Sequence[str], rows: Iterable[Row], format_: ExportFormat, out: BinaryIO
) -> int:
    """Any other list, in the export's manner. Returns the number of rows written."""
    if format_ is ExportFormat.XLSX:
        from bj.db.transfer.write_workbook import write_list

        return write_list(columns, rows, out)

    def as_csv(page: list[Row]) -> str:
        return "".join(",".join(_cell(row[it]) for it in columns) + "\n" for row in page)

    left = iter(rows)
    pages = iter(lambda: list(islice(left, _PAGE_ROWS)), [])
    return _write(_Layout(columns, as_csv, dict), pages, format_, out)


class _Layout(NamedTuple):
    columns: Sequence[str]
    as_csv: Callable[[list[Any]], str]  # of a page
    as_object: Callable[[Any], Row]  # of a row


def _write(
    layout: _Layout, pages: Iterable[list[Any]], format_: ExportFormat, out: BinaryIO
) -> int:
    rows = 0

    def counted() -> Iterator[list[Any]]:
        nonlocal rows
        for page in filter(None, pages):
            rows += len(page)
            yield page

    writer = {ExportFormat.CSV: _csv, ExportFormat.JSON: _json, ExportFormat.JSONL: _jsonl}[format_]
    for text in writer(layout, counted()):
        # An unbuffered stream may take only part of a write.
        unwritten = memoryview(text.encode())
        while unwritten:
            unwritten = unwritten[out.write(unwritten) :]
    out.flush()
    return rows


def export_to_file(
    pages: Iterable[list[Entry]], format_: ExportFormat, path: Path, ledger: Location
) -> int:
    """Like `write_export`, but the file appears whole or not at all, and never over a ledger."""
    with output_file(path, ledger) as out:
        return write_export(pages, format_, out)


def as_object(entry: Entry) -> dict[str, Any]:
    """The entry as JSON has it: numbers as numbers, and null for empty."""
    fields = {column: None if value == "" else value for column, value in entry._asdict().items()}
    fields["played_at"] = iso_time(entry.played_at)
    for column in AMOUNTS:
        if (tenths := fields[column]) is not None:
            fields[column] = as_number(tenths)
    return fields


def _csv(layout: _Layout, pages: Iterable[list[Any]]) -> Iterator[str]:
    yield ",".join(layout.columns) + "\n"
    yield from map(layout.as_csv, pages)


def _jsonl(layout: _Layout, pages: Iterable[list[Any]]) -> Iterator[str]:
    for page in pages:
        yield "".join(_to_json(layout.as_object(row)) + "\n" for row in page)


def _json(layout: _Layout, pages: Iterable[list[Any]]) -> Iterator[str]:
    started = False
    for page in pages:
        yield ",\n" if started else "[\n"
        yield ",\n".join(_to_json(layout.as_object(row)) for row in page)
        started = True
    yield "\n]\n" if started else "[]\n"


def _cell(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(value)
    return csv_text(value) if value is None or isinstance(value, str) else str(value)


def _csv_of_entries(page: list[Entry]) -> str:
    """A column at a time, which is twice as fast as `csv.writer`."""
    columns = [
        map(_SPELLINGS[name], cells) if name in _SPELLINGS else cells
        for name, cells in zip(COLUMNS, zip(*page, strict=True), strict=True)
    ]
    return "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


@lru_cache(maxsize=4096)
def _number(value: int | None) -> str:
    return "" if value is None else str(value)


@lru_cache(maxsize=1024)
def _amount(tenths: int | None) -> str:
    return "" if tenths is None else str(as_number(tenths))


# Other columns are text that never needs quoting.
_SPELLINGS: dict[str, Callable[[Any], str]] = {
    **{name: _number for name, kind in get_type_hints(Entry).items() if issubclass(int, kind)},
    **dict.fromkeys(AMOUNTS, _amount),
    **dict.fromkeys(("rules", "player"), csv_text),
    "played_at": iso_time,
    "dealer_cards": lambda cards: cards or "",
}
