"""Several players' rounds of one game, side by side: skill, head to head, the biggest hands."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from math import inf
from typing import NamedTuple, TypedDict

from bj.game.coach.grading import Replayed
from bj.game.coach.review import Account, Review
from bj.game.names import name_key
from bj.game.record import HandRecord, Script, how_big
from bj.game.tally import Tally, percent, tally_fields
from bj.game.terms import Dealt, Reason

BIGGEST_HANDS = 6


class RankFields(TypedDict):
    player: str
    rounds: int
    win_pct: Decimal | None
    net: float | None
    right_pct: Decimal | None
    mistakes_per_100: float | None
    luck: float
    ranked: bool


class BigHand(NamedTuple):
    player: str
    hand: HandRecord
    script: Script
    played_at: int


@dataclass
class Comparison:
    """Rounds are added oldest first."""

    reviews: dict[str, Review] = field(default_factory=lambda: defaultdict(Review))
    biggest: list[BigHand] = field(default_factory=list)
    # For two names in order: rounds in which the first did better (1), worse (-1) or the same.
    duels: dict[tuple[str, str], Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    tallies: dict[str, Tally] = field(default_factory=dict)
    span: tuple[int, int] | None = None  # the times of the first round and the last

    def add(
        self,
        script: Script,
        names: Mapping[int, str],
        round_id: str,
        dealt: Dealt,
        played_at: int,
        week: str,
    ) -> None:
        round_ = Replayed.of(script)
        self.span = (self.span[0] if self.span else played_at, played_at)
        for seat, name in names.items():
            self.reviews[name].add_replayed(round_, seat, round_id, dealt, week)
        for hand in round_.hands:
            if hand.seat.number in names and self._is_big(hand):
                self.biggest.append(BigHand(names[hand.seat.number], hand, script, played_at))
                self.biggest.sort(key=lambda it: how_big(it.hand), reverse=True)
                del self.biggest[BIGGEST_HANDS:]
        if len(names) > 1:
            self._compare(round_.hands, names)

    def _is_big(self, hand: HandRecord) -> bool:
        """Without a bet, only a win is worth showing."""
        if not hand.net or (hand.net < 0 and not hand.seat.bet):
            return False
        full = len(self.biggest) == BIGGEST_HANDS
        return not full or how_big(hand) > how_big(self.biggest[-1].hand)

    def _compare(self, hands: Sequence[HandRecord], names: Mapping[int, str]) -> None:
        payoffs = dict.fromkeys(names, 0)
        for hand in hands:
            if hand.reason is Reason.UNFINISHED:
                payoffs.pop(hand.seat.number, None)
            elif hand.seat.number in payoffs:
                payoffs[hand.seat.number] += hand.payoff
        results = sorted((names[seat], payoff) for seat, payoff in payoffs.items())
        for (first, ours), (second, theirs) in combinations(results, 2):
            self.duels[first, second][(ours > theirs) - (ours < theirs)] += 1

    def ranking(self, min_hands: int) -> list[RankFields]:
        """Least cost of mistakes first, and those with too few hands last."""
        rows = [
            self._standing(name, review.total, min_hands) for name, review in self.reviews.items()
        ]
        return sorted(
            rows,
            key=lambda row: (
                not row["ranked"],
                inf if row["mistakes_per_100"] is None else row["mistakes_per_100"],
                -row["rounds"],
                name_key(row["player"]),
            ),
        )

    def _standing(self, name: str, account: Account, min_hands: int) -> RankFields:
        tally = self.tallies.get(name, Tally())
        return {
            "player": name,
            "rounds": account.rounds,
            "win_pct": percent(tally.wins, tally.hands + tally.abandoned),
            "net": tally_fields(tally)["net"],
            "right_pct": percent(account.right, account.decisions),
            "mistakes_per_100": account.mistakes_per_100,
            "luck": account.luck,
            "ranked": bool(account.rounds) and tally.hands >= min_hands,
        }
