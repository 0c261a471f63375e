"""Days, nights, weeks and seasons as people name them, in their own time zone."""

import re
from calendar import monthrange
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from bj.game.errors import BadInput, quoted
from bj.game.words import squeezed, straight

NIGHT_BEGINS = time(4)  # local time. A night is named by the date on which it began.


def night_of(seconds: float) -> date:
    # By the wall clock, so a night is an hour longer or shorter when the clocks change.
    return (datetime.fromtimestamp(seconds) - timedelta(hours=NIGHT_BEGINS.hour)).date()


_DAYS_AGO = {"today": 0, "yesterday": 1}

# No hand lies outside these, and not every platform can convert days that do.
_FIRST, _LAST = date(1969, 12, 29), date(3000, 6, 1)


def span(since: str | None, until: str | None, today: date) -> tuple[int | None, int | None]:
    """The first second of `since`, and the first second after `until`."""
    first, last = _read_days(since, until, today)
    return (
        _moment(first) if first else None,
        _moment(last + timedelta(days=1)) if last else None,
    )


def _read_days(
    since: str | None, until: str | None, today: date
) -> tuple[date | None, date | None]:
    first = None if since is None else read_day(since, today, "--since ")
    last = None if until is None else read_day(until, today, "--until ")
    if first and last and first > last:
        raise BadInput(f"--since {first} is after --until {last}: swap them")
    return first, last


class Span(NamedTuple):
    """The nights of a season. Only a year, a quarter or a month has a `name`."""

    name: str = ""
    first: date | None = None
    last: date | None = None

    @property
    def seconds(self) -> tuple[int | None, int | None]:
        """The start of its first night, and the end of its last."""
        return (
            night_span(self.first)[0] if self.first else None,
            night_span(self.last)[1] if self.last else None,
        )


def year_span(year: int) -> Span:
    return _months(str(year), year, 1, 12)


def _months(name: str, year: int, first: int, last: int) -> Span:
    return Span(name, date(year, first, 1), date(year, last, monthrange(year, last)[1]))


_SEASON = re.compile(r"((?:19|2[0-9])[0-9]{2})(?:-?q([1-4])|[-/](0?[1-9]|1[0-2]))?")


def read_season(when: str | None, since: str | None, until: str | None, today: date) -> Span | None:
    """Read `2026`, `2026-Q4` or `2026-12`, or else the two days. None if nothing is named."""
    has_days = since is not None or until is not None
    if when is None:
        return Span("", *_read_days(since, until, today)) if has_days else None
    if not (found := _SEASON.fullmatch(squeezed(straight(when)))):
        raise BadInput(
            f"{quoted(when)} is not a season: write 2026, 2026-Q4 or 2026-12, "
            "or use --since and --until"
        )
    if has_days:
        raise BadInput(f"{found[0]} has its own days: leave it out, or else --since and --until")
    year, quarter, month = (int(number or 0) for number in found.groups())
    if quarter:
        return _months(f"{year}-Q{quarter}", year, 3 * quarter - 2, 3 * quarter)
    return _months(f"{year}-{month:02}", year, month, month) if month else year_span(year)


def night_span(night: date) -> tuple[int, int]:
    """A night's first second, and the first of the next."""
    return _moment(night, NIGHT_BEGINS.hour), _moment(night + timedelta(days=1), NIGHT_BEGINS.hour)


def local_week(seconds: float) -> str:
    """The ISO week, like `2025-W30`."""
    return _week_of(date.fromtimestamp(seconds))


@lru_cache(maxsize=64)
def _week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def read_day(text: str, today: date, option: str = "") -> date:
    word = text.strip().lower()
    try:
        if word in _DAYS_AGO or re.fullmatch(r"\d+d", word):
            day = today - timedelta(days=_DAYS_AGO[word] if word in _DAYS_AGO else int(word[:-1]))
        else:
            day = date.fromisoformat(word)
    except (ValueError, OverflowError):
        raise BadInput(
            f"{option}{quoted(text)} is not a day: write 2025-07-24, today, yesterday, "
            "or 7d for seven days ago"
        ) from None
    return min(max(day, _FIRST), _LAST)


def _moment(day: date, hour: int = 0) -> int:
    try:
        return int(datetime(day.year, day.month, day.day, hour).timestamp())
    except OSError:  # Windows has no local time in the first day of 1970, or before
        return int(datetime(day.year, day.month, day.day, hour, tzinfo=UTC).timestamp())


def read_past_day(text: str | None, today: date) -> date:
    """Read a day that has come: a date, `yesterday`, or the latest day of that name."""
    if text is None:
        return today
    lately = (today - timedelta(ago) for ago in range(7))
    named = {f"{day:%A}".lower(): day for day in lately}
    if (day := named.get(text.lower()) or read_day(text, today)) > today:
        raise BadInput(f"{text} has not come yet: name {today} or an earlier day")
    return day


def read_week(text: str | None, today: date) -> date:
    """Read a day of a week that has begun. `last` is the week before this one."""
    is_last = (text or "").lower() in ("last", "last week")
    return today - timedelta(7) if is_last else read_past_day(text, today)
