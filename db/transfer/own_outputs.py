"""Which files may be replaced unasked: bj's own earlier output, if nothing is lost with it."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from sqlalchemy import Connection, select

from bj.db.models import AnswerRow, HandRow, RoundRow
from bj.db.queries.terms import in_batches
from bj.db.recording.entries import COLUMNS
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.db.transfer.formats import AnyRow, ExportFormat
from bj.db.transfer.read_workbook import headings_of, workbook_rows
from bj.db.transfer.rows import ID, LAYOUTS, Layout, Lines
from bj.game.errors import BjError

_NOT_OURS = "is not an earlier output of this kind, as bj wrote it"
_LONGEST_PAGE = 50_000_000  # bytes
_PAGE = re.compile(
    rb'<!doctype html>\n<html lang="en">\n.*?\n\.showdown \{.*</main>\n</body>\n</html>', re.DOTALL
)


def objection_to_page(path: Path) -> str | None:
    """Why a file should be kept, unless it is a page as `bj report` writes one."""
    is_ours = path.stat().st_size < _LONGEST_PAGE and _PAGE.fullmatch(path.read_bytes())
    return None if is_ours else _NOT_OURS


def objection_to_export(
    path: Path,
    format_: ExportFormat,
    columns: Sequence[str] = COLUMNS,
    ledger: Ledger | None = None,
) -> str | None:
    """Why a file should be kept, unless it is such an export and the `ledger` has all its rows.

    With no ledger, only a simulation's rows may go: they alone have an empty `player_id`.
    """
    layout = next((one for one in LAYOUTS if one.columns == columns), Layout(tuple(columns)))
    try:
        for rows in in_batches(_rows_as_written(path, format_, layout)):
            if ledger:
                with ledger.reading() as connection:
                    if not _are_all_in(connection, rows):
                        return "has play or practice that this ledger lacks"
            elif any(row["player_id"] or row["dealt"] != "seeded" for row in rows):
                return _NOT_OURS
    except LedgerError:
        raise
    except (BjError, ValueError, TypeError, KeyError, AttributeError, csv.Error, BadZipFile):
        return _NOT_OURS
    return None


def _are_all_in(connection: Connection, rows: list[AnyRow]) -> bool:
    """Whether the ledger has each answer, or each seat of a round that is at least as far on."""
    if "answer_id" in rows[0]:
        ids = {row["answer_id"] for row in rows}
        return ids <= set(connection.scalars(select(AnswerRow.id).where(AnswerRow.id.in_(ids))))
    seats = select(RoundRow.uuid, HandRow.seat, RoundRow.actions).join(HandRow)
    found = connection.execute(seats.where(RoundRow.uuid.in_({row["round_id"] for row in rows})))
    actions = {(round_id, seat): played for round_id, seat, played in found}
    return all(
        (seat := (row["round_id"], int(row["seat"]))) in actions
        and actions[seat].startswith(row.get("round_actions") or "")
        for row in rows
    )


def _rows_as_written(path: Path, format_: ExportFormat, layout: Layout) -> Iterator[AnyRow]:
    """Yield the rows, and raise at anything that no bj would have written."""
    columns, fewest = layout.columns, len(layout.columns) - len(layout.optional)
    forms = {columns[:length] for length in range(fewest, len(columns) + 1)}
    if format_ is ExportFormat.XLSX:
        headings = _workbook_headings(path)
        if headings not in forms:
            raise ValueError(headings)
        rows = workbook_rows(path, layout)
        yield from (dict(zip(headings, row.cells, strict=False)) for row in rows)
        return
    for row in _rows(path, format_, forms):
        if tuple(row) not in forms or not ID.fullmatch(row[columns[0]]):
            raise ValueError(row)
        yield row


def _rows(path: Path, format_: ExportFormat, forms: set[tuple[str, ...]]) -> Iterator[AnyRow]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = _each_line(Lines(file))
        if format_ is ExportFormat.CSV:
            if (headings := tuple(next(lines, "").split(","))) not in forms:
                raise ValueError(headings)
            yield from (dict(zip(headings, cells, strict=True)) for cells in csv.reader(lines))
        else:
            brackets = ("[", "]", "[]") if format_ is ExportFormat.JSON else ()
            yield from (json.loads(line.rstrip(",")) for line in lines if line not in brackets)


def _each_line(lines: Lines) -> Iterator[str]:
    while line := lines.next_line():
        yield line.removesuffix("\n")
        lines.start_row()


def _workbook_headings(path: Path) -> tuple[str, ...]:
    """A program that saves a workbook again signs it, or states sizes that bj leaves out."""
    with (
        ZipFile(path) as archive,
        archive.open("docProps/app.xml") as signature,
        archive.open("xl/worksheets/sheet1.xml") as sheet,
    ):
        if b"Openpyxl" not in signature.read(1000) or b"<dimension" in sheet.read(1000):
            return ()
    sheets = headings_of(path)
    headings = [name for name in sheets.get("Hands") or sheets["Rows"] if name != "net_unit"]
    return tuple(headings) if list(sheets) in (["Standings", "Hands"], ["Rows"]) else ()
