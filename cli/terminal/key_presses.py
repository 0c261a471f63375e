"""The keys pressed at this keyboard, on any system. Importing this loads prompt_toolkit."""

import asyncio
import os
import signal
import sys
import time
from collections import deque
from contextlib import suppress
from math import inf

from prompt_toolkit.input import Input
from prompt_toolkit.keys import Keys

# What `KeyPresses.next` returns besides printable characters.
ENTER, BACKSPACE, END_OF_INPUT, RESUMED = "\n", "\b", "\x04", "\x1a"

_CTRL_C, _CTRL_Z = "\x03", RESUMED
_SAME_KEY = {"\r": ENTER, "\x7f": BACKSPACE}
_RAW_SECONDS = 0.5  # between resets of the terminal's mode, which a shell undoes if it stops us


class KeyPresses:
    """A queue of keys. Arrows, function keys and Alt with a letter never reach it."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self._waiting = deque[str]()
        self._has_half_a_key = False  # an Escape, which may yet turn out to begin an arrow

    def next(self, seconds: float = inf) -> str:
        """The next key, or nothing if none is pressed within so many seconds."""
        give_up = time.monotonic() + seconds
        while not self._waiting:
            self._collect(min(give_up - time.monotonic(), _RAW_SECONDS))
            if not self._waiting and time.monotonic() >= give_up:
                return ""
        key = self._waiting.popleft()
        if key == _CTRL_C:
            raise KeyboardInterrupt
        if key == _CTRL_Z:
            if sys.platform == "win32":
                return END_OF_INPUT
            os.kill(0, signal.SIGTSTP)
        return key

    def discard(self) -> None:
        """Forget what has been pressed so far."""
        while self.next(0) and not self._source.closed:
            pass

    def line_so_far(self) -> str:
        """The first line that has been typed, with its Enter if it has one. Blank ones go."""
        typed = ""
        while not typed.endswith(ENTER) and (key := self.next(0)) not in ("", END_OF_INPUT):
            typed = (typed[:-1] if key == BACKSPACE else typed + key).lstrip()
        return typed

    def _collect(self, seconds: float) -> None:
        with self._source.raw_mode():
            has_input = seconds > 0 and asyncio.run(self._input_comes_within(seconds))
            presses = self._source.read_keys()
        keys = [press.key for press in presses]
        # An Escape of its own came before this key. Any other begins a sequence that has no name.
        if Keys.Escape in keys and not (self._has_half_a_key and len(keys) == 2):
            del presses[keys.index(Keys.Escape) :]
        if sys.platform != "win32":  # where letting go of a key is input too
            self._has_half_a_key = not keys and (has_input or self._has_half_a_key)
        for press in presses:
            if len(press.data) == 1 or press.key is Keys.BracketedPaste:
                typed = (_SAME_KEY.get(key, key) for key in press.data)
                self._waiting += filter(_is_of_use, typed)
        if self._source.closed:
            self._waiting.append(END_OF_INPUT)

    async def _input_comes_within(self, seconds: float) -> bool:
        has_come = asyncio.Event()
        with self._source.attach(has_come.set), suppress(TimeoutError):
            await asyncio.wait_for(has_come.wait(), seconds)
        return has_come.is_set()


def _is_of_use(key: str) -> bool:
    return key.isprintable() or key in (ENTER, BACKSPACE, END_OF_INPUT, _CTRL_C, _CTRL_Z)
