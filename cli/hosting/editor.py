"""The last line of a hosted table's terminal, which is edited while news scrolls above it."""

from contextlib import suppress

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import create_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import to_formatted_text
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, DummyOutput, Output
from wcwidth import width

from bj.cli.hosting.connection import LONGEST_LINE, SAY, Connection, Report, Typed, Typing

_LONGEST = len(SAY) + LONGEST_LINE + 1  # one more shows that it is too long
# Repeat counts, macros and searches: no use in one short line, and a way to keep the host busy.
_UNUSED = [*(("escape", key) for key in "-0123456789"), ("c-x",), ("c-r",), ("c-s",), ("c-q",)]


class LineEditor:
    """It runs on the servers' thread. A screen that doesn't draw is only sent an echo."""

    def __init__(
        self, connection: Connection, keyboard: Input, output: Output, report: Report
    ) -> None:
        self._connection, self._output, self._report = connection, output, report
        self._prompt, self._echoed = "", ""
        self._question: int | None = None  # the id of the one that is showing
        self._begun_at: int | None = None
        self._is_begun = False
        self._buffer = Buffer(multiline=False, on_text_changed=self._changed)
        # A style of its own keeps the prompt's last space from being left out.
        prompt = BeforeInput(lambda: to_formatted_text(ANSI(self._prompt), "fg:ansidefault"))
        line = Window(BufferControl(self._buffer, [prompt]), wrap_lines=True)
        self.keys = self._bindings()
        self.app = Application[None](
            Layout(line),
            key_bindings=self.keys,
            input=keyboard,
            output=output if connection.draws else DummyOutput(),
            color_depth=ColorDepth.ANSI_COLORS_ONLY
            if connection.has_colour
            else ColorDepth.MONOCHROME,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            erase_when_done=True,
        )

    async def run(self) -> None:
        with create_app_session(self.app.input, self.app.output), suppress(EOFError, OSError):
            await self.app.run_async(handle_sigint=False, set_exception_handler=False)
        self._report(Typed(self._connection, None))

    def stop(self) -> None:
        if self.app.future and not self.app.future.done():
            self.app.exit()

    def show(self, news: str, prompt: str, question: int | None) -> None:
        """Write news above the line. What was being typed stays, after the new prompt."""
        if self._connection.draws:
            self.app.renderer.erase(leave_alternate_screen=False)
            self._write(news)
            self.app.invalidate()
        else:
            self._write(("\n" if self._prompt or self._echoed else "") + news + prompt)
            self._write(self._echoed)
        self._prompt, self._question = prompt, question

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()
        for unused in (*_UNUSED, ("c-z",)):
            keys.add(*unused, eager=True)(lambda _: None)

        @keys.add("c-m")
        def enter(_: KeyPressEvent) -> None:
            self._enter(self._buffer.text)

        @keys.add("c-c")
        @keys.add("c-d", filter=Condition(lambda: not self._buffer.text))
        def leave(_: KeyPressEvent) -> None:
            self._enter("q")

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            self._buffer.insert_text(" ".join(event.data.splitlines()))

        return keys

    def _changed(self, buffer: Buffer) -> None:
        if len(buffer.text) > _LONGEST:
            buffer.text = buffer.text[:_LONGEST]
        if not self._is_begun:
            self._begun_at = self._question
        self._is_begun = bool(buffer.text)
        self._report(Typing(self._connection))
        if not self._connection.draws:
            echo = "".join(letter if letter.isprintable() else "?" for letter in buffer.text)
            kept = next(n for n in range(len(echo), -1, -1) if self._echoed.startswith(echo[:n]))
            self._write("\b \b" * width(self._echoed[kept:]) + echo[kept:])
            self._echoed = echo

    def _enter(self, line: str) -> None:
        """An answer stays on the screen. The table itself repeats what is only talk."""
        if self._connection.draws and self._question:
            self._buffer.cursor_position = len(self._buffer.text)
            self.app.render_counter += 1  # or the line is drawn from a cache
            self.app.renderer.render(self.app, self.app.layout)
            self.app.renderer.reset()
        if self._question or not self._connection.draws:
            self._write("\n")
        begun_at = self._begun_at if self._is_begun else self._question
        self._buffer.reset()
        self._prompt, self._echoed, self._is_begun = "", "", False
        self._report(Typed(self._connection, line, begun_at, self._question))

    def _write(self, text: str) -> None:
        self._output.write_raw(text)
        self._output.flush()
