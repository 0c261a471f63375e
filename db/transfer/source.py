"""A file to import. Its encoding and format are told from its contents, not from its name."""

import io
import locale
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Generator
from contextlib import closing, suppress
from pathlib import Path

from bj.db.store.files import SQLITE_HEADER
from bj.db.transfer.formats import FREE_TEXT
from bj.db.transfer.read_workbook import is_workbook, workbook_rows
from bj.db.transfer.rows import (
    OF_ANSWERS,
    OF_HANDS,
    STARTS_LIKE_JSON,
    Lacking,
    Layout,
    Row,
    csv_rows,
    json_rows,
)
from bj.game.errors import BadInput, quoted
from bj.game.names import name_key

_SAMPLE = 4096
_ROWS_PER_REPORT = 1000
_NOT_TEXT = {
    SQLITE_HEADER: "a database: export it first, with `bj history export --db FILE`",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook: save it as .xlsx or CSV",
    b"\x1f\x8b": "compressed: unpack it first",
}


class Source:
    """An export of hands or of drill answers.

    Garbled text is mended, unless its key is among the `known` names, or the file is `trusted`:
    its `encoding` is given, and is Unicode. A code page may be given wrongly, for a UTF-8 file.
    """

    def __init__(self, path: Path, encoding: str | None = None, known: Collection[str] = ()):
        with path.open("rb") as file:
            start = file.read(_SAMPLE)
        for mark, kind in _NOT_TEXT.items():
            if start.startswith(mark):
                raise BadInput(f"it is {kind}")
        self.path, self._known = path, known
        self.encoding = "utf-8" if is_workbook(path) else encoding_of(path, encoding)
        is_unicode = self.encoding.lower().startswith("utf")
        self.trusted = bool(encoding) and is_unicode
        self.guessed_encoding = None if encoding or is_unicode else self.encoding
        self.layout = self._find_layout()
        self._meant: dict[str, str] = {}

    @property
    def mended(self) -> dict[str, str]:
        """What each garbled text was taken for."""
        return {text: meant for text, meant in self._meant.items() if text != meant}

    def rows(self, advance: Callable[[int], None] = lambda _: None) -> Generator[Row]:
        """Yield the rows, telling `advance` of bytes read. Close it afterwards, for Windows."""
        places = [place for place, name in enumerate(self.layout.columns) if name in FREE_TEXT]
        with closing(self._as_written(self.layout, advance)) as rows:
            for line, cells in rows:
                for place in places:
                    if not cells[place].isascii():
                        cells[place] = self._mend(cells[place].strip(" \t\r\n"))
                yield Row(line, list(map(str.strip, cells)))

    def _mend(self, text: str) -> str:
        if text not in self._meant:
            is_sound = self.trusted or name_key(text) in self._known
            self._meant[text] = text if is_sound else ungarbled(text)
        return self._meant[text]

    def _find_layout(self) -> Layout:
        refusals = []
        for layout in (OF_HANDS, OF_ANSWERS):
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
        with self.path.open("rb") as raw, io.TextIOWrapper(raw, self.encoding) as file:
            try:
                sample = file.read(_SAMPLE)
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
            except UnicodeError:
                raise unreadable(self.encoding) from None


WAY_OUT = "save it as CSV UTF-8, or name its encoding, as with --encoding cp1252, cp1251 or cp1250"
# Names can't tell code pages apart, so only this computer's is tried.
CODE_PAGE = locale.getencoding() if os.name == "nt" else "cp1252"

_START = 1_000_000  # bytes
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Windows reads the five bytes that cp1252 lacks as Latin-1 does.
_AS_WINDOWS_READ = {
    ord(bytes([byte]).decode("cp1252", "replace")): byte for byte in range(128, 160)
}
del _AS_WINDOWS_READ[0xFFFD]
_OTHER_PAGES = (
    *("mac-roman", "cp437", "cp850"),
    *("cp1257", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
)
# The bytes of MATÚŠ and KRÍŽ are UTF-8 too: Latin letters, with an Arabic one or a loose accent.
_MIXED_UP = re.compile("[A-Za-z][\u0300-\u036f\u04c0-\u07ff]|[\u04c0-\u07ff][A-Za-z]")
# What comes of taking a sound name for garbled: a stray sign, or stray letters of another script.
_NO_NAME = re.compile(
    "[\x80-\xbf\u0250-\u0258\u025a-\u02ff]|^[\u0180-\u07ff]{,2}$|[A-Za-z][\u0370-\u07ff]|[\u0370-\u07ff][A-Za-z]"
)


def encoding_of(path: Path, given: str | None = None) -> str:
    """The `given` encoding, or else the one that the start of the file is in."""
    if given:
        try:
            "a".encode(given)
        except (LookupError, ValueError):
            raise BadInput(f"there is no encoding {quoted(given)}: {WAY_OUT}") from None
        return given
    from chardet import detect

    with path.open("rb") as file:
        start = file.read(_START)
    candidates = [*_UNICODE, CODE_PAGE]
    found = detect(
        start,
        max_bytes=_START,
        include_encodings=candidates,
        compat_names=False,
        no_match_encoding=None,
    )
    if not found["encoding"]:
        raise unreadable(f"Unicode or {CODE_PAGE}")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def unreadable(encoding: str) -> BadInput:
    return BadInput(f"it is not all {encoding} text: {WAY_OUT}")


def ungarbled(text: str) -> str:
    """Undo the reading of UTF-8 as a code page, which makes `JosÃ©` of `José`."""
    with suppress(UnicodeError):
        # The second byte of à is a space of sorts, which spreadsheets trim.
        whole = re.sub("(?<=[a-z])Ã(?: |$)", "Ã\xa0", text)
        meant = whole.translate(_AS_WINDOWS_READ).encode("latin-1").decode()
        return text if meant == text or _is_mixed_up(meant) else ungarbled(meant)
    for page in _OTHER_PAGES:
        with suppress(UnicodeError):
            meant = text.encode(page).decode()
            if not (_NO_NAME.search(meant) or _is_mixed_up(meant)):
                return meant
    return text


def _is_mixed_up(text: str) -> bool:
    return bool(_MIXED_UP.search(unicodedata.normalize("NFC", text)))
