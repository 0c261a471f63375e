"""The one way that bj writes a file: whole or not at all, and never over a ledger."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple
from uuid import uuid4

from bj.db.store.location import Location
from bj.game.errors import BjError

SQLITE_HEADER = b"SQLite format 3\0"
SIDE_FILES = ("-wal", "-shm", "-journal")  # endings of what SQLite keeps beside a database

_MOST_DESCRIPTORS = 256


class CheckedFile(NamedTuple):
    """A file as it was just before it was judged fit to replace. A missing one has no `state`."""

    path: Path
    state: tuple[int, int, int] | None

    @classmethod
    def at(cls, path: Path) -> "CheckedFile":
        with suppress(OSError):
            now = path.stat()
            return cls(path, (now.st_ino, now.st_size, now.st_mtime_ns))
        return cls(path, None)


@contextmanager
def output_file(file: CheckedFile, ledger: Location) -> Iterator[BinaryIO]:
    """A file to write. A stream that is named by its path, like /dev/stdout, is added to."""
    path = file.path
    refuse_the_ledger(path, ledger)
    with _explaining(path):
        if (number := _inherited(path)) is not None:
            # Opening it afresh would empty the file behind it, or write over it.
            with os.fdopen(os.dup(number), "wb") as stream:
                yield stream
            return
        refuse_any_database(path)
        with replacing(file) as draft, draft.open("wb") as out:
            yield out


@contextmanager
def replacing(file: CheckedFile, mode: int = 0o666, draft_name: str = "") -> Iterator[Path]:
    """Yield a draft to write, which replaces the file if the block ends well and that is unchanged.

    It is open to nobody whom `mode`, or the file that it replaces, would keep out. Only the holder
    of a lock may give a `draft_name`, and so clears away any draft that a killed run left.
    """
    with _explaining(path := file.path):
        if path.exists() and not path.is_file():  # /dev/null, a pipe: there is nothing to replace
            yield path
            return
        target = Path(os.path.realpath(path))
        if target.exists():
            if not is_writable(target):
                raise PermissionError(errno.EACCES, "it is read-only")
            mode &= target.stat().st_mode
        draft = target.with_name(f".bj-{draft_name or uuid4().hex[:8]}.part")
        try:
            _remove(draft)
            draft.touch(mode | 0o600, exist_ok=False)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if CheckedFile.at(path) != file:
                raise FileExistsError(errno.EEXIST, "another program has just written it")
            if file.state:
                draft.chmod(mode)
            else:
                target.touch(exist_ok=False)  # of two that come at once, only one gets the name
            draft.replace(target)
        finally:
            _remove(draft)


def _remove(draft: Path) -> None:
    for ending in ("", *SIDE_FILES):
        beside(draft, ending).unlink(missing_ok=True)


def is_writable(path: Path) -> bool:
    """A file marked read-only is left alone, even by root."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def is_stream(path: Path) -> bool:
    return _inherited(path) is not None or (path.exists() and not path.is_file())


def beside(database: Path, ending: str) -> Path:
    return Path(os.path.realpath(database) + ending)


def refuse_the_ledger(path: Path, ledger: Location) -> None:
    """Raise if `path` is the ledger, or one of SQLite's files beside it, by any name."""
    if not isinstance(ledger, Path):
        return
    for part in (beside(ledger, ending) for ending in ("", *SIDE_FILES)):
        linked = path.exists() and part.exists() and path.samefile(part)
        if linked or beside(path, "") == part:
            raise BjError(f"{path} is the ledger itself: choose another file")


def refuse_any_database(path: Path) -> None:
    """Raise if `path` is an SQLite file or its log: it is probably another ledger, or a backup."""
    for candidate in {Path(str(path).removesuffix(ending)) for ending in ("", *SIDE_FILES)}:
        if candidate.is_file():
            with candidate.open("rb") as file:
                if file.read(len(SQLITE_HEADER)) == SQLITE_HEADER:
                    raise BjError(f"{path} is a database, perhaps a ledger: choose another file")


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BjError(f"can't write {path} ({error.strerror}): choose another place") from error


def _inherited(path: Path) -> int | None:
    """The number of the stream that this process was started with, if the path leads to one."""
    for number in range(1, _MOST_DESCRIPTORS):
        with suppress(OSError):
            if os.get_inheritable(number) and os.path.samestat(os.fstat(number), path.stat()):
                return number
    return None
