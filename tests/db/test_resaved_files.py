"""An export that has been through a spreadsheet or an editor imports the same, or says why not."""

import csv
import io
import json
import unicodedata
from datetime import datetime, timedelta, timezone
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bj.db.transfer.formats import DateOrder
from bj.db.transfer.verify import TimeReader
from bj.game.errors import BadInput

from support import DATA, WIN, Terminal, as_exported_today, record_hands

CLEAN = (DATA / "export-0001.csv").read_text("utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(CLEAN))


def table(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return text.getvalue()


def changed(columns, change):
    names = columns.split()
    return [
        [
            change(cell) if cell and name in names else cell
            for name, cell in zip(HEADER, row, strict=True)
        ]
        for row in ROWS
    ]


def dates(spelling, hours=0):
    zone = timezone(timedelta(hours=hours))
    return table(
        changed(
            "played_at", lambda time: f"{datetime.fromisoformat(time).astimezone(zone):{spelling}}"
        )
    )


def objects():
    unguarded = changed("player", lambda name: name.removeprefix("'"))
    return [dict(zip(HEADER, row, strict=True)) for row in unguarded]


NUMBERS = "round seat hand total dealer_total target bet net insurance"
TO_GERMAN = str.maketrans(",.", ".,")
SAME = {
    "semicolons and decimal commas": table(
        changed("net", lambda cell: cell.replace(".", ",")), delimiter=";"
    ),
    "tabs": table(delimiter="\t"),
    "everything quoted": table(quoting=csv.QUOTE_ALL),
    "old Mac line ends": table(lineterminator="\r"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")},
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "headings as words": table(header=[f" {name.replace('_', ' ').title()} " for name in HEADER]),
    "columns reversed": table([row[::-1] for row in ROWS], HEADER[::-1]),
    "rows reversed": table(ROWS[::-1]),
    "a column of notes": table([[*row, "two\nlines"] for row in ROWS], [*HEADER, "notes"]),
    "blank rows": table([[], *ROWS[:2], [""] * 24, ["  "], *ROWS[2:], []]),
    "empty last cells dropped": CLEAN.replace(",\n", "\n"),
    "a title": 'sep=,\n"Our game, by player"\n\n' + CLEAN,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "two exports joined": CLEAN + "\ufeff" + CLEAN,
    "the guard eaten": CLEAN.replace("'=1+1", "=1+1"),
    "upper case": table(changed("round_id game rules actions outcome reason dealt", str.upper)),
    "two decimals": table(changed(NUMBERS, lambda cell: f"{float(cell):,.2f}")),
    "German thousands": table(
        changed("bet net", lambda cell: f"{float(cell):,g}".translate(TO_GERMAN))
    ),
    "accountants' negatives": table(
        changed("net", lambda cell: f"({cell[1:]})" if cell[0] == "-" else cell)
    ),
    "a space and no offset": dates("%Y-%m-%d %H:%M:%S"),
    "another offset": dates("%Y-%m-%dT%H:%M:%S%z", 5.5),
    "month first, told by other rows": dates("%m/%d/%Y %I:%M:%S %p"),
    "day first, told by other rows": dates("%d/%m/%Y %H:%M:%S"),
    "month first, two-digit years": dates("%m/%d/%y %H:%M:%S"),
    "month names": dates("%a, %d %b %Y %H:%M:%S %z", -4),
    "JSON on one line, numbers as text": json.dumps(objects()),
    "indented JSON in UTF-16": json.dumps(objects(), indent=2, sort_keys=True).encode("utf-16"),
    "a first column with a comma in its heading": table(
        [["x", *row] for row in ROWS], ["Notes, misc", *HEADER], delimiter=";"
    ),
    "the same, quoted after a mark": "\ufeff"
    + table(
        [["x", *row] for row in ROWS],
        ["Notes, misc", *HEADER],
        delimiter=";",
        quoting=csv.QUOTE_ALL,
    ),
    "JSON with a long number beside": json.dumps([row | {"id": 10**19 + 1} for row in objects()]),
    "JSON with a mark, in a code fence": f"\ufeff```json\n{json.dumps(objects())}\n```",
}

LONG = "x" * 70_000
REFUSED = {
    "empty": ("", "it is empty"),
    "not an export": ("name,age\nal,3\n", "lacks session_id, round_id"),
    "another program's": ("Log\n\nPlayer;Bet;Won\nal;3;0\n", "line 3: it lacks session_id"),
    "a missing column": (table([row[:-1] for row in ROWS], HEADER[:-1]), "lacks round_actions"),
    "a repeated column": (table(header=[*HEADER, "Net"]), "net appears twice"),
    "a totals row": (CLEAN + "Total,,,\n", "line 10: session_id 'Total'"),
    "cut short": (CLEAN[:-40], "line 9: "),
    "an unquoted comma": (CLEAN.replace("007", "0,0,7"), "line 6: it has more cells"),
    "an ambiguous count": (table(changed("round", lambda _: "1.000")), "could be two numbers"),
    "no encoding at all": (CLEAN.encode().replace("ë".encode(), b"\x81"), "--encoding"),
    "a JSON comment": (f"// ours\n{json.dumps(objects())}", "comment"),
    "a last comma": (f"{json.dumps(objects())[:-1]},]", "trailing comma"),
    "a number without end": ('{"round": ' + "1" * 5000 + "}", "line 1: "),
    "an endless exponent": ('{"round": 1e' + "9" * 30 + "}", "line 1: "),
    "a workbook": (b"PK\x03\x04...", "save the sheet as CSV"),
    "a long line": (CLEAN + LONG, "line 10: the row is over the limit"),
    "an endless quoted cell": (CLEAN + '"' + "x\n" * 40_000, "line 10: the row is over the limit"),
    "a long JSON value": (f'\n{{"a": "{LONG * 10}', "line 2: the row is over the limit"),
    "nested lists": ("[" * 100_000, "nested"),
    "deep JSON": ('{"a":' * 20 + "1" + "}" * 20, "16 levels"),
    "bottomless JSON": ('{"a":' * 100_000, "line 1: "),
    "JSON cut short": (json.dumps(objects())[:-1], "cut short"),
    "broken JSON": ('[\n{"a": 1,\n"b" 2}]', "line 3: it is not valid JSON"),
}


def import_(bj, contents, *more):
    Path("file").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return bj("history import file", *more)


def assert_holds(export, rows):
    given = [as_exported_today(dict(zip(HEADER, row, strict=True))) for row in rows]
    assert [{column: row[column] for column in HEADER} for row in export.rows] == given


@pytest.mark.parametrize("variant", SAME)
def test_it_gives_the_same_ledger(bj, variant):
    assert SAME[variant] != CLEAN
    assert import_(bj, SAME[variant]).err == ""
    assert_holds(bj("history export"), ROWS)


@pytest.mark.parametrize("variant", REFUSED)
def test_it_is_refused_with_its_cause(bj, variant):
    contents, cause = REFUSED[variant]
    assert cause in import_(bj, contents).refusal
    assert bj("history export").rows == []


def test_dates_that_no_row_settles_need_the_option(bj):
    one_day = table(changed("played_at", lambda _: "01/02/2025 10:00"))
    assert "--dates dmy or --dates mdy" in import_(bj, one_day).refusal
    import_(bj, one_day, "--dates", "dmy")
    assert bj("history export").rows[0]["played_at"] == "2025-02-01T10:00:00+00:00"


@pytest.mark.parametrize(
    "text",
    [
        "2025-02-01T10:00:00Z",
        "2025-02-01 10:00:00.250 UTC",
        "2025/02/01 10:00",
        "01.02.25 10:00",
        "01.02.2025 10:00:00",
        "1-Feb-2025 10:00",
        "February 1, 2025 10:00 AM",
        "Sat Feb 01 2025 12:00:00 GMT+0200",
    ],
)
def test_unambiguous_spellings_of_one_moment(text):
    assert TimeReader(None, list).seconds(text) == 1_738_404_000
    assert TimeReader(DateOrder.DMY, list).seconds(text) == 1_738_404_000


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "2025-02-01",
            "45689.41",
            "10:00",
            "25/07/26 10:00",
            "01/02/25 10:00",
            "01/02/25 10:00 -0400",
        ),
        *("Feb 2025 10:00", "2025-02-01 10:00 CST", "2025-02-30 10:00", "0001-01-01T00:00:00"),
        *("2025/02/01 10:00 +9900", "2025-07-25 01:50:00 CEST+2", "2025-07-25 01:50 Etc/GMT+2"),
        *("2025-07-25 01:50:00 EST-0500", "1969-12-31T23:59:59Z"),
    ],
)
def test_a_time_that_would_need_a_guess_is_refused(text):
    with pytest.raises(BadInput, match="played_at"):
        TimeReader(None, list).seconds(text)


