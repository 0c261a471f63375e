"""Quick play's keys, typed to a clock that never sleeps. These run on Windows too."""

import os
import time
from collections import deque
from math import inf

import pytest
from prompt_toolkit.input import DummyInput, create_pipe_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys as Special

from bj.cli.terminal import keys as keys_module
from bj.cli.terminal.key_presses import END_OF_INPUT, KeyPresses
from bj.cli.terminal.keys import Keys
from bj.cli.terminal.screen import Screen

from support import unix_only

MOVES, YES_OR_NO = "?qhsdpr", "?qyn"


class Typist:
    """Stands in for `KeyPresses`, and for the clock."""

    def __init__(self):
        self.now, self.keys, self._presses = 0.0, Keys(), deque()

    def types(self, text, gap=0.12, after=1.0):
        start = max([self.now, *(at for at, _ in self._presses)]) + after
        self._presses += ((start + gap * place, key) for place, key in enumerate(text))
        return self

    def answer(self, keys=MOVES):
        return self.keys.read("? ", keys)

    def next(self, seconds=inf):
        if self._presses and self._presses[0][0] <= self.now + max(seconds, 0):
            at, key = self._presses.popleft()
            self.now = max(self.now, at)
            return key
        assert seconds < inf, "it waits for more"
        self.now += max(seconds, 0)
        return ""

    def discard(self):
        while self.next(0):
            pass


@pytest.fixture
def typist(monkeypatch):
    typist = Typist()
    monkeypatch.setattr(keys_module, "key_presses", lambda: typist)
    monkeypatch.setattr(time, "monotonic", lambda: typist.now)
    monkeypatch.setattr(Keys, "_stop_echoing", lambda _: None)
    return typist


@pytest.mark.parametrize(
    "word", ["split", "surrender", "help", "hold", "draw", "pass", "rules", "advice", "join Dan"]
)
def test_a_word_is_read_whole_even_after_a_lone_key(typist, word):
    assert typist.types("s").answer() == "s"
    assert typist.types(f"{word}\n").answer() == word.lower()


def test_a_key_waits_less_once_a_lone_one_has_been_used_and_the_next_pause_is_shorter(typist):
    pauses = []
    for wait in (0.7, 0.4):
        pressed_at = typist.now + 1
        typist.types("s").answer()
        assert typist.now - pressed_at == pytest.approx(wait)
        pauses += [Screen(keys=typist.keys).less_the_wait(0.5) for _ in range(2)]
    assert pauses == pytest.approx([0, 0.5, 0.1, 0.5])


def test_yes_and_no_act_at_once_and_the_rest_of_the_word_is_dropped(typist):
    assert typist.types("yes\n").answer(YES_OR_NO) == "y"
    assert typist.now == 1
    assert typist.types("h").answer() == "h"


@pytest.mark.parametrize("stray", ["j", "ы", "7", "jk", "jjjj"])
def test_a_key_that_begins_no_word_comes_back_and_the_next_is_read_afresh(typist, stray):
    assert typist.types(stray).answer() == stray
    assert typist.types("h", after=0.05).answer() == "h"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("jh", "h"),
        ("oh", "oh"),
        ("up", "up"),
        ("oh\n", "oh"),
        ("cash", "cash"),
        ("j\bh", "h"),
        ("sp\b\bh", "h"),
        ("spx\blit\n", "split"),
        ("H", "h"),
        (" s", "s"),
        ("hhhh", "h"),
        ("s\n", "s"),
        ("\n", ""),
    ],
)
def test_slips_and_their_corrections(typist, typed, answer):
    assert typist.types(typed).answer() == answer


def test_a_word_cut_back_to_its_first_letter_plays_nothing(typist):
    assert typist.types("sp\b").types("tand\n", after=5).answer() == "stand"


def test_a_held_key_plays_once(typist):
    typist.types("h").types("h" * 40, gap=0.03, after=0.5).types("s")
    assert [typist.answer(), typist.answer()] == ["h", "s"]


def test_the_end_of_the_input_ends_the_question(typist):
    with pytest.raises(EOFError):
        typist.types(END_OF_INPUT).answer()


@pytest.mark.parametrize(
    ("pieces", "keys"),
    [
        (["\x1b[D", "s"], "s"),
        (["\x1b", "[", "D", "s"], "s"),
        (["\x1b", "OP", "s"], "s"),
        (["\x1b[57;9", "D", "s"], "s"),
        (["\x1bd", "s"], "s"),
        (["\x1b", "s"], "s"),
        (["a\t\x7f\r"], "a\b\n"),
    ],
    ids=["left", "left in pieces", "F1", "unknown", "Alt-D", "Escape", "editing"],
)
@unix_only
def test_a_special_key_is_no_letter_however_its_bytes_arrive(pieces, keys):
    with create_pipe_input() as source:
        presses, found = KeyPresses(source), ""
        for piece in pieces:
            source.send_text(piece)
            found += presses.next(0.01) + "".join(iter(lambda: presses.next(0), ""))
    assert found == keys


@unix_only
def test_ctrl_z_stops_the_job_and_ctrl_c_interrupts(monkeypatch):
    signals = []
    monkeypatch.setattr(os, "kill", lambda _, number: signals.append(number.name))
    with create_pipe_input() as source:
        source.send_text("\x1a\x03")
        with pytest.raises(KeyboardInterrupt):
            KeyPresses(source).discard()
    assert signals == ["SIGTSTP"]


class Console(DummyInput):
    """Gives keys as prompt_toolkit reads them from a Windows console."""

    closed = False

    def __init__(self, *presses):
        self._presses = list(presses)

    def read_keys(self):
        presses, self._presses = self._presses, []
        return presses


@pytest.mark.parametrize("arrow", [KeyPress(Special.Up, "\x1b[A"), KeyPress(Special.Down, "")])
def test_an_arrow_on_a_windows_console_is_no_letter(arrow):
    assert KeyPresses(Console(arrow, KeyPress("s"))).next(0) == "s"


@pytest.mark.parametrize(("typed", "early"), [("\r\r", ""), ("\r25\rs", "25\n"), ("23\b", "2")])
def test_an_early_enter_on_a_windows_console_answers_nothing(typed, early):
    console = Console(KeyPress(Special.BracketedPaste, typed))
    assert KeyPresses(console).line_so_far() == early
