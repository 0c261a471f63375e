"""A chart as plain data: what `--format json` prints and `bj.api` returns."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict, cast

from bj.game.coach.chart import MARKS, Grid, blackjack_chart, departures, kindof_chart, mark_of
from bj.game.coach.indices import Index, indices_for
from bj.game.coach.rules_of_thumb import company_rules, rules_of_thumb
from bj.game.counting import Count
from bj.game.games import only_blackjack
from bj.game.record import TableChoice
from bj.game.rules import Rules
from bj.game.terms import Action

Plays = dict[str, dict[str, Action]]  # by row, then by column


class IndexFields(TypedDict):
    hand: str
    upcard: str
    action: Action
    index: int
    below: Action
    condition: str | None


class ChartFields(TypedDict):
    """A chart as JSON. Kind Of has only `value` and its rules."""

    value: NotRequired[Plays]
    hard: NotRequired[Plays]
    soft: NotRequired[Plays]
    pairs: NotRequired[Plays]
    fallbacks: NotRequired[dict[str, Plays]]
    exceptions: NotRequired[list[dict[str, object]]]
    indices: NotRequired[list[IndexFields]]
    rules_of_thumb: list[str]


def chart_fields(
    table: TableChoice, count: Count | None = None, most: int | None = None
) -> ChartFields:
    grids = blackjack_chart(table) if isinstance(table, Rules) else {"value": kindof_chart()}
    fields: dict[str, object] = {name: _plays(grid, 0) for name, grid in grids.items()}
    if isinstance(table, Rules):
        fields["fallbacks"] = {name: _plays(grid, 1) for name, grid in grids.items()}
        fields["exceptions"] = [departure._asdict() for departure in departures(table)]
    if count:
        indices = indices_for(only_blackjack(table, "--count"), count)
        fields["indices"] = index_fields(indices.plays[:most])
    fields["rules_of_thumb"] = [rule.text for rule in rules_of_thumb(table)] + company_rules(table)
    return cast(ChartFields, fields)


def index_fields(indices: Iterable[Index]) -> list[IndexFields]:
    return [
        IndexFields(
            hand=index.hand,
            upcard=index.upcard,
            action=index.action,
            index=index.at,
            below=index.below,
            condition=index.condition,
        )
        for index in indices
    ]


def _plays(grid: Grid, choice: int) -> Plays:
    """Each cell's first choice, or its second where it has one."""
    return {
        row: {
            column: action
            for column, ranking in cells.items()
            for action in MARKS[mark_of(ranking)][choice : choice + 1]
        }
        for row, cells in grid.items()
    }
