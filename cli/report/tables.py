"""Printing a report as a table, Markdown, JSON or CSV."""

import json
import re
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import StrEnum
from itertools import product
from typing import Any, NamedTuple

from bj.cli.terminal.screen import (
    Screen,
    say_verbatim,
    screen,
)
from bj.cli.terminal.wording import NOTHING, percentage, signed
from bj.db.queries.terms import in_batches
from bj.db.transfer.formats import AnyRow, ExportFormat

_PAGE_ROWS = 5000
_COUNTS = ("wins", "losses", "pushes")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&]")


class Format(StrEnum):
    """The formats of a report that is one answer."""

    TABLE = "table"
    JSON = "json"


class ListFormat(StrEnum):
    """The formats of a report that is a list of rows."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"

    @property
    def is_for_people(self) -> bool:
        return self in (ListFormat.TABLE, ListFormat.MARKDOWN)


class Column(NamedTuple):
    """A key of each row as people read it. JSON and CSV have every key, unformatted."""

    key: str
    heading: str
    show: Callable[[Any], str] = str
    left: bool = False
    label: bool = False  # it tells which row this is
    spare: bool = False  # it may be left out, if that makes the table fit
    if_any: bool = False  # it is left out if no row has a value


TALLY_COLUMNS = (
    Column("wins", "Wins"),
    Column("win_pct", "Win %", percentage),
    Column("losses", "Losses"),
    Column("loss_pct", "Loss %", percentage),
    Column("pushes", "Pushes"),
    Column("push_pct", "Push %", percentage),
)
PLAYER = Column("player", "Player", left=True, label=True)
HANDS = Column("hands", "Hands")
NET = Column("net", "Net", signed, if_any=True)
SCORE = Column("score", "Score")


def print_report(
    format_: ListFormat, rows: Iterable[AnyRow], columns: Sequence[Column], keys: Sequence[str] = ()
) -> int:
    """Print any number of rows in little memory, and count them. `keys` head an empty CSV."""
    if format_ is ListFormat.CSV:
        from bj.db.transfer.export import write_rows

        keys = list(rows[0]) if rows and isinstance(rows, Sequence) else keys
        return write_rows(keys, rows, ExportFormat.CSV, sys.stdout.buffer)
    printed = 0
    for page in in_batches(rows, _PAGE_ROWS):
        if format_ is ListFormat.JSON:
            items = _as_json(page).removeprefix("[").removesuffix("\n]")
            print("," if printed else "[", items, sep="", end="")
        else:
            if printed:
                say_verbatim("")
            print_rows(page, columns, markdown=format_ is ListFormat.MARKDOWN)
        printed += len(page)
    if format_ is ListFormat.JSON:
        say_verbatim("\n]" if printed else "[]")
    return printed


def as_markdown(text: str) -> str:
    """The text with Markdown's syntax escaped, so that a name stays a name."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text)


def print_json(data: object) -> None:
    say_verbatim(_as_json(data))


def _as_json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=not screen().has_unicode, default=float)


def print_rows(
    rows: Sequence[AnyRow],
    columns: Sequence[Column],
    to: Screen | None = None,
    *,
    markdown: bool = False,
) -> None:
    """A table that is too wide for the terminal is set tighter, and loses its spare columns.

    If that isn't enough, the rest goes on in a second table, beside the rows' labels.
    """
    to = to or screen()

    def cell(row: AnyRow, column: Column) -> str:
        text = NOTHING if row.get(column.key) is None else column.show(row[column.key])
        return as_markdown(text) if markdown else text

    def table(shown: Sequence[Column], style: str = "simple") -> str:
        return tabulated(
            to,
            [[cell(row, column) for column in shown] for row in rows],
            [column.heading for column in shown],
            [place for place, column in enumerate(shown) if column.left],
            "pipe" if markdown else style,
        )

    filled = {key for row in rows for key, value in row.items() if value is not None}
    columns = [column for column in columns if column.key in filled or not column.if_any]
    labels = [column for column in columns if column.label]
    shown, room = list(columns), None if markdown else to.width

    def fits(text: str) -> bool:
        return not room or len(text.splitlines()[1]) <= room  # the rule under the headings

    spares = [column for column in columns if column.spare]
    if all(column.key.endswith("_pct") for column in spares):
        spares.reverse()  # of the percentages, that of wins is kept longest
    for dropped, style in product(range(len(spares) + 1), ("simple", "tight")):
        kept = [column for column in columns if column not in spares[:dropped]]
        if fits(text := table(kept, style)):
            to.say_verbatim(text)
            return
    while True:
        text = table(shown)
        if fits(text) or len(shown) <= len(labels) + 1 or shown[-1] in labels:
            break
        shown.pop()
        if shown[-1].key in _COUNTS and len(shown) > len(labels) + 1:
            shown.pop()  # a count stays beside its percentage
    to.say_verbatim(text)
    if rest := columns[len(shown) :]:
        to.say_verbatim("")
        print_rows(rows, [*labels, *rest], to)


def print_table(
    cells: Sequence[Sequence[str]],
    headings: Sequence[str] = (),
    *,
    left: Collection[int] = (0,),
    style: str = "simple",
) -> None:
    say_verbatim(tabulated(screen(), cells, headings, left, style))


def tabulated(
    to: Screen,
    cells: Sequence[Sequence[str]],
    headings: Sequence[str],
    left: Collection[int],
    style: str,
) -> str:
    """Cells are text already, so a player called 007 stays 007."""
    from tabulate import DataRow, Line, TableFormat, tabulate

    line, row = Line("", "-", " ", ""), DataRow("", " ", "")
    tight = TableFormat(line, None, None, None, row, row, 0, None)
    # tabulate widens a column by two beyond its heading, and then the tally would not fit 80
    # columns. So the headings go in as a row, and the rule above them is moved beneath.
    rows = [headings, *cells] if headings else cells
    text = tabulate(
        [[to.printable(cell) for cell in row] for row in rows],
        tablefmt=tight if style == "tight" else style,
        disable_numparse=True,
        preserve_whitespace=True,
        colalign=["left" if place in left else "right" for place in range(len(cells[0]))],
    )
    if not headings:
        return text
    rule, heading, *lines = text.split("\n")
    return "\n".join([heading, rule, *lines[: len(cells)]])
