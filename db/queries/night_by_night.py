"""Every night of a selection, and a player's best and worst."""

from collections import defaultdict
from datetime import date
from functools import cache, partial
from operator import itemgetter
from typing import TypedDict

from sqlalchemy import Connection, select

from bj.db.models import SessionRow
from bj.db.queries.days import night_span
from bj.db.queries.grouping import By
from bj.db.queries.night_hands import FAIREST_FIRST, dealt_only, what_decides
from bj.db.queries.selection import Selection
from bj.db.queries.standings import Standing, standings
from bj.game.nights import ahead_by
from bj.game.tally import Tally, for_chips
from bj.game.terms import Dealt


class NightResult(TypedDict):
    night: str
    net: float


def each_night(connection: Connection, selection: Selection) -> dict[str, dict[str, Tally]]:
    """For a selection of one game: everyone's tally by night, newest first."""
    rows = standings(connection, dealt_only(selection, selection.dealt or Dealt.RANDOM), By.NIGHT)
    for dealt in () if selection.dealt else FAIREST_FIRST[1:]:
        if connection.scalar(select(SessionRow.id).where(SessionRow.dealt == dealt).limit(1)):
            its_rows = standings(connection, dealt_only(selection, dealt), By.NIGHT)
            decides = cache(partial(_what_decides, connection))
            rows += [row for row in its_rows if decides(str(row.group)) is dealt]
    nights: dict[str, dict[str, Tally]] = defaultdict(dict)
    for row in with_a_result(rows):
        nights[str(row.group)][row.player] = row.tally
    return dict(sorted(nights.items(), reverse=True))


def _what_decides(connection: Connection, night: str) -> Dealt:
    return what_decides(connection, Selection().within(*night_span(date.fromisoformat(night))))


def with_a_result(rows: list[Standing]) -> list[Standing]:
    """An abandoned hand is none, though insurance that it lost stays lost."""
    return [row for row in rows if row.tally.hands or row.tally.net]


def best_and_worst_night(
    connection: Connection, selection: Selection, only_for_chips: bool
) -> dict[str, NightResult | None]:
    """Of one player at one game. A best night is one that was up."""
    name = selection.players[0].name
    own = {night: tallies[name] for night, tallies in each_night(connection, selection).items()}
    counted = {night: it for night, it in own.items() if for_chips([it.net]) == only_for_chips}
    nights = [NightResult(night=night, net=net) for night, net in ahead_by(counted).items()]
    return {
        "best_night": next((it for it in nights if it["net"] > 0), None),
        "worst_night": min(nights, key=itemgetter("net"), default=None),
    }
