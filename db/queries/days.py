"""`--since`, `--until` and `--night`: whole days and nights in the user's own time zone."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from bj.game.errors import BadInput, quoted
from bj.game.tally import NIGHT_BEGINS

_DAYS_AGO = {"today": 0, "yesterday": 1}
# No hand lies outside these, and not every platform can convert days that do.
_FIRST, _LAST = date(1969, 12, 29), date(3000, 6, 1)


def span(since: str | None, until: str | None, today: date) -> tuple[int | None, int | None]:
    """The first second of `since`, and the first second after `until`."""
    first = None if since is None else read_day("--since", since, today)
    last = None if until is None else read_day("--until", until, today)
    if first and last and first > last:
        raise BadInput(f"--since {first} is after --until {last}: swap them")
    return (
        _moment(first) if first else None,
        _moment(last + timedelta(days=1)) if last else None,
    )


def night_span(night: date) -> tuple[int, int]:
    """Its first second, and the first of the next."""
    return _moment(night, NIGHT_BEGINS), _moment(night + timedelta(days=1), NIGHT_BEGINS)


def local_week(seconds: float) -> str:
    """The ISO week, like `2025-W30`."""
    return _week_of(date.fromtimestamp(seconds))


@lru_cache(maxsize=64)
def _week_of(day: date) -> str:
    year, week, _ = day.isocalendar()
    return f"{year}-W{week:02}"


def read_day(option: str, text: str, today: date) -> date:
    word = text.strip().lower()
    try:
        if word in _DAYS_AGO or re.fullmatch(r"\d+d", word):
            day = today - timedelta(days=_DAYS_AGO[word] if word in _DAYS_AGO else int(word[:-1]))
        else:
            day = date.fromisoformat(word)
    except (ValueError, OverflowError):
        raise BadInput(
            f"{option} {quoted(text)} is not a day: write 2025-07-24, today, yesterday, "
            "or 7d for seven days ago"
        ) from None
    return min(max(day, _FIRST), _LAST)


def _moment(day: date, hour: time = time.min) -> int:
    try:
        return int(datetime.combine(day, hour).timestamp())
    except OSError:  # Windows has no local time in the first day of 1970, or before
        return int(datetime.combine(day, hour, UTC).timestamp())
