"""A terminal at a hosted table, and the host's own, which is read whether or not it is asked."""

import _thread
import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output

from bj.cli.hosting.connection import Connection, GuestView, Message, Report, Typed
from bj.cli.hosting.editor import LineEditor
from bj.cli.hosting.guests import ABSENT, GONE, State
from bj.cli.play.telling.summary import Summary
from bj.cli.terminal import keyboard
from bj.cli.terminal.drawing import USUAL_SIZE, shortened
from bj.cli.terminal.screen import Style, is_interactive, screen, styled
from bj.game.words import listed, some_of

_TALK_MARK = "\N{RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK}"
_READ_AHEAD = 100  # lines, of a script
_ROOM_TO_TYPE = 12  # columns
_SECONDS_TO_STOP = 0.2


@dataclass(eq=False, kw_only=True)
class TerminalConnection(Connection):
    """A screen whose last line is its prompt. A script has no `editor`, and is sent only text."""

    loop: asyncio.AbstractEventLoop
    editor: LineEditor | None = None
    _shown: tuple[str, int | None] = ("", None)  # the prompt, and its question's id
    _view: GuestView = field(default_factory=GuestView)
    _summary: Summary | None = None  # that was said last, and needs no repeating to go home

    def deliver(self, message: Message) -> None:
        if message.speaker is None:
            self.say(message.text)
        else:
            mark = ">>" if self.in_letters else _TALK_MARK
            self.say(styled(f"{mark} {message.speaker}: {message.text}", Style.MAGENTA))

    def catch_up(self, messages: Sequence[Message], last_seen: int) -> None:
        if missed := [message for message in messages if message.id > last_seen]:
            self.say("Since you last typed:")
        for message in missed:
            self.deliver(message)

    def start_a_game(self) -> None:
        self._summary = None
        self.say()

    def show(self, view: GuestView) -> None:
        self._say_what_is_new(view)
        question, news, before = view.question, self.take_news(), self._shown
        self._shown = self.coloured(self._prompt(view)), question.id if question else None
        if not news and self._shown == before:
            return
        if self.editor:
            self.loop.call_soon_threadsafe(self.editor.show, news, *self._shown)
        else:
            self.send(("\n" if before[0] else "") + news + self._shown[0])

    def _say_what_is_new(self, view: GuestView) -> None:
        before, self._view = self._view, view
        if view.bells > before.bells and self.editor:
            self.write("\a")
            if view.seconds_left and not self.draws:
                self.say(f"{view.seconds_left} seconds left.")
        if view.hint and view.hint is not before.hint:
            self.say(view.hint.text)
        # Any other notice is in the prompt's line, or was said to the whole table.
        is_to_be_said = view.state in (State.WAITING, State.WATCHING, *GONE) and view.is_in_a_game
        if is_to_be_said and view.notice not in ("", before.notice) and not view.is_paused:
            self.say(view.notice)
        if view.ending and view.ending is not before.ending:
            self.say(f"\n{view.ending.why}")
            if (summary := view.ending.summary) and summary != self._summary:
                summary.say(self)
                self._summary = summary

    def _prompt(self, view: GuestView) -> str:
        clock = f" ({view.seconds_left} s)" if view.seconds_left and self.draws else ""
        clock = " (paused)" if view.is_paused else clock
        if view.question:
            return f"{view.question.prompt.removesuffix(': ')}{clock}: "
        if not (status := _status(view)):
            return ""
        status = shortened(status, (self.width or USUAL_SIZE[0]) - _ROOM_TO_TYPE)
        return f"{styled(status + clock, Style.DIM)} "

    def clear_the_prompt(self) -> None:
        self.show(GuestView(bells=self._view.bells))

    def heard(self, line: str) -> None:
        if not self.editor and self._shown[0]:  # nothing has echoed it
            self.send(f"{keyboard.as_echoed(line)}\n")
        self._shown = "", None

    def send(self, text: str) -> None:
        """Write to a script, from any thread."""
        raise NotImplementedError


def _status(view: GuestView) -> str:
    """What takes the place of a prompt, for someone who has no question."""
    if view.state in ABSENT:
        return "You are away. Enter brings you back:"
    if not view.is_in_a_game:
        return view.notice
    if view.waiting_for:
        return f"Waiting for {listed(some_of(view.waiting_for, 4))}..."
    return "Waiting for the host..." if view.is_paused else ""


@dataclass(eq=False, kw_only=True)
class KeyboardConnection(TerminalConnection):
    """This program's own screen and keyboard. Until it is `reporting_to`, it writes at once."""

    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.new_event_loop)
    _unread: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(_READ_AHEAD))
    _is_reporting: bool = False
    _suggestions: list[str] = field(default_factory=list)

    def write(self, text: str) -> None:
        (super().write if self._is_reporting else self.send)(text)

    def suggest(self, text: str) -> None:
        """A command is of use only once the evening is over."""
        self._suggestions.append(text)

    def start_a_game(self) -> None:
        super().start_a_game()
        self._suggestions.clear()

    @property
    def is_script(self) -> bool:
        return not self.editor

    def send(self, text: str) -> None:
        screen().write(text)

    def heard(self, line: str) -> None:
        super().heard(line)
        self._unread.release()

    @contextmanager
    def reporting_to(self, report: Report) -> Iterator[None]:
        """After the block, the keyboard is free again for whatever is asked next."""
        self._is_reporting = True
        try:
            with closing(self.loop), self._reading(report):
                try:
                    yield
                finally:
                    self.clear_the_prompt()
        finally:
            self._is_reporting = False
            for text in self._suggestions:
                screen().suggest(text)

    @contextmanager
    def _reading(self, report: Report) -> Iterator[None]:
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
