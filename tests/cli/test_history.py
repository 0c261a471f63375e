import json
import re

import pytest

from bj.game.rules import VEGAS

from support import LEFT, LOSS, WIN, deal, deal_kindof, random_rounds, record, record_hands, sql


def test_list_shows_the_newest_hands_first(bj, db):
    ids = record_hands("al", WIN, LOSS, WIN)
    record([deal_kindof("KS QS", 17, "y")], "bo", at=1_700_000_000)
    assert [row["round_id"] for row in bj("history list -n 2 --format json").json] == ids[:0:-1]
    (_, _, row) = bj("history list --player bo").out.splitlines()
    assert row.split()[3:] == ["bo", "KS", "QS", "22", "for", "17", "win", "+1"]


def test_sessions_sum_up_each_sitting(bj, db):
    record_hands("al", WIN, at=1_700_000_000)
    record([deal("10 10 10 10 8 9", "s s", "vegas", seats=2)] * 3, "bo", "al")
    newest, oldest = bj("history sessions --format json").json
    assert (newest["players"], newest["rounds"], newest["hands"]) == (["bo", "al"], 3, 6)
    assert oldest["started_at"] == "2023-11-14T22:13:20+00:00"
    assert [row["net"] for row in bj("history sessions --player bo --format json").json] == [30]
    assert "vegas" in bj("history sessions").out


def test_show_looks_as_the_table_did_and_marks_mistakes(bj, db):
    table = "play --player al --player bo --rules vegas --bet 10 --rounds 1 --coach --cards"
    live = bj(table, "8S 10H 7C 8H 6H AC KS 3H 9D", answers="y n split stand double surrender").out
    shown = bj("history show last").out
    live = re.sub(r"(?m)^(Insurance|Double|Split|Surrender): .*\n", "", live)
    assert shown[shown.index("Dealer  ") :] in live
    assert "a mistake on insurance. Best is decline; insure costs 0.034 bets" in shown


def test_show_takes_a_prefix_and_gives_json(bj, db):
    first, _ = record_hands("al", ("6 10 5 7", "s"), WIN)
    shown = bj(f"history show {first[:7].upper()} --format json").json
    (decision,) = shown["decisions"]
    assert (shown["round_id"], decision["played"], decision["best"]) == (first, "stand", "hit")
    assert decision["cost"] > 0.5


def test_show_replays_kind_of_and_abandoned_rounds(bj):
    (kindof,) = record([deal_kindof("KS QS", 17, "y")], "al")
    (left,) = record_hands("al", LEFT)
    assert "Deal more? y/n: y" in bj("history show", kindof).out
    assert "al: abandoned" in bj("history show", left).out


@pytest.mark.parametrize(
    ("text", "cause"), [("ab", "type more"), ("ff", "history list"), ("%", "not a round")]
)
def test_show_refuses_what_is_not_one_round(bj, db, text, cause):
    record_hands("al", WIN, LOSS)
    sql("UPDATE rounds SET uuid = 'ab' || substr(uuid, 3)")
    assert cause in bj("history show", text).refusal


def test_there_is_no_last_round_in_an_empty_ledger(bj):
    assert "bj play" in bj("history show last").refusal


def test_the_list_does_not_add_up_a_card_that_was_never_turned(bj):
    record_hands("al", LEFT)
    assert "16 vs ?" in bj("history list").out


def test_nor_does_it_for_a_seat_that_had_bust(bj):
    record([deal("10 10 10 6 9 6 K", "h", seats=2)], "al", "bo")
    assert "26 vs ?" in bj("history list --player al").out


@pytest.mark.parametrize("limit", [5, 6, 1000])
def test_a_long_list_comes_in_pages_that_lose_and_repeat_nothing(bj, db, monkeypatch, limit):
    record(random_rounds(VEGAS, 2, 1, 9), "al", "bo")
    newest_first = bj("history export --format json").json[::-1][:limit]
    monkeypatch.setattr("bj.db.queries.history.PAGE_ROUNDS", 3)
    monkeypatch.setattr("bj.cli.report.tables._PAGE_ROWS", 2)
    assert (
        bj(f"history list -n {limit} --format json").out
        == json.dumps(newest_first, indent=2) + "\n"
    )
