"""Telling a file's encoding, and undoing what a wrong one did to a name."""

import locale
import os
import re
from contextlib import suppress
from pathlib import Path

from bj.game.errors import BadInput, quoted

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
_OTHER_PAGES = ("mac-roman", "cp437", "cp850", "cp1250", "cp1251")
# What comes of taking a sound name for garbled: a stray sign, or stray letters of another script.
_NO_NAME = re.compile(
    "[\x80-\xbf\u0250-\u02ff]|^[\u0300-\u07ff]{,2}$|[A-Za-z][\u0370-\u07ff]|[\u0370-\u07ff][A-Za-z]"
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
    """`José` for `JosÃ©`, which is what a program makes of UTF-8 that it reads as a code page."""
    with suppress(UnicodeError):
        # The second byte of à is a space of sorts, which spreadsheets trim.
        whole = re.sub("(?<=[a-z])Ã(?: |$)", "Ã\xa0", text)
        meant = whole.translate(_AS_WINDOWS_READ).encode("latin-1").decode()
        return text if meant == text else ungarbled(meant)
    for page in _OTHER_PAGES:
        with suppress(UnicodeError):
            if not _NO_NAME.search(meant := text.encode(page).decode()):
                return meant
    return text
