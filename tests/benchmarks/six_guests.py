"""A hosted table on loopback, with six guests who each run OpenSSH's client on a terminal."""

import os
import re
import select
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from itertools import cycle
from pathlib import Path

from timing import Cost, megabytes_of

_FOOT = re.compile(r"(?:[\])]:|name:|deals:|\.\.\.) \Z")
_STYLES = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|[\r\a\b]")
_QUESTIONS = 20  # the first that can be, since the first of all may find the solver still loading
_NO_SETTINGS = (
    "-F",
    os.devnull,
    "-oStrictHostKeyChecking=no",
    f"-oUserKnownHostsFile={os.devnull}",
)


class Terminal:
    def __init__(self, words, env):
        self._ours, theirs = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = subprocess.Popen(map(str, words), env=os.environ | env, **streams)
        os.close(theirs)

    def type(self, line):
        os.write(self._ours, f"{line}\n".encode())

    def read(self, wanted=""):
        """Wait for news that has the `wanted` text, and ends in a prompt or in whom it awaits."""
        raw = self.shown = ""
        while wanted not in self.shown or not _FOOT.search(self.shown[-20:]):
            raw += os.read(self._ours, 65536).decode(errors="replace")
            self.shown = _STYLES.sub("", raw)
        return self.shown

    def catch_up(self):
        while select.select([self._ours], [], [], 0)[0]:
            self.shown += _STYLES.sub("", os.read(self._ours, 65536).decode(errors="replace"))

    def peak_memory(self):
        """End the evening, and return the megabytes."""
        self.type("q\nq")
        with suppress(OSError):
            while os.read(self._ours, 65536):
                pass
        return megabytes_of(os.wait4(self.process.pid, 0)[2])


def _to_all_screens(typist, line, everyone, wanted=""):
    for screen in everyone:
        screen.catch_up()
    started = time.perf_counter()
    typist.type(line)
    for screen in everyone:
        screen.read(wanted)
    return Cost(time.perf_counter() - started, 0)


def _seat_six_guests(command, env):
    """Return the seven screens, the host's first."""
    host = Terminal([*command, "--host", "--listen=127.0.0.1:0"], env)
    port, login = re.search(r"ssh -p (\d+) (\S+)", host.read("deals")).groups()
    everyone = [host]
    for number in range(6):
        guest = Terminal(["ssh", *_NO_SETTINGS, "-p", port, login], env)
        guest.read("name")
        everyone.append(guest)
        _to_all_screens(guest, f"guest{number}", everyone, f"guest{number} sits down")
    return everyone


def _asked_of(everyone):
    """The first screen that has a question, and whether that is a decision."""
    asked = next(screen for screen in everyone if screen.shown.endswith(": "))
    return asked, "(h/s" in asked.shown.splitlines()[-1]


def memory_after_each_game(command, games, rounds, env):
    """Return the host's resident megabytes, once each game's summaries have been shown."""
    host, *_ = everyone = _seat_six_guests(command, env)
    megabytes = []
    for _ in range(games):
        _to_all_screens(host, "", everyone)
        while f"--- Round {rounds + 1} " not in host.shown:
            asked, is_decision = _asked_of(everyone)
            _to_all_screens(asked, "s" if is_decision else "", everyone)
        host.type("q")
        host.read("Next game?")
        time.sleep(0.2)  # for the guests' summaries, which are no part of the next answer
        pages = Path(f"/proc/{host.process.pid}/statm").read_text().split()[1]
        megabytes.append(int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6)
    host.peak_memory()
    return megabytes


def host_a_night(command, rounds, env):
    """Return the waits to reach all seven screens, by what was typed, and the host's memory."""
    host, *_ = everyone = _seat_six_guests(command, env)
    waits, talkers = defaultdict(list), cycle(everyone)
    while len(waits["rounds"]) < rounds:
        (asked, is_decision), talker = _asked_of(everyone), next(talkers)
        if is_decision and talker is not asked and len(waits["talk, during a `?`"]) < _QUESTIONS:
            asked.type("?")
            waits["talk, during a `?`"].append(_to_all_screens(talker, "say hm", everyone, ": hm"))
            time.sleep(1)
        elif is_decision and not len(waits["an answer"]) % 20:
            waits["talk"].append(_to_all_screens(talker, "say hi", everyone, ": hi"))
        waits["an answer"].append(_to_all_screens(asked, "s" if is_decision else "", everyone))
        waits["rounds"] += re.findall("--- Round", host.shown)
    del waits["rounds"]
    return waits, host.peak_memory()
