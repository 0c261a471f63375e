"""What a trip would be like at each of its tables, and which to choose."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from bj.game.practice.terms import NO_LOSS, Loss
from bj.game.simulation.risk import RiskFields, flat_risk
from bj.game.simulation.stakes import Stakes
from bj.game.trip import CasinoTable, Trip

SLIGHT_RISK = 0.001  # a chance of going broke that decides nothing


class TableFields(TypedDict):
    rules: str
    bet: int
    edge: float
    per_hour: float
    expected: float
    ruin: float
    ahead: float
    money_needed: int
    percentiles: dict[str, float]


class SideBetFields(TypedDict):
    name: str
    decks: int
    pays: str
    edge: float
    per_hour: float


class TripFields(TypedDict):
    rounds: int
    tables: list[TableFields]
    side_bets: list[SideBetFields]


class Visit(NamedTuple):
    """The whole trip, spent at one table by someone whose mistakes cost `loss`."""

    table: CasinoTable
    loss: Loss
    risk: RiskFields
    staked_an_hour: int

    @property
    def per_hour(self) -> float:
        return self.risk["edge"] * self.staked_an_hour


class Verdict(NamedTuple):
    """Three tables, each as its index in the trip's list.

    The `choice` is the cheapest that the money is enough for, or else the safest.
    """

    cheapest: int
    safest: int
    choice: int


def visit_tables(trip: Trip, losses: Sequence[Loss] = ()) -> list[Visit]:
    """Assess each table, with best play or with a player's `losses` at each."""
    visits = []
    for table, loss in zip(trip.tables, losses or [NO_LOSS] * len(trip.tables), strict=True):
        stakes = Stakes(trip.money, table.bet, trip.rounds, risk=trip.risk)
        risk, _ = flat_risk(table.rules, stakes, loss)
        visits.append(Visit(table, loss, risk, table.bet * trip.rounds_an_hour))
    return visits


def compare(trip: Trip, visits: Sequence[Visit]) -> Verdict:
    by_cost = sorted(range(len(visits)), key=lambda place: -visits[place].per_hour)
    ruins = [visit.risk["ruin"] for visit in visits]
    if min(ruins) > 1 - SLIGHT_RISK:  # then the money lasts longest at the table that needs least
        safest = min(by_cost, key=lambda place: visits[place].risk["chips_needed"])
    else:
        safest = min(by_cost, key=lambda place: max(ruins[place], SLIGHT_RISK))
    affordable = (place for place in by_cost if ruins[place] <= trip.risk)
    return Verdict(by_cost[0], safest, next(affordable, safest))


def price_side_bets(trip: Trip) -> list[SideBetFields]:
    """Each side bet, for each number of decks that a table has."""
    return [
        {
            "name": side_bet.name,
            "decks": decks,
            "pays": side_bet.pay_table,
            "edge": side_bet.value(decks),
            "per_hour": side_bet.value(decks) * trip.side_stake * trip.rounds_an_hour,
        }
        for side_bet in trip.side_bets
        for decks in sorted({table.rules.decks for table in trip.tables})
    ]


def trip_fields(trip: Trip, visits: Sequence[Visit]) -> TripFields:
    tables: list[TableFields] = [
        {
            "rules": visit.table.rules.label,
            "bet": visit.table.bet,
            "edge": visit.risk["edge"],
            "per_hour": visit.per_hour,
            "expected": visit.risk["expected"],
            "ruin": visit.risk["ruin"],
            "ahead": visit.risk["ahead"],
            "money_needed": visit.risk["chips_needed"],
            "percentiles": visit.risk["percentiles"],
        }
        for visit in visits
    ]
    return {"rounds": trip.rounds, "tables": tables, "side_bets": price_side_bets(trip)}
