"""A file that is named for output is replaced unasked only if bj wrote its like there."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from bj.db.store.files import CheckedFile, replacing
from bj.game.errors import BjError

from support import DATA, LOSS, WIN, Terminal, deal, record, record_hands

WRITERS = {
    "history export -o": "a.csv",
    "history export --bom -o": "a.csv",
    "history export --decisions -o": "a.csv",
    "history export --format jsonl -o": "a.txt",
    "history export --output": "a.json",
    "history export  -o": "a.xlsx",
    "history export --decisions  -o": "a.xlsx",
    "report -o": "a.html",
    "simulate --rounds 5 --export": "a.csv",
    "simulate --rounds 5  --export": "a.xlsx",
}


@pytest.fixture(autouse=True)
def _some_hands():
    record_hands("alice", WIN, LOSS)


@pytest.mark.parametrize(("command", "name"), WRITERS.items())
def test_another_file_takes_force_and_an_earlier_output_does_not(bj, command, name):
    Path(name).write_text("precious")
    assert "--force" in bj(command, name).refusal
    assert Path(name).read_text() == "precious"
    assert bj(command, name, "--force").code == 0
    assert Path(name).read_bytes() != b"precious"
    assert bj(command, name).code == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("history export -o a.csv", "history export --decisions -o a.csv"),
        ("history export -o a.csv", "history export --format json -o a.csv"),
        ("history export -o a.csv", "simulate --rounds 5 --export a.csv"),
        ("history export -o a.xlsx", "simulate --rounds 5 --export a.xlsx"),
        ("history export --decisions -o a.xlsx", "history export -o a.xlsx"),
        ("history export -o a", "report -o a"),
    ],
)
def test_an_output_of_another_kind_is_kept(bj, first, second):
    bj(first)
    before = Path(first.split()[-1]).read_bytes()
    assert "--force" in bj(second).refusal
    assert Path(first.split()[-1]).read_bytes() == before


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", ",notes\n"),
        lambda text: text + "total" + "," * 31 + "\n",
        lambda text: text[:-1] + ",what a night\n",
    ],
)
def test_an_export_that_was_worked_on_is_kept(bj, change):
    Path("a.csv").write_bytes(change(bj("history export").out).encode())
    assert "--force" in bj("history export -o a.csv").refusal


@pytest.mark.parametrize(
    "change",
    [lambda book: book.create_sheet("Notes"), lambda book: book["Standings"].append(["a note"])],
)
def test_a_workbook_that_was_worked_on_is_kept(bj, change):
    bj("history export -o a.xlsx")
    change(book := openpyxl.load_workbook("a.xlsx"))
    book.save("a.xlsx")
    assert "--force" in bj("history export -o a.xlsx").refusal


def test_a_chart_is_kept_from_its_own_simulation_and_from_the_page(bj):
    Path("mine.csv").write_text(bj("chart --format csv").out)
    assert "--force" in bj("simulate --rounds 5 --strategy mine.csv --export mine.csv").refusal
    Path("card.html").write_text(bj("chart --format html").out)
    assert "--force" in bj("report -o card.html").refusal


@pytest.mark.parametrize("file", ["export-0001.csv", "release-0.2.0/hands.xlsx"])
def test_an_earlier_releases_export_is_replaced_once_it_has_been_imported(bj, file):
    copy = shutil.copy(DATA / file, ".")
    assert "--force" in bj("history export -o", copy).refusal
    bj("history import", copy)
    assert bj("history export -o", copy).code == 0


@pytest.mark.parametrize("name", ["keep.csv", "keep.json", "keep.jsonl", "keep.xlsx"])
def test_another_ledgers_export_is_kept(bj, name):
    record_hands("alice", WIN, db="other.db")
    bj("history export -o", name)
    before = Path(name).read_bytes()
    assert "--force" in bj("history export --db other.db -o", name).refusal
    assert Path(name).read_bytes() == before


def test_another_ledgers_practice_is_kept(bj):
    for ledger in ("a.db", "b.db"):
        bj("drill --player al --rounds 1 --db", ledger, answers="s s s")
    bj("history export --practice --db a.db -o keep.csv")
    assert "--force" in bj("history export --practice --db b.db -o keep.csv").refusal


def test_an_export_with_a_deleted_players_seat_is_kept(bj):
    record([deal("10 10 10 10 8 9", "s s", seats=2)], "al", "bo")
    bj("history export -o keep.csv")
    bj("players delete bo --yes")
    assert "--force" in bj("history export -o keep.csv").refusal


def test_an_export_in_which_a_round_has_gone_further_is_kept(bj):
    bj("play --player al --cards", WIN[0])
    bj("db backup before.db")
    bj("play --resume", answers="s")
    bj("history export -o keep.csv")
    assert "--force" in bj("history export --db before.db -o keep.csv").refusal


def test_a_simulation_keeps_an_export_of_seeded_games(bj):
    bj("play --player al --seed 1 --rounds 1 --db seeded.db", answers="s")
    bj("history export --db seeded.db -o keep.csv")
    assert "--force" in bj("simulate --rounds 5 --export keep.csv").refusal


@pytest.mark.parametrize("was_there", [False, True])
def test_a_file_that_is_written_after_it_was_checked_is_kept(was_there):
    file = Path("a.csv")
    if was_there:
        file.write_text("old")
    with pytest.raises(BjError, match="has just written it"), replacing(CheckedFile.at(file)):
        file.write_text("precious")
    assert file.read_text() == "precious"


@pytest.mark.parametrize(("answer", "code"), [("y", 0), ("n", 1), ("q", 1)])
def test_a_terminal_asks(answer, code):
    Path("notes.csv").write_text("precious")
    Terminal("history export -o notes.csv").answer(answer).wait(code)
    assert (Path("notes.csv").read_text() == "precious") == bool(code)
