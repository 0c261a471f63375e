"""Telling a file's encoding, and noticing a name that was read in the wrong one."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from bj.db.transfer.read_workbook import is_workbook
from bj.game.errors import BadInput, quoted

GUESS = "cp1252"  # what Windows saves in western countries

_SAMPLE = 4096
_CHUNK = 1 << 20
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, which it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_MISTAKEN_FOR_UTF8 = ("cp1252", "latin-1", "cp1250", "cp1251", "mac-roman")
_APOSTROPHE = re.compile(r"(?<=\w)\u2019(?=\w)")
_WAY_OUT = "name its encoding, as with --encoding cp1251, cp1250 or mac-roman"


def encoding_of(path: Path, given: str | None = None) -> str:
    """`given`, unless the file starts with a mark that settles it."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE)
        if is_workbook(path):
            return "utf-8"
        for mark, encoding in _MARKS.items():
            if start.startswith(mark):
                return encoding
        if given:
            return _known(given)
        if start.count(0) > len(start) // 4:  # every other byte of mostly ASCII text
            return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"

        # Anything else is UTF-8 or, if it has bytes beyond ASCII and none reads as UTF-8, a
        # guess. A mixture stays UTF-8, to be refused and not garbled.
        decoder, chunk, all_ascii = codecs.getincrementaldecoder("utf-8")("ignore"), start, True
        while chunk:
            if not decoder.decode(chunk).isascii():
                return "utf-8"
            all_ascii &= chunk.isascii()
            chunk = file.read(_CHUNK)
        return "utf-8" if all_ascii else GUESS


def unreadable(encoding: str) -> BadInput:
    return BadInput(f"it is not all {encoding} text: save it as CSV UTF-8, or {_WAY_OUT}")


def refuse_garbled(name: str, encoding: str) -> None:
    """For a new player's name, read in an encoding that the user did not choose."""
    if name.isascii():
        return
    for wrong in _MISTAKEN_FOR_UTF8:
        with suppress(UnicodeError):
            meant = name.encode(wrong).decode("utf-8")
            if len(meant) == 1:  # by chance, as with some Cyrillic names of two letters
                continue
            raise BadInput(
                f"the name {quoted(name)} looks like {quoted(meant)}, garbled: correct it in "
                f"the file, or keep it with --encoding {encoding}"
            )
    if encoding == GUESS and not _is_western(name):
        raise BadInput(f"read as {GUESS}, the name {quoted(name)} looks garbled: {_WAY_OUT}")


def _is_western(name: str) -> bool:
    """Such names have letters beyond ASCII only here and there, and no symbols."""
    name = _APOSTROPHE.sub("'", name).replace("\N{NO-BREAK SPACE}", " ")
    foreign = [letter for letter in name if not letter.isascii()]
    return (
        all(unicodedata.category(letter) in ("Lu", "Ll", "Lo") for letter in foreign)
        and not re.search(r"[^\0-\x7f]{3}|\bß", name)
        and bool(re.search("[A-Za-z]", name))
        and not any(
            letter in foreign and letter.isupper() and not word.isupper()
            for word in re.findall(r"\w+", name)
            for letter in word[1:]
        )
    )


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {quoted(encoding)}: {_WAY_OUT}") from None
    return encoding
