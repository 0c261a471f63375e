"""Telling a file's encoding."""

from pathlib import Path

from bj.game.errors import BadInput, quoted

GUESS = "cp1252"  # what Windows saves in western countries

# Left free, the library would read Muñoz as Muńoz.
_CANDIDATES = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", GUESS]
_WAY_OUT = "name its encoding, as with --encoding cp1251, cp1250 or mac-roman"


def encoding_of(path: Path, given: str | None = None) -> str:
    """Unless it is `given`, the whole file is read to tell."""
    if given:
        return _known(given)
    from chardet import detect

    data = path.read_bytes()
    found = detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=_CANDIDATES,
        compat_names=False,
        no_match_encoding=None,
    )
    if not found["encoding"]:
        raise unreadable(f"Unicode or {GUESS}")
    return found["encoding"]


def unreadable(encoding: str) -> BadInput:
    return BadInput(f"it is not all {encoding} text: save it as CSV UTF-8, or {_WAY_OUT}")


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {quoted(encoding)}: {_WAY_OUT}") from None
    return encoding
