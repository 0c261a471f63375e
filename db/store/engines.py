"""What differs between SQLite and PostgreSQL: connecting, locking, and what errors mean."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import OperationalError

from bj.db.store.files import beside
from bj.db.store.location import LedgerError, Server

_PATIENCE_MS = 60_000  # for a reader, who waits only while SQLite tidies its log
_ATTEMPT_MS = 1000  # for each attempt at the write lock; Ctrl-C is heard in between
_GLANCE_MS = 50  # long enough for a game to store a step
_DENIED = "ask the server's owner for the rights, or connect as another role"
# By the start of the SQL standard's error code.
_SERVER_WAYS_OUT = {
    "42501": _DENIED,
    "3F000": f"the role has no schema that it may use, so {_DENIED}",
    "25006": "the role or the server is read-only, so connect where you may write",
    "22P05": "the database's encoding lacks that character, so use one made with ENCODING 'UTF8'",
    "53": "the server is short of disk, memory or connections, so try again once it has some",
    "42": "the ledger's tables are not as bj left them, so restore it from a backup",
}
_WAIT_ENDED = ("55P03", "57014")  # by lock_timeout or statement_timeout
_QUEUE_MS = 3100  # in PostgreSQL's queue for the lock, before the user is told of the wait
_LOCK_KEY = 0x626A  # "bj"


class Sqlite:
    snapshot = "BEGIN"

    def __init__(self, path: Path, read_only: bool = False) -> None:
        self.path = path
        folder = beside(path, "").parent  # where SQLite keeps its log
        locked = path.exists() and not (os.access(path, os.W_OK) and os.access(folder, os.W_OK))
        self.read_only = read_only or locked

    def connect(self) -> sqlite3.Connection:
        address = self.path.absolute().as_uri()
        if self.read_only:
            # With no log to read, `immutable` spares the side files, which could not be made in a
            # read-only folder, and would stay behind read-only beside a read-only file.
            log = beside(self.path, "-wal")
            address += "?mode=ro" if log.exists() and log.stat().st_size else "?immutable=1"
        return sqlite3.connect(
            address if self.read_only else self.path,
            uri=self.read_only,
            timeout=_PATIENCE_MS / 1000,
            isolation_level=None,  # the driver's own BEGIN comes too late to be safe
            check_same_thread=False,  # the pool lends it to one thread at a time
        )

    def engine(self) -> Engine:
        engine = create_engine(URL.create("sqlite", database=str(self.path)), creator=self.connect)

        @event.listens_for(engine, "connect")
        def configure(connection: sqlite3.Connection, _: Any) -> None:
            connection.execute("PRAGMA foreign_keys=ON")
            connection.execute("PRAGMA synchronous=FULL")

        return engine

    def copy_to(self, file: Path) -> None:
        """Through SQLite's backup API: a plain copy would miss the rounds still in the log."""
        with closing(self.connect()) as source, closing(sqlite3.connect(file)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")  # one file, readable from any medium

    def try_lock(self, connection: Connection, patient: bool = True) -> bool:
        """Begin a transaction as the only writer, unless another holds on to the lock."""
        connection.exec_driver_sql(f"PRAGMA busy_timeout={_ATTEMPT_MS if patient else _GLANCE_MS}")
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
        if code.startswith("SQLITE_CORRUPT") or "decode" in str(error):
            return (
                f"the ledger {self.path} is damaged ({error}): see `bj db check`, "
                "and restore a backup"
            )
        if code.startswith("SQLITE_READONLY"):
            return (
                f"can't write {self.path} (it, or a -wal or -shm file beside it, is read-only): "
                "make them writable, or name another file with --db"
            )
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
            from bj.db.store.server import connect
        except ImportError:
            raise LedgerError(
                "PostgreSQL needs its driver: install bj with its extra, as in "
                "pip install '.[postgres]' in the checkout"
            ) from None
        return create_engine(
            "postgresql+psycopg://",
            creator=lambda: connect(self.server),
            pool_pre_ping=True,  # a game can sit at a prompt for longer than a connection lasts
            # Whatever the server's default, a writer must see what was written while it waited.
            isolation_level="READ COMMITTED",
        )

    def try_lock(self, connection: Connection, patient: bool = True) -> bool:
        """One writer at a time here too, so that both engines behave alike."""
        if connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY})").scalar():
            return True
        try:
            with connection.begin_nested():  # so that a wait which ends spoils no earlier work
                connection.exec_driver_sql(
                    f"SET LOCAL lock_timeout = {_QUEUE_MS if patient else _GLANCE_MS}"
                )
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK_KEY})")
                connection.exec_driver_sql("SET LOCAL lock_timeout TO DEFAULT")
        except OperationalError as error:
            if _state(error.orig) not in _WAIT_ENDED:
                raise
            return False
        return True

    def explain(self, error: BaseException | None) -> str:
        cause = str(error).partition("\n")[0]
        ways_out = (it for code, it in _SERVER_WAYS_OUT.items() if _state(error).startswith(code))
        way_out = next(ways_out, "check the address and that the server is up")
        return f"can't use {self.server} ({cause}): {way_out}"


def not_a_ledger(location: Path | Server) -> str:
    return f"{location} is not a bj ledger, and was left untouched: name another with --db"


def _code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", "")


def _state(error: BaseException | None) -> str:
    return getattr(error, "sqlstate", None) or ""
