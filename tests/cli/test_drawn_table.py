"""The table as a terminal shows it."""

import os
import re
import time
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from wcwidth import wcswidth

from bj.cli.play.telling.drawn_narrator import DrawnNarrator
from bj.cli.play.telling.kindof_narrator import OPENING
from bj.cli.play.telling.room import Room
from bj.cli.terminal.screen import Screen, own_screen
from bj.game.cards import DECK
from bj.game.record import Seat
from bj.game.round import Round
from bj.game.rules import VEGAS
from bj.game.terms import Action

from support import NATURAL, WIN, Terminal, deal, on_a_terminal, sql, uncoloured

NAMES = {1: "Bartholomew the Younger of Canterbury", 2: "李雷" * 12, 3: "cy"}


@pytest.fixture(autouse=True)
def _small_terminal(monkeypatch):
    monkeypatch.setenv("LINES", "24")


def drawn(round_, capsys, ascii_=False):
    with own_screen(Screen(ascii_)), patch.object(Screen, "draws", True):
        DrawnNarrator(round_, NAMES).tell(Room())
    lines = capsys.readouterr().out.splitlines()
    return lines[
        max(place for place, line in enumerate(lines) if line.startswith("Dealer   ")) - 1 :
    ]


@pytest.mark.parametrize("ascii_", [False, True])
def test_every_decision_fits_80_by_24_and_marks_one_hand(capsys, ascii_):
    rng, tens_and_lows = Random(1), [card for card in DECK if card.rank in "A2"]
    for deck in [DECK] * 15 + [tens_and_lows] * 6:
        round_ = Round(VEGAS, [Seat(n, 10**7) for n in NAMES], partial(rng.choice, deck))
        while not round_.over:
            lines = drawn(round_, capsys, ascii_)
            text = "\n".join(lines)
            assert (len(lines) <= 22, max(map(wcswidth, lines)) <= 80) == (True, True), text
            assert text.count("> " if ascii_ else "▶") == 1
            assert all((card.code if ascii_ else card.name) in text for card in round_.held)
            round_.apply(Action.SPLIT if Action.SPLIT in round_.legal else round_.legal[0])


@pytest.mark.parametrize(
    ("columns", "tops"),
    [
        (80, ["#===#===#===#=====#", ".-----..-----."]),
        (30, ["#===#===#===#=====#", ".---.-----."]),
    ],
)
def test_a_long_hand_is_fanned_and_all_are_if_they_need_more_rows(
    capsys, monkeypatch, columns, tops
):
    monkeypatch.setattr(Screen, "size", os.terminal_size((columns, 50)))
    round_ = Round(VEGAS, [Seat(n, 100) for n in NAMES], lambda: DECK[1])  # all twos
    for _ in range(2):
        round_.apply(Action.HIT)
    hands = "\n".join(drawn(round_, capsys, ascii_=True)[1:])
    assert list(dict.fromkeys(re.findall(r"[.#][-=]\S+", hands))) == tops


def test_the_face_down_card_changes_nothing_in_the_drawing(capsys):
    assert drawn(deal("9S KC 8H 7C"), capsys) == drawn(deal("9S 2D 8H 7C"), capsys)


def test_the_dealer_pauses_at_each_card_and_the_round_is_stored_first(bj, monkeypatch):
    stored = []
    monkeypatch.setattr(Screen, "draws", True)
    monkeypatch.setattr(time, "sleep", lambda _: stored.append(sql("SELECT outcome FROM hands")))
    out = bj("play --player al --rounds 1 --cards", "10S 2C 9S 3C 4C 9C", answers="s").out
    assert stored == [[("win",)]] * 4
    assert "Dealer draws 9♣: 18" in out


@pytest.mark.parametrize("how", ["--plain", "BJ_PLAIN=1", "TERM=dumb"])
def test_plain_is_lines_with_no_drawing(monkeypatch, how):
    if "=" in how:
        monkeypatch.setenv(*how.split("="))
    flags = [how] if how.startswith("--") else []
    screen = on_a_terminal("play --player al --rounds 1 --cards", WIN[0], *flags, typed="s")
    assert ("╭" in screen, "Dealer turns over: " in screen) == (False, True)


