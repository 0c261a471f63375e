"""Who did better: two players over the rounds they shared."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from sqlalchemy import Connection, case, false, func, select

from bj.db.models import TOURNAMENTS, HandRow
from bj.db.queries.selection import BET, NET, Selection, raw_rows, total
from bj.db.recording.players import Player
from bj.game.errors import BadInput
from bj.game.tally import Tally
from bj.game.terms import UNIT, Outcome

_EVERYTHING = Selection()
_Hand = tuple[int, int, bool]  # its player's row, the tenths of a bet it won, and if it was left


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
    (rivalry,) = rivalries(connection, [first, second], selection) or [_between(first, second)]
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
    """Compare each two players who shared a round. Those who met most come first.

    Rounds are compared in opening bets, so betting more is not doing better.
    """
    if len(players) < 2:
        return []
    abandoned = HandRow.outcome == Outcome.ABANDONED
    hands = select(HandRow.round_id, HandRow.player_id, NET * UNIT // BET, abandoned)
    hands = hands.where(*replace(selection, players=tuple(players)).of_hands())
    rounds: dict[int, list[_Hand]] = defaultdict(list)
    for row in raw_rows(connection, hands):
        rounds[row[0]].append(row[1:])

    found: dict[tuple[Player, Player], Rivalry] = {}
    by_id = {player.id: player for player in players}
    places = {player.id: place for place, player in enumerate(players)}
    for alike, times in Counter(map(tuple, rounds.values())).items():
        for ids in combinations(sorted({hand[0] for hand in alike}, key=places.__getitem__), 2):
            pair = by_id[ids[0]], by_id[ids[1]]
            _add(found.setdefault(pair, _between(*pair)), alike, times)
    return sorted(
        found.values(),
        key=lambda rivalry: (-rivalry.rounds, [s.player.name for s in rivalry.sides]),
    )


def _between(first: Player, second: Player) -> Rivalry:
    return Rivalry((Side(first), Side(second)))


def _add(rivalry: Rivalry, hands: Sequence[_Hand], times: int) -> None:
    """A round that went this way so many times."""
    signs = {rivalry.sides[0].player.id: 1, rivalry.sides[1].player.id: -1}
    rivalry.rounds += times
    if any(abandoned for player_id, _, abandoned in hands if player_id in signs):
        return
    if lead := sum(signs.get(player_id, 0) * won for player_id, won, _ in hands):
        rivalry.sides[lead < 0].ahead += times
    else:
        rivalry.level += times
