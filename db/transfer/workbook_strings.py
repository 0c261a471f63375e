"""Opening a workbook with its text intact. openpyxl alone deletes every `x005F_` in it."""

import warnings
from typing import Any, BinaryIO

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

# It warns of Excel's extensions, none of which matters to a cell's value.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

_NAMES = {"": SHEET_MAIN_NS}


class _Reader(ExcelReader):
    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as xml:
                for _, node in iterparse(xml):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        runs = node.findall("t", _NAMES) + node.findall("r/t", _NAMES)
                        self.shared_strings.append(
                            "".join(unescape(run.text or "") for run in runs)
                        )
                        node.clear()


def load_workbook(file: BinaryIO) -> Any:
    reader = _Reader(file, read_only=True, data_only=True)
    reader.read()
    return reader.wb
