"""A hint and an edge as plain data: what `--format json` prints and `bj.api` returns."""

from typing import TypedDict

from bj.game.coach.advice import Advice, prospects
from bj.game.coach.question import seen_values
from bj.game.games import only_blackjack
from bj.game.hand_names import situation_name
from bj.game.record import Situation, TableChoice
from bj.game.solver.blackjack import table_prospects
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


def hint_fields(situation: Situation, advice: Advice) -> HintFields:
    return {
        "best": advice.best,
        "values": advice.values,
        "approximate": advice.approximate,
        "situation": situation_name(situation),
        "rules": situation.table.label,
    }


def edge_fields(table: TableChoice, seen: str | None = None) -> EdgeFields:
    if seen:
        rules = only_blackjack(table, "--seen")
        fair = table_prospects(rules, seen_values(rules, seen))
    else:
        fair = prospects(table)
    return {
        "ev": fair.value,
        "win_pct": 100 * fair.wins / fair.hands,
        "loss_pct": 100 * fair.losses / fair.hands,
        "push_pct": 100 * fair.pushes / fair.hands,
        "approximate": table.dealer_reacts and table.splits,
    }
