"""Which hands a report or an export is about."""

import time
import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    SQLColumnExpression,
    case,
    cast,
    func,
    literal_column,
    select,
)

from bj.db.models import HandRow, RoundRow, SessionRow
from bj.db.queries.days import night_span, read_day, span
from bj.db.queries.ids import find_session
from bj.db.recording.players import Player, find_player
from bj.db.store.ledger import Ledger
from bj.game.money import UNIT
from bj.game.nights import night_of
from bj.game.terms import Dealt, Game, Outcome

# What a hand won or lost. Where nothing was at stake, that is its outcome's score.
NET = func.coalesce(
    HandRow.net, case({str(outcome): outcome.score for outcome in Outcome}, value=HandRow.outcome)
)
# What `NET` is divided by to give opening bets or points.
BET = func.coalesce(HandRow.bet, UNIT)
# Every time zone's days begin on a quarter of an hour, so the database groups by those and
# Python, which knows the user's zone, folds them into days.
QUARTER_HOUR = 900
QUARTER = HandRow.played_at // literal_column(str(QUARTER_HOUR), HandRow.played_at.type)


def total(amount: SQLColumnExpression[Any]) -> ColumnElement[int]:
    """A sum as an integer. PostgreSQL's own is a decimal."""
    return cast(func.sum(amount), BigInteger)


def raw_rows(connection: Connection, query: "Select[*tuple[Any, ...]]") -> Iterator[Any]:
    """Plain tuples, straight from the driver, which is twice as fast for many rows."""
    return iter(typing.cast(Iterable[Any], connection.execute(query).cursor))


@dataclass(frozen=True, slots=True)
class Selection:
    """Empty fields don't narrow. Times are in seconds; `since` is in and `before` is not."""

    players: tuple[Player, ...] = ()
    game: Game | None = None
    since: int | None = None
    before: int | None = None
    dealt: Dealt | None = None
    session: str | None = None

    @property
    def games(self) -> list[Game]:
        return [self.game] if self.game else list(Game)

    def of_hands(self) -> list[ColumnElement[bool]]:
        """Conditions for a query that starts from the hands, and may use their indexes."""
        conditions: list[ColumnElement[bool]] = []
        if self.players:
            conditions.append(HandRow.player_id.in_([player.id for player in self.players]))
        if self.game:
            conditions.append(HandRow.game == self.game)
        if self.since is not None:
            conditions.append(HandRow.played_at >= self.since)
        if self.before is not None:
            conditions.append(HandRow.played_at < self.before)
        if self.dealt:
            sittings = select(SessionRow.id).where(SessionRow.dealt == self.dealt)
            conditions.append(HandRow.sitting.in_(sittings.correlate(None)))
        if self.session:
            conditions.append(HandRow.sitting == self.session)
        return conditions

    def along_rounds(self, query: "Select[*tuple[Any, ...]]") -> "Select[*tuple[Any, ...]]":
        """Narrow a query that walks the rounds in order, by all but time.

        The `+ 0` keeps SQLite off a player's index, where it would sort all their hands for
        every page.
        """
        if self.players:
            query = query.where((HandRow.player_id + 0).in_([player.id for player in self.players]))
        if self.game:
            query = query.where(SessionRow.game == self.game)
        if self.dealt:
            query = query.where(SessionRow.dealt == self.dealt)
        if self.session:
            query = query.where(RoundRow.session_id == self.session)
        return query

    def within(self, since: int, before: int) -> "Selection":
        """Narrowed to these times as well."""
        since = since if self.since is None else max(since, self.since)
        before = before if self.before is None else min(before, self.before)
        return replace(self, since=since, before=max(since, before))


def select_hands(
    ledger: Ledger,
    players: Iterable[str] | None,
    game: Game | None = None,
    since: str | None = None,
    until: str | None = None,
    dealt: Dealt | None = None,
    night: str | None = None,
    session: str | None = None,
) -> Selection:
    first, before = span(since, until, date.today())
    with ledger.reading() as connection:
        found = dict.fromkeys(find_player(connection, name) for name in players or ())
        selection = Selection(tuple(found), game, first, before, dealt)
        if night is not None:
            selection = selection.within(*night_span(find_night(connection, night)))
        if session is not None:
            sitting = find_session(connection, session)
            # Its times too, which indexes can find.
            times = select(func.min(RoundRow.played_at), func.max(RoundRow.played_at) + 1)
            its_times = connection.execute(times.where(RoundRow.session_id == sitting)).one()
            selection = replace(selection, session=sitting).within(*its_times)
    return selection


def find_night(connection: Connection, text: str) -> date:
    """`last` is the latest with any hands. Until 04:00, `today` is the night that is going on."""
    tonight = night_of(time.time())
    if text.strip().lower() != "last":
        return read_day("the night", text, tonight)
    latest = connection.scalar(select(func.max(RoundRow.played_at)))
    return tonight if latest is None else night_of(latest)
