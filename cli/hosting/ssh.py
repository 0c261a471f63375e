"""The SSH server of a hosted table: one code to get in, one session each, and nothing else."""

import asyncio
import logging
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Any

import asyncssh

from bj.cli.terminal.addresses import reachable_at
from bj.cli.terminal.guest import GuestSession
from bj.cli.terminal.screen import Style, say, say_verbatim, styled
from bj.cli.terminal.shared_screens import Report
from bj.db.store.location import data_folder, make_folder_for
from bj.game.errors import BjError

MOST_CONNECTIONS = 32
LOGIN_SECONDS = 20
_SECONDS_TO_CLOSE = 1  # for the last lines to reach everyone
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # with none that looks like another: 16 are 79 bits
# What a game has no use for is turned off by name, whatever its default.
_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(("password_auth", "kbdint_auth", "public_key_auth", "host_based_auth"), False),
    **dict.fromkeys(("gss_kex", "gss_auth", "rdns_lookup", "line_editor"), False),
    **dict.fromkeys(("agent_forwarding", "x11_forwarding", "allow_scp"), False),
    **dict.fromkeys(("gss_host", "x509_trusted_certs", "sftp_factory", "compression_algs"), None),
    "kex_algs": "-diffie-hellman-*",  # a stranger could keep the server busy with those
    "max_startups": None,  # it would turn a guest away, where `make_room` drops a stranger
    "accept_env": ["BJ_PLAIN", "NO_COLOR"],
    "server_version": "bj",
    "errors": "surrogateescape",  # so that bytes which are no text are refused as an answer
    "keepalive_interval": 5,
    "keepalive_count_max": 3,
}


class Server:
    """The server on a port that is open already. It tells `report` what its guests do."""

    def __init__(self, port: socket.socket, report: Report) -> None:
        self.code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        self.report = report
        self.connections: set[asyncssh.SSHServerConnection] = set()
        self.strangers: list[asyncssh.SSHServerConnection] = []  # with no code yet, oldest first
        self._port, self._key = port, _host_key()

    def make_room(self) -> None:
        """Past the limit the oldest stranger goes, so that no crowd of them keeps a guest out."""
        if len(self.connections) > MOST_CONNECTIONS:
            self.connections.remove(oldest := self.strangers.pop(0))
            oldest.abort()

    def invite(self) -> None:
        host, number, *_ = self._port.getsockname()
        addresses = reachable_at(ip_address(host))
        where = "computer" if addresses[0].is_loopback else "network"
        say(f"\nFriends on this {where} can sit down with{' one of' * bool(addresses[1:])}:\n")
        for address in addresses:
            say_verbatim(f"  {styled(f'ssh -p {number} {self.code}@{address}', Style.BOLD)}")
        say(f"\nThe first time, ssh asks them to trust this key:\n{self._key.get_fingerprint()}\n")

    @contextmanager
    def running(self) -> Iterator[None]:
        for library in ("asyncio", "asyncssh"):  # or a broken connection is news at the table
            logging.getLogger(library).addHandler(logging.NullHandler())
        loop = asyncio.new_event_loop()
        listener = loop.run_until_complete(self._listen())
        (thread := threading.Thread(target=loop.run_forever, daemon=True)).start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(self._close(listener), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    async def _listen(self) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            sock=self._port,
            server_factory=lambda: _Connection(self),
            server_host_keys=[self._key],
            login_timeout=LOGIN_SECONDS,
            **_OPTIONS,
        )

    async def _close(self, listener: asyncssh.SSHAcceptor) -> None:
        listener.close()
        closing = [asyncio.create_task(each.wait_closed()) for each in self.connections]
        if closing:
            await asyncio.wait(closing, timeout=_SECONDS_TO_CLOSE)
        for connection in list(self.connections):
            connection.abort()
        await asyncio.gather(*closing)


class _Connection(asyncssh.SSHServer):
    """One connection. The library refuses every kind of forwarding that is not allowed here."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._session: GuestSession | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._timer = asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_if_idle)
        self._server.connections.add(conn)
        self._server.strangers.append(conn)
        self._server.make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.connections.discard(self._connection)
        self._forget_stranger()

    def auth_completed(self) -> None:
        self._forget_stranger()

    def begin_auth(self, username: str) -> bool:
        """The code needs nothing more. Any other name needs a way in that doesn't exist."""
        if secrets.compare_digest(username.lower().encode(), self._server.code.encode()):
            return False
        self._connection.send_auth_banner("That is not this game's code: ask the host for it.\n")
        return True

    def session_requested(self) -> GuestSession | bool:
        if self._session:
            return False
        self._session = GuestSession(self._server.report)
        return self._session

    def _forget_stranger(self) -> None:
        if self._connection in self._server.strangers:
            self._server.strangers.remove(self._connection)

    def _close_if_idle(self) -> None:
        if not (self._session and self._session.screen):
            self._connection.abort()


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
