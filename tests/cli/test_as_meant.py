"""Advice and figures are for the table and the amounts that a player means."""

import re

import pytest

from bj import api
from bj.game.simulation import runs

from support import (
    LOSS,
    WIN,
    Terminal,
    deal,
    flat,
    page_text,
    record,
    record_hands,
    sql,
    uncoloured,
)

SPLIT_AND_WIN = ("8 10 8 7 10 10", "p s s", "vegas")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_counters_win_holds_to_a_fifth_even_without_the_kernel(monkeypatch, seed):
    monkeypatch.setattr(runs, "has_kernel", lambda: False)
    found = api.simulate(rules="vegas", count="hilo", spread=12, seed=seed)
    assert found["ev"] == pytest.approx(0.0268, rel=0.2)  # from 200 million rounds
    assert found["rounds_needed"] is None


@pytest.mark.parametrize("command", ["hint 11 --dealer 6", "chart", "edge"])
def test_advice_on_a_terminal_is_for_the_table_at_which_you_last_played(bj, command):
    record([deal(*WIN, "vegas")], "al")
    bj("challenge play friday --player al --rules single", answers="s s")
    assert "Vegas: 6 decks" in Terminal(command).wait()
    assert "Classic: 1 deck" in Terminal(f"{command} --rules classic").wait()
    assert "Classic: 1 deck" in bj(command).out


def test_advice_makes_no_ledger(ledger_path):
    assert "Classic: 1 deck" in Terminal("hint 11 --dealer 6").wait()
    assert not ledger_path.exists()


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("6d h17", "no double after split"),
        ("6d h17", "no surrender"),
        ("6d h17 csm", "shuffled every round"),
        ("6d h17 $25 min", "Its limits on bets are left aside."),
    ],
)
def test_a_headline_says_what_it_made_of_a_sign(bj, rules, words):
    assert words in bj("edge --rules", rules).out.splitlines()[0]
    assert words not in bj("edge --rules", "6d h17 das ls").out


def test_an_option_for_chips_is_read_as_the_prompt_reads_a_bet(bj):
    bj("play --player al --rules vegas --chips 2,000 --bet $25 --cards", WIN[0], answers="s")
    assert bj("history export").rows[0]["round_seats"] == "#1:25/2000"
    assert "whole number" in bj("play --rules vegas --bet lots").refusal


def test_the_counting_drills_leave_nothing_to_work_out_at_leisure():
    running = Terminal("drill --player al --count hilo --speed 50 --rounds 1")
    running.until("(a number): ")
    assert re.findall("[♠♥♦♣]", "".join(running.screen)) == []
    true = Terminal("drill --player al --rules vegas --count hilo --skill true --rounds 1")
    shown = true.until("(a number): ")
    assert re.search(r"\[█*░*\]", shown)
    assert "holds" not in shown
    for drill in (running, true):
        drill.type("q").wait()


def test_again_keeps_the_count(bj):
    for flags in ("--player al --rules vegas --count hilo --bet 1", "--again"):
        bj(f"play {flags} --rounds 1 --cards", WIN[0], answers="s")
    assert sql("SELECT count FROM sessions") == [("hilo",), ("hilo",)]


def test_whoever_declines_a_rebuy_has_nothing_and_is_told_of_the_next_offer():
    game = Terminal("play --plain --player al --rules classic,bets=yes")
    while "Rebuy" not in (asked := game.prompt().splitlines()[-1]):
        game.type("all" if "Bet?" in asked else "h" if "(h/s)" in asked else "y")
    said = flat(game.type("n").wait())
    assert "Chips for next time: al 0, with a rebuy on offer next time." in said


def test_the_coach_speaks_of_bets_at_a_table_without_them(bj):
    said = bj("play --player al --coach --rounds 1 --cards", "5 10 4 9", answers="s").out
    assert re.findall(r"\d (bets|points)", said) == ["bets", "bets"]


def test_casino_at_the_door_is_a_game_for_chips():
    door = Terminal("--plain").answer("casino")
    assert "Vegas: 6 decks" in door.until("How many players?")
    door.type("q").on("q quits [1]:", "q").wait()


@pytest.mark.parametrize(("typed", "names"), [("Ana", ["Ana"]), ("Ana, Bo", ["Ana", "Bo"])])
def test_names_answer_how_many_players(typed, names):
    game = Terminal("play --plain").answer(typed)
    assert re.findall(r"Welcome, (\w+)", uncoloured(game.prompt())) == names
    game.type("q").wait()


def test_splits_earn_nobody_a_rank_and_being_best_takes_a_rival(bj):
    for name in ("al", "bo"):
        record([deal(*WIN, "vegas") for _ in range(29)], name)
    hands = [SPLIT_AND_WIN] * 2 + [("5 10 4 9", "s", "vegas")] * 27
    record_hands("cy", *hands)
    assert [row["player"] for row in api.rank() if row["ranked"]] == []
    record_hands("cy", hands[-1])
    assert [row["player"] for row in api.rank()] == ["cy", "al", "bo"]
    assert "Who plays best" not in page_text(bj("report"))


def test_the_lines_to_send_name_no_other_challenge(bj):
    *_, first, _, _, _ = bj(
        "challenge play friday! --player al", answers="s " * 20
    ).out.splitlines()
    assert first.startswith("Blackjack challenge: al scored")


def test_the_pages_biggest_hands_have_the_biggest_loss(bj):
    record([deal(*WIN, "vegas", bet=bet) for bet in (5, 6, 7)], "al")
    record([deal(*LOSS, "vegas", bet=1000)], "bo")
    assert "-1,000" in page_text(bj("report")).partition("iggest hands")[2]


def test_a_rename_takes_a_backup(bj):
    record_hands("al", WIN)
    backup = bj("players rename al Wrong").out.split()[-1]
    assert sql("SELECT name FROM players", db=backup) == [("al",)]


def test_a_login_is_no_name_for_a_ledger(bj, tmp_path):
    assert "S3cret" not in bj("stats --db al/S3cret@db").refusal
    assert not (tmp_path / "al").exists()
