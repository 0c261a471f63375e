"""A relay on loopback between a browser and a hosted table, which can lose the signal."""

import select
import socket
from contextlib import suppress
from threading import Lock, Thread
from urllib.parse import urlsplit


class Relay:
    """`link` is the host's, by way of the relay. No connection survives a loss of signal."""

    def __init__(self, host):
        self._table = urlsplit(host.link)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = f"http://127.0.0.1:{self._listener.getsockname()[1]}{self._table.path}"
        self._state = "open"
        self._other_end = {}  # None for an end whose bytes go nowhere
        self._to_the_table = set()
        self._lock = Lock()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def cut(self):
        """Close every connection, and each new one."""
        with self._lock:
            self._state = "cut"
            for end in self._other_end:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def drop(self):
        """Pass nothing on, and tell neither side."""
        with self._lock:
            self._state, self._other_end = "dropping", dict.fromkeys(self._other_end)

    def drop_replies(self):
        """Let the table hear the page, but not the other way round."""
        with self._lock:
            self._other_end |= dict.fromkeys(self._to_the_table & self._other_end.keys())

    def mend(self):
        self._state = "open"

    def close(self):
        self._state = "closed"
        self._thread.join()
        for end in (self._listener, *self._other_end):
            end.close()

    def _run(self):
        while self._state != "closed":
            with self._lock:
                ends = [self._listener, *self._other_end]
            for end in select.select(ends, [], [], 0.05)[0]:
                with self._lock:
                    self._accept() if end is self._listener else self._pass_on(end)

    def _accept(self):
        page, _ = self._listener.accept()
        if self._state == "dropping":
            self._other_end[page] = None
            return
        with suppress(ConnectionError):
            if self._state == "open":
                table = socket.create_connection((self._table.hostname, self._table.port))
                self._other_end |= {page: table, table: page}
                self._to_the_table.add(table)
                return
        page.close()

    def _pass_on(self, end):
        other, data = self._other_end[end], b""
        with suppress(OSError):
            data = end.recv(1 << 16)
        with suppress(OSError):
            if other:
                other.sendall(data) if data else other.shutdown(socket.SHUT_WR)
        if not data:
            del self._other_end[end]
            end.close()
