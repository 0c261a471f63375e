"""An export as a workbook: standings first, then the hands with real dates and numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from io import BytesIO
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from bj.db.recording.entries import COLUMNS, Entry
from bj.db.transfer.formats import FREE_TEXT, AnyRow, ExportFormat
from bj.game.names import name_key
from bj.game.tally import Tally, counted_in, tally_fields
from bj.game.terms import Dealt, Game, as_number

_STANDINGS = (
    *("Player", "Game", "Hands", "Wins", "Win %", "Losses", "Loss %", "Pushes", "Push %"),
    *("Abandoned", "Net chips", "Net points"),
)
_HANDS = (*COLUMNS[:26], "net_unit", *COLUMNS[26:])  # each where it was when it was new
_TALLY_KEYS = ("hands", "wins", "win_pct", "losses", "loss_pct", "pushes", "push_pct", "abandoned")
_UNITS_NOTE = "Chips are from bets outside tournaments, and points from Kind Of. Times are UTC."
_ESCAPE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4}_)")
_WIDE = ("played_at", "answered_at", "Player", "player", "cards", "actions", "reason", "situation")


def write_hands(entries: Iterable[Entry], as_row: Callable[[Entry], AnyRow], out: BinaryIO) -> int:
    """Write the standings and the hands, and return how many hands."""
    tallies: dict[tuple[str, str], Tally] = defaultdict(Tally)
    nets: Counter[tuple[str, str, str | None]] = Counter()
    with _workbook(out) as book:
        standings = _Sheet(book, "Standings", _STANDINGS)
        hands = _Sheet(book, "Hands", _HANDS)
        for entry in entries:
            unit = None if entry.net is None else f"{counted_in(Game(entry.game), [entry.net])}s"
            row = {**as_row(entry), "net_unit": unit}
            hands.add([row[column] for column in _HANDS])
            tallies[entry.player, entry.game] += Tally.of(entry.outcome)
            if not (entry.tournament or entry.dealt == Dealt.TOURNAMENT):  # those are only a score
                nets[entry.player, entry.game, unit] += entry.net or 0
        for who in sorted(tallies, key=lambda who: (name_key(who[0]), who[1])):
            counts: AnyRow = tally_fields(tallies[who])
            keys = [(*who, unit) for unit in ("chips", "points")]
            won = [as_number(nets[key]) if key in nets else None for key in keys]
            standings.add([*who, *(counts[key] for key in _TALLY_KEYS), *won])
        standings.add([])
        standings.add([_UNITS_NOTE])
    return hands.rows


def write_list(columns: Sequence[str], rows: Iterable[AnyRow], out: BinaryIO) -> int:
    with _workbook(out) as book:
        sheet = _Sheet(book, "Rows", columns)
        for row in rows:
            sheet.add([row[column] for column in columns])
    return sheet.rows


@contextmanager
def _workbook(out: BinaryIO) -> Iterator[Workbook]:
    book = Workbook(write_only=True)
    try:
        yield book
    except BaseException:
        for sheet in book.worksheets:
            sheet.close()
        raise
    book.save(whole := BytesIO())  # a zip file that fails half way complains again as it goes
    out.write(whole.getbuffer())


class _Sheet:
    def __init__(self, book: Workbook, title: str, headings: Sequence[str]) -> None:
        self.rows = 0
        self._headings = headings
        self._sheet = book.create_sheet(title)
        self._sheet.freeze_panes = "A2"
        cells = [WriteOnlyCell(self._sheet, heading) for heading in headings]
        for place, (heading, cell) in enumerate(zip(headings, cells, strict=True), 1):
            width = 20 if heading in _WIDE else max(len(heading) + 2, 10)
            self._sheet.column_dimensions[get_column_letter(place)].width = width
            cell.font = Font(bold=True)
        self._sheet.append(cells)

    def add(self, values: Sequence[Any]) -> None:
        self.rows += 1
        ExportFormat.XLSX.check_room(self.rows)
        self._sheet.append(list(map(self._cell, self._headings, values)))

    def _cell(self, heading: str, value: Any) -> Any:
        if heading.endswith("_at"):
            return datetime.fromisoformat(value).replace(tzinfo=None)  # a workbook has no zones
        if isinstance(value, Decimal):
            cell = WriteOnlyCell(self._sheet, float(value))
            cell.number_format = "0.00"
            return cell
        looks_like_a_formula = isinstance(value, str) and value.startswith(("=", "#"))
        if looks_like_a_formula or (value and heading.lower() in (*FREE_TEXT, "spelling")):
            # A spreadsheet would read `_x0041_` as `A`, unless it is cut in two.
            runs = _ESCAPE.split(value)
            text: Any = CellRichText(runs) if runs[1:] else value
            cell = WriteOnlyCell(self._sheet, text)
            cell.data_type, cell.number_format = "s", "@"  # text, even once it is edited
            return cell
        return value
