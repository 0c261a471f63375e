import json
import os
from pathlib import Path

import pytest
from pytest import approx

from bj.db.queries import history
from bj.game.rules import VEGAS

from support import (
    WIN,
    Terminal,
    deal,
    deal_kindof,
    random_rounds,
    record,
    record_hands,
    sql,
    unix_only,
)

CONTRACT = (
    "session_id,round_id,played_at,game,rules,round,seat,hand,player,cards,total,"
    "dealer_cards,dealer_total,target,actions,bet,net,outcome,reason,"
)


def test_an_empty_ledger_is_a_header_alone_or_an_empty_list(bj, db):
    (header,) = bj("history export").out.splitlines()
    assert header.startswith(CONTRACT)
    assert bj("history export --format json").out == "[]\n"
    assert bj("history export --format jsonl").out == ""


def test_json_has_numbers_as_numbers_and_null_for_empty(bj, db, varied_rounds):
    varied_rounds()
    hands = bj("history export --format json").json
    assert hands == [
        json.loads(line) for line in bj("history export --format jsonl").out.splitlines()
    ]
    assert {key: value for key, value in hands[4].items() if not key.endswith("_id")} == {
        **{"played_at": "2025-07-26T03:20:01+00:00", "game": "blackjack", "rules": str(VEGAS)},
        **{"round": 1, "seat": 1, "hand": 1, "player": "007", "cards": "AS KS", "total": 21},
        **{"dealer_cards": "9C 2C", "dealer_total": 11, "target": None, "actions": None},
        **{"bet": 1005, "net": 1507.5, "outcome": "win", "reason": "natural", "insurance": None},
        **{"dealt": "random", "round_seats": "#1:1005/5000", "round_cards": "AS 9C KS 2C"},
        **{"round_actions": None, "shoe": None, "shoe_place": None, "assisted": 0},
        **{"challenge": None, "count": None, "spelling": "u:007", "tournament": None},
    }


def test_csv_says_what_json_says_and_guards_text_but_not_numbers(bj, varied_rounds):
    varied_rounds()
    guarded = {"=1+1": "'=1+1", "'Tis": "''Tis", None: ""}
    assert bj("history export").rows == [
        {key: guarded.get(value, str(value)) for key, value in hand.items()}
        for hand in bj("history export --format json").json
    ]


def test_pages_lose_and_repeat_nothing_even_within_one_second(bj, db, monkeypatch):
    late, early = (record(random_rounds(VEGAS, 2, at, 10), "a", "b", at=at) for at in (2e9, 1e9))
    whole = bj("history export")
    monkeypatch.setattr(history, "PAGE_ROUNDS", 3)
    assert bj("history export").out == whole.out
    assert list(dict.fromkeys(row["round_id"] for row in whole.rows)) == early + late


def test_a_files_extension_chooses_the_format(bj, tmp_path):
    record_hands("al", WIN)
    assert bj("history export -o out.JSON").err == "Wrote 1 hand to out.JSON.\n"
    assert json.loads((tmp_path / "out.JSON").read_text())[0]["player"] == "al"


@unix_only
@pytest.mark.parametrize("target", ["ledger.db", "ledger.db-wal", "soft", "hard", "copy.db"])
def test_it_will_not_overwrite_a_ledger_by_any_name(bj, ledger_path, target):
    record_hands("al", WIN)
    bj("db backup copy.db")
    ledger_path.with_name("soft").symlink_to(ledger_path)
    os.link(ledger_path, "hard")
    assert "ledger" in bj("history export -o", target).refusal
    assert bj("db check --format json").json["hands"] == 1


@pytest.mark.parametrize("target", ["missing/out.csv", "."])
def test_a_place_that_cannot_be_written_is_refused(bj, target):
    assert "can't write" in bj("history export -o", target).refusal


def test_a_mistyped_ledger_does_not_wipe_an_earlier_export(bj, tmp_path):
    (tmp_path / "good.csv").write_text("hands")
    assert "check --db" in bj("history export -o good.csv --db typo.db").refusal
    assert (tmp_path / "good.csv").read_text() == "hands"


@pytest.mark.parametrize("name", ["-", pytest.param("/dev/stdout", marks=unix_only)])
def test_standard_output_by_name_is_written_and_not_replaced(bj, name):
    assert bj("history export -o", name).out.startswith(CONTRACT)


def test_decisions_are_a_row_each_beside_the_best_one(bj, db):
    record([deal("6S 10H 10C 5S 9H 6C 2S KD", "h s s", "vegas", seats=2)], "=al", "bo")
    record([deal_kindof("KS QS", 17, "y")], "=al", at=1_760_000_000)
    rows = bj("history export --decisions --player =al").rows
    assert ",".join(rows[0]) == (
        "round_id,played_at,player,game,rules,situation,cards,upcard,action,best,cost,"
        "seat,hand,assisted,mistake"
    )
    assert [list(row.values())[5:10] for row in rows] == [
        ["hard 11 vs 6", "6S 5S", "6", "hit", "double"],
        ["hard 13 vs 6", "6S 5S 2S", "6", "stand", "stand"],
        ["11 with target 17", "KS", "", "hit", "hit"],
    ]
    assert (rows[0]["player"], float(rows[0]["cost"])) == ("'=al", approx(0.341, abs=1e-3))
    assert len(bj("history export --decisions --format json").json) == 4


def test_the_hand_log_view_reads_like_the_export(bj, db, varied_rounds):
    varied_rounds()
    columns = ("round_id", "played_at", "player", "cards", "bet", "net", "insurance", "outcome")
    view = sql(f"SELECT {', '.join(columns)} FROM hand_log WHERE bet > 0")
    hands = [hand for hand in bj("history export --format json").json if hand["bet"]]
    assert set(map(tuple, view)) == {tuple(map(hand.get, columns)) for hand in hands}


def test_each_round_knows_its_shoe_and_its_place_in_it(bj, db):
    bj("play --player al --rules classic,penetration=30 --rounds 9 --seed 1", answers="s " * 9)
    shoe = place = 0
    for hand in bj("history export --format json").json:
        if not shoe or place >= 16:
            shoe, place = shoe + 1, 0
        assert (hand["shoe"], hand["shoe_place"]) == (shoe, place)
        place += len(hand["round_cards"].split())
    assert shoe > 1


@pytest.mark.parametrize(
    ("flags", "answer", "file", "start"),
    [
        ("", "", "hands-2.csv", b"session_id,"),
        ("", "mine.json", "mine.json", b"["),
        ("--decisions", "", "decisions.csv", b"round_id,"),
        ("--format xlsx", "", "hands.xlsx", b"PK"),
    ],
)
def test_a_bare_export_on_a_terminal_is_saved_to_a_free_name(flags, answer, file, start):
    record_hands("al", WIN)
    Path("hands.csv").write_text("kept")
    assert f"to {file}." in Terminal(f"history export {flags}").answer(answer).wait()
    assert Path(file).read_bytes().startswith(start)
    assert Path("hands.csv").read_text() == "kept"


def test_a_bare_export_on_a_terminal_is_printed_for_a_dash():
    record_hands("al", WIN)
    assert "session_id" in Terminal("history export").answer("-").wait()
    assert not Path("hands.csv").exists()
