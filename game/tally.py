"""Counting wins, losses, pushes and chips, and who won a night."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, TypedDict

from bj.game.names import HOUSE
from bj.game.terms import BUY_IN, UNIT, Game, Outcome, as_number

_FIELDS: dict[str, str] = {
    Outcome.WIN: "wins",
    Outcome.LOSS: "losses",
    Outcome.PUSH: "pushes",
    Outcome.ABANDONED: "abandoned",
}


def percent(part: int, whole: int) -> Decimal | None:
    """A percentage to two decimals, rounded half up. There is none of nothing."""
    if not whole:
        return None
    return (Decimal(100 * part) / whole).quantize(Decimal("0.01"), ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Tally:
    """A count of hands. `net` is in tenths of a chip or point, or None with nothing at stake."""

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
        nets = [tally.net for tally in tallies if tally.net is not None]
        return cls(
            sum([tally.wins for tally in tallies]),
            sum([tally.losses for tally in tallies]),
            sum([tally.pushes for tally in tallies]),
            sum([tally.abandoned for tally in tallies]),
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
    """Whether any was played for chips or Kind Of's points. Then those decide, and not hands."""
    return any(net is not None for net in nets)


def counted_in(game: Game, nets: Iterable[float | None]) -> str:
    return "point" if game is Game.KINDOF else "chip" if for_chips(nets) else "hand"


class TallyFields(TypedDict):
    """A tally as JSON. Like every `Fields` type, it has a report's keys."""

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


class Purse(NamedTuple):
    """Chips as the sum of a record: a buy-in, the fewest rebuys that it took, and the net."""

    net: int = 0
    needed: int = 0  # the least that would have covered every opening bet

    @classmethod
    def of(cls, hands: Iterable[tuple[int | None, int]]) -> "Purse":
        """Sum each hand's opening bet and net, in order. Only a seat's first hand has the bet."""
        net = needed = 0
        for bet, won in hands:
            if bet and bet - net > needed:
                needed = bet - net
            net += won
        return cls(net, needed)

    @property
    def ready_to_play(self) -> "Purse":
        """As they will next sit down: with a rebuy, if they can't cover the least bet."""
        return self._replace(needed=max(self.needed, UNIT - self.net))

    @property
    def rebuys(self) -> int:
        # A debt in the middle of the record is covered by the bet after it.
        return (max(self.needed, -self.net, 1) - 1) // (BUY_IN * UNIT)

    @property
    def chips(self) -> int:
        """What they have, in tenths."""
        return BUY_IN * UNIT * (1 + self.rebuys) + self.net


NIGHT_BEGINS = time(4)  # local time. A night is named by the date on which it began.


def night_of(seconds: float) -> date:
    # By the wall clock, so a night is an hour longer or shorter when the clocks change.
    return (datetime.fromtimestamp(seconds) - timedelta(hours=NIGHT_BEGINS.hour)).date()


def ahead_by(tallies: Mapping[str, Tally]) -> dict[str, float]:
    """The chips that each won or, if nobody played for chips, their hands up. Best first."""
    found: dict[str, float] = {name: tally.wins - tally.losses for name, tally in tallies.items()}
    if for_chips(tally.net for tally in tallies.values()):
        found = {
            name: as_number(tally.net) for name, tally in tallies.items() if tally.net is not None
        }
    return dict(sorted(found.items(), key=lambda item: -item[1]))


class Verdict(NamedTuple):
    """Who won some blackjack. Several players compete, and someone alone plays the house."""

    first: list[str]  # of two or more players, whoever did best, even if all are down
    winners: list[str]  # whoever did best, if they are up
    best: float  # how far up they are
    taken: float  # by the house
    unit: str

    @classmethod
    def of(cls, tallies: Mapping[str, Tally]) -> "Verdict":
        ahead = ahead_by(tallies)
        best = max(ahead.values(), default=0)
        leaders = [name for name in ahead if ahead[name] == best]
        taken = ahead_by({HOUSE: Tally.of_all(tallies.values()).mirrored()})[HOUSE]
        unit = counted_in(Game.BLACKJACK, (tally.net for tally in tallies.values()))
        return cls(leaders * (len(tallies) > 1), leaders * (best > 0), best, taken, unit)
