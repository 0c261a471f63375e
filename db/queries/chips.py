"""A player's chips: the sum of their randomly dealt rounds with bets, wherever played."""

from collections.abc import Iterable

from sqlalchemy import Connection, case, select

from bj.db.models import HAND_ORDER, HandRow
from bj.db.queries.night_hands import dealt_only
from bj.db.queries.selection import Selection, raw_rows
from bj.db.recording.players import Player
from bj.game.money import Purse
from bj.game.terms import Dealt, Game


def purse_of(connection: Connection, player: Player | None) -> Purse:
    if not player:
        return Purse()
    theirs = dealt_only(Selection((player,), Game.BLACKJACK), Dealt.RANDOM).of_hands()
    opening_bet = case((HandRow.number == 1, HandRow.bet))
    query = select(opening_bet, HandRow.net).where(*theirs, HandRow.bet.is_not(None))
    return Purse.of(raw_rows(connection, query.order_by(*HAND_ORDER)))


def richest_first(connection: Connection, players: Iterable[Player]) -> dict[str, Purse]:
    """By what they have won, so that a rebuy puts nobody ahead."""
    purses = {player.name: purse_of(connection, player) for player in players}
    return dict(sorted(purses.items(), key=lambda it: -it[1].net))
