"""The last sitting of blackjack, for `bj play --again`."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, select

from bj.db.models import HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.latest import last_of
from bj.game.money import UNIT
from bj.game.nights import night_of
from bj.game.rules import MAX_SEATS, Rules, parse_rules
from bj.game.terms import Game


class LastTime(NamedTuple):
    """`last_bets` has all who played, by seat, with what each last bet in whole chips."""

    rules: Rules
    fixed_bet: int | None
    last_bets: dict[str, int | None]
    at_the_end: list[str]  # dealt into its last round
    is_tonight: bool

    @property
    def coming_back(self) -> list[str]:
        """On a later night, everyone, if they fit. Within the night, whoever left is gone."""
        everyone = not self.is_tonight and len(self.last_bets) <= MAX_SEATS
        return list(self.last_bets) if everyone else self.at_the_end


def last_time(connection: Connection) -> LastTime | None:
    rounds = (
        select(RoundRow.session_id, RoundRow.number, RoundRow.played_at)
        .add_columns(SessionRow.rules, SessionRow.fixed_bet)
        .join(SessionRow)
        .where(SessionRow.game == Game.BLACKJACK, SessionRow.challenge.is_(None))
    )
    if not (last := last_of(connection, rounds)):
        return None
    its_hands = (
        select(PlayerRow.name, HandRow.seat, HandRow.bet, RoundRow.number)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.session_id == last.session_id, RoundRow.number <= last.number)
    )
    latest = {it.name: it for it in connection.execute(its_hands.order_by(RoundRow.number))}
    by_seat = sorted(latest.values(), key=lambda it: (it.seat, it.number))
    return LastTime(
        parse_rules(last.rules),
        last.fixed_bet,
        {it.name: it.bet and it.bet // UNIT for it in by_seat},
        [it.name for it in by_seat if it.number == last.number],
        night_of(last.played_at) == night_of(time.time()),
    )
