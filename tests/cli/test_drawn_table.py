"""The table as a terminal shows it."""

import time
from functools import partial
from random import Random

import pytest
from wcwidth import wcswidth

from bj.cli.play.drawn_narrator import DrawnNarrator
from bj.cli.play.kindof_narrator import OPENING
from bj.cli.terminal.screen import CardFaces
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
    DrawnNarrator(round_, NAMES, CardFaces(ascii_, drawn=True)).tell()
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
            assert all((it.code if ascii_ else it.symbol) in text for it in round_.held)
            round_.apply(Action.SPLIT if Action.SPLIT in round_.legal else round_.legal[0])


def test_the_face_down_card_changes_nothing_in_the_drawing(capsys):
    assert drawn(deal("9S KC 8H 7C"), capsys) == drawn(deal("9S 2D 8H 7C"), capsys)


def test_the_dealer_pauses_at_each_card_and_the_round_is_stored_first(bj, monkeypatch):
    stored = []
    monkeypatch.setattr(CardFaces, "at_the_table", lambda *_: CardFaces(drawn=True))
    monkeypatch.setattr(time, "sleep", lambda _: stored.append(sql("SELECT outcome FROM hands")))
    out = bj("play --player al --rounds 1 --cards", "10S 2C 9S 3C 4C 9C", answers="s").out
    assert stored == [[("win",)]] * 4
    assert "Dealer draws 🃙 9♣: 18" in out


@pytest.mark.parametrize("how", ["--plain", "BJ_PLAIN=1", "TERM=dumb"])
def test_plain_is_lines_with_no_drawing(monkeypatch, how):
    if "=" in how:
        monkeypatch.setenv(*how.split("="))
    flags = [how] if how.startswith("--") else []
    screen = on_a_terminal("play --player al --rounds 1 --cards", WIN[0], *flags, typed="s")
    assert ("╭" in screen, "to play: " in screen) == (False, True)


def test_enter_plays_again_on_a_terminal_only(bj):
    game = ("play --player al --plain --cards", f"{NATURAL[0]} / {NATURAL[0]}")
    assert "Round 2" in Terminal(*game).type("", "n").wait()
    assert "Round 2" not in bj(*game, answers=["", "n"]).out


def test_kind_of_has_the_same_cards_its_own_words_and_an_opening_that_wraps(monkeypatch):
    monkeypatch.setenv("LOGNAME", "login")
    screen = on_a_terminal("kindof --targets 22 --cards AS", typed="q")
    assert max(map(wcswidth, uncoloured(screen).splitlines())) <= 80
    assert " ".join(OPENING.split()) in " ".join(screen.split())
    assert "Hand value is: 12\nHand is: \n╭─────╮\n│A♠   │" in uncoloured(screen)
    assert "bj kindof --player NAME" in screen
