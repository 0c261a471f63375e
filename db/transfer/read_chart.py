"""A strategy chart from a file, as `bj chart --format csv` writes it or a spreadsheet saves it."""

import csv
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from bj.db.store.location import read_path
from bj.db.transfer.encodings import encoding_of
from bj.db.transfer.read_csv import split_headings
from bj.db.transfer.read_workbook import first_sheet, is_workbook
from bj.db.transfer.rows import Refused
from bj.game.cards import ACE, TEN, points_name
from bj.game.coach.chart import MARKS, UPCARDS, Cell, row_name
from bj.game.errors import BadInput, quoted
from bj.game.simulation.strategies import STRATEGIES, OwnChart, Strategy
from bj.game.terms import Action
from bj.game.words import listed

_MOST_BYTES = 1_000_000
_UPCARDS = {
    **{
        spelling: points
        for points in range(2, TEN + 1)
        for spelling in (f"{points}", f"{points}.0", f"{points},0", f"{points}.00", f"{points},00")
    },
    **{"t": TEN, "a": ACE, "ace": ACE, "11": ACE},
}
_MARKS = {
    **{mark.lower(): mark for mark in MARKS},
    **{
        "dh": "D",
        "rh": "R",
        "hit": "H",
        "stand": "S",
        "double": "D",
        "split": "P",
        "surrender": "R",
    },
}
_NEEDED = [
    *(("hard", total) for total in range(5, 20)),
    *(("soft", total) for total in range(13, 21)),
    *(("pairs", points) for points in UPCARDS),
]
_ROWS = {
    row_name((*row, 0)).replace(" ", ""): row
    for row in (*_NEEDED, ("hard", 4), ("hard", 20), ("hard", 21), ("soft", 12), ("soft", 21))
}


def read_strategy(text: str | None) -> Strategy | None:
    """What `--strategy` names: one of bj's own, or a file."""
    if text is None or text.lower() in STRATEGIES:
        return STRATEGIES[text.lower()] if text else None
    path = read_path(text)
    if not path.is_file():
        raise BadInput(
            f"there is no strategy {quoted(text)}: use {', '.join(STRATEGIES)}, or a chart's file"
        )
    try:
        return OwnChart(tuple(sorted(_read_marks(_lines(path)).items())))
    except (BadInput, Refused) as error:
        raise BadInput(f"in the chart {path}, {error}") from error


def _lines(path: Path) -> list[list[str]]:
    if path.stat().st_size > _MOST_BYTES:
        raise BadInput("there is over 1 MB, and a chart has 34 rows: name another file")
    if is_workbook(path):
        return first_sheet(path)
    lines = path.read_text(encoding_of(path)).splitlines()
    separator, _ = max(map(split_headings, lines or [""]), key=lambda it: len(_upcards(it[1])))
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"the text is not CSV ({error}): save it as CSV") from error


def _squeezed(cell: str) -> str:
    return "".join(unicodedata.normalize("NFKC", cell).lower().split()).strip("'\ufeff\u200b")


def _upcards(cells: Sequence[str]) -> dict[int, int]:
    """By their places, if this is a row of headings."""
    found = {place: _UPCARDS.get(_squeezed(cell), 0) for place, cell in enumerate(cells)}
    return {place: upcard for place, upcard in found.items() if upcard}


def _read_marks(lines: Sequence[Sequence[str]]) -> dict[Cell, str]:
    marks: dict[Cell, str] = {}
    columns: dict[int, int] = {}
    for line, cells in enumerate(lines, 1):
        words = list(map(_squeezed, cells))
        if len(headings := _upcards(cells)) > len(UPCARDS) // 2:
            columns = _checked(line, headings)
        elif columns and (row := next((_ROWS[word] for word in words if word in _ROWS), None)):
            if (*row, ACE) in marks:
                raise Refused(line, f"{row_name((*row, 0))} appears twice: keep one")
            for place, upcard in columns.items():
                marks[*row, upcard] = _mark(
                    line, (*row, upcard), cells[place] if place < len(cells) else ""
                )
        elif columns and any(words[place] in _MARKS for place in columns if place < len(words)):
            raise Refused(
                line, f"{quoted(cells[0])} is not a hand: write hard 16, soft 18 or pair of 8s"
            )
    if not columns:
        raise BadInput("no row has the upcards 2 to A: start from `bj chart --format csv`")
    if missing := [row_name((*row, 0)) for row in _NEEDED if (*row, ACE) not in marks]:
        raise BadInput(
            f"there is no row for {listed(missing[:5])}: start from `bj chart --format csv`"
        )
    return marks


def _checked(line: int, columns: dict[int, int]) -> dict[int, int]:
    for upcard in UPCARDS:
        if (times := list(columns.values()).count(upcard)) != 1:
            raise Refused(
                line, f"the upcard {points_name(upcard)} has {times} columns: give it one"
            )
    return columns


def _mark(line: int, cell: Cell, text: str) -> str:
    mark, where = _MARKS.get(_squeezed(text)), f"{row_name(cell)} vs {points_name(cell[2])}"
    if not mark:
        found = f"is {quoted(text)}" if text.strip() else "is empty"
        raise Refused(line, f"{where} {found}: write {listed(MARKS, 'or')}")
    if Action.SPLIT in MARKS[mark] and cell[0] != "pairs":
        raise Refused(line, f"{where} is {mark}, but only a pair splits: write another play")
    return mark
