"""A file to import. Its encoding and format are told from its contents, not from its name."""

import io
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from bj.db.store.files import SQLITE_HEADER
from bj.db.transfer.encodings import encoding_of, unreadable
from bj.db.transfer.read_csv import csv_rows
from bj.db.transfer.read_json import STARTS_LIKE_JSON, json_rows
from bj.db.transfer.read_workbook import is_workbook, workbook_rows
from bj.db.transfer.rows import OF_ANSWERS, OF_HANDS, Lacking, Layout, Row
from bj.game.errors import BadInput

_SAMPLE = 4096
_ROWS_PER_REPORT = 1000
_NOT_TEXT = {
    SQLITE_HEADER: "a database: export it first, with `bj history export --db FILE`",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook: save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}


def read_rows(
    path: Path,
    advance: Callable[[int], None] = lambda _: None,
    encoding: str | None = None,
    layout: Layout = OF_HANDS,
) -> Generator[Row]:
    """`advance` is told of the bytes read. Close it after use: Windows deletes no open file."""
    if is_workbook(path):
        yield from workbook_rows(path, layout)
        advance(path.stat().st_size)
        return
    encoding = encoding or text_encoding(path)
    with path.open("rb") as raw, io.TextIOWrapper(raw, encoding) as file:
        try:
            sample = file.read(_SAMPLE)
            file.seek(0)
            if not sample.lstrip("\ufeff").strip():
                if path.suffix.lower() == ".jsonl":  # an empty ledger's export
                    return
                raise BadInput("it is empty: export it again")
            reported = 0
            rows = (json_rows if STARTS_LIKE_JSON.match(sample) else csv_rows)(file, layout)
            for number, row in enumerate(rows):
                yield row
                if number % _ROWS_PER_REPORT == 0:
                    advance(raw.tell() - reported)
                    reported = raw.tell()
            advance(raw.tell() - reported)
        except UnicodeError:
            raise unreadable(encoding) from None


def layout_of(path: Path, encoding: str) -> Layout:
    """Whether it is an export of hands or of drill answers."""
    try:
        with closing(read_rows(path, encoding=encoding)) as rows:
            next(rows, None)
    except Lacking as as_hands:
        try:
            with closing(read_rows(path, encoding=encoding, layout=OF_ANSWERS)) as rows:
                next(rows, None)
        except Lacking as as_answers:
            raise as_hands if "answer_id" in as_answers.missing else as_answers from None
        return OF_ANSWERS
    return OF_HANDS


def text_encoding(path: Path, given: str | None = None) -> str:
    """Refuses a file that is neither text nor a workbook, whose parts are all UTF-8."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE)
    for mark, kind in _NOT_TEXT.items():
        if start.startswith(mark):
            raise BadInput(f"it is {kind}")
    return "utf-8" if is_workbook(path) else encoding_of(path, given)
