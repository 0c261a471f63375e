"""Writing a file whole or not at all, and never over a ledger."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from bj.db.store.location import Location
from bj.game.errors import BjError

SQLITE_HEADER = b"SQLite format 3\0"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which becomes `path` only when the block ends well."""
    draft = None
    try:
        if path.exists() and not path.is_file():  # /dev/null, a pipe: there is nothing to replace
            yield path
            return
        target = Path(os.path.realpath(path))
        beside = target.with_name(f".bj-{uuid4().hex[:8]}.part")
        beside.touch(exist_ok=False)
        draft = beside
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BjError(f"can't write {path} ({error.strerror}): choose another place") from error
    finally:
        if draft:
            draft.unlink(missing_ok=True)


@contextmanager
def output_file(path: Path, ledger: Location) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, and never over a ledger."""
    refuse_the_ledger(path, ledger)
    refuse_any_database(path)
    with replacing(path) as draft, draft.open("wb") as out:
        yield out


def refuse_the_ledger(path: Path, ledger: Location) -> None:
    """Raise if `path` is the ledger, or one of SQLite's files beside it, by any name."""
    if not isinstance(ledger, Path):
        return
    for ending in ("", "-wal", "-shm", "-journal"):
        part = Path(os.path.realpath(ledger) + ending)
        linked = path.exists() and part.exists() and path.samefile(part)
        if linked or Path(os.path.realpath(path)) == part:
            raise BjError(f"{path} is the ledger itself: choose another file")


def refuse_any_database(path: Path) -> None:
    """Raise if `path` is an SQLite file: it is probably another ledger, or a backup."""
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                raise BjError(f"{path} is a database, perhaps a ledger: choose another file")
