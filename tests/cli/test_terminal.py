"""The installed command as a real process: on a terminal, in a pipe, in other encodings."""

import os
import re
import signal
from importlib.metadata import version

import pytest

from bj.game.rules import PRESETS, VEGAS

from support import (
    WIN,
    finish,
    on_a_terminal,
    random_rounds,
    read_until,
    record,
    record_hands,
    start,
    unix_only,
)


def test_red_suits_are_red_unless_no_color_is_set(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    game = "play --player al --rounds 1 --cards"
    screen = on_a_terminal(game, WIN[0], typed="s\n")
    assert ("\x1b[30m10♠" in screen, "\x1b[31m10♥" in screen) == (True, True)
    assert set(re.findall(r"\x1b\[\d*(\D)", screen)) == {"m"}  # colour, and no cursor tricks
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in on_a_terminal(game, WIN[0], typed="s\n")


def test_a_person_may_mistype_more_than_ten_times():
    screen = on_a_terminal("play --player al --rounds 1 --cards", WIN[0], typed="x\n" * 12 + "s\n")
    assert "wins" in screen


def test_import_shows_progress_only_on_a_terminal(bj):
    record_hands("al", WIN)
    bj("history export -o al.csv")
    assert "100%" in on_a_terminal("history import al.csv")
    assert bj("history import al.csv").err == ""


@pytest.mark.parametrize("preset", PRESETS)
def test_three_seats_fit_80_columns(bj, preset):
    seats = "--player alice --player bob --player carol" + " --bet 25" * PRESETS[preset].bets
    out = bj(f"play --rules {preset} --rounds 40 --seed 1 {seats}", answers="n p d h s " * 400).out
    game = [
        line
        for line in out.splitlines()
        if " type " not in line.lower() and len(line.split(": ")) < 2
    ]
    assert "--- Round 20 ---" in game
    assert max(map(len, game)) <= 80


def test_an_encoding_without_the_symbols_plays_in_ascii_and_loses_no_name(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    game = finish(start("play --player 李雷 --cards", WIN[0]), b"s\nn\n")
    assert (game.code, game.err) == (0, "")
    assert "?? (seat 1)  10S 10H" in game.out
    assert finish(start("stats --plot")).out.isascii()
    assert finish(start("stats --format json")).json[0]["player"] == "李雷"
    assert finish(start("history export")).rows[0]["player"] == "李雷"


@pytest.mark.parametrize("line", ["history export", "stats", "play --player al", "--help"])
def test_a_closed_pipe_is_no_traceback(line):
    record(random_rounds(VEGAS, 1, 1, 3), "al")
    read_end, write_end = os.pipe()
    os.close(read_end)
    process = start(line, stdout=write_end)
    os.close(write_end)
    assert finish(process).err == ""


def test_version_and_completion(bj, monkeypatch):
    assert bj("--version").out == f"bj {version('bj')}\n"
    for name, value in (
        ("_BJ_COMPLETE", "complete_bash"),
        ("COMP_WORDS", "bj hi"),
        ("COMP_CWORD", "1"),
    ):
        monkeypatch.setenv(name, value)
    assert finish(start("")).out.split() == ["hint", "history"]


def test_help_loads_none_of_the_heavy_libraries(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = set(finish(start("--help")).err.split())
    assert "typer" in imported
    assert not imported & {"sqlalchemy", "alembic", "numpy", "tabulate"}


def test_a_report_too_wide_for_the_terminal_goes_on_below():
    record(random_rounds(VEGAS, 1, 1, 30), "Bartholomew the Younger")
    screen = on_a_terminal("stats --by day")
    assert max(map(len, screen.splitlines())) <= 80
    for heading in ("Wins +Win %", "Losses +Loss %", "Pushes +Push %", "Net"):
        assert len(re.findall(heading, screen)) == 1


@unix_only
def test_the_coach_sums_up_after_ctrl_c_too():
    game = start("play --player al --coach --cards", WIN[0])
    game.stdin.write(b"s\n")
    game.stdin.flush()
    read_until(game, "play again?(y/n): ")
    game.send_signal(signal.SIGINT)
    assert game.wait(60) == 130
    assert "1 of 1 decision right" in finish(game).out


@unix_only
@pytest.mark.parametrize(
    ("line", "closed", "code"),
    [("history export", 1, 0), ("history import -", 0, 1), ("play --player al", 0, 0)],
)
def test_a_stream_that_was_never_open_is_an_empty_one(line, closed, code):
    ran = finish(start(line, preexec_fn=lambda: os.close(closed)))
    assert (ran.code, "Traceback" in ran.err) == (code, False)
