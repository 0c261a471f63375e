"""Connections to PostgreSQL that give up on a server which has stopped answering."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import psycopg
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict

from bj.db.store.location import LedgerError, Server

T = TypeVar("T")

SPEAK_AFTER = 5  # seconds of silence
GIVE_UP_AFTER = 15
_CONNECT_SECONDS = 10
_AT_WORK = (
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE state = 'active' AND usename = session_user AND pid <> pg_backend_pid()"
)


def connector(server: Server, notify: Callable[[str], None]) -> Callable[[], psycopg.Connection]:
    """The address goes to libpq as it is, so whatever `psql` takes will do."""
    settings: dict[str, Any] = _settings(server) | {
        "client_encoding": "utf8",
        "prepare_threshold": None,  # a pooler may give each transaction another session
    }

    def is_at_work() -> bool:
        """A long query is silent too, but then the server can say that it is running one."""
        with suppress(psycopg.Error), connect(patient=False) as other:
            return bool(other.execute(_AT_WORK).fetchall()[0][0])
        return False

    def connect(*, patient: bool = True) -> psycopg.Connection:
        connection = _Watched.connect(**settings)
        if patient:
            connection.notify, connection.is_at_work = notify, is_at_work
        return connection

    return connect


class _Watched(psycopg.Connection):
    notify: Callable[[str], None] = staticmethod(lambda _: None)
    is_at_work: Callable[[], bool] = staticmethod(lambda: False)

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._timing(gen), *args, **kwargs)

    def _timing(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes this ten times a second, with nothing `ready` while it is waiting."""
        heard, spoken = time.monotonic(), False
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                silence = 0 if ready else time.monotonic() - heard
                if silence > SPEAK_AFTER and not spoken:
                    self.notify("Waiting for the PostgreSQL server. Ctrl-C twice gives up.")
                    spoken = True
                if silence > GIVE_UP_AFTER and not self.is_at_work():
                    self.close()
                    raise psycopg.OperationalError("timed out: the server has stopped answering")
                if ready or silence > GIVE_UP_AFTER:
                    heard = time.monotonic()
                wanted = steps.send(ready)
        except StopIteration as done:
            return cast(T, done.value)


def _settings(server: Server) -> dict[str, Any]:
    # Past an unescaped @ or /, the rest of a password would be looked up as a host, and printed.
    place = re.split(r"\?\w+=", server.url)[0].partition("://")[2]
    user, at, rest = place.partition("@")
    try:
        if at and ("/" in user or "@" in rest.partition("/")[0]):
            raise ValueError
        given = conninfo_to_dict(server.url)
    except (psycopg.Error, ValueError):
        raise LedgerError(
            "that is not a PostgreSQL address: write postgresql://USER@HOST:PORT/DATABASE, "
            "with an at sign in a password as %40 and a slash as %2F"
        ) from None
    timeout = {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": _CONNECT_SECONDS}
    return {**timeout, **given}
