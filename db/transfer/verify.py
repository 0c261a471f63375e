"""Checking a row against a replay of its round.

Some columns say what happened; the rest say what came of it. The first are read and replayed.
The others must agree with that replay, and it is the replay's entry that is stored.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple
from uuid import UUID

from bj.db.recording.entries import (
    COLUMNS,
    YEAR_3000,
    ChallengeSession,
    Entry,
    Stamp,
    entry_of,
    read_cards,
    read_script,
    read_tournament,
    write_cards,
    write_tournament,
)
from bj.db.transfer.export import AMOUNTS
from bj.db.transfer.formats import DateOrder, unguard
from bj.db.transfer.rows import ID, Row
from bj.game.challenge.deals import Challenge, parse_code
from bj.game.counting import Count
from bj.game.errors import BadInput, BjError, Contradiction, Refused, quoted
from bj.game.games import replay
from bj.game.names import parse_name
from bj.game.record import RoundRecord, Script
from bj.game.rules import Rules
from bj.game.terms import DAILY, UNIT, Dealt, Game, as_number

_EXAMPLE = "write it like 2025-07-25T01:50:00+00:00"
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_HAS_YEAR = re.compile(r"(?<![\d+])(?<!:\d\d[.,-])(?<!\d -)\d{4}(?!\d)|\d{8}T")
_HAS_TIME = re.compile(r"\d:\d\d|T\d{4}")
# dateutil would flip the sign of this offset.
_ZONE_BEFORE_OFFSET = re.compile(r"(?<![A-Za-z/])(?:UTC|GMT) ?(?=[+-]\d)")
# In CEST+2 the offset is east of Greenwich to most people, and west of it to POSIX.
_OTHER_ZONE_WITH_OFFSET = re.compile(r"\d:\d\d.*[A-Za-z](?<![AaPp][Mm])[+-]\d")


class TimeReader:
    """A reader of times. `column` gives all those of the file, should a date be ambiguous."""

    def __init__(self, order: DateOrder | None, column: Callable[[], Iterable[str]]) -> None:
        self._given_order = order
        self._column = column
        self._last = ("", -1)  # a round's rows come together

    def seconds(self, text: str) -> int:
        """A time with no offset is in UTC, as the export's are."""
        if not text or text != self._last[0]:
            self._last = text, self._read(text)
        return self._last[1]

    def _read(self, text: str) -> int:
        if not _HAS_TIME.search(text):
            raise BadInput(f"played_at {quoted(text)} is not a date with a time of day; {_EXAMPLE}")
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = self._respelled(text)
        seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
        if not 0 <= seconds < YEAR_3000:
            raise BadInput(f"played_at {quoted(text)} is not from 1970 to 2999")
        return int(seconds)

    def _respelled(self, text: str) -> datetime:
        from dateutil.parser import parse

        plain = _ZONE_BEFORE_OFFSET.sub("", text)
        if _OTHER_ZONE_WITH_OFFSET.search(plain):
            raise BadInput(f"played_at {quoted(text)} has a zone that reads two ways; {_EXAMPLE}")
        order = None
        if found := _YEAR_LAST.search(text):
            order = _plain_order(found) or self._order
            if order is None and (int(found[1]) != int(found[3]) or len(found[4]) == 2):
                raise BadInput(
                    f"played_at {quoted(text)} can be read in more than one order; "
                    "say which with --dates dmy or --dates mdy"
                )
        elif not _HAS_YEAR.search(text):
            raise BadInput(f"played_at {quoted(text)} has no four-digit year; {_EXAMPLE}")
        try:
            # A part that the text lacks is taken from the default, so two defaults expose it.
            (moment,) = {
                parse(
                    plain,
                    default=default,
                    dayfirst=order is DateOrder.DMY,
                    tzinfos=_offset_only,
                ).isoformat()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            }
        except (ValueError, ArithmeticError):
            raise BadInput(f"played_at {quoted(text)} is not a clear time; {_EXAMPLE}") from None
        return datetime.fromisoformat(moment)

    @cached_property
    def _order(self) -> DateOrder | None:
        """The order that was given, or the one on which all the file's telling dates agree."""
        if self._given_order:
            return self._given_order
        dates = filter(None, map(_YEAR_LAST.search, self._column()))
        orders = {order for found in dates if (order := _plain_order(found))}
        return orders.pop() if len(orders) == 1 else None


