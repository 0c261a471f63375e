"""bj reads what people really type and paste."""

import ctypes.util
import re
import textwrap
import time

import pytest

from bj import api
from bj.game.rules import parse_rules

from support import SAMPLE_TOKEN, WIN, Terminal, deal, flat, record, token_of

VEGAS = "play --plain --player al --rules vegas --chips 5000 --rounds 1 --cards"


@pytest.mark.parametrize(
    ("typed", "bet"),
    [
        *(("$100", 100), ("1,000", 1000), ("1k", 1000), ("2.5K", 2500), ("20 chips", 20)),
        *(("25€", 25), ("10.00", 10), ("\uff04\uff11\uff10", 10)),
    ],
)
def test_a_bet(typed, bet):
    Terminal(VEGAS, WIN[0]).answer(typed, "s").wait()
    assert [hand["bet"] for hand in api.hands()] == [bet]


def test_a_bet_that_is_in_doubt_or_too_high_is_asked_again():
    doubtful = ("1.000", "1,00", "7.5", "6k", "-5", "k")
    screen = Terminal(VEGAS, WIN[0]).answer(*doubtful, "q").wait()
    assert screen.count("A bet is a whole number") == len(doubtful)


@pytest.mark.parametrize(
    ("typed", "action"), [("stay", "stand"), ("\uff53", "stand"), ("Double down", "double")]
)
def test_an_action(bj, typed, action):
    Terminal(VEGAS, WIN[0]).answer("", typed).wait()
    bj(VEGAS, WIN[0], answers=["", typed])
    assert [hand["actions"] for hand in api.hands()] == [action] * 2


def test_advice_leads_with_the_play_and_its_rule():
    game = Terminal(VEGAS, "10 9 6 10").answer("", "\uff1f")
    assert "Coach: best is surrender. The rule is hard 16:" in flat(game.prompt())
    game.type("q").wait()


def test_joining_in_mid_round_is_told_when(bj):
    screen = flat(Terminal(VEGAS, WIN[0]).answer("join Maya", "", "leave al", "s").wait())
    assert len(re.findall("Anyone can (join|leave) after this round", screen)) == 2


@pytest.mark.parametrize("typed", ["d", "help"])
def test_the_classic_table_says_how_to_play_for_chips(bj, typed):
    game = ("play --plain --player al --cards", WIN[0])
    assert flat(Terminal(*game).answer(typed, "q").wait()).count("--rules vegas") == 1
    assert "--rules vegas" in bj(*game, answers=typed).out


@pytest.mark.parametrize("letters", range(12, 21))
def test_a_prompt_breaks_only_between_words(letters):
    line = f"play --plain --player {'W' * letters} --rules vegas --bet 1 --cards"
    assert "(h/s/d/p/r): " in Terminal(line, "8 9 8 6").answer("q").wait()


class TestLibedit:
    """As on macOS. A process of its own, since the library is chosen when Python starts."""

    @pytest.fixture(autouse=True)
    def _libedit(self, monkeypatch):
        monkeypatch.setenv(
            "LD_PRELOAD", ctypes.util.find_library("edit") or pytest.skip("no libedit")
        )

    def test_half_a_bet_typed_ahead_is_kept(self, monkeypatch):
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        line = "play --plain --player al --rules vegas --cards"
        game = Terminal(line, f"{WIN[0]} / {WIN[0]}", close_fds=True).answer("", "s")
        game.prompt()
        game.send("y\n10").until("Bet? [10]: 10")
        time.sleep(0.2)
        game.type("0").answer("s", "n").wait()
        assert [hand["bet"] for hand in api.hands()] == [10, 100]

    def test_a_name_that_the_locale_lacks_is_no_crash(self, monkeypatch):
        monkeypatch.setenv("LC_ALL", "C")
        game = Terminal("play --plain --players 1 --cards", WIN[0], close_fds=True)
        assert "Zoë wins" in game.answer("Zoë", "s", "n").wait()


