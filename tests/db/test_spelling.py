"""A name comes back from an export as it was, whatever a spreadsheet has made of `player`."""

from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bj import api
from bj.game.errors import BadInput
from bj.game.names import check_new_name, parse_name

from support import WIN, Terminal, deal, record, record_hands

CODE_PAGES = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1256", "cp437", "mac-roman", "latin-1"]


def accepted(text):
    try:
        check_new_name(name := parse_name(text))
    except BadInput:
        return None
    return name


def players(bj, *more):
    return [row["player"] for row in bj("players list --format json", *more).json]


def import_(bj, contents, *more):
    Path("file.csv").write_bytes(contents)
    return bj("history import file.csv", *more)


@settings(max_examples=60)
@given(
    name=st.text(min_size=1, max_size=40).map(accepted).filter(bool),
    code_page=st.sampled_from(CODE_PAGES),
)
@example(name="JOSÉ\u2019S", code_page="cp1252")
@example(name="Ričards", code_page="cp1250")
@example(name="Νίκος", code_page="cp1252")
@example(name="李雷", code_page="cp437")
@example(name="u:a%20b/c", code_page="cp1251")
def test_any_name_comes_back_untouched_or_through_a_wrong_code_page(bj, name, code_page):
    record_hands(name, WIN, db=(ledger := f"{uuid4()}.db"))
    export = bj("history export --db", ledger).out
    misread = export.encode().decode(code_page, "replace")
    for contents in (
        export.encode(),
        misread.encode(),
        misread.encode(code_page, "replace"),
        export.encode(code_page, "replace"),
    ):
        assert import_(bj, contents, "--db", other := f"{uuid4()}.db").code == 0
        assert bj("history export --db", other).out == export


def test_it_says_where_the_player_differed_and_emptying_the_spelling_renames(bj):
    record_hands("007", WIN, db="bond.db")
    as_a_number = bj("history export --db bond.db").out.replace(",007,", ",7,")
    assert "it read 7 as 007" in import_(bj, as_a_number.encode()).err
    assert players(bj) == ["007"]
    import_(bj, as_a_number.replace("u:007", "").encode(), "--db", "renamed.db")
    assert players(bj, "--db", "renamed.db") == ["7"]


@pytest.mark.parametrize("code", ["été", "007", "a/b"])
def test_a_challenges_code_comes_back_too(bj, code):
    bj("challenge play --player al --db own.db", code, answers="s s")
    export = bj("history export --db own.db").out
    import_(bj, export.replace(",007,", ",7,").encode().decode("cp1252").encode())
    assert bj("history export").out == export


@pytest.mark.parametrize("format_", ["csv", "json", "jsonl", "xlsx"])
@pytest.mark.parametrize("kind", ["", "--practice"])
def test_both_exports_carry_the_id_and_the_spelling_in_every_format(bj, kind, format_):
    record_hands("Zoë", WIN)
    bj("drill --player Zoë --rounds 1", answers="s s s")
    (hand,) = api.hands()
    bj(f"history export {kind} -o out.{format_}")
    bj(f"history import out.{format_} --db other.db")
    row, *_ = bj(f"history export {kind} --db other.db").rows
    assert row["player_id"] == hand["player_id"] != ""
    assert row["spelling"] == "u:Zo%C3%AB"


def test_hands_that_no_ledger_has_have_no_id():
    (hand,) = api.play(lambda decision: "stand", seed=1)
    assert hand["player_id"] is None
    assert hand["spelling"] == "u:Bot"


def test_an_id_lasts_through_a_rename(bj):
    record_hands("al", WIN)
    (before,) = api.hands()
    bj("players rename al Alice")
    (after,) = api.hands()
    assert after["player_id"] == before["player_id"]


def test_in_one_file_two_ids_under_names_that_differ_at_all_are_two_people(bj):
    for name in ("Ana", "ANA"):
        record([deal(*WIN)], name, db=f"{len(list(Path().glob('*.db')))}.db")
    both = bj("history export --db 0.db").out + bj("history export --db 1.db").out
    import_(bj, both.encode())
    assert len(players(bj)) == 2


@pytest.mark.parametrize("invisible", ["\u200b", "\u00ad", "\u2060", "\ufe0f"])
def test_a_name_that_only_looks_new_is_the_known_players(bj, invisible):
    record_hands("Ana", WIN)
    bj("play --rounds 1 --player", f"Ana{invisible}", "--cards", WIN[0], answers="s")
    assert players(bj) == ["Ana"]
    assert "already at the table" in bj("play --player Ana --player", f"An{invisible}a").refusal


def test_a_night_as_a_guest_elsewhere_leaves_you_yourself(bj):
    record([deal(*WIN, "single")], "Tom", at=1_700_000_000)
    record([deal(*WIN, "vegas")], "Host", db="host.db")
    import_(bj, bj("history export --db host.db").out.encode())
    door = Terminal("--plain").answer("q").wait()
    assert "Tom has 1,010 chips." in door
    assert "Play again: Tom, at single" in door
