"""What any server of the table allows its connections."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from bj.cli.hosting.connection import Connection

MOST_CONNECTIONS = 32
LOGIN_SECONDS = 120  # long enough to compare a fingerprint
MOST_UNSENT = 1 << 18  # bytes that wait for a guest who has stopped reading
TOO_MUCH = "That was too much at once, so the connection is closed: connect again."

_A_GLANCE = 0.01  # seconds
_FLOOD_BYTES, _FLOOD_SECONDS, _BYTES_FOR_A_LINE = 16_000, 5, 400


class FloodGauge:
    """A flood is too much input in a few seconds, with no answer among it."""

    def __init__(self) -> None:
        self._bytes, self._since = 0, 0.0

    def overflows_with(self, size: int, lines: int) -> bool:
        if (now := time.monotonic()) > self._since + _FLOOD_SECONDS:
            self._bytes, self._since = 0, now
        self._bytes += size + lines * _BYTES_FOR_A_LINE
        return self._bytes > _FLOOD_BYTES

    def reset(self) -> None:
        self._bytes = 0


@dataclass(eq=False)
class OpenSocket:
    """It has a `connection` once it has given the code, and asked for the table."""

    abort: Callable[[], None]
    connection: Connection | None = None


class OpenSockets(list[OpenSocket]):
    """A server's connections, oldest first."""

    def let_in(self, new: OpenSocket) -> None:
        """Past the limit, close the oldest stranger, or else the oldest who has given no name."""
        if len(self) >= MOST_CONNECTIONS:
            strangers = (old for old in self if not old.connection)
            idle = (old for old in self if old.connection and not old.connection.is_named)
            if not (oldest := next(strangers, None) or next(idle, None)):
                new.abort()
                return
            self.remove(oldest)
            oldest.abort()
        self.append(new)
        asyncio.get_running_loop().call_later(LOGIN_SECONDS, self._close_if_a_stranger, new)

    def forget(self, closed: OpenSocket) -> None:
        if closed in self:
            self.remove(closed)

    def _close_if_a_stranger(self, open_socket: OpenSocket) -> None:
        if open_socket in self and not open_socket.connection:
            open_socket.abort()

    async def close(self, seconds: float) -> None:
        """Give guests a moment to take their last words and hang up, and then close them all."""
        give_up = time.monotonic() + seconds
        while any(each.connection for each in self) and time.monotonic() < give_up:
            await asyncio.sleep(_A_GLANCE)
        for each in list(self):
            each.abort()
        await asyncio.sleep(_A_GLANCE)
