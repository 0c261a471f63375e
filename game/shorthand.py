"""The words of `--rules`: keys with values, and the shorthand that casinos post."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bj.game.errors import BadInput

SHORTHAND = {
    **{f"{decks}d": ("decks", str(decks)) for decks in range(1, 9)},
    "h17": ("soft17", "hit"),
    "s17": ("soft17", "stand"),
    "das": ("das", "yes"),
    "ndas": ("das", "no"),
    "da2": ("double", "any"),
    "d9": ("double", "9-11"),
    "d10": ("double", "10-11"),
    "ls": ("surrender", "yes"),
    "ns": ("surrender", "no"),
    "es": ("surrender", "early"),
    "es10": ("surrender", "early-ten"),
    "rsa": ("rsa", "yes"),
    "nrsa": ("rsa", "no"),
    "hsa": ("hsa", "yes"),
    **{f"sp{hands}": ("hands", str(hands)) for hands in range(2, 5)},
    "enhc": ("peek", "no"),
    "obo": ("peek", "yes"),  # losing original bets only is worth the same as a peek
}
# Other spellings that tables are posted in.
_ALSO = {
    "doa": "da2",
    "d2": "da2",
    "ds": "das",
    "nds": "ndas",
    "lsr": "ls",
    "esr": "es",
    "nsr": "ns",
}
_WORDS = {setting: word for word, setting in SHORTHAND.items() if word != "obo"}


class TypedRules(NamedTuple):
    """`unknown` is the first word that means nothing."""

    preset: str | None
    settings: dict[str, str]
    unknown: str | None


def read_typed(text: str, presets: Collection[str]) -> TypedRules:
    words = re.sub(r"\s*([=:-])\s*|\s+(%)", r"\1\2", text.lower()).replace(",", " ").split()
    words = [_ALSO.get(word, word) for word in words]
    if "obo" in words:  # it is how some tables with no hole card settle
        words = [word for word in words if word != "enhc"]
    named = [word for word in dict.fromkeys(words) if word in presets]
    if len(named) > 1:
        raise BadInput(f"{' and '.join(named)} are each a preset: name only one")
    settings, unknown = {}, None
    posted: dict[str, str] = {}
    for word in words:
        if "=" in word:
            key, _, settings[key] = word.partition("=")
        elif setting := _meaning(word):
            key, settings[key] = setting
            if posted.setdefault(key, word) != word:
                raise BadInput(f"{posted[key]} and {word} contradict each other: keep one")
        elif word not in presets:
            unknown = unknown or word
    return TypedRules(named[0] if named else None, settings, unknown)


def as_posted(settings: Mapping[str, str]) -> str:
    """These settings in shorthand, and as keys where there is no word for one."""

    def word(key: str, value: str) -> str:
        figures = {"natural": value, "penetration": f"{value}%"}
        return _WORDS.get((key, value)) or figures.get(key, f"{key}={value}")

    return " ".join(word(key, value) for key, value in settings.items())


def _meaning(word: str) -> tuple[str, str] | None:
    if re.fullmatch(r"\d+:\d+", word):
        return "natural", word
    if re.fullmatch(r"\d+[%d]", word):
        return "penetration" if word[-1] == "%" else "decks", word[:-1]
    return SHORTHAND.get(word)
