"""A player's chips: the sum of their randomly dealt rounds with bets, wherever played."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, select, tuple_

from bj.db.models import HAND_ORDER, HandRow, SessionRow
from bj.db.queries.selection import Selection, raw_rows, total
from bj.db.recording.players import Player
from bj.game.money import Purse
from bj.game.terms import Dealt, Game


def staked(player: Player) -> list[ColumnElement[bool]]:
    """The hands that their chips come from."""
    not_at_random = select(SessionRow.id).where(SessionRow.dealt != Dealt.RANDOM)
    theirs = Selection((player,), Game.BLACKJACK).of_hands()
    return [*theirs, HandRow.bet.is_not(None), HandRow.sitting.not_in(not_at_random)]


def purse_of(connection: Connection, player: Player | None) -> Purse:
    return Purse().after(_results(connection, staked(player))) if player else Purse()


@dataclass
class PurseReader:
    """Reads one player's chips again and again, walking only the hands that are new each time."""

    _purse: Purse = field(default_factory=Purse)
    _last: tuple[Any, ...] = (-1, "", 0, 0)  # place in the order of play
    _sums: tuple[Any, ...] = ()  # up to there, which show whether the past has changed

    def read(self, connection: Connection, player: Player | None) -> Purse:
        if not player:
            return Purse()
        theirs, place = staked(player), tuple_(*HAND_ORDER)
        sums = select(func.count(), total(HandRow.net), total(HandRow.bet)).where(*theirs)
        later = connection.execute(sums.where(place > self._last)).one() if self._sums else None
        now = tuple(it or 0 for it in connection.execute(sums).one())
        if later and now == tuple(a + (b or 0) for a, b in zip(self._sums, later, strict=True)):
            self._purse = self._purse.after(_results(connection, [*theirs, place > self._last]))
        else:
            self._purse = purse_of(connection, player)
        latest = select(*HAND_ORDER).where(*theirs).order_by(*(it.desc() for it in HAND_ORDER))
        self._last = tuple(connection.execute(latest.limit(1)).first() or self._last)
        self._sums = now
        return self._purse


def _results(
    connection: Connection, which: list[ColumnElement[bool]]
) -> Iterator[tuple[int | None, int]]:
    opening_bet = case((HandRow.number == 1, HandRow.bet))
    query = select(opening_bet, HandRow.net).where(*which).order_by(*HAND_ORDER)
    return raw_rows(connection, query)
