"""Reading `played_at` in the spellings that spreadsheets leave, without ever guessing."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cached_property

from bj.db.recording.notation import YEAR_3000
from bj.db.transfer.formats import DateOrder
from bj.game.errors import BadInput, quoted

_EXAMPLE = "write it like 2025-07-25T01:50:00+00:00"
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_HAS_YEAR = re.compile(r"(?<![\d+])(?<!:\d\d[.,-])(?<!\d -)\d{4}(?!\d)|\d{8}T")
_HAS_TIME = re.compile(r"\d:\d\d|T\d{4}")
_ZONE_BEFORE_OFFSET = re.compile(
    r"(?<![A-Za-z/])(?:UTC|GMT) ?(?=[+-]\d)"
)  # dateutil flips its sign
# In CEST+2 the offset is east of Greenwich to most people, and west of it to POSIX.
_OTHER_ZONE_WITH_OFFSET = re.compile(r"\d:\d\d.*[A-Za-z](?<![AaPp][Mm])[+-]\d")


class TimeReader:
    """`column` gives every `played_at` of the file, and is read only if a date is ambiguous."""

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
        """As given, or as all the file's telling dates agree."""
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
