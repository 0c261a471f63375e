"""Reading one line of an answer: from a person, with line editing, or from a pipe."""

import locale
import os
import select
import sys
from importlib import import_module
from types import ModuleType

from bj.cli.terminal.keys import key_presses
from bj.cli.terminal.screen import COLOUR, Screen, is_interactive, say, screen
from bj.game.errors import quoted

LONGEST_LINE = 1 << 20
_ANSWER_COLUMNS = 3  # to leave after a prompt


def read_line(prompt: str, keys: str = "") -> str | None:
    """Read one answer, or None at the end of the input. In quick play, any of `keys` is one."""
    try:
        return _from_a_person(prompt, keys) if is_interactive() else _from_a_stream(prompt)
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print()
        raise


def discard_typed_ahead() -> None:
    """Forget what a person has typed so far, since they had not yet seen the question."""
    if sys.platform == "win32":
        key_presses().discard()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def read_paste(prompt: str, *, to_the_end: bool = False) -> str | None:
    """Read one answer on a terminal, where a paste is one however many lines it has.

    With `to_the_end`, it is Ctrl-D that ends the answer, and not Enter. Otherwise Ctrl-D is None.
    """
    if not screen().draws and to_the_end:
        say(prompt.rstrip())
        return "\n".join(iter(_plain_line, None))
    if not screen().draws:
        return read_line(prompt)
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"  # or it warns where the terminal doesn't answer
    from prompt_toolkit import PromptSession
    from prompt_toolkit.input.typeahead import clear_typeahead
    from prompt_toolkit.key_binding import KeyBindings

    keys = KeyBindings()
    keys.add("c-d", filter=to_the_end)(lambda event: event.current_buffer.validate_and_handle())
    session = PromptSession[str](
        multiline=to_the_end, key_bindings=keys, prompt_continuation="", enable_suspend=True
    )
    try:
        return session.prompt(fitted_prompt(screen(), prompt)).strip()
    except EOFError:
        return None
    finally:
        clear_typeahead(session.input)  # which it would keep for its next prompt, after the game


def fitted_prompt(to: Screen, prompt: str) -> str:
    """The prompt broken between words, with room for a short answer after it."""
    return f"{to.wrapped(prompt.rstrip(), _ANSWER_COLUMNS)} "


def as_echoed(answer: str) -> str:
    return answer if answer.isprintable() and len(answer) < 80 else quoted(answer)


def _plain_line() -> str | None:
    _line_editor()  # without which a terminal cuts a long line short
    try:
        return input()
    except EOFError:
        return None


def _from_a_stream(prompt: str) -> str:
    screen().write(prompt)
    if not (line := sys.stdin.readline(LONGEST_LINE)):
        raise EOFError
    answer = line.removeprefix("\N{BYTE ORDER MARK}").strip()
    if not sys.stdin.isatty():  # no terminal echoes it, and a transcript should read the same
        print(as_echoed(answer), flush=True)
    return answer


def _from_a_person(prompt: str, keys: str) -> str:
    *above, prompt = fitted_prompt(screen(), prompt).split("\n")
    for line in above:
        print(line)
    if keyboard := screen().keys:
        if keys:
            return keyboard.read(prompt, keys)
        keyboard.let_go()
    early = _typed_ahead()
    if early.endswith(("\n", "\r")):
        print(prompt + early.strip(), flush=True)
        return early.strip()
    if not (readline := _line_editor()):  # then the terminal edits the line itself
        print(prompt + early, end="", flush=True)
        if not (line := sys.stdin.readline()):
            raise EOFError
        return (early + line).strip()
    prompt = COLOUR.sub("\001\\g<0>\002", prompt)  # colours take no room
    if _is_libedit(readline):  # which can't be given the start of a line
        return (early + input(prompt + early)).strip()
    readline.set_startup_hook(lambda: readline.insert_text(early))
    return input(prompt).strip()


def _line_editor() -> ModuleType | None:
    """Windows has none, and libedit crashes on letters that the locale lacks."""
    try:
        readline = import_module("readline")
    except ImportError:
        return None
    return None if _is_libedit(readline) and locale.getencoding() != "UTF-8" else readline


def _is_libedit(readline: ModuleType) -> bool:
    return "libedit" in (readline.__doc__ or "")


def _typed_ahead() -> str:
    """The first line that was typed before its prompt. An Enter alone answers nothing."""
    if os.name == "nt":  # whose console can't be asked whether a line is waiting
        return key_presses().line_so_far()
    typed = b""
    while not typed.endswith((b"\n", b"\r")) and select.select([sys.stdin], [], [], 0)[0]:
        if not (byte := os.read(sys.stdin.fileno(), 1)):
            raise EOFError
        typed = (typed + byte).lstrip()
    return typed.decode(sys.stdin.encoding, "replace")
