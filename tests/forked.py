"""`bj` as a process of its own, forked from one that has done the imports already.

That spares each test most of a second. It answers as `subprocess.Popen` does.
"""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from multiprocessing.connection import Connection
from random import Random, SystemRandom
from subprocess import PIPE
from unittest.mock import patch

_SLOW_TO_IMPORT = [
    *("alembic.command", "sqlalchemy.dialects.sqlite", "tabulate", "psycopg", "forked"),
    *(
        "bj.api",
        "bj.cli.main",
        "bj.cli.app",
        "bj.cli.play.running.blackjack_dealer",
        "bj.cli.commands.play",
    ),
    *("bj.cli.play.starting.start_challenge", "bj.cli.hosting.host", "bj.cli.hosting.web.server"),
]


def seeded_chance(seed):
    """Make all that bj leaves to chance follow a seed, so that no test passes or fails by luck."""
    return patch("random._urandom", Random(seed).randbytes)


class Forked:
    def __init__(self, arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE):
        (self.stdin, self.stdout, self.stderr), theirs = zip(
            *map(_ends, (stdin, stdout, stderr), ("wb", "rb", "rb")), strict=True
        )
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_SLOW_TO_IMPORT)
        seed = SystemRandom().getrandbits(64)  # which follows the test's own
        self._process = context.Process(
            target=_become_bj, args=(arguments, dict(os.environ), theirs, seed), daemon=True
        )
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill
        for end in theirs:
            end.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.returncode

    def communicate(self, data=None, timeout=None):
        with ThreadPoolExecutor() as pool:
            outputs = [
                stream and pool.submit(_drain, stream) for stream in (self.stdout, self.stderr)
            ]
            if self.stdin and not self.stdin.closed:
                with suppress(BrokenPipeError), self.stdin:
                    self.stdin.write(data or b"")
            if self.wait(timeout) is None:
                self.kill()
                raise TimeoutError
            return [output and output.result() for output in outputs]


def _ends(stream, mode):
    """Our end of one of its streams, if that is a pipe, and its own."""
    if stream != PIPE:
        return None, Connection(os.dup(stream if isinstance(stream, int) else stream.fileno()))
    ours, theirs = os.pipe()[:: 1 if mode == "rb" else -1]
    return os.fdopen(ours, mode), Connection(theirs)


def _drain(stream):
    if stream.closed:
        return b""
    with stream:
        return stream.read()


def _become_bj(arguments, environment, streams, seed):
    from bj.cli.main import main
    from bj.cli.play.telling import room
    from bj.cli.terminal import prompts

    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    seeded_chance(seed).start()
    if now := environment.get("BJ_TEST_NOW"):
        import time_machine

        time_machine.travel(datetime.fromisoformat(now).timestamp()).start()
    if "BJ_TEST_PAUSES" not in environment:
        room.PAUSE_SECONDS = prompts.DOUBLED_KEY_SECONDS = 0
    elif environment["BJ_TEST_PAUSES"] == "long":  # so that a busy machine is still in time
        prompts.DOUBLED_KEY_SECONDS = 3
    if "BJ_TEST_LOGIN_SECONDS" in environment:
        from bj.cli.hosting import limits

        limits.LOGIN_SECONDS = int(environment["BJ_TEST_LOGIN_SECONDS"])
    for number, (name, stream) in enumerate(
        zip(("stdin", "stdout", "stderr"), streams, strict=True)
    ):
        os.dup2(stream.fileno(), number)
        stream.close()
        setattr(
            sys, name, os.fdopen(number, "w" if number else "r", encoding="utf-8", closefd=False)
        )
    sys.argv = ["bj", *arguments]
    main()
