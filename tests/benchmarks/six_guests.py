"""A hosted table on loopback, with six guests who each run OpenSSH's client on a terminal."""

import os
import re
import subprocess
import time

from timing import Cost, megabytes_of

_FOOT = re.compile(r"(?:[\])]:|name:|deals:|\.\.\.) \Z")
_STYLES = re.compile(r"\x1b\[\d*[mK]")
_NO_SETTINGS = (
    "-F",
    os.devnull,
    "-oStrictHostKeyChecking=no",
    f"-oUserKnownHostsFile={os.devnull}",
)


class _Terminal:
    def __init__(self, words, env):
        self._ours, theirs = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        self.process = subprocess.Popen(map(str, words), env=os.environ | env, **streams)
        os.close(theirs)

    def type(self, line):
        os.write(self._ours, f"{line}\n".encode())

    def read(self, wanted=""):
        """Wait for news that has the `wanted` text, and ends in a prompt or in whom it awaits."""
        self.shown = ""
        while wanted not in self.shown or not _FOOT.search(self.shown[-20:]):
            news = os.read(self._ours, 65536).decode(errors="replace")
            self.shown = _STYLES.sub("", self.shown + news)
        return self.shown


def host_a_night(command, rounds, env):
    """Return each answer's wait to reach all seven screens, and the host's peak memory."""
    host = _Terminal([*command, "--host", "--listen=127.0.0.1:0"], env)
    port, login = re.search(r"ssh -p (\d+) (\S+)", host.read("deals")).groups()
    everyone = [host]
    for number in range(6):
        guest = _Terminal(["ssh", *_NO_SETTINGS, "-p", port, login], env)
        guest.read()
        guest.type(f"guest{number}")
        everyone.append(guest)
        for screen in everyone:
            screen.read(f"guest{number} sits down")
    waits = []
    while True:
        (asked,) = (screen for screen in everyone if screen.shown.endswith(": "))
        prompt = asked.shown.splitlines()[-1]
        rounds -= "again" in prompt
        if not rounds:
            break
        started = time.perf_counter()
        asked.type("s" if "(h/s" in prompt else "n" if "insurance" in prompt else "")
        for screen in everyone:
            screen.read()
        waits.append(Cost(time.perf_counter() - started, 0))
    host.type("n")
    _, _, usage = os.wait4(host.process.pid, 0)
    return waits, megabytes_of(usage)
