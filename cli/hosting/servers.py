"""A table's servers, which share one thread and one code."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager, suppress
from socket import socket

from bj.cli.hosting.addresses import open_port, read_address
from bj.cli.hosting.connection import Report
from bj.cli.hosting.invitation import Invitation
from bj.cli.hosting.settings import Hosting, Tonight
from bj.cli.hosting.ssh.server import SshServer
from bj.cli.terminal.screen import Screen
from bj.game.errors import BadInput

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # with none that looks like another: 16 are 79 bits


class Servers:
    """Their ports open at once, so that a bad one is refused first. They answer while `running`."""

    def __init__(self, hosting: Hosting, report: Report, earlier: Tonight | None = None) -> None:
        """A restart keeps the `earlier` code and, unless another is asked for, its ports."""
        self.code = earlier.code if earlier else _new_code()
        self._report = report
        self._address, port = read_address(hosting.listen or "")
        kept = earlier if earlier and port in (0, earlier.ssh_port) else None
        with ExitStack() as cleanup:
            ssh_port = cleanup.enter_context(self._open([kept and kept.ssh_port], port))
            self.ssh = SshServer(ssh_port, self.code, report)
            self.web_port = None
            if hosting.web is not False:
                wanted = [kept and kept.web_port, port and port + 1]
                self.web_port = cleanup.enter_context(self._open(wanted, 0))
            self.loop = cleanup.enter_context(closing(asyncio.new_event_loop()))
            self.close = cleanup.pop_all().close

    def _open(self, wanted: Iterable[int | None], otherwise: int) -> socket:
        for port in filter(None, wanted):
            with suppress(BadInput, OverflowError):
                return open_port(self._address, port)
        return open_port(self._address, otherwise)

    async def _start(self, serving: AsyncExitStack, ledger: str) -> None:
        await serving.enter_async_context(self.ssh.serving())
        if self.web_port:
            from bj.cli.hosting.web.server import WebServer

            web = WebServer(self.web_port, self.code, self._report, ledger)
            await serving.enter_async_context(web.serving())

    @contextmanager
    def running(self, ledger: str) -> Iterator[None]:
        for library in ("asyncio", "asyncssh", "aiohttp"):  # or a broken connection is news here
            logging.getLogger(library).addHandler(logging.NullHandler())
        serving = AsyncExitStack()
        self.loop.run_until_complete(self._start(serving, ledger))
        (thread := threading.Thread(target=self.loop.run_forever, daemon=True)).start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(serving.aclose(), self.loop).result()
            self.loop.call_soon_threadsafe(self.loop.stop)
            thread.join()

    def tonight(self, hosts_names: list[str]) -> Tonight:
        return Tonight(self.code, *self._ports, hosts_names)

    def invite(self, to: Screen) -> None:
        fingerprint = self.ssh.key.get_fingerprint()
        Invitation(self._address, self.code, *self._ports, fingerprint).show(to)

    @property
    def _ports(self) -> tuple[int, int | None]:
        web_port = self.web_port.getsockname()[1] if self.web_port else None
        return self.ssh.port.getsockname()[1], web_port


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
