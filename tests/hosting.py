"""A hosted table on loopback, and its guests on OpenSSH's own client."""

import os
import re
import signal
import subprocess
from contextlib import suppress

import pytest

from support import Terminal, program, uncoloured

# No settings or known keys of whoever runs the tests.
OWN_SETTINGS = (
    *("-F", os.devnull, "-o", "StrictHostKeyChecking=no"),
    *("-o", f"UserKnownHostsFile={os.devnull}"),
)
FOR_CHIPS = ("--rules", "vegas")
FIXED = (*FOR_CHIPS, "--bet", 10)
BET, READY, DECISION = "Bet? [", "ready? [Enter]", "/r)"
NEXT_GAME = "Next game?"
STARTED = []


def nineteens(seats, rounds=1):
    """Cards that give every seat 19 against the dealer's 18, whose face-down card is the KD."""
    cards = " ".join(["10"] * seats + ["KD"] + ["9"] * seats + ["8"])
    return "--cards", " / ".join([cards] * rounds)


class Host(Terminal):
    """alice, hosting. She has been asked for the first deal."""

    def __init__(self, *more, players="--player alice", game="play"):
        program("ssh")
        super().__init__(f"{game} --host --listen 127.0.0.1:0 {players}", *more)
        STARTED.append(self.process)
        self.invitation = self.until("deals: ")
        self.port, self.login = re.search(r"ssh -p (\d+) (\S+)", self.invitation).groups()

    @property
    def link(self):
        return re.search(r"http://\S+", self.invitation)[0]

    def close(self, code=0):
        """End the game and then the evening. Returns all that the host was shown."""
        self.type("q")
        with suppress(AssertionError):  # a game that never began, or `--rounds`, asks nothing
            self.on(NEXT_GAME, "q")
        return self.wait(code)

    def ssh(self, *options, login=None):
        return [program("ssh"), *OWN_SETTINGS, "-p", self.port, *options, login or self.login]

    def seat(self, name, *options, let=False, **how):
        """A guest who has sat down. One with a record has to be `let` in."""
        guest = Guest(self, *options, **how).named(name)
        if let:
            self.on("seats them.", f"let {name}")
        for screen in (self, guest):
            screen.until(f"{name} sits down")
        return guest


class Guest(Terminal):
    def __init__(self, host, *options, **how):
        super().__init__(host.ssh(*options), **how)
        STARTED.append(self.process)

    _start = staticmethod(subprocess.Popen)

    def named(self, name):
        return self.on("Your name: ", name)

    def resize(self, columns, lines):
        pytest.importorskip("termios").tcsetwinsize(self._ours, (lines, columns))
        self.process.send_signal(signal.SIGWINCH)

    def drop(self):
        self.process.kill()
        self.wait(-signal.SIGKILL)

    def close_the_window(self):
        os.close(self._ours)


_QUESTION = re.compile(
    r"(Bet\? \[\d+\]|Rebuy [\d,]+\? \(y/n\)|\(y/n\)|\(h/s[/a-z]*\))( \(\d+ s\))?: $"
)


class Player:
    """A guest who answers each question that is at the foot of their screen."""

    def __init__(self, host, name, bet="5"):
        self.name, self.bet, self.answered_to = name, bet, 0
        self.screen = Guest(host).named(name)

    def question(self):
        foot = uncoloured(self.screen.tail(self.answered_to))
        return (found := _QUESTION.search(foot)) and found[1]

    def answer(self, line):
        self.answered_to = self.screen.length
        self.screen.type(line)

    def play(self):
        if (asked := self.question()) and not asked.startswith("Rebuy"):
            play = "h" if self.bet == "all" else "s"
            self.answer(self.bet if "Bet" in asked else "n" if "y/n" in asked else play)


def stop_what_was_started():
    while STARTED:
        (process := STARTED.pop()).kill()
        process.wait()


@pytest.fixture(autouse=True)
def tidy_up():
    yield
    stop_what_was_started()


def played(bj, *columns):
    return [tuple(map(row.get, ("player", *columns))) for row in bj("history export").rows]
