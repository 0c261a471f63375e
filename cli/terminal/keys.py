"""Quick play's single keys. A key acts at once, and whatever follows it closely is dropped."""

import os
import select
import sys
import time
from contextlib import ExitStack
from importlib import import_module

WORD_SECONDS = 0.7  # that `s` and `h` wait for the rest of a word; a held key repeats within it
FOLLOWS_SECONDS = 0.45  # which is slower than anyone types a word
_BEGINS_A_WORD = ("s", "h")  # `split` must not stand, and `help` must not hit
_END_OF_INPUT = "\x04"


class Keys:
    """The keyboard of one sitting. From a key until the next line, it echoes nothing."""

    def __init__(self) -> None:
        self._has_used_a_lone_key = False
        self._last_key, self._pressed_at = "", 0.0  # unless an Enter has closed it
        self._unechoed = ExitStack()

    @property
    def is_after_a_key(self) -> bool:
        return bool(self._last_key)

    def read(self, prompt: str, keys: str) -> tuple[str, bool]:
        """What is typed first, and whether that is a whole answer. If not, it begins a line."""
        self._stop_echoing()
        print(prompt, end="", flush=True)
        held, held_until = self._last_key, self._pressed_at + WORD_SECONDS
        self._drop_what_follows()
        typed = _pressed(None)
        while typed.startswith("\x1b") or (set(typed) == {held} and time.monotonic() < held_until):
            held_until = time.monotonic() + FOLLOWS_SECONDS
            typed = _pressed(None)
        if typed in _BEGINS_A_WORD and not self._has_used_a_lone_key:
            typed += _pressed(WORD_SECONDS)
        if typed.startswith(_END_OF_INPUT):
            raise EOFError
        if set(typed.strip()) == {typed[0]} and typed[0] in keys:
            self._last_key = "" if typed.endswith("\n") else typed[0]
            self._pressed_at = time.monotonic()
            return typed[0], True
        self.let_go()
        return typed.partition("\n")[0], "\n" in typed

    def let_go(self) -> None:
        """Give the keyboard back as it was, for a line or for the shell."""
        with self._unechoed:
            self._drop_what_follows()

    def _drop_what_follows(self) -> None:
        """Drop a held key, a habitual Enter, or the rest of a word."""
        if not self._last_key:
            return
        self._last_key = ""
        following = _pressed(max(self._pressed_at + FOLLOWS_SECONDS - time.monotonic(), 0))
        self._has_used_a_lone_key |= not following
        while following and not following.endswith("\n"):
            following = _pressed(FOLLOWS_SECONDS)

    def _stop_echoing(self) -> None:
        if sys.platform != "win32":
            import termios
            import tty

            before = termios.tcgetattr(sys.stdin)
            self._unechoed.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, before)
            tty.setcbreak(sys.stdin, termios.TCSANOW if self._last_key else termios.TCSAFLUSH)


def _pressed(seconds: float | None) -> str:
    """What is typed within so many seconds, in lower case."""
    if sys.platform == "win32":
        console, give_up = import_module("msvcrt"), time.monotonic() + (seconds or 0)
        while not console.kbhit() and (seconds is None or time.monotonic() < give_up):
            time.sleep(0.01)
        typed = console.getwch() if console.kbhit() else ""
    elif select.select([sys.stdin], [], [], seconds)[0]:
        typed = os.read(sys.stdin.fileno(), 1024).decode(errors="replace") or f"{_END_OF_INPUT}\n"
    else:
        typed = ""
    return typed.lower().replace("\r", "\n")
