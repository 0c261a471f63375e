"""The SSH server of a hosted table: one code to get in, one session each, and nothing else."""

import asyncio
import os
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from bj.cli.hosting import limits
from bj.cli.hosting.connection import (
    LONGEST_LINE,
    Connected,
    Disconnected,
    Report,
    Typed,
)
from bj.cli.hosting.editor import LineEditor
from bj.cli.hosting.guests import Origin
from bj.cli.hosting.terminals import TerminalConnection
from bj.cli.terminal.drawing import USUAL_SIZE
from bj.cli.terminal.screen import asks_for_plain
from bj.db.store.location import data_folder, make_folder_for
from bj.game.errors import BjError

_SECONDS_TO_CLOSE = 1  # for the last lines to reach everyone
_KEEPALIVE, _PROBE, _UNANSWERED = 5, 0.5, 3  # seconds between them, and how many may be missed
_CUT_OFF = 255  # the status with which ssh itself reports a lost connection
_NARROWEST, _LARGEST = 20, 500
# What a game has no use for is turned off by name, whatever its default.
_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(("password_auth", "kbdint_auth", "public_key_auth", "host_based_auth"), False),
    **dict.fromkeys(("gss_kex", "gss_auth", "rdns_lookup", "line_editor"), False),
    **dict.fromkeys(("agent_forwarding", "x11_forwarding", "allow_scp"), False),
    **dict.fromkeys(("gss_host", "x509_trusted_certs", "sftp_factory", "compression_algs"), None),
    "kex_algs": "-diffie-hellman-*",  # a stranger could keep the server busy with those
    "max_startups": None,  # it would turn a guest away, where `let_in` drops a stranger
    "accept_env": ["BJ_PLAIN", "NO_COLOR"],
    "server_version": "bj",
    "encoding": None,
    "keepalive_interval": _KEEPALIVE,
    "keepalive_count_max": _UNANSWERED,
}


class SshServer:
    """The server on a port that is open already. It tells `report` what its guests do."""

    def __init__(self, port: socket.socket, code: str, report: Report) -> None:
        self.port, self.code, self.report = port, code, report
        self.key = _host_key()
        self.sockets = limits.OpenSockets()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        listener = await asyncssh.listen(
            sock=self.port,
            server_factory=lambda: _Client(self),
            server_host_keys=[self.key],
            login_timeout=limits.LOGIN_SECONDS,
            **_OPTIONS,
        )
        try:
            yield
        finally:
            listener.close()
            await self.sockets.close(_SECONDS_TO_CLOSE)


class _Client(asyncssh.SSHServer):
    """One connection. The library refuses every kind of forwarding that is not allowed here."""

    def __init__(self, server: SshServer) -> None:
        self._server, self._has_a_session = server, False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh, self._socket = conn, limits.OpenSocket(conn.abort)
        self._server.sockets.let_in(self._socket)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.sockets.forget(self._socket)

    def begin_auth(self, username: str) -> bool:
        """The code needs nothing more. Any other name is refused before a password is asked."""
        if secrets.compare_digest(username.lower().encode(), self._server.code.encode()):
            return False
        refusal = "That is not this game's code: ask the host for it."
        self._ssh.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, refusal)
        return True

    def session_requested(self) -> "_Session | bool":
        if self._has_a_session:
            return False
        self._has_a_session = True
        return _Session(self._socket, self._server.report)