@pytest.mark.parametrize(
    ("sign", "shorthand"),
    [
        ("six decks, double after split, no surrender", "6d das ns"),
        ("6 decks h17 das", "6d h17 das"),
        ("Blackjack pays 6 to 5. Dealer must draw to 16 and stand on all 17s.", "6:5 s17"),
        ("single deck, dealer hits soft 17, double on 10 or 11 only, no DAS", "1d h17 d10 ndas"),
        ("Double-deck; resplit aces allowed; late surrender; 60% penetration", "2d rsa ls 60%"),
        ("no hole card, surrender not allowed, split up to 3 hands", "enhc ns sp3"),
        ("dealer does not hit soft 17; dealer doesn\u2019t peek", "s17 enhc"),
        ("decks: 6, surrender: no, DAS: yes", "6d ns das"),
        ("6D/H17/DAS/LS/6:5", "6d h17 das ls 6:5"),
        ("$10 minimum, 2 decks, 6 to 5 blackjack, split up to 3 times", "2d 6:5 sp4"),
        ("vegas, no DAS or surrender, split once", "vegas ndas ns sp2"),
        ("vegas without surrender, no-das, one card on split aces", "vegas ns ndas"),
        ("Downtown: 2 decks, blackjack: 3:2, surrender: late", "downtown ls"),
        ("h17 das:no ls, no insurance", "h17 ndas ls insurance=no"),
        ("surrender: no  double after split", "ns das"),
        ("five card Charlie, no insurance, no doubling", "charlie=5 insurance=no double=no"),
    ],
)
def test_a_tables_sign_is_read_in_words(sign, shorthand):
    assert parse_rules(sign) == parse_rules(shorthand)


@pytest.mark.parametrize(
    "sign",
    ["no das/surrender", "without das and surrender", "resplit once", "double after split: no"],
)
def test_a_sign_that_could_be_misread_is_refused(bj, sign):
    assert "there is no " in bj("rules", sign).refusal


def test_a_command_from_a_chat_has_curly_quotes_and_a_long_dash(bj):
    assert bj("edge \u2014rules \u201c6d h17 das\u201d").out == bj("edge --rules", "6d h17 das").out


def test_a_phones_apostrophe_makes_no_second_challenge_or_player(bj):
    bj("challenge play", "tom's night", "--player", "O'Hara", answers="s " * 20)
    again = bj("challenge play", "tom\u2019s night", "--player", "O\u2019Hara").out
    assert "O'Hara has played the challenge tom's night" in again


def test_a_stored_code_with_a_curly_quote_keeps_its_cards_and_says_so(bj):
    assert "curly" in bj("challenge add", token_of("al", "tom\u2019s night")).out
    bj("challenge play", "tom\u2019s night", "--player=bo", answers="s " * 20)
    assert len(bj("challenge results --format json", "tom\u2019s night").json) == 2


@pytest.mark.parametrize(
    "gap", ["=\r\n", "=\n> > ", "=20\n", "\n| ", "\n&gt; ", "-\n", "!\r\n ", "<br>", " │\n│ "]
)
@pytest.mark.parametrize("width", [2, 30])
def test_a_token_is_read_as_mail_wraps_and_quotes_it(bj, gap, width):
    wrapped = gap.join(textwrap.wrap(SAMPLE_TOKEN, width))
    assert "Added alice" in bj("challenge add", stdin=f"hi {wrapped}{gap}bye".encode()).out


@pytest.mark.parametrize("command", ["play --player al --player bo", "challenge play a", "drill"])
def test_a_doubled_key_plays_no_hand_unseen(bj, monkeypatch, command):
    monkeypatch.setenv("BJ_PLAYER", "al")
    game = Terminal(command, *["--seed=2"] * ("challenge" not in command))
    game.prompt()
    game.type("s", "s").answer("q").wait()
    decisions = bj("history export", "--practice" if command == "drill" else "--decisions").rows
    assert len(decisions) == 1


def test_a_doubled_key_that_comes_just_after_the_new_card_plays_nothing(bj, monkeypatch):
    monkeypatch.setenv("BJ_TEST_PAUSES", "long")
    game = Terminal("play --plain --player al --rounds 1 --cards", "10S 7D 2C 10D 8H 9C")
    game.answer("h").until("eight of hearts")
    time.sleep(0.1)
    game.type("h").answer("s").wait()
    assert bj("history export").rows[0]["actions"] == "hit stand"


@pytest.mark.parametrize("line", ["--plain play", "play --plain", "--plain history show last"])
def test_plain_has_cards_in_words_wherever_it_is_typed(bj, line):
    record([deal(*WIN)], "al")
    out = bj(line, *["--player=al", f"--cards={WIN[0]}"] * ("play" in line)).out
    assert "Dealer  a face-down card, nine of clubs" in out
    assert ("ten of spades, ten of hearts" in out, out.isascii()) == (True, True)


def test_plain_has_words_for_lists_and_plots_too(bj):
    record([deal(*WIN), deal(*WIN)], "al")
    assert "ten of spades, ten of hearts" in bj("history list --plain").out
    assert bj("stats --plot --plain").out.endswith("al: 0 at 0, 1 at 1, 2 at 2\n")
    assert "Of the chart's cells, 0 are" in bj("progress --player al --plot --plain").out
