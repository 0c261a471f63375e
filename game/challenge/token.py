"""An attempt at a challenge as one word to paste. docs/challenges.md has the format."""

import re
from base64 import b32decode, b32encode
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from math import ceil
from typing import NamedTuple
from uuid import UUID
from zlib import crc32

from bj.game.challenge.deals import USUAL_TABLE, Challenge
from bj.game.errors import BadInput
from bj.game.names import parse_name
from bj.game.rules import ALL_CHOICES, Rules
from bj.game.terms import Action

VERSION = 1
MOST_TEXT = 1_000_000  # characters
MOST_TOKENS = 500

_LONGEST = 1500  # characters; with the longest code and name, a token has under 1,000
_MARKED, _MARK_DIGITS = "b1ac", 8  # how an attempt's id ends
_OF_A_DAILY = bytes([255, 1])  # in place of a table. An older bj then asks to be upgraded.
_CHECKSUM = 4  # bytes
_ACTIONS = ("hit", "stand", "double", "split", "surrender", "insure", "decline")
_KEYS = {key: list(values) for key, values in ALL_CHOICES.items()}
_TOKEN = re.compile(r"bj([0-9]{1,3})x([a-z0-9]*)", re.ASCII)
# Chat programs put these into long words, as places to break a line. UTF-16 puts in the last.
_UNSEEN = re.compile("[\u00ad\u200b\u2060\0]")
# What wrapping, quoting or spacing leaves inside a token. Mail ends a wrapped line with =.
_GAP = r"(?:[\s>|│]|[-!\\](?=[\r\n])|<w?br ?/?>|&gt;|=(?:20|0d|0a)?)*+"
_START = re.compile(
    rf"b{_GAP}j{_GAP}(?P<ours>1){_GAP}x|(?<![a-z0-9])bj[0-9]{{1,3}}x"
    # A word after the command is taken for a token too, so that a mangled one is not passed over.
    r"|(?<=bj challenge add )(?![a-z0-9]*bj1x)(?=[a-z0-9]{20})[a-z0-9]"
)
_LETTER = re.compile(rf"{_GAP}[a-z2-7]")
_BODY = re.compile(rf"(?:{_LETTER.pattern}){{0,{_LONGEST}}}+")
_WORD = re.compile("[a-z0-9](?:(?!bj1x)[a-z0-9])*+")
_OPENING = "bj1xa"  # of every token that is dated before the year 3000
_DAMAGED = "it is cut short or mistyped: paste the whole message into `bj`, or ask for it again"
_NEWER = "it is from a newer bj: upgrade bj to add it"