class _Session(asyncssh.SSHServerSession[bytes]):
    """One guest's session. Whatever is not a plain login is refused."""

    def __init__(self, open_socket: limits.OpenSocket, report: Report) -> None:
        self.size: os.terminal_size | None = None
        self.gauge = limits.FloodGauge()
        self._socket, self._report = open_socket, report
        self._connection: SshConnection | None = None
        self._keys: PipeInput | None = None
        self._part_of_a_line, self._unsent = b"", ""
        self._cleanup = ExitStack()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self.channel, self.ssh = chan, chan.get_connection()
        chan.set_write_buffer_limits(limits.MOST_UNSENT)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        kind, settings = self.channel.get_terminal_type(), self.channel.get_environment()
        self._connection = self._socket.connection = connection = SshConnection(
            origin=Origin(address=self.channel.get_extra_info("peername")[0]),
            plain=asks_for_plain(settings),
            loop=asyncio.get_running_loop(),
            session=self,
            is_dumb=kind in (None, "dumb"),
            wants_colour=not settings.get("NO_COLOR"),
        )
        if kind is not None:
            self.terminal_size_changed(*self.channel.get_terminal_size())
            self._keys = self._cleanup.enter_context(create_pipe_input())
            stream = cast(TextIO, SimpleNamespace(write=self.write, flush=lambda: None))
            output = Vt100_Output(stream, self._rows_and_columns, kind, enable_cpr=False)
            connection.editor = LineEditor(connection, self._keys, output, self._report)
            self._editing = asyncio.create_task(connection.editor.run())
        self._report(Connected(connection))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        size = (width, height) if width and height else USUAL_SIZE
        self.size = os.terminal_size([max(_NARROWEST, min(side, _LARGEST)) for side in size])

    def _rows_and_columns(self) -> Size:
        return Size(*reversed(self.size or USUAL_SIZE))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if not self._connection or self.channel.is_closing():
            return
        data = data.replace(b"\r\n", b"\n")
        if self.gauge.overflows_with(len(data), data.count(b"\n") + data.count(b"\r")):
            self.write(f"\n{limits.TOO_MUCH}\n")
            self._exit(_CUT_OFF)
            asyncio.get_running_loop().call_later(_SECONDS_TO_CLOSE, self.ssh.abort)
        elif self._keys:
            self._keys.send_bytes(data)
        else:
            *lines, rest = (self._part_of_a_line + data).split(b"\n")
            self._part_of_a_line = rest[: 5 * LONGEST_LINE]  # which is too long in any script
            for line in lines:  # bytes that are no text are refused as an answer
                self._report(Typed(self._connection, line.decode("utf-8-sig", "surrogateescape")))

    def eof_received(self) -> bool:
        """A terminal's input ends when its window is closed. A script may still be reading."""
        if self._keys:
            self.ssh.close()
        elif self._connection:
            self.data_received(b"\n" if self._part_of_a_line else b"", None)
            self._report(Typed(self._connection, None))
        return True

    def pause_writing(self) -> None:
        self.ssh.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._connection:
            self._report(Disconnected(self._connection))
        if self._connection and self._connection.editor:
            self._editing.cancel()
            self._editing.add_done_callback(lambda _: self._cleanup.close())

    def write(self, text: str) -> None:
        """It goes a moment later, so that news and the prompt below it are one packet."""
        if not self._unsent:
            asyncio.get_running_loop().call_later(0, self._flush)
        self._unsent += text.replace("\n", "\r\n") if self._keys else text

    def _flush(self) -> None:
        text, self._unsent = self._unsent, ""
        if text and not self.channel.is_closing():
            self.channel.write(text.encode(errors="replace"))

    def end(self) -> None:
        if self._connection and (editor := self._connection.editor):
            editor.stop()  # which gives the terminal back as it was
            self._editing.add_done_callback(lambda _: self._exit())
        else:
            self._exit()

    def _exit(self, status: int = 0) -> None:
        self._flush()
        self.channel.exit(status)

    def probe(self) -> None:
        self.ssh.set_keepalive(_PROBE, _UNANSWERED)
        asyncio.get_running_loop().call_later(_KEEPALIVE, self.ssh.set_keepalive, _KEEPALIVE)


@dataclass(eq=False, kw_only=True)
class SshConnection(TerminalConnection):
    """A guest's terminal, for the game's own thread to use."""

    session: _Session = field(repr=False)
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

    def send(self, text: str) -> None:
        self.loop.call_soon_threadsafe(self.session.write, text)

    def answered(self) -> None:
        self.session.gauge.reset()

    def probe(self) -> None:
        self.loop.call_soon_threadsafe(self.session.probe)

    def close(self) -> None:
        self.clear_the_prompt()
        self.loop.call_soon_threadsafe(self.session.end)


def _host_key() -> asyncssh.SSHKey:
    """The key is kept, so that a guest's ssh knows this computer next time."""
    make_folder_for(file := data_folder() / "host-key")
    file.touch(0o600)
    file.chmod(0o600)
    if not file.stat().st_size:
        with file.open("ab") as keys:  # if two first games start at once, both use the first key
            keys.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(file)
    except asyncssh.KeyImportError as error:
        raise BjError(f"the key in {file} is damaged: delete it, and bj makes another") from error
