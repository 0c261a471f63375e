"""A file to import. Its encoding and format are told from its contents, not from its name."""

import codecs
import io
from collections.abc import Callable, Iterator
from pathlib import Path

from bj.db.store.files import SQLITE_HEADER
from bj.db.transfer.formats import ExportFormat
from bj.db.transfer.read_csv import csv_rows
from bj.db.transfer.read_json import STARTS_LIKE_JSON, json_rows
from bj.db.transfer.rows import Row
from bj.game.errors import BadInput

_SAMPLE = 4096
_CHUNK = 1 << 20
_ROWS_PER_REPORT = 1000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, which it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_TEXT = {
    SQLITE_HEADER: "a database: export it first, with `bj history export --db FILE`",
    b"PK\x03\x04": "a workbook or a zip archive: save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook: save the sheet as CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}


def read_rows(path: Path, advance: Callable[[int], None] = lambda _: None) -> Iterator[Row]:
    """`advance` is told of the bytes read."""
    encoding = _encoding(path)
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding) as file:
        try:
            sample = file.read(_SAMPLE)
            file.seek(0)
            if not sample.strip():
                if ExportFormat.of_file(path) is ExportFormat.JSONL:  # an empty ledger's export
                    return
                raise BadInput("it is empty: export it again")
            reported = 0
            rows = json_rows(file) if STARTS_LIKE_JSON.match(sample) else csv_rows(file)
            for number, row in enumerate(rows):
                yield row
                if number % _ROWS_PER_REPORT == 0:
                    advance(raw.tell() - reported)
                    reported = raw.tell()
            advance(raw.tell() - reported)
        except UnicodeError:
            raise BadInput(f"it is not all {encoding} text: save it as CSV UTF-8") from None


def _encoding(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(_SAMPLE)
        for mark, kind in _NOT_TEXT.items():
            if start.startswith(mark):
                raise BadInput(f"it is {kind}")
        for mark, encoding in _MARKS.items():
            if start.startswith(mark):
                return encoding
        if start.count(0) > len(start) // 4:  # every other byte of mostly ASCII text
            return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"

        # Anything else is UTF-8 or, if it has bytes beyond ASCII and none reads as UTF-8,
        # Windows' code page. A mixture stays UTF-8, to be refused and not garbled.
        decoder, chunk, all_ascii = codecs.getincrementaldecoder("utf-8")("ignore"), start, True
        while chunk:
            if not decoder.decode(chunk).isascii():
                return "utf-8"
            all_ascii &= chunk.isascii()
            chunk = file.read(_CHUNK)
        return "utf-8" if all_ascii else "cp1252"
