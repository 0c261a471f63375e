"""Copies of a ledger that are sound, even while games are being played."""

import itertools
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from math import ceil
from pathlib import Path

from sqlalchemy import Connection, inspect

from bj.db.store.files import CheckedFile, beside, is_stream, refuse_the_ledger, replacing
from bj.db.store.ledger import Ledger, Sqlite
from bj.db.store.location import Damaged, LedgerError
from bj.game.errors import BjError

_PRIVATE = 0o600


def back_up_before_change(ledger: Ledger, connection: Connection) -> str:
    return keep_backup(ledger, connection, time.strftime("%Y%m%d_%H%M%S"), "changed")


def keep_backup(ledger: Ledger, connection: Connection, tag: str, done: str) -> str:
    """Take a backup, under a name that no earlier one has."""
    if not isinstance(ledger.location, Path):
        return _copy_on_the_server(connection, f"bj_backup_{tag}")
    names = (f"{ledger.location.name}.{name}.backup" for name in _numbered(tag))
    files = (CheckedFile.at(ledger.location.with_name(name)) for name in names)
    copy = next(file for file in files if not file.state)
    try:
        with copying(ledger.location, copy, draft_name=ledger.location.name):
            return str(copy.path)
    except Damaged:
        raise
    except BjError as error:
        cause = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
        room = ceil(ledger.location.stat().st_size / 10**6)
        raise LedgerError(
            f"the ledger was not {done}, because its backup could not be written first ({cause}): "
            f"make room for {room} MB in {copy.path.parent}"
        ) from error


@contextmanager
def copying(ledger: Path, file: CheckedFile, draft_name: str = "") -> Iterator[Path]:
    """Yield an undamaged draft of the copy, for any further checks."""
    refuse_the_ledger(copy := file.path, ledger)
    if is_stream(copy):
        raise LedgerError(f"{copy} is not a file, and a backup must be one: name a new file")
    for log in (beside(copy, ending) for ending in ("-wal", "-journal")):
        if log.exists():  # even an empty one, which a game that has only read still holds open
            raise LedgerError(
                f"{copy} is in use or was left by a crash, and {log.name} would corrupt the "
                "copy: name a new file, or stop every game on it and delete both"
            )
    with replacing(file, ledger.stat().st_mode & 0o666 | _PRIVATE, draft_name) as draft:
        try:
            Sqlite(ledger).copy_to(draft)
            with closing(sqlite3.connect(draft)) as connection:
                (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.OperationalError as error:
            raise LedgerError(f"can't back up to {copy} ({error}): choose another place") from error
        except (sqlite3.DatabaseError, UnicodeError) as error:
            raise too_damaged(ledger, copy, error) from error
        if finding != "ok":
            raise too_damaged(ledger, copy, finding)
        yield draft


def too_damaged(ledger: Path, copy: Path, cause: object) -> LedgerError:
    return Damaged(
        f"the ledger {ledger} is damaged ({cause}), so nothing was written to {copy}: "
        "keep both, and restore an earlier backup"
    )


def _copy_on_the_server(connection: Connection, name: str) -> str:
    """Into a new schema or, for a role that may not make one, into tables beside the ledger's."""
    inspector, quote = inspect(connection), connection.dialect.identifier_preparer.quote
    present = inspector.get_table_names()
    tables = [table for table in present if not table.startswith("bj_backup_")]
    privilege = "SELECT has_database_privilege(current_database(), 'CREATE')"
    if connection.exec_driver_sql(privilege).scalar():
        name = next(free for free in _numbered(name) if not inspector.has_schema(free))
        connection.exec_driver_sql(f"CREATE SCHEMA {name}")
        copies, where = [f"{name}.{quote(table)}" for table in tables], f"the schema {name}"
    else:
        name = next(free for free in _numbered(name) if f"{free}_hands" not in present)
        copies, where = [quote(f"{name}_{table}") for table in tables], f"the tables {name}_*"
    for table, copy in zip(tables, copies, strict=True):
        connection.exec_driver_sql(f"CREATE TABLE {copy} AS TABLE {quote(table)}")
    return where


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name}_{number}" for number in itertools.count(2)))
