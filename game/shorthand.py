"""The words of `--rules`: keys with values, and the shorthand that casinos post."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import NamedTuple

from bj.game.errors import BadInput
from bj.game.words import NUMBERS, squeezed, straight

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
    "csm": ("penetration", "0"),  # a machine that shuffles after every round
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
# Signs that put a country before the `$`.
_DOLLARS = re.compile(r"\b(?:us|ca?|au?|nz|hk|sg?|nt|mx|mop|r)\$", re.IGNORECASE)
# A sign's limits on bets, once every currency sign is a dollar's. Only a key makes a bare number
# one, since a shell turns "$25 min" into "5 min".
_NUMBER = r"[0-9]{1,15}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,2})?k?(?!\w|\.[0-9])"
_SUM = rf"(?:\$ ?{_NUMBER}|(?<![\w:]){_NUMBER} ?\$(?! ?{_NUMBER}(?![:%])))"
_LEAST_OR_MOST = r"\b(?:min|max)(?:imum)?\b(?: bets?\b)?"
_LIMIT = re.compile(
    rf"(?:{_LEAST_OR_MOST}|\bbet) ?= ?(?:{_SUM}|{_NUMBER})"
    rf"|{_LEAST_OR_MOST} ?:? ?{_SUM}"
    rf"|{_SUM}(?: ?(?:-|to) ?\$?{_NUMBER}(?![:%])\$?)?(?: {_LEAST_OR_MOST}(?! ?=)| bets?\b(?! ?=))?"
)
_FILLER = re.compile(
    r" ?\b(?:is|are|may|must|can|be|the|an?|on|up|all|only|allowed|offered)\b(?![=-])"
)
# What could be read two ways, like `no das/surrender`, is left as it is, and so is refused.
_SPELLINGS = {
    r"(?<=decks):|:(?=(?:yes|no|late|early)\b)": "=",
    r"(?<=[a-z]):": " ",
    r"\b(?:does not|doesn't|never) |\bwithout (?![^,]* and )|(?<![\w=])no-": "no ",
    r"(\bno [^,]*)|(?<=[a-z])/|/(?=[a-z])": r"\1 ",
}
# A sign's phrases, and their shorthand. Each is tried in turn, so the longer come first.
_PHRASES = {
    r"single[ -]deck": "1d",
    r"double[ -]deck": "2d",
    r"(\d+)[ -]decks?(?: shoe)?": r"\1d",
    r"continuous(?:ly)? shuffl(?:ing machine|ing|er|ed|e)": "csm",
    r"(?:dealer )?no (?:hit|draw(?: to)?) soft 17'?s?": "s17",
    r"(?:dealer )?(?:hits?|draws?(?: to)?) soft 17'?s?": "h17",
    r"(?:dealer )?(?:(?:hits?|draws?)(?: to)? 16(?: and|,)? )?stands? (?:soft )?17'?s?": "s17",
    r"dealer hits (?:when|as) needed": "dealer=as-needed",
    r"insurance pays 2 ?(?:to|:) ?1": "insurance",
    r"(?:(?:blackjack|bj|natural)s? )?(?:pays? )?(\d) ?(?:to|:|/|-to-) ?(\d)(?![\d-])": r"\1:\2",
    r"(\d:\d) blackjack": r"\1",
    r"(?:blackjack )?(?:pays )?even money": "1:1",
    r"doubl(?:e|ing)(?: down)? after split(?:s|ting)?": "das",
    r"doubl(?:e|ing)(?: down)? any(?: first)?(?: 2)?(?: cards)?(?! number)": "da2",
    r"doubl(?:e|ing)(?: down)? any number of cards": "double=any-cards",
    r"doubl(?:e|ing)(?: down)? (?:hard )?(9|10)(?:[ ,-]+(?:10|to|or|and))*[ ,-]+11": r"d\1",
    r"re-?split(?:ting)?(?: of)? aces": "rsa",
    r"(?:hit(?:ting)?|draw(?:ing)? to) split aces": "hsa",
    r"1 card(?: to| each)? split aces|split aces (?:get|receive) 1 card(?: each)?": "hsa=no",
    r"(?:re-?)?split(?:ting)? to ([2-4])(?: hands)?(?! time)": r"sp\1",
    r"split(?:ting)? (?:once|(?:to )?1 time)": "sp2",
    r"split(?:ting)? (?:twice|(?:to )?2 times)": "sp3",
    r"split(?:ting)? (?:to )?3 times": "sp4",
    r"early surrender except against ace": "es10",
    r"early surrender": "es",
    r"(?:late )?surrender": "ls",
    r"(?:european )?no hole card|(?:dealer )?no peek": "enhc",
    r"(?:dealer )?peeks": "peek=yes",
    r"(\d)[ -]card charlie": r"charlie=\1",
    r"(?:penetration )?(\d+) ?%(?: penetration| dealt)?": r"\1%",
}
# What a word means alone, and after `no`.
_YES_OR_NO = {
    "das": ("das", "ndas"),
    "ls": ("ls", "ns"),
    "rsa": ("rsa", "nrsa"),
    "hsa": ("hsa", "hsa=no"),
    "insurance": ("insurance=yes", "insurance=no"),
    "bets": ("bets=yes", "bets=no"),
    **dict.fromkeys(("double", "doubling"), ("double=any", "double=no")),
    **dict.fromkeys(("split", "splitting"), ("hands=4", "hands=1")),
}
_WORDS = {setting: word for word, setting in SHORTHAND.items() if word != "obo"}


class TypedRules(NamedTuple):
    """What was typed for `--rules`. `unknown` is the first word that means nothing."""

    preset: str | None
    settings: dict[str, str]
    unknown: str | None
    has_limits: bool  # on bets, which only a trip makes use of
    minimums: list[str]  # each sum that is not a maximum, without its currency sign


def read_typed(text: str, presets: Collection[str]) -> TypedRules:
    text = re.sub(r"[^\S\n]+", " ", straight(text).lower())
    text = _in_dollars(text)
    limits = _LIMIT.findall(text)
    minimums = [re.findall(_NUMBER, limit)[0] for limit in limits if "max" not in limit]
    words = [_ALSO.get(word, word) for word in _in_shorthand(_LIMIT.sub(", ", text)).split()]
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
    return TypedRules(named[0] if named else None, settings, unknown, bool(limits), minimums)


def currency_signs(text: str) -> set[str]:
    """The signs in a text, like `€` or `HK$`."""
    signs = {letter for letter in _DOLLARS.sub("", text) if unicodedata.category(letter) == "Sc"}
    return signs | {sign.upper() for sign in _DOLLARS.findall(text)}


def _in_dollars(text: str) -> str:
    """The text with a plain `$` for each currency sign."""
    text = _DOLLARS.sub("$", text)
    for sign in currency_signs(text):
        text = text.replace(sign, "$")
    return text


def read_sum(text: str) -> Decimal | None:
    """Read a sum of money, like `600`, `$1,000` or `1.5k`, in any currency."""
    number = _in_dollars(squeezed(text)).strip("$")
    if not re.fullmatch(_NUMBER, number):
        return None
    return Decimal(number.replace(",", "").replace("k", "e3"))


def as_posted(settings: Mapping[str, str]) -> str:
    """These settings in shorthand, and as keys where there is no word for one."""

    def word(key: str, value: str) -> str:
        figures = {"natural": value, "penetration": f"{value}%"}
        return _WORDS.get((key, value)) or figures.get(key, f"{key}={value}")

    return " ".join(word(key, value) for key, value in settings.items())


def _in_shorthand(text: str) -> str:
    """Put a sign's phrases into shorthand, with a space between each two words."""
    text = re.sub(r"\s*[;.|\n\"()]\s*", ", ", text.strip("' "))
    text = re.sub(r" ?([=:-]) ?", r"\1", " ".join(text.split()))
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    text = _FILLER.sub("", " ".join(text.split()))
    for digit, word in enumerate(NUMBERS, 1):
        text = re.sub(rf"\b{word}\b", str(digit), text)
    for phrase, shorthand in _PHRASES.items():
        text = re.sub(rf"(?<![\w=-])(?:{phrase})(?![\w=])", shorthand, text)
    text = re.sub(r"(?<![\w=])no (\w+) n?or ", r"no \1 no ", text)
    for word, (yes, no) in _YES_OR_NO.items():
        text = re.sub(rf"(?<![\w=])(?:no {word}|{word} not)(?![\w=])", no, text)
        text = re.sub(rf"(?<![\w=-]){word}(?![\w=])", yes, text)
    return re.sub(r",|\b(?:and|with)\b", " ", text)


def _meaning(word: str) -> tuple[str, str] | None:
    if re.fullmatch(r"\d+:\d+", word):
        return "natural", word
    if re.fullmatch(r"\d+[%d]", word):
        return "penetration" if word[-1] == "%" else "decks", word[:-1]
    return SHORTHAND.get(word)
