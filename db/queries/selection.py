"""Which hands a report or an export is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    SQLColumnExpression,
    case,
    cast,
    func,
    select,
)

from bj.db.models import HandRow, RoundRow, SessionRow
from bj.db.queries.days import span
from bj.db.recording.players import Player, find_player
from bj.db.store.ledger import Ledger
from bj.game.money import UNIT
from bj.game.terms import Dealt, Game, Outcome

# What a hand won or lost. Where nothing was at stake, that is its outcome's score.
NET = func.coalesce(
    HandRow.net, case({str(outcome): outcome.score for outcome in Outcome}, value=HandRow.outcome)
)
# What `NET` is divided by to give opening bets or points.
BET = func.coalesce(HandRow.bet, UNIT)


def total(amount: SQLColumnExpression[Any]) -> ColumnElement[int]:
    """A sum as an integer. PostgreSQL's own is a decimal."""
    return cast(func.sum(amount), BigInteger)


@dataclass(frozen=True, slots=True)
class Selection:
    """Empty fields don't narrow. Times are in seconds; `since` is in and `before` is not."""

    players: tuple[Player, ...] = ()
    game: Game | None = None
    since: int | None = None
    before: int | None = None
    dealt: Dealt | None = None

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
            rounds = select(RoundRow.id).join(SessionRow).where(SessionRow.dealt == self.dealt)
            conditions.append((HandRow.round_id + 0).in_(rounds.correlate(None)))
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
        return query


def select_hands(
    ledger: Ledger,
    players: Iterable[str] | None,
    game: Game | None = None,
    since: str | None = None,
    until: str | None = None,
    dealt: Dealt | None = None,
) -> Selection:
    first, before = span(since, until, date.today())
    with ledger.reading() as connection:
        found = dict.fromkeys(find_player(connection, name) for name in players or ())
    return Selection(tuple(found), game, first, before, dealt)
