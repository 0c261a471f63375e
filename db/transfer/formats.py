"""The export's formats, and how a value is spelled in them."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any

from bj.game.errors import BadInput

AnyRow = Mapping[str, Any]  # of any report, for the code that writes them all

FREE_TEXT = ("player", "challenge")  # the only columns that hold what a user typed
SHEET_ROWS = 1_048_575  # under the headings, in Excel and LibreOffice

_OTHER_WORKBOOKS = ("xls", "xlsb", "xlsm", "ods", "numbers")
_FORMULA_STARTS = ("=", "+", "-", "@")
_GUARD = "'"


class ExportFormat(StrEnum):
    CSV = "csv"
    JSON = "json"
    JSONL = "jsonl"
    XLSX = "xlsx"

    def check_room(self, rows: int) -> None:
        if self is ExportFormat.XLSX and rows > SHEET_ROWS:
            raise BadInput(
                f"a sheet holds only {SHEET_ROWS:,} rows: export as CSV, or narrow it with "
                "--since or --player"
            )

    @classmethod
    def of_file(cls, path: Path | None) -> "ExportFormat":
        """The format that a file's extension names, or else CSV."""
        extension = path.suffix.lower().lstrip(".") if path else ""
        if extension in _OTHER_WORKBOOKS:
            raise BadInput(f"bj doesn't write .{extension}: name the file .xlsx or .csv")
        return cls(extension) if extension in list(cls) else cls.CSV


class DateOrder(StrEnum):
    """How to read a date like 01/02/2025."""

    DMY = "dmy"
    MDY = "mdy"


def guard(text: str) -> str:
    """Keep a spreadsheet from running text. An apostrophe gets one too, to stay reversible."""
    return _GUARD + text if text.startswith((*_FORMULA_STARTS, _GUARD)) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith(_GUARD) and guard(text[1:]) == text else text