def named(name, encoding):
    return CLEAN.replace("Zoë", name).encode(encoding)


def players(bj):
    return [row["player"] for row in bj("players list --format json").json]


@pytest.mark.parametrize(
    "name", ["Zoë", "ZOË", "Muñoz", "ÀÉÎÕÜ", "Mª José", "Þórður", "Françoise d\u2019Été"]
)
def test_a_code_page_needs_no_flag_once_its_names_are_known(bj, name):
    refusal = import_(bj, named(name, "cp1252")).refusal
    assert (name in refusal, "--encoding" in refusal, players(bj)) == (True, True, [])
    record_hands(name, WIN)
    assert import_(bj, named(name, "cp1252")).code == 0


def test_a_terminal_needs_the_flag_too():
    Path("saved.csv").write_bytes(named("Muñoz", "cp1252"))
    assert "--encoding" in Terminal("history import saved.csv").wait(1)


@pytest.mark.parametrize("name", ["Ay?e", "Micha?", "ZoÃ«", "JOSÉ\u2019S"])
def test_a_file_without_spellings_is_taken_as_it_is_spelled(bj, name):
    assert import_(bj, named(name, "utf-8")).err == ""
    assert name in players(bj)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Иван", "cp1251"), ("Jiří", "cp1250"), ("Zoë", "mac-roman")]
)
def test_another_encoding_is_never_misread_silently_and_can_be_named(bj, name, encoding):
    assert "--encoding" in import_(bj, named(name, encoding)).refusal
    assert import_(bj, named(name, encoding), "--encoding", encoding).err == ""
    assert name in players(bj)


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(bj, encoding):
    assert "there is no encoding" in import_(bj, CLEAN, "--encoding", encoding).refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize(
    "name",
    [
        *("\u041d\u0456", "Łukasz", "李雷", "魏敏", "Ω≈ç√∫", "ñ" * 40, "D\u2019Émile", "IRMÃ"),
        *("MATÚŠ", "KRÍŽ", "NADĚŽDA", "\u0397\u038f"),
    ],
)
def test_any_name_in_unicode_needs_no_flag(bj, name, encoding):
    assert import_(bj, named(name, encoding)).err == ""
    assert name in players(bj)


