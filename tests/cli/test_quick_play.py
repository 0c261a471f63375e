"""Quick play: a round for chips is two keys, and no key plays more than was meant."""

import os
import signal
import time

import pytest

from bj import api

from support import WIN, Terminal, flat, record_hands

BET, DECISION = "Bet? [", "): "
A_LETTER = 0.12  # seconds
EIGHTS, LOW = "8 10 8 7 10 10", "2 10 3 9 2 2 2"


def at_a_decision(cards, *more):
    game = Terminal("play --quick --player al --rules vegas --cards", cards, *more)
    game.on(BET, "").until(DECISION)
    return game


def slowly(game, text):
    for letter in text:
        game.send(letter)
        time.sleep(A_LETTER)
    return game


def actions():
    return [hand["actions"] for hand in api.hands()]


def test_a_stand_and_the_next_deal_take_s_and_enter():
    game = at_a_decision(f"{WIN[0]} / {WIN[0]}")
    assert "al 1,010" in game.send("s").until(BET)
    game.type("").until(DECISION)
    shown = game.send("s").on(BET, "q").wait()
    assert actions() == ["stand", "stand"]
    assert "play again" not in shown
    assert "Win %" not in shown


def test_someone_who_types_words_gets_them_as_meant():
    game = at_a_decision(EIGHTS)
    game.send("?").until("Coach")  # a lone key
    time.sleep(0.6)
    slowly(game, "help\n").until("p, or split")
    game.until(DECISION)
    slowly(game, "split\n").until("hand 1 of 2")
    slowly(game, "double\n").until("hand 2 of 2")
    slowly(game, "stand\n").on(BET, "q").wait()
    assert actions() == ["split double", "stand"]


@pytest.mark.parametrize("after", ["\n", "hhhhhhhh"], ids=["an Enter", "the key held"])
def test_what_follows_a_key_closely_plays_nothing(after):
    game = at_a_decision(LOW)
    game.send("?").until("Coach")  # a lone key, after which `h` waits less
    time.sleep(0.6)
    game.send("h").until("7 vs 9")
    for key in after:
        game.send(key)
        time.sleep(0.03)
    time.sleep(1)
    game.send("s").on(BET, "q").wait()
    assert actions() == ["hit stand"]


def test_a_stray_key_gets_a_hint_and_the_next_one_plays():
    game = at_a_decision(LOW)
    game.send("\N{CYRILLIC SMALL LETTER YERU}").until("type h to hit")
    game.until(DECISION)
    game.send("h").until("7 vs 9")
    game.process.send_signal(signal.SIGINT)
    game.wait(130)
    assert actions() == ["hit"]


def test_a_terminal_that_closes_at_a_decision_ends_the_game():
    game = at_a_decision(LOW)
    os.close(game.fileno())
    assert game.process.wait(60) is not None


def test_the_first_bet_does_not_wait_for_prompt_toolkit(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    game = Terminal("play --quick --player al --rules vegas --cards", LOW)
    assert "prompt_toolkit" not in game.until(BET)
    assert "prompt_toolkit" in game.type("").until(DECISION)
    game.process.kill()


def test_join_leave_and_tally_work_at_a_bet():
    game = Terminal("play --quick --player al --rules vegas --cards", WIN[0])
    game.on(BET, "join bo").on("bo takes seat 2.", "leave al").on("al leaves", "tally")
    game.on("Losses", "leave zed").until("Nobody called 'zed'")
    game.on("bo has 1,000. Bet?", "q").wait()


def test_the_terminal_is_given_back_as_it_was():
    game = at_a_decision(WIN[0])
    modes = pytest.importorskip("termios")
    game.send("q").until("saved unfinished")
    game.process.wait(60)
    assert modes.tcgetattr(game)[3] & modes.ECHO


@pytest.mark.parametrize(
    ("setting", "flag", "is_quick"), [("1", "", True), ("1", "--no-quick", False), ("", "", False)]
)
def test_the_flag_outranks_the_setting(monkeypatch, setting, flag, is_quick):
    monkeypatch.setenv("BJ_QUICK", setting)
    game = Terminal(f"play {flag} --player al --rules vegas --cards", WIN[0]).answer("", "s")
    assert ("play again?" not in game.prompt()) == is_quick
    game.type("q").wait()


def test_a_pipe_plays_the_same_game_with_it_or_without(bj):
    game = "play --player al --rules vegas --seed 1 --db"
    plain, quick = (
        bj(game, *more, answers="5 s y 5 s n").out.partition("night")[0]
        for more in (["a.db"], ["b.db", "--quick"])
    )
    assert quick == plain


@pytest.mark.parametrize(
    ("command", "key", "ending"),
    [
        ("kindof --player al --targets 22 --cards 2S", "n", "0 points"),
        ("daily 2026-12-28 --player al", "s", "Round 2"),
        ("challenge play friday --player al", "s", "Round 2"),
        ("drill --player al --only hard --rounds 1", "s", "s\n"),
    ],
)
def test_the_other_games_take_keys_too(command, key, ending):
    game = Terminal(f"{command} --quick")
    game.prompt()
    assert game.send(key).until(ending)
    game.process.kill()


def test_from_the_door_a_newcomer_is_told_how_to_play_and_has_cards_after_a_name_and_a_bet():
    door = Terminal("").on("q quits [1]:", "").on("Your name [", "Ana")
    assert "Get nearer to 21 than the dealer" in door.until(BET)
    assert "without going over" in door.type("help").until(BET)
    assert "Dealer" in door.type("").until("╰")
    door.process.kill()


def test_someone_who_has_played_is_not_told_again():
    record_hands("al", WIN)
    assert "Get nearer" not in flat(Terminal("play --quick --player al").answer("q").wait())
