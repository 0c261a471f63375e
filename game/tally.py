"""Counting wins, losses and pushes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import TypedDict

from bj.game.money import as_number
from bj.game.terms import Game, Outcome

_FIELDS: dict[str, str] = {
    Outcome.WIN: "wins",
    Outcome.LOSS: "losses",
    Outcome.PUSH: "pushes",
    Outcome.ABANDONED: "abandoned",
}


def percent(part: int, whole: int) -> Decimal | None:
    """To two decimals, rounded half up. There is no percentage of nothing."""
    if not whole:
        return None
    return (Decimal(100 * part) / whole).quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Tally:
    """`net` is in tenths of a chip or point, and None where nothing was at stake."""

    wins: int = 0
    losses: int = 0
    pushes: int = 0
    abandoned: int = 0
    net: int | None = None

    @classmethod
    def of(cls, outcome: str, hands: int = 1, net: int | None = None) -> "Tally":
        return cls(**{_FIELDS[outcome]: hands}, net=net)

    @classmethod
    def of_all(cls, tallies: Collection["Tally"]) -> "Tally":
        nets = [it.net for it in tallies if it.net is not None]
        return cls(
            sum([it.wins for it in tallies]),
            sum([it.losses for it in tallies]),
            sum([it.pushes for it in tallies]),
            sum([it.abandoned for it in tallies]),
            sum(nets) if nets else None,
        )

    @property
    def hands(self) -> int:
        """Finished hands. Abandoned ones count in no percentage."""
        return self.wins + self.losses + self.pushes

    def __add__(self, other: "Tally") -> "Tally":
        return Tally.of_all([self, other])

    def mirrored(self) -> "Tally":
        """The same hands from the house's side."""
        net = None if self.net is None else -self.net
        return Tally(self.losses, self.wins, self.pushes, self.abandoned, net)


def for_chips(nets: Iterable[float | None]) -> bool:
    """Was any of it played for chips, or in Kind Of for points? Then those decide, not hands."""
    return any(net is not None for net in nets)


def counted_in(game: Game, nets: Iterable[float | None]) -> str:
    return "point" if game is Game.KINDOF else "chip" if for_chips(nets) else "hand"


class TallyFields(TypedDict):
    """Like every `Fields` type, it has the keys of a report's JSON."""

    hands: int
    wins: int
    losses: int
    pushes: int
    win_pct: Decimal | None
    loss_pct: Decimal | None
    push_pct: Decimal | None
    abandoned: int
    net: float | None


def tally_fields(tally: Tally) -> TallyFields:
    return {
        "hands": tally.hands,
        "wins": tally.wins,
        "losses": tally.losses,
        "pushes": tally.pushes,
        "win_pct": percent(tally.wins, tally.hands),
        "loss_pct": percent(tally.losses, tally.hands),
        "push_pct": percent(tally.pushes, tally.hands),
        "abandoned": tally.abandoned,
        "net": None if tally.net is None else as_number(tally.net),
    }
