"""Copies of a ledger that are sound even while games are being played."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from bj.db.store.files import refuse_the_ledger, replacing
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError


def back_up(ledger: Path, copy: Path) -> None:
    """Through SQLite's backup API: a plain copy would miss the rounds still in the log."""
    refuse_the_ledger(copy, ledger)
    try:
        with (
            replacing(copy) as draft,
            closing(sqlite3.connect(ledger)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")  # one file, readable from any medium
    except sqlite3.Error as error:
        raise LedgerError(f"can't back up to {copy} ({error}): choose another place") from error


def back_up_before_upgrade(ledger: Ledger, connection: Connection, revision: str) -> str:
    """Keep the ledger as it is at `revision`, and say where."""
    if isinstance(ledger.location, Path):
        copy = ledger.location.with_name(f"{ledger.location.name}.{revision}.backup")
        back_up(ledger.location, copy)
        return str(copy)
    schema, quote = f"bj_backup_{revision}", connection.dialect.identifier_preparer.quote
    inspector = inspect(connection)
    if not inspector.has_schema(schema):
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        for table in map(quote, inspector.get_table_names()):
            connection.exec_driver_sql(f"CREATE TABLE {schema}.{table} AS TABLE {table}")
    return f"the schema {schema}"
