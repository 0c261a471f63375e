"""Who did better: two players over the rounds they shared."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from sqlalchemy import Connection, SQLColumnExpression, case, false, func, select, true

from bj.db.models import TOURNAMENTS, HandRow
from bj.db.queries.selection import BET, NET, Selection, how_many, total
from bj.db.queries.terms import in_batches
from bj.db.recording.players import Player
from bj.game.errors import BadInput
from bj.game.tally import Tally
from bj.game.terms import UNIT, Game, Outcome

_EVERYTHING = Selection()
_ABANDONED = -100_000  # as what a hand won, it marks a round that was never finished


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

    @property
    def unfinished(self) -> int:
        """Rounds in which either had a hand abandoned, which are neither level nor anyone's."""
        return self.rounds - self.level - sum(side.ahead for side in self.sides)


def versus(
    connection: Connection, first: Player, second: Player, selection: Selection = _EVERYTHING
) -> Rivalry:
    if first.id == second.id:
        raise BadInput(f"both names are {first.name}: name two different players")
    (rivalry,) = rivalries(connection, [first, second], selection)
    is_a_score = false() if selection.asks_for_tournaments else HandRow.sitting.in_(TOURNAMENTS)
    own_chips = case((~is_a_score, HandRow.net))
    for side, rival in zip(rivalry.sides, (second, first), strict=True):
        shared = select(HandRow.round_id).where(HandRow.player_id == rival.id).correlate(None)
        hands = select(HandRow.outcome, func.count(), total(own_chips)).where(
            *replace(selection, players=(side.player,)).of_hands(), HandRow.round_id.in_(shared)
        )
        for outcome, count, net in connection.execute(hands.group_by(HandRow.outcome)):
            side.tally += Tally.of(outcome, count, net)
    return rivalry


def rivalries(
    connection: Connection, players: Sequence[Player], selection: Selection
) -> list[Rivalry]:
    """Compare each two of a few players, over the rounds that they shared.

    Rounds are compared in opening bets, so betting more is not doing better.
    """
    if len(players) < 2:
        return []
    won = case((HandRow.outcome == Outcome.ABANDONED, _ABANDONED), else_=NET * UNIT // BET)
    each = (func.sum(case((HandRow.player_id == player.id, won))) for player in players)
    rounds = select(*(column.label(None) for column in each)).group_by(HandRow.round_id)
    # Only blackjack has shared rounds. Naming no game keeps SQLite in the order of the rounds.
    hands = replace(selection, players=(), game=None).of_hands()
    rounds = rounds.where(*hands, true() if Game.BLACKJACK in selection.games else false())
    counts: list[SQLColumnExpression[int]] = []
    for ours, theirs in combinations(rounds.subquery().c, 2):
        is_finished = ours + theirs > _ABANDONED // 2
        counts.append(func.count(ours + theirs))
        ways = (ours > theirs, ours < theirs, ours == theirs)
        counts += (how_many(way & is_finished) for way in ways)
    figures = in_batches(connection.execute(select(*counts)).one(), 4)
    return [
        Rivalry((Side(first, ahead=ahead), Side(second, ahead=behind)), shared, level)
        for (first, second), (shared, ahead, behind, level) in zip(
            combinations(players, 2), figures, strict=True
        )
    ]
