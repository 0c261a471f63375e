"""Opening a ledger: creating it on first use, upgrading an old one, refusing anything else."""

import os
import stat
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from sqlalchemy import Connection, inspect

from bj.db.models import RECORD, Base
from bj.db.store.copies import keep_backup
from bj.db.store.files import SIDE_FILES, beside
from bj.db.store.ledger import Ledger, Sqlite, not_a_ledger
from bj.db.store.location import Damaged, LedgerError, Location, make_folder_for

if TYPE_CHECKING:
    from alembic.config import Config

Notify = Callable[[str], None]

# Oldest first. Known here so that Alembic, which is slow to import, loads only when it has work.
REVISIONS = tuple(f"{number:04}" for number in range(1, 13))

_ONE_UPGRADE_AT_A_TIME = threading.Lock()  # Alembic keeps its state in module globals
_SMALLEST_DATABASE = 512  # bytes; SQLite would take a one-byte file for an empty one


@contextmanager
def open_ledger(location: Location, notify: Notify = lambda _: None) -> Iterator[Ledger]:
    """Open the ledger itself, to write to it. One that can't be written is refused at once."""
    prepare(location, writable=True)
    with closing(Ledger(location, notify)) as ledger:
        if not _is_current(ledger):
            _upgrade_in_place(ledger)
        _try_writing(ledger)
        yield ledger


@contextmanager
def open_to_read(
    location: Location, notify: Notify = lambda _: None, *, as_it_is: bool = False
) -> Iterator[Ledger]:
    """Open a ledger for a report.

    A read-only file is read through a copy. So is an old one, if it is to be left `as_it_is`, or
    is a backup, or is too damaged to upgrade safely.
    """
    prepare(location, writable=False)
    with ExitStack() as cleanup:
        ledger = cleanup.enter_context(closing(Ledger(location, notify)))
        if not _make_readable(ledger, as_it_is):
            stand_in = Path(cleanup.enter_context(TemporaryDirectory()), "ledger.db")
            with ledger.explaining():
                Sqlite(cast(Path, location)).copy_to(stand_in)
            ledger = cleanup.enter_context(closing(Ledger(location, notify, stand_in)))
            if not _is_current(ledger):
                with closing(Ledger(stand_in)) as copy:
                    _upgrade(copy, careful=False)
        yield ledger


def _make_readable(ledger: Ledger, as_it_is: bool) -> bool:
    """Upgrade the ledger if that is due and allowed. Returns whether it can be read in place."""
    file = ledger.location if isinstance(ledger.location, Path) else None
    if file and Sqlite(file).read_only:
        return False
    if _is_current(ledger):
        return True
    if file and (as_it_is or file.suffix == ".backup"):
        return False
    try:
        _upgrade_in_place(ledger)
    except Damaged:
        ledger.notify("The ledger is damaged, so it was read but not upgraded: run `bj db check`.")
        return False
    return True


def _is_current(ledger: Ledger) -> bool:
    with ledger.reading() as connection:
        return _stored_revision(ledger, connection) == REVISIONS[-1]


def _upgrade_in_place(ledger: Ledger) -> None:
    try:
        _upgrade(ledger)
    except LedgerError as error:
        if isinstance(ledger.location, Path):
            raise
        raise LedgerError(
            f"the ledger's owner must run bj once, to set it up for this version; {error}"
        ) from error


def _upgrade(ledger: Ledger, *, careful: bool = True) -> None:
    from alembic.command import upgrade

    with _ONE_UPGRADE_AT_A_TIME, migrating(ledger, careful) as connection:
        config = alembic_config()
        config.attributes["connection"] = connection
        upgrade(config, "head")


def _try_writing(ledger: Ledger) -> None:
    """Rights are checked even for a change to no rows."""
    with ledger.writing(dry_run=True) as connection:
        for table in RECORD:
            name, column = table.name, table.columns.keys()[-1]
            for change in (
                f"INSERT INTO {name} SELECT * FROM {name}",
                f'UPDATE {name} SET "{column}" = "{column}"',
                f"DELETE FROM {name}",
            ):
                connection.exec_driver_sql(f"{change} WHERE 1 = 0")


