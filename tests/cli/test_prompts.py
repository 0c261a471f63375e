"""A prompt on a terminal behaves as people expect."""

import pytest

from support import LOSS, WIN, Terminal, deal, flat, on_a_terminal, record

LEFT_ARROW, BACKSPACE = "\x1b[D", "\x7f"


@pytest.mark.parametrize(
    ("keys", "name"), [(f"Ana{LEFT_ARROW}n", "Anna"), (f"李明{BACKSPACE * 2}Li", "Li")]
)
def test_a_line_can_be_edited(monkeypatch, keys, name):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    game = Terminal("play --players 1 --rules vegas").answer(keys)
    assert f"{name} has 1,000" in game.prompt()
    assert f"Name for seat 1 [Player 1]: {name}" in game.screen
    game.type("q").wait()


def test_an_early_enter_answers_nothing_and_an_early_word_does(bj, monkeypatch):
    monkeypatch.setenv("BJ_TEST_PAUSES", "1")
    game = Terminal("play --player al --rules vegas --cards", f"{LOSS[0]} / {WIN[0]}")
    game.answer("500", "s").until("Dealer turns over")
    assert game.type("", "").prompt().endswith("play again?(y/n): ")
    game.type("y", "", " ", "7").until("Bet?")
    game.answer("s", "n").wait()
    assert [row["bet"] for row in bj("history export").rows] == ["500", "7"]


def test_help_at_every_prompt_says_what_can_be_typed(bj):
    game = Terminal("play --rules vegas --cards", "10 9 6 A 10")
    for typed, said in [
        ("1", "1 to 7"),
        ("al", "A name"),
        ("5", "0: sit this round out"),
        ("n", "pays 2:1"),
        ("s", "d, or double: double your stake"),
        ("n", "join NAME"),
    ]:
        assert said in flat(game.answer("help").prompt())
        game.type(typed)
    game.wait()
    assert "h, or hit: take" in bj("play --player al --cards", WIN[0], answers="help").out


def test_a_choice_is_explained_the_first_time_that_a_player_meets_it(bj):
    record([deal(*WIN, "single")], "old")  # who could have doubled and split
    game = ("play --plain --rules vegas --bet 5 --rounds 2 --cards", "8 9 8 A / 8 9 8 A")
    for name, explained in [
        ("al", ["Insurance:", "Double:", "Split:", "Surrender:"]),
        ("al", []),
        ("old", ["Insurance:", "Surrender:"]),
    ]:
        words = flat(on_a_terminal(*game, "--player", name, typed="n\ns\nn\ns")).split()
        assert [
            word for word in words if word in ("Insurance:", "Double:", "Split:", "Surrender:")
        ] == explained
    assert "Double:" in bj(*game, "--player", "bo", answers="n s").out


def test_plays_help_has_the_everyday_options_first_and_no_ranges(bj):
    everyday, rest = bj("play --help").out.split("More options:")
    assert ("--again" in everyday, "--seed" in rest, "--seed" in everyday) == (True, True, False)
    assert "x<=" not in everyday + rest + bj("risk --help").out
    assert "x>=" not in everyday
