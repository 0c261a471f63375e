"""Reading one line of an answer: from a person, with line editing, or from a pipe."""

import os
import re
import select
import sys

from bj.cli.terminal.screen import is_interactive, wrapped
from bj.game.errors import quoted

_LONGEST_LINE = 1 << 20
_ANSWER_COLUMNS = 3  # to leave after a prompt
_COLOUR = re.compile(r"\x1b\[\d*m")


def read_line(prompt: str) -> str | None:
    """None at the end of the input."""
    try:
        line = _from_a_person(prompt) if is_interactive() else _from_a_stream(prompt)
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print()
        raise
    return line


def _from_a_stream(prompt: str) -> str:
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline(_LONGEST_LINE)):
        raise EOFError
    answer = line.removeprefix("\N{BYTE ORDER MARK}").strip()
    if not sys.stdin.isatty():  # no terminal echoes it, and a transcript should read the same
        print(answer if answer.isprintable() and len(answer) < 80 else quoted(answer), flush=True)
    return answer


def _from_a_person(prompt: str) -> str:
    *above, prompt = f"{wrapped(prompt.rstrip(), _ANSWER_COLUMNS)} ".split("\n")
    for line in above:
        print(line)
    try:
        import readline
    except ImportError:  # as on Windows, whose console edits lines itself
        return input(prompt).strip()

    early = _typed_ahead()
    if early.endswith(("\n", "\r")):
        print(prompt + early.strip(), flush=True)
        return early.strip()
    readline.set_startup_hook(lambda: readline.insert_text(early))
    return input(_COLOUR.sub("\001\\g<0>\002", prompt)).strip()  # colours take no room


def _typed_ahead() -> str:
    """The first line that was typed before its prompt. An Enter alone answers nothing."""
    typed = b""
    while not typed.endswith((b"\n", b"\r")) and select.select([sys.stdin], [], [], 0)[0]:
        if not (byte := os.read(sys.stdin.fileno(), 1)):
            raise EOFError
        typed = (typed + byte).lstrip()
    return typed.decode(sys.stdin.encoding, "replace")
