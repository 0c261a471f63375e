"""A guest's terminal at the far end of SSH: what they are shown, and the lines that they type."""

import asyncio
import os
import re
import time
from dataclasses import dataclass, field

from asyncssh import SSHServerChannel, SSHServerSession
from wcwidth import width

from bj.cli.terminal.drawing import USUAL_SIZE
from bj.cli.terminal.screen import asks_for_plain
from bj.cli.terminal.shared_screens import Came, Report, SharedScreen, Typed, Went

LONGEST_ANSWER = 200  # characters
_MOST_UNSENT = 1 << 18  # bytes that wait for a guest who has stopped reading
# A flood is more than so many characters in so many seconds, with no answer among them.
_FLOOD, _FLOOD_SECONDS, _COST_OF_A_LINE = 16_000, 5, 400
_NARROWEST, _LARGEST = 20, 500
_SPECIAL_KEYS = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.|.)?")  # arrows, and the like
_CTRL_C, _CTRL_D, _CTRL_U = "\x03", "\x04", "\x15"


class GuestSession(SSHServerSession[str]):
    """One guest's session, on the server's thread. Whatever is not a plain login is refused.

    It edits the line itself, because the library's editor keeps a flood of keys out of sight.
    """

    def __init__(self, report: Report) -> None:
        self._report, self._loop = report, asyncio.get_running_loop()
        self.size: os.terminal_size | None = None
        self.unanswered, self._counted_since = 0, 0.0
        self.screen: GuestScreen | None = None
        self._line = ""

    def connection_made(self, chan: SSHServerChannel[str]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(_MOST_UNSENT)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        kind, settings = self._channel.get_terminal_type(), self._channel.get_environment()
        if kind is not None:
            self.terminal_size_changed(*self._channel.get_terminal_size())
        self.screen = GuestScreen(
            plain=asks_for_plain(settings),
            session=self,
            is_dumb=kind in (None, "dumb"),
            wants_colour=not settings.get("NO_COLOR"),
        )
        self._report(Came(self.screen))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        size = (width, height) if width and height else USUAL_SIZE
        self.size = os.terminal_size([max(_NARROWEST, min(side, _LARGEST)) for side in size])

    def data_received(self, data: str, datatype: int | None) -> None:
        data = data.replace("\r\n", "\n").replace("\r", "\n" if self.size else "")
        if (now := time.monotonic()) > self._counted_since + _FLOOD_SECONDS:
            self.unanswered, self._counted_since = 0, now
        self.unanswered += len(data) + data.count("\n") * _COST_OF_A_LINE
        if self.unanswered > _FLOOD:
            self._write("\nThat was too much at once, so the line is closed: connect again.\n")
            self._channel.get_connection().close()
            return
        self._write("".join(map(self._press, _SPECIAL_KEYS.sub("", data))) * bool(self.size))

    def eof_received(self) -> bool:
        """A terminal's input ends when its window is closed. A script may still be reading."""
        if self.size:
            self._channel.get_connection().close()
        else:
            self._enter(None)
        return True

    def pause_writing(self) -> None:
        self._channel.get_connection().abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self.screen:
            self._report(Went(self.screen))

    def show(self, text: str) -> None:
        """Write from any thread. What they were typing stays at the foot."""

        def write() -> None:
            typed = _echo(self._line) if self.size else ""
            self._write(_erased(typed) + text + typed)

        self._loop.call_soon_threadsafe(write)

    def end(self, status: int) -> None:
        self._loop.call_soon_threadsafe(self._channel.exit, status)

    def _press(self, key: str) -> str:
        """Take one key, and return its echo."""
        before = self._line
        if key == "\n":
            self._line = ""
            self._enter(before if len(before) > LONGEST_ANSWER else before.strip())
            return key
        if key == _CTRL_C or (key == _CTRL_D and not before):
            self._line = ""
            self._enter("q")
            return "\n"
        if key in ("\x7f", "\b", _CTRL_U):
            self._line = "" if key == _CTRL_U else before[:-1]
            return _erased(_echo(before[len(self._line) :]))
        if key >= " " and len(before) <= LONGEST_ANSWER:  # one more shows that it is too long
            self._line += key
        return _echo(self._line[len(before) :])

    def _enter(self, line: str | None) -> None:
        if self.screen:
            self._report(Typed(self.screen, line, time.monotonic()))

    def _write(self, text: str) -> None:
        if text and not self._channel.is_closing():
            self._channel.write(text.replace("\n", "\r\n") if self.size else text)


def _echo(typed: str) -> str:
    return "".join(key if key.isprintable() else "?" for key in typed)


def _erased(shown: str) -> str:
    return "\b \b" * width(shown)


@dataclass(eq=False, kw_only=True)
class GuestScreen(SharedScreen):
    """A guest's screen, for the game's own thread to write to."""

    session: GuestSession = field(repr=False)
    is_dumb: bool
    wants_colour: bool

    @property
    def size(self) -> os.terminal_size | None:
        return self.session.size

    @property
    def encoding(self) -> str:
        return "utf-8"

    @property
    def has_colour(self) -> bool:
        return self.wants_colour and not self.is_dumb

    @property
    def draws(self) -> bool:
        return not (self.is_dumb or self.plain)

    @property
    def takes_commands(self) -> bool:
        return False

    def answered(self) -> None:
        self.session.unanswered = 0

    def close(self, status: int = 0) -> None:
        super().close()
        self.session.end(status)

    def _send(self, text: str) -> None:
        self.session.show(self.coloured(text))
