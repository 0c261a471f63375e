"""Connections to PostgreSQL. Importing this needs its driver, from the `postgres` extra."""

import os
import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bj.db.store.location import LedgerError, Server

_CONNECT_SECONDS = 10
# With these, libpq gives up on a host that has been silent for 25 seconds.
_KEEPALIVES = {
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def connect(server: Server) -> psycopg.Connection:
    """The address goes to libpq as it is, so whatever `psql` takes will do."""
    # Nothing is prepared, because a pooler may give each transaction another session.
    return psycopg.connect(**_settings(server), prepare_threshold=None)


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
    return {**timeout, **_KEEPALIVES, **given, "client_encoding": "utf8"}
