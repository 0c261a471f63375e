"""A terminal at a hosted table, and the host's own, which is read whether or not it is asked."""

import _thread
import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output

from bj.cli.hosting.connection import Connection, GuestView, Report, Typed
from bj.cli.hosting.editor import LineEditor
from bj.cli.terminal import keyboard
from bj.cli.terminal.drawing import USUAL_SIZE, shortened
from bj.cli.terminal.screen import Style, is_interactive, screen, styled

_READ_AHEAD = 100  # lines, of a script
_ROOM_TO_TYPE = 12  # columns
_SECONDS_TO_STOP = 0.2


@dataclass(eq=False, kw_only=True)
class TerminalConnection(Connection):
    """A screen whose last line is its prompt. A script has no `editor`, and is sent only text."""

    loop: asyncio.AbstractEventLoop
    editor: LineEditor | None = None
    _shown: tuple[str, int | None] = ("", None)  # the prompt, and its question's id
    _bells: int = 0

    def show(self, showing: GuestView) -> None:
        question = showing.question
        if showing.bells > self._bells and self.editor:
            self.write("\a")
            if showing.seconds_left and not self.draws:
                self.say(f"{showing.seconds_left} seconds left.")
        self._bells = showing.bells
        news, before = self.take_news(), self._shown
        self._shown = self.coloured(self._prompt(showing)), question.id if question else None
        if not news and self._shown == before:
            return
        if self.editor:
            self.loop.call_soon_threadsafe(self.editor.show, news, *self._shown)
        else:
            self.send(("\n" if before[0] else "") + news + self._shown[0])

    def _prompt(self, showing: GuestView) -> str:
        clock = f" ({showing.seconds_left} s)" if showing.seconds_left and self.draws else ""
        if showing.question:
            return f"{showing.question.prompt.removesuffix(': ')}{clock}: "
        if not showing.status:
            return ""
        status = shortened(showing.status, (self.width or USUAL_SIZE[0]) - _ROOM_TO_TYPE)
        return f"{styled(status + clock, Style.DIM)} "

    def heard(self, line: str) -> None:
        if not self.editor and self._shown[0]:  # nothing has echoed it
            self.send(f"{keyboard.as_echoed(line)}\n")
        self._shown = "", None

    def send(self, text: str) -> None:
        """Write to a script, from any thread."""
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class KeyboardConnection(TerminalConnection):
    """This program's own screen and keyboard."""

    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.new_event_loop)
    _unread: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(_READ_AHEAD))

    @property
    def is_script(self) -> bool:
        return not self.editor

    @property
    def takes_commands(self) -> bool:
        return screen().takes_commands

    def send(self, text: str) -> None:
        screen().write(text)

    def heard(self, line: str) -> None:
        super().heard(line)
        self._unread.release()

    def close(self, status: int = 0) -> None:
        self.show(GuestView())

    @contextmanager
    def reporting_to(self, report: Report) -> Iterator[None]:
        """After the block, the keyboard is free again for whatever is asked next."""
        if not is_interactive():
            threading.Thread(target=self._read_a_script, args=[report], daemon=True).start()
            yield
            return
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"  # or it warns where the terminal doesn't answer
        self.editor = editor = LineEditor(self, create_input(), create_output(), report)
        editor.keys.add("c-c")(lambda _: _thread.interrupt_main())
        editor.keys.add("c-z", eager=True)(lambda _: run_in_terminal(_suspend))
        # On a thread of its own, so that no guest waits for a terminal that has been paused.
        (thread := threading.Thread(target=self._edit, args=[editor], daemon=True)).start()
        try:
            yield
        finally:
            self.loop.call_soon_threadsafe(editor.stop)
            thread.join()

    def _edit(self, editor: LineEditor) -> None:
        self.loop.run_until_complete(editor.run())

    def _read_a_script(self, report: Report) -> None:
        while self._unread.acquire() and (line := sys.stdin.readline(keyboard.LONGEST_LINE)):
            report(Typed(self, line.removeprefix("\N{BYTE ORDER MARK}").rstrip("\r\n")))
        report(Typed(self, None))


def _suspend() -> None:
    """Ctrl-Z. The signal goes to the main thread, so this one must wait to be stopped with it."""
    if sys.platform != "win32":
        os.kill(0, signal.SIGTSTP)
        time.sleep(_SECONDS_TO_STOP)
