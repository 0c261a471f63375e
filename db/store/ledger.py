"""A ledger's connections and transactions.

Transactions are short: none is ever open across a prompt, or while output waits on a pager.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bj.db.store.engines import Postgres, Sqlite
from bj.db.store.files import is_writable
from bj.db.store.location import LedgerError, Location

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
        """A `stand_in` is a copy of the ledger to read in its place."""
        self.location = location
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
    def writing(self, connection: Connection | None = None) -> Iterator[Connection]:
        """All or nothing, as the only writer. It waits its turn rather than lose a round."""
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
            writer.commit()
        self._backend.checkpoint()

    def write_if_free(self, write: Callable[[Connection], None]) -> bool:
        """For what can be done without: it waits for nobody. Returns whether it wrote."""
        file = self.location
        if isinstance(file, Path) and (file.suffix == ".backup" or not is_writable(file)):
            return False
        with suppress(LedgerError), self.connect() as connection:
            if self._backend.try_lock(connection, patient=False):
                write(connection)
                connection.commit()
                self._backend.checkpoint()
                return True
        return False
