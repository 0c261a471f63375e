"""The latest sitting of blackjack, for `bj play --again`."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from bj.db.models import RoundRow, SessionRow
from bj.db.queries.history import find_round
from bj.db.recording.latest import last_of
from bj.game.errors import BadInput
from bj.game.money import UNIT
from bj.game.rules import Rules, parse_rules
from bj.game.terms import Game


class LastTime(NamedTuple):
    """`last_bets` has the players of its last round, in order, and what each bet in whole chips."""

    rules: Rules
    fixed_bet: int | None
    last_bets: dict[str, int | None]


def last_time(connection: Connection) -> LastTime:
    rounds = (
        select(RoundRow.uuid, SessionRow.rules, SessionRow.fixed_bet)
        .join(SessionRow)
        .where(SessionRow.game == Game.BLACKJACK, SessionRow.challenge.is_(None))
    )
    if not (last := last_of(connection, rounds)):
        raise BadInput("there is no earlier game to bring back: leave out --again")
    bets = {it.player: it.bet and it.bet // UNIT for it in find_round(connection, last.uuid)}
    return LastTime(parse_rules(last.rules), last.fixed_bet, bets)
