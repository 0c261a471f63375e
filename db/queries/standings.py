"""Wins, losses and pushes, counted from the hands each time they are asked for."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any

from sqlalchemy import Connection, SQLColumnExpression, func, literal_column, select

from bj.db.models import HandRow, RoundRow, SessionRow
from bj.db.queries.days import local_week
from bj.db.queries.grouping import By
from bj.db.queries.openings import OPENING, OPENING_NAMES, OPENINGS_IN_ORDER
from bj.db.queries.selection import QUARTER, QUARTER_HOUR, Selection, how_many, raw_rows, total
from bj.db.recording.notation import stored_label
from bj.db.recording.players import all_players
from bj.game.cards import points_name
from bj.game.names import HOUSE
from bj.game.nights import night_of
from bj.game.tally import Tally
from bj.game.terms import Game, Outcome


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of `bj stats`. `group` is its day, month, session, rules or upcard."""

    player: str
    game: Game
    tally: Tally
    group: str | None = None


_AS_IN_A_TALLY = (Outcome.WIN, Outcome.LOSS, Outcome.PUSH, Outcome.ABANDONED)


def standings(connection: Connection, selection: Selection, by: By | None = None) -> list[Standing]:
    """One per player, game and group, by group and then by name."""
    names = {player.id: player.name for player in all_players(connection).values()}
    columns: list[SQLColumnExpression[Any]] = [HandRow.player_id, HandRow.game]
    counts: list[SQLColumnExpression[Any]] = [func.count()]
    # One index is in order of outcome, but knows no times or sittings. The other is not sorted so.
    by_outcome = not by and selection == Selection(selection.players, selection.game)
    if by_outcome:
        columns.append(HandRow.outcome)
    else:
        counts = [how_many(HandRow.outcome == it) for it in _AS_IN_A_TALLY]
    query = select(total(HandRow.net), *columns, *counts).group_by(*columns)
    if by:
        column, name_of = _grouping(by)
        label = cache(name_of)
        query = query.add_columns(column.label("grouped")).group_by(literal_column("grouped"))
    if by in (By.SESSION, By.RULES, By.UPCARD):
        query = query.join_from(HandRow, RoundRow).join(SessionRow)

    parts: dict[tuple[str | None, int, str], list[Tally]] = defaultdict(list)
    for net, player_id, game, *rest in raw_rows(connection, query.where(*selection.of_hands())):
        tally = Tally.of(rest[0], rest[1], net) if by_outcome else Tally(*[*rest[:4], net])
        parts[label(rest[-1]) if by else None, player_id, game].append(tally)
    tallies = {key: Tally.of_all(own) for key, own in parts.items()}

    place = {player_id: place for place, player_id in enumerate(names)}
    in_order = sorted(tallies, key=lambda key: (_order(by, key[0]), place[key[1]], key[2]))
    return [
        Standing(names[player_id], Game(game), tallies[group, player_id, game], group)
        for group, player_id, game in in_order
    ]


def with_house(rows: list[Standing]) -> list[Standing]:
    """End each group with the house, which mirrors every blackjack hand in it."""
    groups: dict[str | None, list[Standing]] = defaultdict(list)
    for row in rows:
        groups[row.group].append(row)
    for group, members in groups.items():
        if tallies := [row.tally for row in members if row.game is Game.BLACKJACK]:
            house = sum(tallies, Tally()).mirrored()
            members.append(Standing(HOUSE, Game.BLACKJACK, house, group))
    return [row for members in groups.values() for row in members]


def _grouping(by: By) -> tuple[SQLColumnExpression[Any], Callable[[Any], str | None]]:
    """What the database groups on, and how one of its values is named."""
    match by:
        case By.DAY:
            return QUARTER, _local_day
        case By.WEEK:
            return QUARTER, lambda quarter: local_week(quarter * QUARTER_HOUR)
        case By.MONTH:
            return QUARTER, lambda quarter: _local_day(quarter)[: len("2025-07")]
        case By.NIGHT:
            return QUARTER, lambda quarter: night_of(quarter * QUARTER_HOUR).isoformat()
        case By.HAND:
            return OPENING, OPENING_NAMES.__getitem__
        case By.SESSION:
            return SessionRow.id, str
        case By.RULES:
            return SessionRow.rules, stored_label
        case By.UPCARD:
            return RoundRow.upcard, lambda upcard: upcard and points_name(upcard)


def _local_day(quarter: int) -> str:
    return date.fromtimestamp(quarter * QUARTER_HOUR).isoformat()


def _order(by: By | None, group: str | None) -> tuple[bool, int, str]:
    """Kind Of, which has no rules or upcard, is last. Upcards run 2 to 10 and then the ace."""
    if by is By.HAND:
        return False, OPENINGS_IN_ORDER.index(group or ""), ""
    length = (3 if group == "A" else len(group or "")) if by is By.UPCARD else 0
    return group is None, length, group or ""
