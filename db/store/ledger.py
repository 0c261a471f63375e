"""A ledger's connections and transactions, on SQLite and on PostgreSQL.

Transactions are short: none is ever open across a prompt, or while output waits on a pager.
"""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError

from bj.db.store.files import beside, is_writable
from bj.db.store.location import LedgerError, Location, Server

_PATIENCE_MS = 60_000  # for a reader, who waits only while SQLite tidies its log
_ATTEMPT_MS = 1000  # for each attempt at the write lock; Ctrl-C is heard in between
_GLANCE_MS = 50  # long enough for a game to store a step
_LONG_LOG = 4_000_000  # bytes, which is about where SQLite would make its own checkpoint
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

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log = beside(path, "-wal")
        # In this order, since another game may make the file between the two questions.
        self.read_only = path.exists() and not (
            os.access(path, os.W_OK) and os.access(self._log.parent, os.W_OK)
        )

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.path.absolute().as_uri()}?mode=ro" if self.read_only else self.path,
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
            connection.execute("PRAGMA wal_autocheckpoint=0")  # see `checkpoint`
            connection.execute(f"PRAGMA journal_size_limit={_LONG_LOG}")

        return engine

    def copy_to(self, file: Path) -> None:
        """Copy the ledger as it is at one moment, with the rounds that are still in its log."""
        while not self._try_to_copy(file):
            time.sleep(_GLANCE_MS / 1000)
        with closing(sqlite3.connect(file)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, readable from any medium

    def _try_to_copy(self, file: Path) -> bool:
        """Copy the ledger, and return False if its owner opened or closed it meanwhile."""
        if self.read_only and not self._log.exists():
            # Nobody has it open. SQLite would need to make a log, and leave it in the owner's way.
            changed_at = self.path.stat().st_mtime_ns
            shutil.copyfile(self.path, file)
            return changed_at == self.path.stat().st_mtime_ns and not self._log.exists()
        try:
            with closing(self.connect()) as source, closing(sqlite3.connect(file)) as target:
                source.backup(target)
        except sqlite3.OperationalError:
            if self._log.exists() or not self.read_only:
                raise
            return False
        return True

    def checkpoint(self) -> None:
        """Move a long log into the ledger, while holding every writer off.

        SQLite's own checkpoint lets them in. Up to 3.51.2, a writer that starts the log again at
        that moment can lose what it commits: see https://sqlite.org/wal.html#walresetbug. The
        checkpoint of the last connection to close is safe, since it locks the whole file.
        """
        with suppress(OSError, sqlite3.OperationalError):  # then a later writer will do it
            if self._log.stat().st_size > _LONG_LOG:
                with closing(self.connect()) as lock, closing(self.connect()) as mover:
                    lock.execute("PRAGMA busy_timeout=0")
                    lock.execute("BEGIN IMMEDIATE")
                    mover.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def try_lock(self, connection: Connection, patient: bool = True) -> bool:
        """Begin a transaction as the only writer, unless another holds on to the lock."""
        driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        driver.execute(f"PRAGMA busy_timeout={_ATTEMPT_MS if patient else _GLANCE_MS}")
        try:
            # With a write-ahead log, readers and the writer never wait for each other.
            driver.execute("PRAGMA journal_mode=WAL").fetchall()
            driver.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if not _code(error).startswith("SQLITE_BUSY"):
                raise
            time.sleep(0.01)  # a change of journal mode is refused at once, without the timeout
            return False
        finally:
            driver.execute(f"PRAGMA busy_timeout={_PATIENCE_MS}")
        if not connection.in_transaction():
            connection.begin()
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

    def checkpoint(self) -> None:
        """The server looks after its own log."""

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
        ways_out = (way for code, way in _SERVER_WAYS_OUT.items() if _state(error).startswith(code))
        way_out = next(ways_out, "check the address and that the server is up")
        return f"can't use {self.server} ({cause}): {way_out}"


def not_a_ledger(location: Path | Server) -> str:
    return f"{location} is not a bj ledger, and was left untouched: name another with --db"


def _code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", "")


def _state(error: BaseException | None) -> str:
    return getattr(error, "sqlstate", None) or ""


_NOTICEABLE_SECONDS = 3

# The pool logs a Ctrl-C that comes as a connection closes, and Python would print its traceback.
logging.getLogger("sqlalchemy.pool").addHandler(logging.NullHandler())


class Ledger:
    """Get one from `open_ledger`. `notify` tells the user of waits and upgrades."""

    def __init__(
        self,
        location: Location,
        notify: Callable[[str], None] = lambda _: None,
        stand_in: Path | None = None,
    ) -> None:
        """A `stand_in` is a copy of the ledger to read in its place. Nothing is written to it."""
        self.location = location
        self._is_a_copy = bool(stand_in)
        self.notify = notify
        self._backend = Sqlite(location) if isinstance(location, Path) else Postgres(location)
        self._engine = (Sqlite(stand_in) if stand_in else self._backend).engine()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        with self.explaining(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn the database's failures into one-line `LedgerError`s."""
        try:
            yield
        except DBAPIError as error:
            raise LedgerError(self._backend.explain(error.orig)) from error
        except sqlite3.Error as error:
            raise LedgerError(self._backend.explain(error)) from error

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view, which holds up no writer."""
        with self.connect() as connection:
            connection.exec_driver_sql(self._backend.snapshot)
            yield connection

    @contextmanager
    def writing(
        self, connection: Connection | None = None, *, dry_run: bool = False
    ) -> Iterator[Connection]:
        """Write all or nothing, as the only writer. It waits its turn rather than lose a round."""
        if self._is_a_copy and not dry_run:
            raise LedgerError(f"{self.location} is open for reading only: name another with --db")
        with nullcontext(connection) if connection else self.connect() as writer:
            speak_at: float | None = time.monotonic() + _NOTICEABLE_SECONDS
            while not self._backend.try_lock(writer):
                if speak_at and time.monotonic() > speak_at:
                    self.notify(
                        "Waiting for another program to finish writing. Ctrl-C twice gives up."
                    )
                    speak_at = None
            try:
                yield writer
            except BaseException:
                writer.rollback()
                raise
            (writer.rollback if dry_run else writer.commit)()
        self._backend.checkpoint()

    def write_if_free(self, write: Callable[[Connection], object], patient: bool = False) -> bool:
        """Write what can be done without, after at most a moment's wait. Returns whether it did."""
        file = self.location
        is_to_be_kept = isinstance(file, Path) and (
            file.suffix == ".backup" or not is_writable(file)
        )
        if self._is_a_copy or is_to_be_kept:
            return False
        with suppress(LedgerError), self.connect() as connection:
            if self._backend.try_lock(connection, patient):
                write(connection)
                connection.commit()
                self._backend.checkpoint()
                return True
        return False
