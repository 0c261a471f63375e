"""A season as people read it: who leads, the race after a night, and the lines to send."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import NamedTuple, TypedDict

from bj.cli.report.tables import PLAYER, Column, print_rows
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import grouped
from bj.db.queries.selection import tonight
from bj.db.transfer.formats import AnyRow
from bj.game.season import Season
from bj.game.words import capitalised, listed, plural, some_of

_MOST_TO_SEND = 12  # players in one line for a chat


def season_name(season: Season) -> str:
    """Words like `the 2026 season`, or `the season from 2026-03-01`."""
    name, first, last = season.span
    ends = [f"{word} {day}" for word, day in (("from", first), ("to", last)) if day]
    return f"the {name} season" if name else " ".join(["the season", *ends])


def season_so_far(season: Season) -> str:
    return f"{capitalised(season_name(season))}, after {plural(len(season.events), 'event')}"


def is_over(season: Season) -> bool:
    return bool(season.span.name and season.span.last and season.span.last < tonight())


def lead_in_words(season: Season, *, named: bool = False) -> str:
    """Who leads and by how much, or who is the champion. `named` says of which season too."""
    leaders, (first, second, *_) = season.leaders, season.standings
    names, name = listed(some_of(leaders, _MOST_TO_SEND)), season_name(season)
    if leaders[1:]:
        what = "title" if is_over(season) else "lead"
        return f"{names} share the {what}{f' in {name}' if named else ''}."
    gap = first.points - second.points
    margin = f"by {plural(gap, 'point')}" if gap else "on wins"
    if is_over(season):
        return f"{names} is the champion{f' of {name}' if named else ''}, {margin}."
    return f"{names} leads{f' {name}' if named else ''} {margin}."


def places_in_a_line(rows: Iterable[AnyRow]) -> str:
    """Words like `1. Ana 15, 2. Lou 13`, for a chat."""
    each = (f"{row['place']}. {row['player']} {row['points']:,}" for row in rows)
    return ", ".join(some_of(each, _MOST_TO_SEND))


STANDING_COLUMNS = (
    Column("place", "#", label=True),
    PLAYER,
    Column("points", "Points", grouped),
)


class RaceRow(TypedDict):
    place: int
    player: str
    points: int
    gained: str  # tonight, like `+3`
    moved: str | None  # like `up 2`


RACE_COLUMNS = (
    *STANDING_COLUMNS,
    Column("gained", "Tonight"),
    Column("moved", "Moved", left=True, if_any=True),
)


class Race(NamedTuple):
    """Where some players stand in a season after a night. The rows are for `RACE_COLUMNS`."""

    heading: str
    rows: list[RaceRow]

    @property
    def in_a_line(self) -> str:
        return f"{self.heading}: {places_in_a_line(self.rows)}"

    def say(self, to: Screen) -> None:
        to.say(f"\n{self.heading}:")
        print_rows(self.rows, RACE_COLUMNS, to)


def race_after(season: Season, night: date, names: Collection[str]) -> Race | None:
    """The race as a night left it, from the season's second event on. It names only `names`."""
    earlier = season.without(night)
    if len(season.events) < 2 or len(earlier.events) == len(season.events):
        return None
    before = {one.player: one for one in earlier.standings}
    rows = []
    for now in (one for one in season.standings if one.player in names):
        was = before.get(now.player)
        gained = now.points - (was.points if was else 0)
        moved = _moved(was.place - now.place) if was else "new" if before else None
        rows.append(
            RaceRow(
                place=now.place,
                player=now.player,
                points=now.points,
                gained=f"+{gained}" if gained else "0",
                moved=moved,
            )
        )
    return Race(season_so_far(season), rows) if rows else None


def _moved(places: int) -> str | None:
    return f"{'up' if places > 0 else 'down'} {abs(places)}" if places else None
