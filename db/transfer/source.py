"""A file to import. Its encoding and format are told from its contents, not from its name."""

import codecs
import io
import locale
import os
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import cast

from bj.db.recording.entries import read_spelling
from bj.db.store.files import SQLITE_HEADER
from bj.db.transfer.read_workbook import is_workbook, workbook_rows
from bj.db.transfer.rows import LAYOUTS, STARTS_LIKE_JSON, Lacking, Layout, Row, csv_rows, json_rows
from bj.game.errors import BadInput, Refused, quoted

WAY_OUT = "save it as CSV UTF-8, or name its encoding, as with --encoding cp1252, cp1251 or cp1250"
# Names can't tell code pages apart, so only this computer's is tried.
CODE_PAGE = locale.getencoding() if os.name == "nt" else "cp1252"

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_START = 1_000_000  # bytes
_SAMPLE = 4096
_ROWS_PER_REPORT = 1000
_NOT_TEXT = {
    SQLITE_HEADER: "a database: export it first, with `bj history export --db FILE`",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook: save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}
# Bytes that are no text do no harm where `spelling` has the name. No name may hold this character.
_NO_TEXT = "\x7f"
codecs.register_error("bj", lambda error: (_NO_TEXT, cast(UnicodeDecodeError, error).end))


class Source:
    """An export of hands or of drill answers.

    `respelled` has each `player` that differed from its `spelling`, which is what counts.
    `doubtful` has the names that came with no spelling, in a code page that is only a guess.
    """

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        with path.open("rb") as file:
            start = file.read(_SAMPLE)
        for mark, kind in _NOT_TEXT.items():
            if start.startswith(mark):
                raise BadInput(f"it is {kind}")
        self.path = path
        self.encoding = "utf-8" if is_workbook(path) else encoding_of(path, encoding)
        is_known = encoding or self.encoding.lower().startswith("utf")
        self.guessed_encoding = None if is_known else self.encoding
        self.layout = self._find_layout()
        self.respelled: dict[str, str] = {}
        self.doubtful: set[str] = set()

    def rows(self, advance: Callable[[int], None] = lambda _: None) -> Generator[Row]:
        """Yield the rows, telling `advance` of bytes read. Close it afterwards, for Windows."""
        place = {column: place for place, column in enumerate(self.layout.columns)}
        with closing(self._as_written(self.layout, advance)) as rows:
            for line, written in rows:
                cells = list(map(str.strip, written))
                try:
                    self._spell(cells, place)
                except BadInput as error:
                    raise Refused(line, error) from error
                yield Row(line, cells)

    def _spell(self, cells: list[str], place: dict[str, int]) -> None:
        shown = cells[place["player"]]
        if spelling := cells[place["spelling"]]:
            name, code = read_spelling(spelling)
            if shown != name:
                cells[place["player"]] = self.respelled[shown.replace(_NO_TEXT, "?")] = name
            if code and "challenge" in place:
                cells[place["challenge"]] = code
        elif _NO_TEXT in "".join(cells):
            raise BadInput(f"it is not all {self.encoding} text: {WAY_OUT}")
        elif self.guessed_encoding and not shown.isascii():
            self.doubtful.add(shown)

    def _find_layout(self) -> Layout:
        refusals = []
        for layout in LAYOUTS:
            try:
                with closing(self._as_written(layout, lambda _: None)) as rows:
                    next(rows, None)
                return layout
            except Lacking as refusal:
                refusals.append(refusal)
        as_hands, as_answers = refusals
        raise as_hands if "answer_id" in as_answers.missing else as_answers

    def _as_written(self, layout: Layout, advance: Callable[[int], None]) -> Generator[Row]:
        if is_workbook(self.path):
            yield from workbook_rows(self.path, layout)
            advance(self.path.stat().st_size)
            return
        with self.path.open("rb") as raw, io.TextIOWrapper(raw, self.encoding, "bj") as file:
            try:
                sample = file.read(_SAMPLE)
            except UnicodeError:  # UTF-16 without its mark
                raise BadInput(f"it is not {self.encoding} text: {WAY_OUT}") from None
            file.seek(0)
            if not sample.lstrip("\ufeff").strip():
                if self.path.suffix.lower() == ".jsonl":  # an empty ledger's export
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


def encoding_of(path: Path, given: str | None = None) -> str:
    """The `given` encoding, or the Unicode that the file starts in, or else the code page."""
    if given:
        try:
            "a".encode(given)
        except (LookupError, ValueError):
            raise BadInput(f"there is no encoding {quoted(given)}: {WAY_OUT}") from None
        return given
    from chardet import detect

    with path.open("rb") as file:
        start = file.read(_START)
    found = detect(
        start,
        max_bytes=_START,
        include_encodings=[*_UNICODE, CODE_PAGE],
        compat_names=False,
        no_match_encoding=CODE_PAGE,
    )["encoding"]
    return "utf-8" if found == "ascii" else found or CODE_PAGE
