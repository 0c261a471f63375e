"""An attempt at a challenge as one word to paste. docs/challenges.md has the format."""

import re
from base64 import b32decode, b32encode
from dataclasses import replace
from io import BytesIO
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
_ACTIONS = ("hit", "stand", "double", "split", "surrender", "insure", "decline")
_KEYS = {key: list(values) for key, values in ALL_CHOICES.items()}
_TOKEN = re.compile(r"bj([0-9]{1,3})x([a-z0-9]*)", re.ASCII)
# A word after the command is taken for a token too, so that a mangled one is not passed over.
_IN_TEXT = re.compile(
    r"(?<![a-z0-9])bj[0-9]{1,3}x[a-z0-9]*|(?<=bj challenge add )[a-z0-9]{20,}", re.ASCII
)
_DAMAGED = "it is cut short or mistyped: ask for it again, and copy all of it"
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
            _table_bytes(self.challenge.rules),
            self.challenge.code.encode(),
            self.name.encode(),
        )
        body = UUID(self.sitting).bytes + b"".join(bytes([len(it)]) + it for it in parts) + actions
        return f"bj{VERSION}x{_letters(body + crc32(body).to_bytes(4))}"


def tokens_in(text: str) -> list[str]:
    """Each once, in order."""
    if len(text) > MOST_TEXT:
        raise BadInput(f"the text is over the limit of {MOST_TEXT:,} characters: paste less of it")
    # Chat programs put these into long words, as places to break a line.
    words = list(dict.fromkeys(_IN_TEXT.findall(re.sub("[\u00ad\u200b\u2060]", "", text.lower()))))
    if not words:
        raise BadInput("there is no token in that text: paste the word that starts with bj1x")
    if len(words) > MOST_TOKENS:
        raise BadInput(f"the text has over {MOST_TOKENS} tokens: paste less of it")
    return words


def read_token(word: str) -> Token:
    """Its actions are still to be replayed."""
    if not (found := _TOKEN.fullmatch(word)) or len(word) > _LONGEST:
        raise BadInput(_DAMAGED)
    if int(found[1]) > VERSION:
        raise BadInput(_NEWER)
    try:
        data = b32decode(found[2].upper() + "=" * (-len(found[2]) % 8))
        if crc32(data[:-4]).to_bytes(4) != data[-4:]:
            raise ValueError
        body = BytesIO(data[:-4])
        sitting = UUID(bytes=body.read(16))
        table, code, name = (body.read(ord(body.read(1))) for _ in range(3))
        digits = f"{int.from_bytes(body.read()):o}".lstrip("0")
        actions = tuple(Action(_ACTIONS[int(digit) - 1]) for digit in digits)
        challenge = Challenge.of(code.decode(), _read_table(table))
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