def test_enter_plays_again_on_a_terminal_only(bj):
    game = ("play --player al --plain --cards", f"{NATURAL[0]} / {NATURAL[0]}")
    assert "Round 2" in Terminal(*game).answer("", "n").wait()
    assert "Round 2" not in bj(*game, answers=["", "n"]).out


def test_kind_of_has_the_same_cards_its_own_words_and_an_opening_that_wraps(monkeypatch):
    monkeypatch.setenv("LOGNAME", "login")
    screen = on_a_terminal("kindof --targets 22 --cards AS", typed="\nq")
    assert max(map(wcswidth, uncoloured(screen).splitlines())) <= 80
    assert " ".join(OPENING.split()) in " ".join(screen.split())
    assert "Hand value is: 12\nHand is: \n╭─────╮\n│A♠   │" in uncoloured(screen)
    assert "Your name [login]: " in screen


SEATS = "play --player Bartholomew --player 李雷 --player cy --rules vegas --bet 500 --cards"
SHOWDOWNS = {
    "no split": ("10 2 10 6 9 3 10 10 2 2 2 3 A 5", "s h h h h s s", 3),
    "one split": ("8 10 A 6 8 9 K 10 10 9 2", "p s s s", 4),
    "insured, and all broke": ("10 10 10 9 9 9 9 A", "y y y s s s", 3),
    "twelve hands": (
        "8 9 7 2 8 9 7 3 "
        + "".join(f"{rank} {rank} K Q J 10 " for rank in "897")
        + "2 2 2 2 A A 3",
        "p p p s s s s " * 3,
        12,
    ),
}


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize("case", SHOWDOWNS)
def test_the_dealer_every_result_and_the_tally_are_in_view_at_play_again(case, columns):
    cards, answers, hands = SHOWDOWNS[case]
    chips = 750 if "broke" in case else 5000
    game = Terminal(SEATS, cards, "--chips", chips, size=(columns, 24))
    game.answer(*answers.split())
    while "play again?" not in (asked := game.prompt()).splitlines()[-1]:
        if "Rebuy" in asked.splitlines()[-1]:
            game.type("y")
    screen = "\n".join(game.screen)
    dealer = re.search(r"╭[─╭╮]+\nDealer   │|^Dealer: ", screen, re.MULTILINE)
    assert dealer, screen
    showdown = screen[dealer.start() :]
    assert len(re.findall(r"(?:wins|loses|bust|Blackjack!) [+-]\d|pushes", showdown)) == hands, (
        screen
    )
    assert (
        len(re.findall(r"^(?:Bartholomew|李 ?雷|cy|House) +\d+ ", showdown, re.MULTILINE)) == 4
    ), screen
    game.type("n").wait()


def test_each_result_is_said_once_and_in_a_players_words():
    screen = on_a_terminal(
        "play --player al --player bo --cards", "AS 10 9 KS 6 8", typed="?\ns\nn"
    )
    table, _, summary = uncoloured(screen).partition("play again?")
    assert (table.count("loses"), "Blackjack!" in table) == (1, True)
    assert re.findall(r"natural|\bbet\b|points|did best", table + summary) == []


def test_a_drawn_card_has_a_suit_and_a_line_of_text_the_symbol():
    lines = on_a_terminal("play --player al --rounds 1 --cards", WIN[0], typed="s").splitlines()
    symbol = re.compile("[\U0001f0a0-\U0001f0df]")
    assert {"│" in line or "┃" in line for line in lines if symbol.search(line)} == {False}


@pytest.mark.parametrize("columns", [40, 50])
def test_nothing_is_wider_than_a_narrow_terminal(bj, columns):
    game = Terminal(SEATS.replace("--bet 500 ", ""), SHOWDOWNS["one split"][0], size=(columns, 24))
    shown = game.answer("help", "5", "5", "5", "help", "?", *"p s s s help n".split()).wait()
    bj("history export -o all.csv")
    shown += Terminal("history import all.csv", size=(columns, 24)).wait()
    lines = re.split("[\r\n]", re.sub(r"\x1b\[[?\d]*[a-zA-Z]", "", shown))
    assert [line for line in lines if wcswidth(line) > columns] == []


def test_history_show_draws_the_cards_on_a_terminal(bj):
    bj("play --player al --rounds 1 --cards", WIN[0], answers="s")
    assert "╭" in on_a_terminal("history show last")
    assert "╭" not in on_a_terminal("history show last --plain") + bj("history show last").out
