"""The `bj` process: how it starts, and how every failure becomes one line and an exit code."""

import atexit
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from bj.cli.terminal.interrupts import stop_cleanly_on_signals
from bj.cli.terminal.screen import (
    SCREEN_FLAGS,
    Screen,
    asks_for_plain,
    is_interactive,
    note,
    own_screen,
    screen,
)
from bj.game.errors import BjError

INTERRUPTED = 130

# Arguments are joined by the one character that none can hold.
_CURLY_QUOTED = re.compile("(?<=[\0=])[\u201c\u2018](.*?)[\u201d\u2019](?=\0|$)")
_LONG_DASH = re.compile("(?<=\0)[\u2013\u2014](?=[a-z]{2})")


def main() -> None:
    # The solver's matrices are small: more threads only spin, and take 1.5 times as long.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes few cycles and many objects, which the default would scan over and over.
    gc.set_threshold(200_000)
    stop_cleanly_on_signals()
    _prepare_streams()

    code = run(sys.argv[1:])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is left to tidy up
    with suppress(OSError):  # which has been reported already
        sys.stdout.flush()
    # Taking every loaded module apart would add a twentieth to a command's time.
    atexit._run_exitfuncs()
    os._exit(code)


def _prepare_streams() -> None:
    """Make sure that no text is an encoding error, and that a closed stream is simply empty."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+", encoding="utf-8"))  # noqa: SIM115
    for stream, errors in ((sys.stdin, "surrogateescape"), (sys.stdout, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    if sys.platform == "win32":
        from bj.cli.terminal.windows import prepare_streams

        prepare_streams()


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit code."""
    arguments = _as_meant(arguments)
    end = arguments.index("--") if "--" in arguments else len(arguments)
    flags = {word for word in arguments[:end] if word in SCREEN_FLAGS}
    arguments[:end] = [word for word in arguments[:end] if word not in flags]
    shown = Screen(
        ascii=screen().ascii or "--ascii" in flags,
        plain=screen().plain or "--plain" in flags or asks_for_plain(os.environ),
        at_the_door=screen().at_the_door or (not arguments and is_interactive()),
    )
    with own_screen(shown):
        at_the_door = shown.at_the_door and not arguments
        return _guarded(_open_the_door if at_the_door else partial(_dispatch, arguments))


def _as_meant(arguments: Sequence[str]) -> list[str]:
    """A command that was copied from a chat has curly quotes, which no shell reads, and dashes."""
    line = _CURLY_QUOTED.sub(lambda found: found[1].replace("\0", " "), "\0".join(arguments))
    return _LONG_DASH.sub("--", line).split("\0") if arguments else []


def _open_the_door() -> None:
    from bj.cli.door.door import Door

    Door(run, _guarded, _commands).open()


def _commands() -> list[str]:
    from bj.cli.app import COMMANDS

    return COMMANDS


def _guarded(work: Callable[[], int | None]) -> int:
    try:
        return work() or 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except BjError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"can't use {error.filename or 'the output'} ({error.strerror or error})")


def _dispatch(arguments: Sequence[str]) -> int:
    from bj.cli.app import app_for  # only now, so that Ctrl-C in start-up is no traceback either

    try:
        return int(app_for(arguments)(arguments, prog_name="bj", standalone_mode=False) or 0)
    except Exception as error:
        # A malformed command line. Its class is Click's in older versions of Typer.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "bj")
        message = error.format_message().replace("Value error, ", "").rstrip(".")
        if "extra argument" in message:
            message += ': put words that belong together in quotes, like "6d h17"'
        return _fail(f"{message} (see `{command} --help`)", getattr(error, "exit_code", 1))


def _fail(message: str, code: int = 1) -> int:
    note("bj: " + " ".join(message.split()))
    return code
