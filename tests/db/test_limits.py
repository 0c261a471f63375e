"""Input past a stated limit is refused, under a cap on memory that reading it whole would break."""

import zipfile
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("command", ["history import", "simulate --rounds 5 --strategy"])
def test_a_small_workbook_with_very_wide_rows(bj, command):
    bj("history export -o plain.xlsx")
    rows = (b"<row>" + b"<c/>" * 200_000 + b"</row>") * 5
    with (
        zipfile.ZipFile("plain.xlsx") as plain,
        zipfile.ZipFile("wide.xlsx", "w", zipfile.ZIP_DEFLATED) as wide,
    ):
        for name in plain.namelist():
            part = plain.read(name)
            wide.writestr(
                name, part.replace(b"<sheetData>", b"<sheetData>" + rows * ("sheet1" in name))
            )
    assert "limit of 2,000 cells" in capped(command, "wide.xlsx").refusal
