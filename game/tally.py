"""Counting wins, losses, pushes and chips, and who won a night."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, TypedDict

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
    """A count of hands. `net` is in tenths of a chip or point, or None with nothing at stake.

    The last two are only for deciding who is first.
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
        nets = [tally.net for tally in tallies if tally.net is not None]
        ups = [tally.hands_up for tally in tallies if tally.hands_up is not None]
        return cls(
            sum([tally.wins for tally in tallies]),
            sum([tally.losses for tally in tallies]),
            sum([tally.pushes for tally in tallies]),
            sum([tally.abandoned for tally in tallies]),
            sum(nets) if nets else None,
            sum(ups) if ups else None,
            sum([tally.on_the_table for tally in tallies]),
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
    def rebuys(self) -> int:
        # A debt in the middle of the record is covered by the bet after it.
        return (max(self.needed, -self.net, 1) - 1) // (BUY_IN * UNIT)

    @property
    def chips(self) -> int:
        """What they have, in tenths."""
        return BUY_IN * UNIT * (1 + self.rebuys) + self.net


def ahead_by(tallies: Mapping[str, Tally], *, in_hands: bool = False) -> dict[str, float]:
    """The chips that each won, best first, with stakes that are still on the table as lost.

    If nobody played for chips, or `in_hands`, it is their hands up at tables without bets.
    """
    found: dict[str, float | None] = {name: tally.hands_up for name, tally in tallies.items()}
    if not in_hands and for_chips(tally.net for tally in tallies.values()):
        found = {
            name: None if tally.net is None else as_number(tally.net - tally.on_the_table)
            for name, tally in tallies.items()
        }
    played = ((name, amount) for name, amount in found.items() if amount is not None)
    return dict(sorted(played, key=lambda item: -item[1]))


class Verdict(NamedTuple):
    """Who won at one kind of blackjack. Several compete, and someone alone plays the house."""

    players: list[str]
    first: list[str]  # of two or more players, whoever did best, even if all are down
    winners: list[str]  # whoever did best, if they are up
    best: float  # how far up they are
    taken: float  # by the house
    unit: str

    @classmethod
    def of(cls, ahead: Mapping[str, float], unit: str) -> "Verdict":
        best = max(ahead.values(), default=0)
        leaders = [name for name in ahead if ahead[name] == best]
        first, winners = leaders if len(ahead) > 1 else [], leaders if best > 0 else []
        taken = as_number(-round(UNIT * sum(ahead.values())))
        return cls(list(ahead), first, winners, best, taken, unit)


def verdicts(tallies: Mapping[str, Tally]) -> list[Verdict]:
    """One verdict or, if some played for chips and others only without, one for each game."""
    unit = counted_in(Game.BLACKJACK, (tally.net for tally in tallies.values()))
    main, in_hands = ahead_by(tallies), ahead_by(tallies, in_hands=True)
    if in_hands.keys() <= main.keys():
        return [Verdict.of(main, unit)]
    return [Verdict.of(main, unit), Verdict.of(in_hands, "hand")]


def first_of(tallies: Mapping[str, Tally]) -> list[str]:
    return list(dict.fromkeys(name for one in verdicts(tallies) for name in one.first))


def winners_of(tallies: Mapping[str, Tally]) -> list[str]:
    return list(dict.fromkeys(name for one in verdicts(tallies) for name in one.winners))
