"""`bj chart`."""

from collections.abc import Mapping, Sequence

from bj.cli import options
from bj.cli.report.tables import Format, print_json, print_table
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import Style, say, styled
from bj.cli.terminal.wording import NOTHING
from bj.game.rules import Rules
from bj.game.terms import Action, Game

_MARKS = {
    Action.HIT: ("H", Style.GREEN),
    Action.STAND: ("S", Style.RED),
    Action.DOUBLE: ("D", Style.CYAN),
    Action.SPLIT: ("P", Style.YELLOW),
    Action.SURRENDER: ("R", Style.MAGENTA),
}
_MEANINGS = {
    "H": "hit",
    "S": "stand",
    "D": "double, or else hit",
    "Ds": "double, or else stand",
    "P": "split",
    "R": "surrender, or else hit",
    "Rs": "surrender, or else stand",
    "Rp": "surrender, or else split",
}


def chart(
    rules: options.RulesText = None,
    game: options.WhichGame = Game.BLACKJACK,
    format_: options.AnswerFormat = Format.TABLE,
) -> None:
    """Show the strategy chart, computed for any rules.

    Example: bj chart --rules vegas
    """
    from bj.game.coach.chart import blackjack_chart, kindof_chart

    table = options.chosen_table(game, rules)
    if isinstance(table, Rules):
        title, grids = f"{headline(table)} Columns are the dealer's upcard.", blackjack_chart(table)
    else:
        title, grids = "Kind Of. Columns are the target; H deals more.", {"value": kindof_chart()}

    if format_ is Format.JSON:
        print_json(
            {
                name: {
                    row: {key: it[0] for key, it in cells.items()} for row, cells in grid.items()
                }
                for name, grid in grids.items()
            }
        )
        return
    say(title)
    used: set[str] = set()
    for name, grid in grids.items():
        say()
        _print_grid(name, grid)
        used.update(_mark(ranking) for cells in grid.values() for ranking in cells.values())
    say()
    say("; ".join(f"{mark} {meaning}" for mark, meaning in _MEANINGS.items() if mark in used) + ".")


def _print_grid(name: str, grid: Mapping[str, Mapping[str, Sequence[Action]]]) -> None:
    def cell(ranking: Sequence[Action] | None) -> str:
        return styled(_mark(ranking), _MARKS[ranking[0]][1]) if ranking else NOTHING

    columns = list(next(iter(grid.values())))
    cells = [[row, *(cell(grid[row].get(column)) for column in columns)] for row in grid]
    headings = [name.title().ljust(5), *(column.ljust(2) for column in columns)]
    print_table(cells, headings, left=range(len(headings)))


def _mark(ranking: Sequence[Action]) -> str:
    """A double or a surrender is followed by what to do when it isn't allowed, unless to hit."""
    best, first_two_only = ranking[0], (Action.DOUBLE, Action.SURRENDER)
    mark = _MARKS[best][0]
    if best in first_two_only:
        otherwise = next(action for action in ranking if action not in first_two_only)
        with_fallback = mark + _MARKS[otherwise][0].lower()
        return with_fallback if with_fallback in _MEANINGS else mark
    return mark
