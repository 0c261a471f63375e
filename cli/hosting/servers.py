"""A table's servers, which share one thread and one code."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager, suppress
from socket import socket

from bj.cli.hosting.addresses import open_port, read_address
from bj.cli.hosting.connection import Report
from bj.cli.hosting.invitation import Invitation
from bj.cli.hosting.settings import Hosting
from bj.cli.hosting.ssh.server import SshServer
from bj.cli.terminal.screen import Screen
from bj.game.errors import BadInput

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # with none that looks like another: 16 are 79 bits


class Servers:
    """Their ports open at once, so that a bad one is refused first. They answer while `running`."""

    def __init__(self, hosting: Hosting, report: Report) -> None:
        self.code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        self._report = report
        self._address, port = read_address(hosting.listen or "")
        with ExitStack() as cleanup:
            ssh_port = cleanup.enter_context(open_port(self._address, port))
            self.ssh = SshServer(ssh_port, self.code, report)
            self.web_port = None
            if hosting.web is not False:
                self.web_port = cleanup.enter_context(self._port_after(port))
            self.loop = cleanup.enter_context(closing(asyncio.new_event_loop()))
            self.close = cleanup.pop_all().close

    def _port_after(self, port: int) -> socket:
        """The one after SSH's, or else any that is free."""
        with suppress(BadInput, OverflowError):
            return open_port(self._address, port + 1 if port else 0)
        return open_port(self._address, 0)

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

    def invite(self, to: Screen) -> None:
        web_port = self.web_port.getsockname()[1] if self.web_port else None
        ssh_port, fingerprint = self.ssh.port.getsockname()[1], self.ssh.key.get_fingerprint()
        Invitation(self._address, self.code, ssh_port, fingerprint, web_port).show(to)
