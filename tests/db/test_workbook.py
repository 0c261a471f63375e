import subprocess
import sys
import zipfile
from datetime import datetime
from pathlib import Path
from random import Random

import pytest
from ledgers import tournament
from openpyxl import load_workbook

from support import WIN, deal, finish, program, record, record_hands, start


@pytest.fixture
def export(bj, varied_rounds):
    """The ledger as CSV. It is also in night.xlsx."""
    varied_rounds()
    record_hands("#N/A", WIN, at=1_755_000_059)
    record_hands("a_x005F_b_x000D_", WIN, at=1_755_000_060)
    assert bj("history export -o night.xlsx").code == 0
    return bj("history export").out


def sheet(name, file="night.xlsx"):
    headings, *rows = load_workbook(file)[name].iter_rows()
    return [
        {heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows
    ]


def rewrite(change):
    """Each part of night.xlsx."""
    with zipfile.ZipFile("night.xlsx") as book:
        parts = {name: book.read(name) for name in book.namelist()}
    assert any(change(part) != part for part in parts.values())
    with zipfile.ZipFile("night.xlsx", "w") as book:
        for name, part in parts.items():
            book.writestr(name, change(part))


def test_dates_and_numbers_are_real_and_names_stay_text(export):
    hands = sheet("Hands")
    assert {hand["player"].data_type for hand in hands} == {"s"}
    assert {"007", "=1+1", "#N/A"} < {hand["player"].value for hand in hands}
    assert [hands[4][key].value for key in ("played_at", "net", "net_unit")] == [
        datetime(2025, 7, 26, 3, 20, 1),
        1507.5,
        "chips",
    ]


def test_the_first_sheet_is_the_standings_with_chips_and_points_apart(bj):
    record([deal(*WIN, "vegas"), deal(*WIN, "vegas")], "al")
    tournament("2025-07-24 20:00", {"al": -500, "bo": 10})
    bj("history export -o night.xlsx")
    assert load_workbook("night.xlsx").sheetnames == ["Standings", "Hands"]
    al = sheet("Standings")[0]
    assert [al[key].value for key in ("Hands", "Win %", "Net chips", "Net points")] == [
        3,
        66.67,
        20,
        None,
    ]


@pytest.mark.parametrize("resaved", [False, True])
def test_it_imports_again_also_after_libreoffice(bj, export, resaved):
    if resaved:
        convert = [program("soffice"), "--headless", "--convert-to", "xlsx", "--outdir", "again"]
        subprocess.run([*convert, "night.xlsx"], check=True, capture_output=True)
    assert (
        bj("history import --db other.db", "again/night.xlsx" if resaved else "night.xlsx").err
        == ""
    )
    assert bj("history export --db other.db").out == export


def test_an_edited_cell_is_refused_with_its_row(bj, export):
    book = load_workbook("night.xlsx")
    book["Hands"]["Q3"] = 999
    book.save("night.xlsx")
    assert "line 3: net is '999'" in bj("history import night.xlsx").refusal


def test_a_workbook_past_the_size_is_refused_unread(bj, export):
    with zipfile.ZipFile("night.xlsx", "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/more.xml", bytes(31_000_000))
    assert "limit of 30 MB besides" in bj("history import night.xlsx").refusal


@pytest.mark.parametrize("line", ["history export -o", "simulate --rounds 9 --export"])
def test_past_a_sheets_rows_export_says_so(bj, export, monkeypatch, line):
    monkeypatch.setattr("bj.db.transfer.formats.SHEET_ROWS", 8)
    assert "holds only 8 rows" in bj(line, "big.xlsx").refusal
    assert not Path("big.xlsx").exists()


def test_decisions_make_a_workbook_and_csv_can_carry_a_bom(bj, export):
    bj("history export --decisions -o choices.xlsx")
    assert sheet("Rows", "choices.xlsx")[0]["situation"].value == "insurance"
    assert bj("history export --bom").out == "\ufeff" + export
    assert "for CSV" in bj("history export --bom --format json").refusal


def test_hands_that_were_moved_to_a_second_sheet_are_imported_too(bj, export):
    book = load_workbook("night.xlsx")
    headings, *rows = book["Hands"].values
    more = book.create_sheet("More")
    for row in (headings, *rows[4:]):
        more.append(row)
    for cell in more["I"]:
        cell.data_type = "s"
    book["Hands"].delete_rows(6, len(rows))
    book.save("night.xlsx")
    assert bj("history import night.xlsx --db other.db").code == 0
    assert bj("history export --db other.db").out == export


def test_a_cell_past_the_limit_on_a_row_is_refused(bj, export):
    huge = Random(1).randbytes(1_000_000).hex().encode()
    rewrite(lambda part: part.replace(b">007<", b">" + huge + b"<"))
    assert "limit" in bj("history import night.xlsx").refusal


def test_excels_extensions_raise_no_warning(bj, export):
    extension = b'<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}"/></extLst></worksheet>'
    rewrite(lambda part: part.replace(b"</worksheet>", extension))
    ran = finish(start("history import night.xlsx"))
    assert (ran.code, ran.err) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="there is no /dev/full here")
def test_a_full_disk_is_one_line(export):
    assert "space" in finish(start("history export --format xlsx -o /dev/full")).refusal
