"""Counting wins, losses, pushes and chips, and who won a night."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple, TypedDict

from bj.game.names import name_key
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


def sum_if_any(amounts: Iterable[int | None]) -> int | None:
    given = [amount for amount in amounts if amount is not None]
    return sum(given) if given else None


@dataclass(frozen=True, slots=True)
class Tally:
    """A count of hands. `net` is in tenths of a chip or point, or None with nothing at stake.

    The last two are only for nights.
    """

    wins: int = 0
    losses: int = 0
    pushes: int = 0
    abandoned: int = 0
    net: int | None = None
    # Wins less losses at tables without bets, or None if no hand was finished at one.
    hands_up: int | None = field(default=None, compare=False)
    on_the_table: int = field(default=0, compare=False)  # tenths staked in rounds that wait

    @classmethod
    def of(cls, outcome: str, hands: int = 1, net: int | None = None) -> "Tally":
        """So many hands with one outcome, which either all had bets or all had none."""
        is_result = net is None and outcome != Outcome.ABANDONED
        hands_up = hands * Outcome(outcome).score // UNIT if is_result else None
        return cls(**{_FIELDS[outcome]: hands}, net=net, hands_up=hands_up)

    @classmethod
    def of_all(cls, tallies: Collection["Tally"]) -> "Tally":
        return cls(
            sum([tally.wins for tally in tallies]),
            sum([tally.losses for tally in tallies]),
            sum([tally.pushes for tally in tallies]),
            sum([tally.abandoned for tally in tallies]),
            sum_if_any([tally.net for tally in tallies]),
            sum_if_any([tally.hands_up for tally in tallies]),
            sum([tally.on_the_table for tally in tallies]),
        )

    @property
    def hands(self) -> int:
        """Finished hands. Abandoned ones count in no percentage."""
        return self.wins + self.losses + self.pushes

    @property
    def has_a_result(self) -> bool:
        """An abandoned hand is none, unless it had already lost its insurance."""
        return bool(self.hands or self.net)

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
    def rebuys(self) -> int:
        # A debt in the middle of the record is covered by the bet after it.
        return (max(self.needed, -self.net, 1) - 1) // (BUY_IN * UNIT)

    def with_rebuys(self, rebuys: int) -> "Purse":
        """The same, with at least so many rebuys. A record shows one only once it is bet."""
        return self._replace(needed=max(self.needed, rebuys * BUY_IN * UNIT + 1))

    @property
    def chips(self) -> int:
        """What they have, in tenths."""
        return BUY_IN * UNIT * (1 + self.rebuys) + self.net


def ahead_by(tallies: Mapping[str, Tally], *, in_hands: bool = False) -> dict[str, float]:
    """The chips that each won, best first.

    If nobody played for chips, or `in_hands`, it is their hands up at tables without bets.
    """
    nets = {name: one.net for name, one in tallies.items() if one.has_a_result}
    found: dict[str, float | None] = {name: tally.hands_up for name, tally in tallies.items()}
    if not in_hands and for_chips(nets.values()):
        found = {name: None if net is None else as_number(net) for name, net in nets.items()}
    played = ((name, amount) for name, amount in found.items() if amount is not None)
    return dict(sorted(played, key=lambda item: -item[1]))


def places_by(scores: Mapping[str, Any]) -> dict[str, int]:
    """Each name's place, the highest score first. Equals share one, and the next is skipped."""
    best_first = sorted(scores, key=scores.__getitem__, reverse=True)
    firsts: dict[Any, int] = {}
    return {name: firsts.setdefault(scores[name], at) for at, name in enumerate(best_first, 1)}


class Verdict(NamedTuple):
    """Who won at one kind of blackjack. Several compete, and someone alone plays the house.

    A stake that is still on the table is no result yet, and decides nothing.
    """

    ahead_by: dict[str, float]  # best first
    unit: str

    @property
    def places(self) -> dict[str, int]:
        return places_by(self.ahead_by)

    @property
    def players(self) -> list[str]:
        return list(self.ahead_by)

    @property
    def best(self) -> float:
        return max(self.ahead_by.values(), default=0)

    @property
    def first(self) -> list[str]:
        """Of two or more players, whoever did best, even if all are down."""
        return self._leaders if len(self.ahead_by) > 1 else []

    @property
    def winners(self) -> list[str]:
        """Whoever did best, if they are up."""
        return self._leaders if self.best > 0 else []

    @property
    def taken(self) -> float:
        """What the house won."""
        return as_number(-round(UNIT * sum(self.ahead_by.values())))

    @property
    def _leaders(self) -> list[str]:
        return [name for name, amount in self.ahead_by.items() if amount == self.best]


def verdicts(tallies: Mapping[str, Tally]) -> list[Verdict]:
    """One verdict or, if some played for chips and others only without, one for each game."""
    tallies = {name: tallies[name] for name in sorted(tallies, key=name_key)}  # for equals
    unit = counted_in(Game.BLACKJACK, (one.net for one in tallies.values() if one.has_a_result))
    main, in_hands = ahead_by(tallies), ahead_by(tallies, in_hands=True)
    if in_hands.keys() <= main.keys():
        return [Verdict(main, unit)]
    return [Verdict(main, unit), Verdict(in_hands, "hand")]


def first_of(tallies: Mapping[str, Tally]) -> list[str]:
    return list(dict.fromkeys(name for one in verdicts(tallies) for name in one.first))


def winners_of(tallies: Mapping[str, Tally]) -> list[str]:
    return list(dict.fromkeys(name for one in verdicts(tallies) for name in one.winners))