def prepare(location: Location, *, writable: bool) -> None:
    """Make a file ledger's folder, and refuse a path that can't hold one."""
    if not isinstance(location, Path):
        return
    way_out = "name another file with --db"
    try:
        make_folder_for(location)
        if not location.exists():
            return
        if not location.is_file():
            raise LedgerError(f"{location} is a folder or a device, not a ledger: {way_out}")
        if 0 < location.stat().st_size < _SMALLEST_DATABASE:
            raise LedgerError(not_a_ledger(location))
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError)
        cause = f"{error.filename} is not a folder" if in_the_way else error.strerror
        raise LedgerError(f"can't write {location} ({cause}): {way_out}") from error
    if not Sqlite(location).read_only:
        _free_side_files(location)
    elif writable:
        what = "its folder" if os.access(location, os.W_OK) else "it"
        raise LedgerError(f"can't write {location} ({what} is read-only): {way_out}")


def _free_side_files(ledger: Path) -> None:
    """SQLite gives them the ledger's mode, so a read-only spell can leave them read-only."""
    for file in (beside(ledger, ending) for ending in SIDE_FILES):
        with suppress(OSError):
            if not os.access(file, os.W_OK):
                file.chmod(stat.S_IMODE(ledger.stat().st_mode))


def alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "bj.migrations:.")
    return config


@contextmanager
def migrating(ledger: Ledger, careful: bool = True) -> Iterator[Connection]:
    """One transaction for a change of schema, under the write lock.

    Only a copy that will be thrown away is not `careful`: it gets no backup and no check.
    """
    with ledger.reading() as connection:
        _stored_revision(ledger, connection)  # taking the lock would already change a foreign file
    sqlite = isinstance(ledger.location, Path)
    with ledger.connect() as connection:
        if sqlite:  # with keys on, rebuilding a table would delete the rows that point to it
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        try:
            with ledger.writing(connection):
                revision = _stored_revision(ledger, connection)  # another run may have got there
                if careful and revision and revision != REVISIONS[-1]:
                    copy = keep_backup(
                        ledger, connection, revision, "upgraded for this version of bj"
                    )
                    ledger.notify(f"Upgrading the ledger. Its backup is {copy}")
                with nullcontext() if sqlite else sharing_new_tables(connection):
                    yield connection
                if (
                    careful
                    and sqlite
                    and connection.exec_driver_sql("PRAGMA foreign_key_check").first()
                ):
                    raise Damaged(
                        f"{ledger.location} has rows that point nowhere, so it was not upgraded: "
                        "restore it from a backup"
                    )
        finally:
            connection.invalidate()  # so that no later work runs with keys off


def _stored_revision(ledger: Ledger, connection: Connection) -> str | None:
    """The ledger's revision, or None for an empty database."""
    tables = set(inspect(connection).get_table_names())
    revision: str | None = None
    if "alembic_version" in tables:
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None and tables <= {"alembic_version"}:
        return None
    if revision is None or not tables & Base.metadata.tables.keys():
        raise LedgerError(not_a_ledger(ledger.location))
    if revision not in REVISIONS:
        raise LedgerError(
            f"{ledger.location} is from a newer bj (schema {revision}), and was left untouched: "
            "upgrade bj to open it"
        )
    return revision


_RIGHTS_ON_HANDS = """
SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass('hands')
"""


@contextmanager
def sharing_new_tables(connection: Connection) -> Iterator[None]:
    """A table or view made in the block gets the rights that have been granted on the hands."""
    before = _relations(connection)
    yield
    rights = connection.exec_driver_sql(_RIGHTS_ON_HANDS).all()
    for name, (right, role) in product(_relations(connection) - before, rights):
        connection.exec_driver_sql(f"GRANT {right} ON {name} TO {role.replace('%', '%%')}")


def _relations(connection: Connection) -> set[str]:
    inspector = inspect(connection)
    return {*inspector.get_table_names(), *inspector.get_view_names()}
