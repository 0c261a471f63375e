import sqlite3

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import WIN, any_rules, deal, random_rounds, record, record_hands, sql


@settings(max_examples=25)
@given(rules=any_rules, seats=st.integers(1, 3), seed=st.integers(0, 2**32))
def test_every_stored_round_replays_and_the_house_mirrors_it(bj, new_database, rules, seats, seed):
    db = new_database()
    rounds = list(random_rounds(rules, seats, seed, 12, quitting=0.05))
    record(rounds, "a", "b", "c", db=db)
    assert bj("db check --format json --db", db).json["rounds"] == 12

    *players, house = bj("stats --format json --db", db).json
    hands = [hand for round_ in rounds for hand in round_.record().hands]
    assert house["losses"] == sum(hand.outcome == "win" for hand in hands)
    for theirs, its in (("wins", "losses"), ("losses", "wins"), ("pushes", "pushes")):
        assert sum(player[theirs] for player in players) == house[its]
    if rules.bets:
        won = sum(hand.net for hand in hands) / 10
        assert sum(player["net"] for player in players) == pytest.approx(won)
        assert house["net"] == -won


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ("UPDATE hands SET outcome = 'win'", "seat 2 replays to another outcome"),
        ("UPDATE hands SET net = 5", "replays to another net"),
        ("UPDATE hands SET net = NULL", "disagree with it"),
        ("UPDATE hands SET played_at = 5", "disagree with it"),
        ("UPDATE hands SET player_id = 1", "two seats"),
        ("UPDATE rounds SET actions = 'stand hit'", "needs more"),
        ("UPDATE rounds SET cards = 'nonsense'", "not a card"),
        ("UPDATE rounds SET upcard = 2", "upcard"),
        ("UPDATE players SET name = 'other'", "can't be found"),
        ("DELETE FROM hands WHERE seat = 2", "lacks some of its hands"),
    ],
)
def test_check_finds_damage(bj, db, damage, finding):
    record([deal("10 10 10 10 8 9", "s s", "vegas", seats=2)], "al", "bo")
    assert bj("db check").out.startswith("OK")
    sql(damage)
    ran = bj("db check")
    assert finding in ran.out
    assert "restore a backup" in ran.refusal


def test_check_finds_a_broken_key(bj):
    record_hands("al", WIN)
    sql("DELETE FROM players")
    assert "point to missing players" in bj("db check").out


def test_check_finds_a_damaged_file(bj, ledger_path):
    record_hands("al", WIN)
    ledger_path.write_bytes(ledger_path.read_bytes()[:-4096] + b"\xff" * 4096)
    ran = bj("db check")
    assert "damaged" in ran.out + ran.refusal


@pytest.mark.parametrize("command", ["db check", "db backup copy.db"])
def test_a_missing_ledger_does_not_pass_for_a_sound_one(bj, command):
    assert "there is no ledger" in bj(command).refusal


@pytest.mark.parametrize(
    "damage",
    [
        *("hands SET outcome = 'wine'", "hands SET game = 'poker'", "hands SET net = 'x', bet = 0"),
        *("hands SET played_at = 'noon'", "rounds SET played_at = 1e18", "hands SET player_id = 9"),
        *(
            "rounds SET cards = 'nonsense'",
            "rounds SET actions = 'split'",
            "rounds SET seats = x'00'",
        ),
        *("sessions SET rules = 'reno'", "sessions SET dealt = 'x'", "players SET name = x'ff'"),
        "hands SET cards = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_garbled_value_is_one_line_that_points_to_check(bj, damage):
    record([deal("10 10 10 10 8 9", "s s", "vegas", seats=2)], "al", "bo")
    sql(f"UPDATE OR IGNORE {damage}")
    for line in (
        *(
            "stats",
            "stats --player al --plot",
            "stats --by day",
            "stats --by rules",
            "players list",
        ),
        *("players versus al bo", "history list", "history sessions", "history export"),
        "review --player bo",
    ):
        ran = bj(line)
        assert ran.code == 0 or "bj db check" in ran.refusal or "no finished" in ran.refusal, line
    assert bj("db check").refusal


def test_check_works_within_old_sqlites_limit_of_variables(bj, monkeypatch):
    bj("simulate --rounds 1200 --export many.csv")
    bj("history import many.csv")
    connect = sqlite3.connect

    def limited(*arguments, **more):
        connection = connect(*arguments, **more)
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    assert bj("db check").code == 0