class Token(NamedTuple):
    challenge: Challenge
    name: str
    sitting: str  # its id
    actions: tuple[Action, ...]

    def __str__(self) -> str:
        number = 0
        for action in self.actions:
            number = number * 8 + 1 + _ACTIONS.index(action)
        actions = number.to_bytes((number.bit_length() + 7) // 8)
        parts = (
            _OF_A_DAILY if self.challenge.deals else _table_bytes(self.challenge.rules),
            self.challenge.code.encode(),
            self.name.encode(),
        )
        body = (
            UUID(self.sitting).bytes
            + b"".join(bytes([len(part)]) + part for part in parts)
            + actions
        )
        return f"bj{VERSION}x{_letters(body + crc32(body).to_bytes(_CHECKSUM))}"


def signed(sitting: str, sender: str | None) -> str:
    """A new attempt's id, which ends in its player's mark: `sender`, or else a new one.

    So a ledger can tell two friends of one name apart, though a token has only the name.
    """
    return sitting[: -len(_MARKED) - _MARK_DIGITS] + _MARKED + (sender or sitting[-_MARK_DIGITS:])


def sender_of(sitting: str) -> str | None:
    """The mark in an attempt's id. An older bj's ids are random throughout, and have none."""
    return sitting[-_MARK_DIGITS:] if sitting[:-_MARK_DIGITS].endswith(_MARKED) else None


def tokens_in(text: str) -> list[str]:
    """Find each token once, in order. A split one is joined, and a damaged one is left so."""
    if len(text) > MOST_TEXT:
        raise BadInput(f"the text is over the limit of {MOST_TEXT:,} characters: paste less of it")
    words: dict[str, None] = {}
    for word in _words(text):
        words[word] = None
        if len(words) > MOST_TOKENS:
            raise BadInput(f"the text has over {MOST_TOKENS} tokens: paste less of it")
    if not words:
        raise BadInput("there is no token in that text: paste the word that starts with bj1x")
    return list(words)


def has_token(text: str) -> bool:
    return any(_words(text))


def _words(text: str) -> Iterator[str]:
    text, place = _UNSEEN.sub("", text.lower()), 0
    while start := _START.search(text, place):
        word, place = _matched(_WORD, text, start.start()), start.end()
        if not start["ours"]:
            place = start.start() + len(word)
            yield word
            continue
        body = _matched(_BODY, text, place)
        letters = re.sub(_GAP, "", body)
        if length := _whole_length(letters):
            place += [letter.end() for letter in _LETTER.finditer(body)][length - 1]
            yield f"bj1x{letters[:length]}"
        elif word.startswith("bj1x") and not text[start.start() - 1 : start.start()].isalnum():
            yield word
        elif (joined := f"bj1x{letters}").startswith(_OPENING):
            yield joined


def _matched(pattern: re.Pattern[str], text: str, place: int) -> str:
    return found[0] if (found := pattern.match(text, place)) else ""


def _whole_length(letters: str) -> int:
    """How many of them make a token, which ends where its checksum fits. 0 if none do."""
    data, checksum = b32decode(letters.upper() + "A" * (-len(letters) % 8)), 0
    for size in range(1, len(letters) * 5 // 8 - _CHECKSUM + 1):
        checksum = crc32(data[size - 1 : size], checksum)
        if checksum == int.from_bytes(data[size : size + _CHECKSUM]):
            return ceil((size + _CHECKSUM) * 8 / 5)
    return 0


def read_token(word: str) -> Token:
    """Decode a token. Its actions are still to be replayed."""
    if not (found := _TOKEN.fullmatch(word)) or len(word) > _LONGEST:
        raise BadInput(_DAMAGED)
    if int(found[1]) > VERSION:
        raise BadInput(_NEWER)
    try:
        data = b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
        if crc32(data[:-_CHECKSUM]) != int.from_bytes(data[-_CHECKSUM:]):
            raise ValueError
        body = BytesIO(data[:-_CHECKSUM])
        sitting = UUID(bytes=body.read(16))
        table, code, name = (body.read(ord(body.read(1))) for _ in range(3))
        digits = f"{int.from_bytes(body.read()):o}".lstrip("0")
        actions = tuple(Action(_ACTIONS[int(digit) - 1]) for digit in digits)
        challenge = Challenge.of(code.decode(), _read_table(table.removeprefix(_OF_A_DAILY)))
        token = Token(challenge, parse_name(name.decode()), str(sitting), actions)
    except (ValueError, TypeError):
        raise BadInput(_DAMAGED) from None
    if str(token) != word or sitting.version != 7:  # so an attempt has just one spelling
        raise BadInput(_DAMAGED)
    return token


def _letters(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=").lower()


def _table_bytes(rules: Rules) -> bytes:
    """For each rule that is not the usual table's, its place and that of its value."""
    return b"".join(
        bytes([place, values.index(getattr(rules, key))])
        for place, (key, values) in enumerate(_KEYS.items())
        if getattr(rules, key) != getattr(USUAL_TABLE, key)
    )


def _read_table(data: bytes) -> Rules:
    keys = list(_KEYS)
    try:
        pairs = zip(data[::2], data[1::2], strict=True)
        return replace(USUAL_TABLE, **{keys[key]: _KEYS[keys[key]][value] for key, value in pairs})
    except IndexError:
        raise BadInput(_NEWER) from None
