"""A strategy chart in each of its formats."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter
from textwrap import wrap

from bj.cli.coach.counting import (
    index_in_words,
    indices_with_progress,
    tags_in_words,
    warn_of_shuffles,
)
from bj.cli.report.tables import ListFormat, print_report, print_table
from bj.cli.terminal.drawing import Lines, flowed, side_by_side, small_grid
from bj.cli.terminal.screen import Style, say, say_verbatim, screen, styled
from bj.cli.terminal.wording import CASINOS_DIFFER, NOTHING, headline
from bj.game.coach.chart import (
    MARKS,
    Departure,
    Grid,
    blackjack_chart,
    chart_cells,
    departures,
    kindof_chart,
    mark_of,
    row_name,
)
from bj.game.coach.chart_fields import IndexFields, index_fields
from bj.game.coach.indices import Index
from bj.game.coach.rules_of_thumb import company_rules, rules_of_thumb
from bj.game.counting import Count
from bj.game.games import only_blackjack
from bj.game.record import TableChoice
from bj.game.rules import Rules
from bj.game.solver.dealer import highest_bar
from bj.game.terms import Game
from bj.game.words import capitalised

COLOURS = {"H": Style.GREEN, "S": Style.RED, "D": Style.CYAN, "P": Style.YELLOW, "R": Style.MAGENTA}
COMPANY_MATTERS = "This dealer draws to beat every hand, so in company you stand sooner."

_NOTE_COLUMNS = 40
_MarkedGrid = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Sheet:
    """All that a chart shows. `names` are its rows as players say them, in order."""

    title: str
    caution: str | None
    grids: dict[str, Grid]
    names: list[str]
    exceptions: list[Departure]
    counting: str = ""  # how the count is kept
    indices: Sequence[Index] = ()
    company: Sequence[str] = ()  # what other hands change

    @property
    def marks(self) -> dict[str, _MarkedGrid]:
        return {
            name: {
                row: {key: mark_of(cell) for key, cell in cells.items()}
                for row, cells in grid.items()
            }
            for name, grid in self.grids.items()
        }

    @property
    def columns(self) -> list[str]:
        return list(next(iter(next(iter(self.grids.values())).values())))

    @property
    def legend(self) -> dict[str, str]:
        used = {
            mark for grid in self.marks.values() for row in grid.values() for mark in row.values()
        }
        return {mark: ", or else ".join(actions) for mark, actions in MARKS.items() if mark in used}

    @property
    def advice(self) -> list[str]:
        return [
            f"{departure.hand} vs {departure.upcard}: {departure.action}"
            for departure in self.exceptions
        ]

    @property
    def company_sentences(self) -> list[str]:
        return [f"{capitalised(rule)}." for rule in self.company]

    @property
    def index_plays(self) -> list[str]:
        return list(map(index_in_words, self.indices))


def sheet_for(table: TableChoice, typed: str, count: Count | None, most_indices: int) -> Sheet:
    if table.game is Game.KINDOF and not count:
        grid = kindof_chart()
        return Sheet(
            "Kind Of. Columns are the target; H deals more.", None, {"value": grid}, list(grid), []
        )
    table = only_blackjack(table, "--count")
    warn_of_shuffles(table, count)
    return Sheet(
        f"{headline(table, typed)} Columns are the dealer's upcard.",
        CASINOS_DIFFER if table.dealer_reacts else None,
        blackjack_chart(table),
        list(dict.fromkeys(map(row_name, chart_cells(table)))),
        departures(table),
        _how_to_count(table, count) if count else "",
        indices_with_progress(table, count).plays[:most_indices] if count else (),
        company_rules(table),
    )


def _how_to_count(table: Rules, count: Count) -> str:
    alone = f" In company, those under hard {highest_bar(table)} give way to the chart."
    indices = f"Indices are in its {count.kind}.{alone * table.dealer_reacts}"
    return f"{tags_in_words(count, table.decks)} {indices}"


def print_chart(sheet: Sheet) -> None:
    say(sheet.title)
    if sheet.caution:
        say(sheet.caution)
    if screen().width:
        say_verbatim("\n".join(_on_one_screen(sheet)))
        _print_indices(sheet)
        return
    _print_grids(sheet, "simple")


def _print_grids(sheet: Sheet, style: str) -> None:
    for name, grid in sheet.marks.items():
        say()
        headings = [name.title().ljust(5), *(column.ljust(2) for column in sheet.columns)]
        print_table(_cells(grid, sheet.columns), headings, left=range(len(headings)), style=style)
    say()
    say("; ".join(f"{mark} {meaning}" for mark, meaning in sheet.legend.items()) + ".")
    if sheet.exceptions:
        say(f"Exceptions that matter most: {'; '.join(sheet.advice)}.")
    if sheet.company:
        say(" ".join([COMPANY_MATTERS, *sheet.company_sentences]))
    _print_indices(sheet)


def _on_one_screen(sheet: Sheet) -> Lines:
    """Two columns of at most twenty lines, with the notes under the shorter."""

    def lines(name: str, grid: _MarkedGrid) -> Lines:
        rows = {
            row: [styled(mark.ljust(2), COLOURS.get(mark[0])) for mark in marks]
            for row, *marks in _cells(grid, sheet.columns)
        }
        return small_grid(name, sheet.columns, rows)

    marks, legend = sheet.marks, [f"{mark} {meaning}" for mark, meaning in sheet.legend.items()]
    if "value" in marks:
        rows = list(marks["value"].items())
        half = len(rows) // 2 + 1
        halves = [lines("value", dict(part)) for part in (rows[:half], rows[half:])]
        return [*side_by_side(halves), "", "; ".join(legend)]
    left = lines("hard", _merged(marks["hard"]))
    right = [*lines("soft", marks["soft"]), *lines("pairs", marks["pairs"])]
    notes = _packed([meaning.replace(", or else ", ", else ") for meaning in legend], _NOTE_COLUMNS)
    if exceptions := sheet.advice[: max(len(right) - len(left) - len(notes) - 1, 1)]:
        notes += [styled("Exceptions:", Style.BOLD), *exceptions]
    room = len(right) - len(left) - len(notes)
    company = wrap(" ".join(sheet.company_sentences), _NOTE_COLUMNS)
    beside, below = (company, []) if len(company) <= room else ([], sheet.company_sentences)
    notes += beside
    gap = [""] if len(left) + len(notes) < len(right) else []
    grids = flowed([[*left, *gap, *notes], right], screen().width or 80)
    return [*grids, *map(screen().wrapped, below)]


def _packed(phrases: Sequence[str], room: int) -> Lines:
    lines: Lines = []
    for phrase in phrases:
        if lines and len(lines[-1]) + len(phrase) + 2 <= room:
            lines[-1] += f"; {phrase}"
        else:
            lines.append(phrase)
    return lines


def _merged(grid: _MarkedGrid) -> _MarkedGrid:
    """Neighbouring rows that say the same become one, like `17-19`."""
    runs = [[row for row, _ in run] for _, run in groupby(grid.items(), itemgetter(1))]
    return {run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}": grid[run[0]] for run in runs}


def _cells(grid: _MarkedGrid, columns: Sequence[str]) -> list[list[str]]:
    return [
        [row, *(marks.get(column, NOTHING) for column in columns)] for row, marks in grid.items()
    ]


def _print_indices(sheet: Sheet) -> None:
    if sheet.counting:
        say()
        say(f"{sheet.counting}{' The most valuable:' if sheet.indices else ''}")
        for line in sheet.index_plays:
            say(f"- {line}")


def print_rules_of_thumb(sheet: Sheet, table: TableChoice) -> None:
    say(sheet.title.partition(" Columns")[0])
    if sheet.caution:
        say(sheet.caution)
    for _, rules in groupby(rules_of_thumb(table), attrgetter("grid")):
        say()
        for rule in rules:
            say(rule.text)
    if sheet.company:
        say()
        for line in (COMPANY_MATTERS, *sheet.company):
            say(line)
    _print_indices(sheet)


def print_chart_csv(sheet: Sheet) -> None:
    if sheet.counting:
        print_report(
            ListFormat.CSV, index_fields(sheet.indices), (), list(IndexFields.__annotations__)
        )
        return
    rows = [marks for grid in sheet.marks.values() for marks in grid.values()]
    blank = dict.fromkeys(sheet.columns)
    cells = [{"hand": name} | blank | row for name, row in zip(sheet.names, rows, strict=True)]
    print_report(ListFormat.CSV, cells, ())


def print_chart_markdown(sheet: Sheet) -> None:
    say_verbatim(" ".join(filter(None, [sheet.title, sheet.caution])))
    _print_grids(sheet, "pipe")


def print_chart_html(sheet: Sheet) -> None:
    from bj.cli.report.html import render

    sys.stdout.buffer.write(render("chart.html", sheet=sheet).encode())
