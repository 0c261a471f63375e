"""A hint and an edge as plain data: what `--format json` prints and `bj.api` returns."""

from statistics import fmean
from typing import NotRequired, TypedDict

from bj.game.coach.advice import Advice, prospects
from bj.game.coach.question import seen_values
from bj.game.errors import BadInput
from bj.game.games import only_blackjack
from bj.game.hand_names import situation_name
from bj.game.record import Situation, TableChoice
from bj.game.solver.blackjack import seat_prospects
from bj.game.solver.prospects import Prospects
from bj.game.terms import Action


class HintFields(TypedDict):
    best: Action
    values: dict[Action, float]
    approximate: bool
    situation: str
    rules: str | None


class EdgeFields(TypedDict):
    ev: float
    win_pct: float
    loss_pct: float
    push_pct: float
    approximate: bool
    seats: NotRequired[list[float]]  # the value of each


def hint_fields(situation: Situation, advice: Advice) -> HintFields:
    return {
        "best": advice.best,
        "values": advice.values,
        "approximate": advice.approximate,
        "situation": situation_name(situation),
        "rules": situation.table.label,
    }


def edge_fields(
    table: TableChoice, seen: str | None = None, seats: int | None = None
) -> EdgeFields:
    """With `seats`, the other figures are the mean of theirs."""
    if seen or seats:
        rules = only_blackjack(table, "--seen" if seen else "--seats")
        if not 1 <= (seats or 1) <= rules.max_seats:
            raise BadInput(f"this table seats 1 to {rules.max_seats}, not {seats}: name fewer")
        by_seat = seat_prospects(rules, seats or 1, seen_values(rules, seen))
    else:
        by_seat = [prospects(table)]
    fair = Prospects(*map(fmean, zip(*by_seat, strict=True)))
    fields: EdgeFields = {
        "ev": fair.value,
        "win_pct": 100 * fair.wins / fair.hands,
        "loss_pct": 100 * fair.losses / fair.hands,
        "push_pct": 100 * fair.pushes / fair.hands,
        "approximate": table.dealer_reacts and table.splits,
    }
    if seats:
        fields["seats"] = [seat.value for seat in by_seat]
    return fields
