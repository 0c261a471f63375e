"""`bj db backup`: a copy that replaces nothing until it has passed `db check`."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from bj.db.store.copies import copying, too_damaged
from bj.db.store.engines import Sqlite
from bj.db.store.location import LedgerError
from bj.db.store.opening import open_ledger
from bj.db.upkeep.check import problems


def back_up(ledger: Path, copy: Path, advance: Callable[[int], None] = lambda _: None) -> None:
    """`advance` is told of the hands checked."""
    with copying(ledger, copy) as draft, open_ledger(draft, stand_in_if_old=True) as copied:
        if problem := next(problems(copied, advance), None):
            raise too_damaged(ledger, copy, problem)
        for table in ("hands", "answers"):
            if copy.is_file() and _holds(copy, table) and not _holds(draft, table):
                raise LedgerError(f"{ledger} has no {table}, so {copy} was kept: check --db")


def _holds(file: Path, table: str) -> bool:
    with suppress(sqlite3.Error), closing(Sqlite(file).connect()) as connection:
        return bool(connection.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone())
    return False
