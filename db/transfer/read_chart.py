"""A strategy chart from a file, as `bj chart --format csv` writes it or a spreadsheet saves it."""

import csv
from pathlib import Path

from bj.db.store.location import read_path
from bj.db.transfer.read_workbook import first_sheet, is_workbook
from bj.db.transfer.rows import split_headings
from bj.db.transfer.source import encoding_of
from bj.game.coach.chart_grid import WAY_OUT, read_grid, words_known
from bj.game.coach.strategies import STRATEGIES, Strategy
from bj.game.errors import BadInput, Refused, quoted

_MOST_BYTES = 1_000_000
_MOST_ROWS = 1000
_LONGEST_LINE = 2000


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
        return read_grid(_lines(path))
    except (BadInput, Refused) as error:
        raise BadInput(f"in the chart {path}, {error}") from error


def _lines(path: Path) -> list[list[str]]:
    if path.stat().st_size > _MOST_BYTES:
        raise BadInput("there is over 1 MB, and a chart has 34 rows: name another file")
    if is_workbook(path):
        return first_sheet(path, _MOST_ROWS, 5 * _MOST_BYTES)
    try:
        lines = path.read_text(encoding := encoding_of(path)).splitlines()[:_MOST_ROWS]
    except UnicodeError:
        raise BadInput(f"the text is not all {encoding}: save it as CSV UTF-8") from None
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise BadInput(f"a line is over the limit of {_LONGEST_LINE:,} characters: {WAY_OUT}")
    splits = (split_headings(line, words_known) for line in lines or [""])
    separator, _ = max(splits, key=lambda split: words_known(split[1]))
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise BadInput(f"the text is not CSV ({error}): save it as CSV") from error
