"""Input past a stated limit is refused, under a cap on memory that reading it whole would break."""

import zipfile
from pathlib import Path

import pytest

from bj.db.transfer import read_workbook

from support import WIN, finish, record_hands, start, unix_only

pytestmark = unix_only


def capped(line, *more, **how):
    def cap():
        resource = pytest.importorskip("resource")
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))

    return finish(start(line, *more, preexec_fn=cap, **how))


@pytest.mark.parametrize("piped", [False, True])
def test_a_huge_file_with_no_line_end(bj, piped):
    record_hands("al", *[WIN] * 3)
    with Path("huge.csv").open("wb") as file:
        file.write(bj("history export").out.encode() + b"x" * 2_000_000)
        file.truncate(2 * 10**9)
    with Path("huge.csv").open("rb") as file:
        ran = capped("history import", "-" if piped else "huge.csv", stdin=file)
    assert "over the limit of 65,536 characters" in ran.refusal


def padded(bj, rows):
    """An export as a workbook, with these rows put before those of its first sheet."""
    bj("history export -o plain.xlsx")
    with (
        zipfile.ZipFile("plain.xlsx") as plain,
        zipfile.ZipFile("padded.xlsx", "w", zipfile.ZIP_DEFLATED) as out,
    ):
        for name in plain.namelist():
            part = plain.read(name)
            out.writestr(
                name, part.replace(b"<sheetData>", b"<sheetData>" + rows * ("sheet1" in name))
            )
    return "padded.xlsx"


@pytest.mark.parametrize("command", ["history import", "simulate --rounds 5 --strategy"])
@pytest.mark.parametrize("cells", ["many", "huge"])
def test_a_small_workbook_with_very_wide_rows(bj, command, cells):
    row = b"<c/>" * 200_000 if cells == "many" else b"<c><v>" + b"1" * 2_200_000 + b"</v></c>"
    file = padded(bj, (b"<row>" + row + b"</row>") * 2)
    assert "limit of 2,000 cells or 1 MB" in capped(command, file).refusal


def test_a_workbook_of_any_size_imports_unless_it_unpacks_as_no_hands_do(bj, monkeypatch):
    monkeypatch.setattr(read_workbook, "_MOST_UNPACKED", 1)
    bj("simulate --rounds 500 --seed 1 --export real.xlsx")
    assert "Added 500 hands" in bj("history import real.xlsx").out
    assert "unpacks to more" in bj("history import", padded(bj, b"<row/>" * 1_000_000)).refusal