def _plain_order(date: re.Match[str]) -> DateOrder | None:
    """A number over 12 is the day. Those who write dates with dots put the day first."""
    if int(date[3]) > 12:
        return DateOrder.MDY
    could_be_year = len(date[4]) == 2  # 25/07/26 is in 2025 for some, and in 2026 for others
    return DateOrder.DMY if date[2] == "." or (int(date[1]) > 12 and not could_be_year) else None


def _offset_only(name: str | None, offset: int | None) -> int:
    """Names like CST mean different zones in different places."""
    if name and offset is None:
        raise ValueError(name)
    return offset or 0


_RESULTS = (
    *("cards", "total", "dealer_cards", "dealer_total", "actions"),
    *("bet", "net", "outcome", "reason", "insurance"),
)
_LARGEST_COUNT = 2**31 - 1
_PLAIN_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?", re.IGNORECASE | re.ASCII)
_GROUPED_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2}([,. '])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_SIGN_AT_THE_END = re.compile(r"\((.+)\)|(.+)-")  # negative amounts, as accountants write them


class Verified(NamedTuple):
    line: int
    entry: Entry
    record: RoundRecord


def verify(row: Row, times: TimeReader) -> Verified:
    cells = dict(zip(COLUMNS, row.cells, strict=True))
    try:
        stamp = Stamp(
            read_uuid("session_id", cells["session_id"]),
            read_uuid("round_id", cells["round_id"]),
            times.seconds(cells["played_at"]),
            _count("round", cells["round"]),
            _dealt(cells["dealt"]),
            *_shoe(cells["shoe"], cells["shoe_place"]),
        )
        if cells["count"]:
            stamp = stamp._replace(counted_by=_counted_by(cells["count"], cells["game"]))
        if text := cells["tournament"]:
            stamp = stamp._replace(tournament=write_tournament(read_tournament(text)))
        record = _replayed(
            cells["game"].lower(),
            cells["rules"],
            _count("target", cells["target"]) if cells["target"] else None,
            cells["round_seats"],
            cells["round_cards"],
            cells["round_actions"],
        )
        if cells["challenge"]:
            stamp = _of_a_challenge(stamp, cells["challenge"], record.script)
        hand = record.hand_at(_count("seat", cells["seat"]), _count("hand", cells["hand"]))
        name, player_id = read_person(cells["player"], cells["player_id"])
        entry = entry_of(record, hand, stamp, name, _assisted(cells["assisted"]), player_id)
        if entry.net is None and hand.outcome.score / UNIT in number_readings(cells["net"]):
            cells["net"] = ""  # older exports gave a hand without a bet +1, 0 or -1
        for column in _RESULTS:
            if cells[column] != (value := getattr(entry, column)):
                _compare(column, cells[column], value)
    except Refused:
        raise
    except BjError as error:
        raise Refused(row.line, error) from error
    return Verified(row.line, entry, record)


@lru_cache(maxsize=1024)
def read_person(name: str, player_id: str) -> tuple[str, str | None]:
    return parse_name(name), read_uuid("player_id", player_id) if player_id else None


@lru_cache(maxsize=16)  # a round's rows usually come together
def _replayed(
    game: str, rules: str, target: int | None, seats: str, cards: str, actions: str
) -> RoundRecord:
    return replay(read_script(game, rules, target, seats, cards, actions))


@lru_cache(maxsize=4096)  # totals and amounts repeat, and only agreement returns
def _compare(column: str, cell: str, value: str | int | None) -> None:
    expected = "" if value is None else value
    if isinstance(expected, int) and column in AMOUNTS:
        expected = str(as_number(expected))
    if cell == str(expected):
        return
    if isinstance(value, int):
        agrees = Decimal(expected) in number_readings(cell)
    elif column.endswith("cards"):
        agrees = _as_written(cell) == expected
    else:
        agrees = " ".join(cell.lower().split()) == expected
    if not agrees:
        raise Contradiction(
            f"{column} is {quoted(cell)}, but its round's cards and actions give '{expected}'; "
            "correct it, or export again"
        )


def _as_written(cards: str) -> str | None:
    try:
        return write_cards(read_cards(cards))
    except BadInput:
        return None


@lru_cache(maxsize=16)
def read_uuid(column: str, text: str) -> str:
    if ID.fullmatch(text):
        return text
    try:
        return str(UUID(text))
    except ValueError:
        raise BadInput(
            f"{column} {quoted(text)} is not a UUID; remove rows that are not hands"
        ) from None


@lru_cache(maxsize=16)
def _dealt(text: str) -> Dealt:
    try:
        return Dealt(text.lower())
    except ValueError:
        raise BadInput(f"dealt is {quoted(text)}, not one of {', '.join(Dealt)}") from None


@lru_cache(maxsize=16)
def _counted_by(text: str, game: str) -> Count:
    if text.lower() not in list(Count) or game.lower() != Game.BLACKJACK:
        raise BadInput(
            f"count is {quoted(text)}: leave it empty, or at blackjack use {', '.join(Count)}"
        )
    return Count(text.lower())


@lru_cache(maxsize=16)
def _assisted(text: str) -> int:
    for flag, words in enumerate((("", "false"), ("true",))):
        if text.lower() in words or flag in number_readings(text):
            return flag
    raise BadInput(f"assisted is {quoted(text)}, not 1 or 0")


def _of_a_challenge(stamp: Stamp, cell: str, script: Script) -> Stamp:
    """Add a challenge's code. A spreadsheet respells one that is a date, so the cards settle it."""
    for code in _codes_meant(cell, script):
        if isinstance(script.table, Rules) and Challenge(code, script.table).has_dealt(
            stamp.round, script
        ):
            exact = ChallengeSession(stamp.session_id, Dealt(stamp.dealt), code).stamp(stamp.round)
            lost_seconds = stamp.played_at == exact.played_at - exact.played_at % 60
            return stamp._replace(
                challenge=code, played_at=exact.played_at if lost_seconds else stamp.played_at
            )
    raise Contradiction(f"its cards are not what the challenge {quoted(cell)} deals in that round")


def _codes_meant(cell: str, script: Script) -> Iterator[str]:
    folded = parse_code(cell)
    if (daily := Challenge.of(folded.replace(DAILY.lower(), DAILY))).rules == script.table:
        yield daily.code
    yield from (folded, parse_code(unguard(cell)))
    from dateutil.parser import parse

    for day_first, year_first in product((False, True), repeat=2):
        with suppress(ValueError, ArithmeticError):
            yield str(parse(cell, dayfirst=day_first, yearfirst=year_first, ignoretz=True).date())


def _shoe(shoe: str, place: str) -> tuple[int, int] | tuple[None, None]:
    if not shoe and not place:
        return None, None
    return _count("shoe", shoe), _count("shoe_place", place, least=0)


@lru_cache(maxsize=4096)
def _count(column: str, text: str, least: int = 1) -> int:
    if text.isascii() and text.isdigit() and len(text) < 10:
        counts = [int(text)]
    else:
        counts = [int(number) for number in number_readings(text) if number == int(number)]
    if len(counts) > 1:
        raise BadInput(f"{column} {quoted(text)} could be two numbers; write it in plain digits")
    if not counts or not least <= counts[0] <= _LARGEST_COUNT:
        raise BadInput(f"{column} is {quoted(text)}, not a whole number from {least}")
    return counts[0]


@lru_cache(maxsize=4096)
def number_readings(cell: str) -> set[Decimal]:
    """Every number that a cell can mean: `1,000` is one or a thousand."""
    text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    if negative := _SIGN_AT_THE_END.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    spellings = [text]
    if grouped := _GROUPED_NUMBER.fullmatch(text):
        spellings.append(text.replace(grouped[1], ""))
    with_points = (spelling.replace(",", ".") for spelling in spellings)
    return {Decimal(spelling) for spelling in with_points if _PLAIN_NUMBER.fullmatch(spelling)}
