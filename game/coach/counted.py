"""A review by the count: whether the bets followed it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import TypedDict

from bj.game.cards import Card
from bj.game.counting import Count
from bj.game.money import UNIT

_RAISED = 1.25  # times as much, for bets at good counts to be called higher


class BetsAtCount(TypedDict):
    count: int
    rounds: int
    mean_bet: float


class BetsFields(TypedDict):
    count: Count
    by_count: list[BetsAtCount]
    followed: bool | None
    unknown_shoe: int


@dataclass
class Bets:
    """A player's bets, in tenths, by the count before each deal."""

    system: Count
    by_count: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    unknown_shoe: int = 0  # rounds

    def add(self, decks: int, discards: Sequence[Card], bet: int | None) -> None:
        if bet:
            self.by_count[self.system.after(discards, decks)].append(bet)

    def fields(self) -> BetsFields:
        """`followed` is null until there are bets both at 2 or more, and at 0 or less."""
        good = [bet for count, bets in self.by_count.items() if count >= 2 for bet in bets]
        poor = [bet for count, bets in self.by_count.items() if count <= 0 for bet in bets]
        return {
            "count": self.system,
            "by_count": [
                {"count": count, "rounds": len(bets), "mean_bet": fmean(bets) / UNIT}
                for count, bets in sorted(self.by_count.items())
            ],
            "followed": fmean(good) >= _RAISED * fmean(poor) if good and poor else None,
            "unknown_shoe": self.unknown_shoe,
        }
