"""A player's chips from one sitting to the next, worked out from the rounds that they bet on."""

from sqlalchemy import ColumnElement, Connection, and_, exists, func, select

from bj.db.models import HAND_ORDER, ROUND_ORDER, HandRow, RoundRow, SessionRow
from bj.db.queries.selection import Selection, total
from bj.db.recording.notation import read_seats
from bj.db.recording.players import Player
from bj.game.record import Seat
from bj.game.terms import Dealt, Game


def _staked(player: Player) -> list[ColumnElement[bool]]:
    """Their hands at randomly dealt tables with bets."""
    at_random = exists().where(SessionRow.id == HandRow.sitting, SessionRow.dealt == Dealt.RANDOM)
    theirs = Selection((player,), Game.BLACKJACK).of_hands()
    return [*theirs, HandRow.net.is_not(None), at_random]


def last_stack(connection: Connection, player: Player) -> int | None:
    """The tenths that they last left with, if they ever sat with a stack."""
    latest = (
        select(RoundRow.id, RoundRow.seats, HandRow.seat)
        .join_from(HandRow, RoundRow)
        .where(*_staked(player), RoundRow.seats.contains("/"))  # a bot's stack may be endless
        .order_by(*(column.desc() for column in HAND_ORDER))
    )
    if not (found := connection.execute(latest.limit(1)).first()):
        return None
    won = select(total(HandRow.net)).where(HandRow.round_id == found.id, HandRow.seat == found.seat)
    return (_seat(found.seats, found.seat).stack or 0) + connection.execute(won).scalar_one()


def count_rebuys(connection: Connection, player: Player) -> int:
    """Sittings that began with fresh chips, because the last stack didn't cover the first bet."""
    sittings = (
        select(
            HandRow.sitting,
            func.min(HandRow.round_number).label("first"),
            func.min(HandRow.seat).label("seat"),
            total(HandRow.net).label("won"),
        )
        .where(*_staked(player))
        .group_by(HandRow.sitting)
        .subquery()
    )
    its_first = and_(RoundRow.session_id == sittings.c.sitting, RoundRow.number == sittings.c.first)
    query = select(RoundRow.seats, sittings.c.seat, sittings.c.won).join_from(
        sittings, RoundRow, its_first
    )
    rebuys, left_with = 0, None
    for seats, number, won in connection.execute(query.order_by(*ROUND_ORDER)):
        _, bet, stack = _seat(seats, number)
        if bet and stack:
            rebuys += left_with is not None and left_with < bet
            left_with = stack + won
    return rebuys


def _seat(seats: str, number: int) -> Seat:
    return {seat.number: seat for seat in read_seats(seats)}[number]
