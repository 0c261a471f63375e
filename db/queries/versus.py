"""Two players over the rounds they shared."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from sqlalchemy import Connection, func, select
from sqlalchemy.orm import aliased

from bj.db.models import HandRow
from bj.db.queries.selection import BET, NET, Selection
from bj.db.recording.players import Player
from bj.game.errors import BadInput
from bj.game.tally import Tally
from bj.game.terms import Outcome

_EVERYTHING = Selection()


@dataclass
class Side:
    player: Player
    tally: Tally = field(default_factory=Tally)
    ahead: int = 0  # rounds in which this player did better


@dataclass
class Rivalry:
    sides: tuple[Side, Side]
    rounds: int = 0
    level: int = 0


def versus(
    connection: Connection, first: Player, second: Player, selection: Selection = _EVERYTHING
) -> Rivalry:
    """Rounds are compared in opening bets, so betting more is not doing better.

    A round in which either had a hand abandoned is shared, but neither level nor anyone's.
    """
    if first.id == second.id:
        raise BadInput(f"both names are {first.name}: name two different players")
    other = aliased(HandRow)
    shared = (
        select(other.round_id)
        .where(other.player_id.in_([first.id, second.id]))
        .group_by(other.round_id)
        .having(func.count(other.player_id.distinct()) == 2)
    )
    hands = (
        select(HandRow.round_id, HandRow.player_id, HandRow.outcome, HandRow.net, NET, BET)
        .where(HandRow.round_id.in_(shared), *selection.of_hands())
        .order_by(HandRow.round_id)
    )
    rivalry = Rivalry((Side(first), Side(second)))
    sides = {side.player.id: side for side in rivalry.sides}
    for _, rows in groupby(connection.execute(hands), key=lambda row: row[0]):
        lead, finished = Fraction(), True
        for _, player_id, outcome, chips, net, bet in rows:
            if player_id in sides:
                sides[player_id].tally += Tally.of(outcome, net=chips)
                lead += Fraction(net if player_id == first.id else -net, bet)
                finished &= outcome != Outcome.ABANDONED
        rivalry.rounds += 1
        if finished and lead:
            rivalry.sides[lead < 0].ahead += 1
        elif finished:
            rivalry.level += 1
    return rivalry
