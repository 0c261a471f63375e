"""The rows of `bj stats`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, NotRequired, cast

from sqlalchemy import func, select

from bj.db.models import HandRow, RoundRow
from bj.db.queries.chips import purse_of
from bj.db.queries.grouping import By, Sort
from bj.db.queries.highlights import highlights
from bj.db.queries.night_by_night import NightResult, best_and_worst_night
from bj.db.queries.selection import Selection, total
from bj.db.queries.standings import standings, with_house
from bj.db.recording.notation import iso_time
from bj.db.store.ledger import Ledger
from bj.game.money import as_number
from bj.game.names import HOUSE, is_house, name_key
from bj.game.tally import TallyFields, for_chips, tally_fields
from bj.game.terms import Game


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
                row |= best_and_worst_night(connection, of_game, for_chips([row["net"]]))
    return cast(list[StatFields], _sorted(rows, sort) if sort else rows)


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


def _sorted(rows: list[dict[str, Any]], key: Sort) -> list[dict[str, Any]]:
    """Players first, then the house, which is not a competitor."""
    if key is Sort.PLAYER:
        return sorted(rows, key=lambda row: (row["player"] == HOUSE, name_key(row["player"])))
    return sorted(
        rows, key=lambda row: (row["player"] == HOUSE, row[key] is None, -(row[key] or 0))
    )
