"""Quick play's decisions: a key is a whole answer, unless it turns out to begin a word."""

import sys
import time
from contextlib import ExitStack
from functools import cache
from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bj.cli.terminal.key_presses import KeyPresses

WORD_SECONDS = 0.7  # that a letter waits for the rest of a word; a held key repeats within it
PRACTISED_SECONDS = 0.4  # that it waits, once a lone key has been used
FOLLOWS_SECONDS = 0.45  # which is slower than anyone types a word
_AT_ONCE = "yn?q"  # any other key waits: `split` must not stand, nor `draw` double
_VOWELS = "aeiou"  # before a key, one is no slip but a word, like `oh` or `up`
_LONGEST_ANSWER = 40


@cache
def key_presses() -> "KeyPresses":
    """This keyboard's. The first bet needs no keys, and so doesn't wait for prompt_toolkit."""
    from prompt_toolkit.input import create_input

    from bj.cli.terminal.key_presses import KeyPresses

    return KeyPresses(create_input())


class Keys:
    """The keyboard of one sitting. What follows a key closely is dropped, and is not echoed."""

    def __init__(self) -> None:
        self._word_seconds = WORD_SECONDS
        self._last_key, self._pressed_at = "", 0.0  # unless an Enter has closed it
        self._waited = 0.0  # for more letters, after that key
        self._unechoed = ExitStack()

    @property
    def is_after_a_key(self) -> bool:
        return bool(self._last_key)

    def read(self, prompt: str, keys: str) -> str:
        """Ask for one of `keys`, or a word and Enter. Any other key comes back to be refused."""
        self._stop_echoing()
        if not self._last_key:
            key_presses().discard()
        print(prompt, end="", flush=True)
        typed, is_entered = self._typed(prompt, keys)
        print(flush=True)
        # A key may be held. Without an Enter, it may also come straight after a slip of a finger.
        may_have_slipped = not is_entered and typed[0] not in _VOWELS
        slips = typed[:-1].strip(typed[0] if may_have_slipped else typed[-1:])
        if not typed or slips or typed[-1] not in keys:
            return typed.strip()
        if not is_entered:
            self._last_key, self._waited = typed[-1], self._patience(typed, keys)
            is_practised = self._word_seconds == PRACTISED_SECONDS
            # Until then an Enter may yet come, however slowly.
            self._pressed_at = time.monotonic() - (self._waited if is_practised else 0)
        return typed[-1]

    def less_the_wait(self, seconds: float) -> float:
        """Take off the time that the last key waited for more letters, once."""
        waited, self._waited = self._waited, 0
        return max(seconds - waited, 0)

    def let_go(self) -> None:
        """Give the keyboard back as it was, for a line or for the shell."""
        with self._unechoed:
            self._drop_what_follows()

    def _typed(self, prompt: str, keys: str) -> tuple[str, bool]:
        """Echo and collect letters. Returns them, and whether it was Enter that ended them."""
        from wcwidth import wcswidth

        from bj.cli.terminal.key_presses import BACKSPACE, END_OF_INPUT, ENTER, RESUMED

        typed, key = "", self._first_key()
        while key not in ("", ENTER):
            patience, echo = inf, ""
            if key == END_OF_INPUT:
                raise EOFError
            if key == RESUMED:
                echo = prompt + typed
            elif key == BACKSPACE:
                typed, echo = typed[:-1], "\b \b" * wcswidth(typed[-1:])
            elif typed or key != " ":
                echo = key.lower() if len(typed) < _LONGEST_ANSWER else ""
                typed += echo
                patience = self._patience(typed, keys)
            print(echo, end="", flush=True)
            key = key_presses().next(patience)
        return typed, key == ENTER

    def _patience(self, typed: str, keys: str) -> float:
        """How long to wait for another letter. A word that begins with a key waits for Enter."""
        if typed[0] not in keys:
            return WORD_SECONDS
        if typed.strip(typed[0]):
            return inf
        return 0 if typed[1:] or typed in _AT_ONCE else self._word_seconds

    def _first_key(self) -> str:
        """The first that is not the last answer's key, still held down."""
        held, held_until = self._last_key, self._pressed_at + WORD_SECONDS
        self._drop_what_follows()
        while (key := key_presses().next()).lower() == held and time.monotonic() < held_until:
            held_until = time.monotonic() + FOLLOWS_SECONDS
        return key

    def _drop_what_follows(self) -> None:
        """Drop a held key, a habitual Enter, or the rest of a word."""
        if not self._last_key:
            return
        self._last_key, self._waited = "", 0
        following = key_presses().next(self._pressed_at + FOLLOWS_SECONDS - time.monotonic())
        if not following:
            self._word_seconds = PRACTISED_SECONDS
        while following and following.isprintable():
            following = key_presses().next(FOLLOWS_SECONDS)
        key_presses().discard()

    def _stop_echoing(self) -> None:
        """Unlike raw mode, this lets Ctrl-C stop the work between two questions."""
        if sys.platform != "win32":  # which echoes only while a line is being read
            import termios
            import tty

            before = termios.tcgetattr(sys.stdin)
            self._unechoed.callback(termios.tcsetattr, sys.stdin, termios.TCSANOW, before)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
