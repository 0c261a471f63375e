"""Players' names: which are allowed, and when two are the same person."""

import re
import unicodedata
from itertools import filterfalse

from bj.game.errors import BadInput, quoted
from bj.game.words import straight

HOUSE = "House"
MAX_LENGTH = 40

# Controls, line breaks, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These would reverse the rest of a table's row.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}

# Letters, marks and symbols that draw nothing.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U0001d159"


def name_key(name: str) -> str:
    """A key that is equal for names that differ only in case, spaces or Unicode normal form."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded).strip()


def look_of(name: str) -> str:
    """A key that is equal for names that also differ in quote marks, or in what doesn't show."""
    return name_key(straight(_visible(name)))


def parse_name(text: str) -> str:
    """The name as it will be stored and shown."""
    name = unicodedata.normalize("NFC", text).strip()
    if any(
        unicodedata.category(letter) in _UNPRINTABLE
        or unicodedata.bidirectional(letter) in _DIRECTION_OVERRIDES
        for letter in name
    ):
        raise BadInput(f"the name {quoted(name)} has a control or unreadable character: retype it")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise BadInput(f"a name can't be empty: use 1 to {MAX_LENGTH} characters")
    if not name.strip("? "):  # all that is left of a name in a file saved without its script
        raise BadInput("a name can't be only question marks: retype it, or save as CSV UTF-8")
    if len(name) > MAX_LENGTH:
        raise BadInput(f"the name {quoted(name)} is too long: use 1 to {MAX_LENGTH} characters")
    if is_house(name):
        raise BadInput(f"the name {HOUSE} is reserved for the dealer: choose another")
    return name


def is_house(name: str) -> bool:
    return name_key(name) == name_key(HOUSE)


def check_new_name(name: str) -> None:
    """What a new player's name must also pass. A name that a ledger already holds is left be."""
    visible = _visible(name)
    if not visible.strip():
        raise BadInput(f"the name {name!a} would show as a blank: use letters that show")
    if re.search("[\ufffe\uffff]", name):  # which no workbook can hold
        raise BadInput(f"the name {name!a} has an unreadable character: retype it")
    if is_house(visible):
        raise BadInput(f"the name {HOUSE} is reserved for the dealer: choose another")


def _visible(name: str) -> str:
    return name if name.isascii() else "".join(filterfalse(_is_invisible, name))


def _is_invisible(letter: str) -> bool:
    if unicodedata.category(letter) == "Cf" or letter in _BLANKS:
        return True
    return "VARIATION SELECTOR" in unicodedata.name(letter, "")
