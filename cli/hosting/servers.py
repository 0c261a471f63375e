"""A table's servers, which share one thread and one code, and the invitation that leads to them."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, closing, contextmanager
from hashlib import sha256

from bj.cli.hosting.addresses import open_port, reachable_at, read_address
from bj.cli.hosting.link import Report
from bj.cli.hosting.settings import Hosting
from bj.cli.hosting.ssh import SshServer
from bj.cli.terminal.screen import Screen, Style, styled
from bj.game.words import listed

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # with none that looks like another: 16 are 79 bits


class Servers:
    """Their ports open at once, so that a bad one is refused first. They answer while `running`."""

    def __init__(self, hosting: Hosting, report: Report) -> None:
        self.code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        self._address, port = read_address(hosting.listen or "")
        with ExitStack() as cleanup:
            ssh_port = cleanup.enter_context(open_port(self._address, port))
            self.ssh = SshServer(ssh_port, self.code, report)
            self.loop = cleanup.enter_context(closing(asyncio.new_event_loop()))
            self.close = cleanup.pop_all().close

    @contextmanager
    def running(self) -> Iterator[None]:
        for library in ("asyncio", "asyncssh"):  # or a broken connection is news at the table
            logging.getLogger(library).addHandler(logging.NullHandler())
        serving = AsyncExitStack()
        self.loop.run_until_complete(serving.enter_async_context(self.ssh.serving()))
        (thread := threading.Thread(target=self.loop.run_forever, daemon=True)).start()
        try:
            yield
        finally:
            asyncio.run_coroutine_threadsafe(serving.aclose(), self.loop).result()
            self.loop.call_soon_threadsafe(self.loop.stop)
            thread.join()

    def invite(self, to: Screen) -> None:
        addresses, inner = reachable_at(self._address)
        where = "computer" if addresses[0].is_loopback else "network"
        port, fingerprint = self.ssh.port.getsockname()[1], self.ssh.key.get_fingerprint()
        # So that ssh knows this host by its key, and not by an address that another may have had.
        alias = f"-o HostKeyAlias=bj-{sha256(fingerprint.encode()).hexdigest()[:8]}"
        lines = [f"ssh -p {port} {self.code}@{address} {alias}" for address in addresses]
        to.say(f"\nFriends on this {where} can sit down with{' one of' if lines[1:] else ''}:\n")
        for line in lines:
            to.say_verbatim(f"  {styled(line, Style.BOLD)}")
        if inner:
            to.say(f"\nIt also listens at {listed(map(str, inner))}, inside this computer.")
        to.say(f"\nThe first time, ssh asks them to trust this key:\n{fingerprint}\n")