def test_a_csv_that_was_saved_as_a_workbook_loses_its_guards(bj):
    book = Workbook()
    for row in (HEADER, *changed("player", lambda name_: name_.replace("Zoë", "'@ann"))):
        book.active.append(row)
    book.save("saved.xlsx")
    assert bj("history import saved.xlsx").code == 0
    assert {"@ann", "=1+1"} <= set(players(bj))


@settings(max_examples=120)
@given(
    name=st.sampled_from(["Muñoz", "José", "Søren", "Zoë", "Þór", "李雷", "Иван", "a;b, c", "É"]),
    title=st.sampled_from(["", "Blackjack €5", "Blackjack™", "Game; night, 3", "Июль", '"']),
    heading=st.sampled_from([None, "№", "Notes, misc", "a;b|c", "Été", ""]),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
)
def test_any_mix_of_them_gives_the_clean_files_result_or_the_true_cause(
    bj, name, title, heading, separator, quoting, encoding
):
    rows, first = changed("player", lambda text: text.replace("Zoë", name)), heading is not None
    text = table(
        [["1"] * first + row for row in rows],
        [heading] * first + HEADER,
        delimiter=separator,
        quoting=quoting,
    )
    ledger = f"--db={uuid4()}.db"
    ran = import_(bj, (f"{title}\n" * bool(title) + text).encode(encoding, "replace"), ledger)
    if name.encode(encoding, "replace").decode(encoding) != name:
        assert "only question marks" in ran.refusal
        return
    if encoding == "cp1252" and not name.isascii():
        assert "--encoding" in ran.refusal
        import_(bj, text.encode(encoding, "replace"), ledger, "--encoding", encoding)
    assert_holds(bj("history export", ledger), rows)
