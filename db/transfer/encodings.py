"""Telling a file's encoding."""

from pathlib import Path

from charset_normalizer import from_path

from bj.game.errors import BadInput, quoted

GUESS = "cp1252"  # what Windows saves in western countries

# Left free, the library would read Muñoz as Muńoz.
_CANDIDATES = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", GUESS]
_WAY_OUT = "name its encoding, as with --encoding cp1251, cp1250 or mac-roman"


def encoding_of(path: Path, given: str | None = None) -> str:
    """Unless it is `given`, the whole file is read to tell."""
    if given:
        return _known(given)
    # Every byte must decode. But only the headings are judged for sense, since a name may be odd.
    found = from_path(
        path, steps=1, chunk_size=64, cp_isolation=_CANDIDATES, preemptive_behaviour=False
    )
    if not (best := found.best()):
        raise unreadable(f"Unicode or {GUESS}")
    return best.encoding


def unreadable(encoding: str) -> BadInput:
    return BadInput(f"it is not all {encoding} text: save it as CSV UTF-8, or {_WAY_OUT}")


def _known(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise BadInput(f"there is no encoding {quoted(encoding)}: {_WAY_OUT}") from None
    return encoding
