"""Timing whole commands side by side, and printing the comparison as Markdown."""

import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

SCRIPTS = Path(sys.executable).parent
IMPORTS = [sys.executable, "-c", "import typer, sqlalchemy.orm, tabulate"]
_PROMPT = re.compile(r"[\])]: $|q quits \[\d\]:")
_PROMPT_OR_MARK = re.compile(f"{_PROMPT.pattern}|[🟩🟡❌]")
VERDICTS = {True: "yes", False: "NO", None: ""}  # a figure may have no target


@dataclass
class Cost:
    seconds: float
    megabytes: float


def bj(*arguments):
    return [SCRIPTS / "bj", *arguments]


class Command(NamedTuple):
    """A command line that needs more than its words: other variables, or answers to read."""

    words: list
    env: dict | None = None
    stdin: str | Path = os.devnull


def _environment():
    """An installed package has its bytecode, and its output is buffered."""
    unwanted = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
    return {name: value for name, value in os.environ.items() if name not in unwanted}


def run(command, output=os.devnull):
    """Wall time and peak memory of one fresh process."""
    words, more, stdin = command if isinstance(command, Command) else Command(command)
    env = _environment() | (more or {})
    with Path(output).open("wb") as out, Path(stdin).open("rb") as answers:
        started = time.perf_counter()
        process = subprocess.Popen(
            map(str, words), stdin=answers, stdout=out, stderr=subprocess.DEVNULL, env=env
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(seconds, megabytes_of(usage))


def megabytes_of(usage):
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def compare(*commands, repeats):
    """The median cost of each. They take turns, so that a busy moment slows them all."""
    runs = [[run(command) for command in commands] for _ in range(repeats)]
    return [median_cost(costs) for costs in zip(*runs, strict=True)]


def median_cost(costs):
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


class Game:
    """A command on a terminal. Each step returns its wait for the next prompt, or for the end."""

    def __init__(self, command):
        self._command = command if isinstance(command, Command) else Command(command)
        self._shown = ""

    def start(self):
        self._ours, theirs = os.openpty()
        started, streams = time.perf_counter(), dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        words, more, _ = self._command
        self._process = subprocess.Popen(
            map(str, words), env=_environment() | (more or {}), **streams
        )
        os.close(theirs)
        return self._wait(started)

    def answer(self, line):
        os.write(self._ours, f"{line}\n".encode())
        return self._wait(time.perf_counter())

    def stand_until(self, text):
        while text not in self._shown:
            prompt = self._shown.splitlines()[-1]
            cost = self.answer("1" if "Bet?" in prompt else "n" if "y/n" in prompt else "s")
        return cost

    def stand_through(self, rounds):
        """Return each wait from a round's last answer, through any other seats, to its result."""
        waits = []
        for _ in range(rounds):
            if "play again?" not in self._shown:
                waits.append(self.stand_until("play again?"))
            self.answer("y")
        self.answer("q")
        return waits

    def stand_for_marks(self):
        """Stand through a daily, and return the wait for each round's mark."""
        waits = []
        while "Paste this" not in self._shown:
            os.write(self._ours, b"n\n" if "y/n" in self._shown.splitlines()[-1] else b"s\n")
            cost = self._wait(time.perf_counter(), _PROMPT_OR_MARK)
            waits += [cost] * bool(re.search("[🟩🟡❌]", self._shown))
            if not _PROMPT.search(self._shown):
                self._wait(0)
        return waits

    def _wait(self, started, until=_PROMPT):
        self._shown = ""
        try:
            while not until.search(self._shown):
                self._shown += os.read(self._ours, 65536).decode(errors="replace")
        except OSError:  # the terminal has closed
            self._process.wait()
        return Cost(time.perf_counter() - started, 0)


class Results:
    def __init__(self):
        self.rows = []

    def at_most(self, work, cost, beside, baseline, limit, megabytes=None):
        ratio = cost.seconds / baseline.seconds
        target = limit and f"at most {limit}x" + (f"; under {megabytes} MB" if megabytes else "")
        met = limit and ratio <= limit and cost.megabytes < (megabytes or float("inf"))
        measured = f"{cost.seconds:.3f} s" + (
            f"; {cost.megabytes:.0f} MB" if cost.megabytes else ""
        )
        self.add(work, measured, f"{beside}, {baseline.seconds:.2f} s", ratio, target, met)

    def at_least(self, work, measured, beside, ratio, limit):
        self.add(work, measured, beside, ratio, f"at least {limit}x", ratio >= limit)

    def add(self, work, measured, beside, ratio, target, met):
        self.rows.append([work, measured, beside, f"{ratio:.2f}x", target, VERDICTS[met]])

    def show(self):
        headings = ["work", "measured", "beside", "ratio", "target", "met"]
        print(tabulate(self.rows, headings, tablefmt="github", disable_numparse=True))
