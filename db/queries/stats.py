"""Wins, losses and pushes, counted from the hands each time they are asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import cache
from typing import Any, NotRequired, cast

from sqlalchemy import Connection, SQLColumnExpression, func, literal_column, select

from bj.db.models import HandRow, RoundRow, SessionRow
from bj.db.queries.chips import purse_of
from bj.db.queries.days import local_week
from bj.db.queries.grouping import By, Sort
from bj.db.queries.highlights import NightResult, best_and_worst_night, highlights
from bj.db.queries.openings import OPENING, OPENING_NAMES, OPENINGS_IN_ORDER
from bj.db.queries.selection import QUARTER, QUARTER_HOUR, Selection, total
from bj.db.recording.notation import iso_time, stored_label
from bj.db.recording.players import all_players
from bj.db.store.ledger import Ledger
from bj.game.cards import points_name
from bj.game.money import as_number
from bj.game.names import HOUSE, is_house, name_key
from bj.game.nights import night_of
from bj.game.tally import Tally, TallyFields, tally_fields
from bj.game.terms import Game, Outcome


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of `bj stats`. `group` is its day, month, session, rules or upcard."""

    player: str
    game: Game
    tally: Tally
    group: str | None = None


_AS_IN_A_TALLY = (Outcome.WIN, Outcome.LOSS, Outcome.PUSH, Outcome.ABANDONED)


class StatFields(TallyFields):
    """With `--by`, it also has a key of that name.

    For one player it has their `Highlights`, their chips, and their best and worst night.
    """

    player: str
    game: Game
    started_at: NotRequired[str]  # of a session
    chips: NotRequired[float]
    best_night: NotRequired[NightResult | None]
    worst_night: NotRequired[NightResult | None]


def stat_rows(
    ledger: Ledger,
    selection: Selection,
    named: Sequence[str],
    by: By | None = None,
    sort: Sort | None = None,
    min_hands: int = 0,
) -> list[StatFields]:
    """The rows of `bj stats`. `named` are the selected players, and perhaps the house."""
    with ledger.reading() as connection:
        if named and not any(map(is_house, named)):
            found = standings(connection, selection, by)
        else:  # the house mirrors everyone, whoever else is named
            keys = set(map(name_key, named))
            everyone = with_house(standings(connection, replace(selection, players=()), by))
            found = [row for row in everyone if not keys or name_key(row.player) in keys]
        rows: list[dict[str, Any]] = [
            {"player": row.player, "game": row.game}
            | ({by.value: row.group} if by else {})
            | dict(tally_fields(row.tally))
            for row in found
            if row.tally.hands >= min_hands
        ]
        if by is By.SESSION:
            starts = select(RoundRow.session_id, func.min(RoundRow.played_at))
            started = dict(connection.execute(starts.group_by(RoundRow.session_id)).all())
            for row in rows:
                row["started_at"] = iso_time(started[row["session"]])
        if len(named) == len(selection.players) == 1 and not by:
            chips = as_number(purse_of(connection, selection.players[0]).chips)
            for row in rows:
                of_game = replace(selection, game=row["game"])
                row |= asdict(highlights(connection, of_game))
                row["chips"] = chips
                row |= best_and_worst_night(connection, of_game)
    return cast(list[StatFields], _sorted(rows, sort) if sort else rows)


def without_house(names: Iterable[str] | None) -> list[str]:
    return [name for name in names or () if not is_house(name)]


def count_selected(ledger: Ledger, selection: Selection) -> int:
    """How many hands, abandoned ones included."""
    with ledger.reading() as connection:
        query = select(func.count()).select_from(HandRow).where(*selection.of_hands())
        return connection.execute(query).scalar_one()


def chips_won(ledger: Ledger, selection: Selection) -> int | None:
    """In tenths, or None if none were played for."""
    theirs = select(total(HandRow.net)).where(*selection.of_hands(), HandRow.game == Game.BLACKJACK)
    with ledger.reading() as connection:
        return connection.scalar(theirs)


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
        counts = [func.count().filter(HandRow.outcome == it) for it in _AS_IN_A_TALLY]
    query = select(total(HandRow.net), *columns, *counts).group_by(*columns)
    if by:
        column, label = _grouping(by)
        query = query.add_columns(column.label("grouped")).group_by(literal_column("grouped"))
    if by in (By.SESSION, By.RULES, By.UPCARD):
        query = query.join_from(HandRow, RoundRow).join(SessionRow)

    tallies: dict[tuple[str | None, int, str], Tally] = defaultdict(Tally)
    for row in connection.execute(query.where(*selection.of_hands())):
        net, player_id, game, *rest = row
        tally = Tally.of(rest[0], rest[1], net) if by_outcome else Tally(*[*rest[:4], net])
        tallies[label(row[-1]) if by else None, player_id, game] += tally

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
            return SessionRow.rules, cache(stored_label)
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


def _sorted(rows: list[dict[str, Any]], key: Sort) -> list[dict[str, Any]]:
    """Players first, then the house, which is not a competitor."""
    if key is Sort.PLAYER:
        return sorted(rows, key=lambda row: (row["player"] == HOUSE, name_key(row["player"])))
    return sorted(
        rows, key=lambda row: (row["player"] == HOUSE, row[key] is None, -(row[key] or 0))
    )
