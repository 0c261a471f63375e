"""What differs between SQLite and PostgreSQL: connecting, locking, and what errors mean."""

import re
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError

from bj.db.store.location import LedgerError, Server

_PATIENCE_MS = 60_000  # for a reader, who waits only while SQLite tidies its log
_ATTEMPT_MS = 1000  # for each attempt at the write lock; Ctrl-C is heard in between
_AT_IN_PASSWORD = re.compile("@.*@|password=[^&]*@")
_LOCK_KEY = 0x626A  # "bj"


class Sqlite:
    snapshot = "BEGIN"

    def __init__(self, path: Path) -> None:
        self.path = path

    def engine(self) -> Engine:
        url = URL.create("sqlite", database=str(self.path))
        engine = create_engine(url, connect_args={"timeout": _PATIENCE_MS / 1000})

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _: Any) -> None:
            connection.isolation_level = None  # the driver's own BEGIN comes too late to be safe
            connection.execute("PRAGMA foreign_keys=ON")
            connection.execute("PRAGMA synchronous=FULL")

        return engine

    def try_lock(self, connection: Connection) -> bool:
        """Begin a transaction as the only writer, unless another holds on to the lock."""
        connection.exec_driver_sql(f"PRAGMA busy_timeout={_ATTEMPT_MS}")
        try:
            # With a write-ahead log, readers and the writer never wait for each other.
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if not _code(error.orig).startswith("SQLITE_BUSY"):
                raise
            time.sleep(0.01)  # a change of journal mode is refused at once, without the timeout
            return False
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout={_PATIENCE_MS}")
        return True

    def explain(self, error: BaseException | None) -> str:
        code = _code(error)
        if code == "SQLITE_NOTADB":
            return not_a_ledger(self.path)
        if code.startswith("SQLITE_CORRUPT"):
            return f"the ledger {self.path} is damaged ({error}): restore it from a backup"
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return (
                f"the disk is full or failing ({error}): free some space and try again. "
                f"All that was recorded before is safe in {self.path}"
            )
        return f"can't use the ledger {self.path} ({error}): check it, or name another with --db"


class Postgres:
    snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"

    def __init__(self, server: Server) -> None:
        self.server = server

    def engine(self) -> Engine:
        try:
            url = make_url(self.server.url).set(drivername="postgresql+psycopg")
            if _AT_IN_PASSWORD.search(self.server.url):
                raise ValueError  # the rest of the password would be looked up as a host
            url = url.update_query_dict({"connect_timeout": "10", **url.query})
            # A game can sit at a prompt for longer than a connection lasts.
            return create_engine(url, pool_pre_ping=True, client_encoding="utf8")
        except (ArgumentError, ValueError):
            raise LedgerError(
                "that is not a PostgreSQL address: write postgresql://USER@HOST:PORT/DATABASE, "
                "with any @ in a password as %40"
            ) from None
        except ImportError:
            raise LedgerError(
                "PostgreSQL needs its driver: install bj with its extra, as in "
                "pip install '.[postgres]' in the checkout"
            ) from None

    def try_lock(self, connection: Connection) -> bool:
        """One writer at a time here too, so that both engines behave alike."""
        if connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY})").scalar():
            return True
        time.sleep(0.01)
        return False

    def explain(self, error: BaseException | None) -> str:
        cause = str(error).partition("\n")[0]
        return f"can't use {self.server} ({cause}): check the address and that the server is up"


def not_a_ledger(location: Path | Server) -> str:
    return f"{location} is not a bj ledger, and was left untouched: name another with --db"


def _code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", "")
