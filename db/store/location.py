"""Where a ledger is: a file, or a database on a PostgreSQL server."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bj.game.errors import BjError

_SCHEME = re.compile(r"([a-z][a-z0-9+]+):(?://|/(?=.*@))", re.IGNORECASE)
# Up to the last @, because people paste passwords that hold an @ of their own.
_PASSWORD_AFTER_USER = re.compile(r"([:/]/[^:/]*:(?!\s)|\w:(?![/\\\s])(?=\S*@)).*(?=@)")
_PASSWORD_SETTING = re.compile(r"((?:password|passwd|pwd) ?= ?)(?:'[^']*'|[^&\s]+)", re.IGNORECASE)
_LIKE_AN_ADDRESS = re.compile(r"://|^\W*postgres(?:ql)?\W{2}", re.IGNORECASE)
_LIKE_A_LOGIN = re.compile(r"\w[^/\\]*/.+@(?!.*\.db$)")  # `al/S3cret@db`, as for Oracle
_SERVER_SETTINGS = re.compile(r"(?:^|\s)(?:host|hostaddr|port|dbname|user|password|service) ?=")


class LedgerError(BjError):
    """The ledger can't be opened, read or written."""


class Damaged(LedgerError):
    """The ledger is not as bj left it."""


@dataclass(frozen=True, slots=True, repr=False)
class Server:
    """A PostgreSQL address. Printed, it never shows its password."""

    url: str

    def __repr__(self) -> str:
        return hide_passwords(self.url)


Location = Path | Server


def hide_passwords(text: str) -> str:
    return _PASSWORD_AFTER_USER.sub(r"\1***", _PASSWORD_SETTING.sub(r"\1***", text))


def is_missing(location: Location) -> bool:
    """Whether this is a file ledger that opening would create."""
    return isinstance(location, Path) and not location.exists()


def locate(given: str | None = None) -> Location:
    """Find the ledger: the one `given`, or else `BJ_DB`, or else a file in the data folder."""
    if given is not None and not given.strip():
        raise LedgerError("--db is empty: give a file's path or a postgresql:// address")
    text = given or os.environ.get("BJ_DB")
    if not text:
        return data_folder() / "ledger.db"
    if found := _SCHEME.match(text.lstrip()):
        engine = found[1].lower().partition("+")[0]
        if engine in ("postgres", "postgresql"):
            return Server("postgresql://" + found.string[found.end() :])
        if engine != "sqlite":
            raise LedgerError(f"{engine} is not supported: use a file's path or postgresql://")
        text = found.string[found.end() :].removeprefix("/")
    if _SERVER_SETTINGS.search(text):
        return Server(text)
    if text in ("", ":memory:"):
        raise LedgerError("a ledger in memory would be lost: give a file's path")
    path = read_path(text).absolute()
    is_a_login = _LIKE_A_LOGIN.match(text) and not path.parent.exists()
    is_odd = is_a_login or _LIKE_AN_ADDRESS.search(text) or hide_passwords(text) != text
    if is_odd and not path.exists():
        raise LedgerError(
            "the ledger's name looks like a mistyped address, so nothing was made: write "
            "postgresql://USER@HOST/DATABASE, or a file's path"
        )
    return path


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("bj", appauthor=False)


def make_folder_for(file: Path) -> None:
    """Make the folder that holds a file. The data folder is kept for its owner alone."""
    own = file.is_relative_to(data_folder())
    file.parent.mkdir(0o700 if own else 0o777, parents=True, exist_ok=True)
    if own and data_folder().stat().st_mode & 0o077:
        with suppress(OSError):  # on a read-only disk, or where files have no modes
            data_folder().chmod(data_folder().stat().st_mode & 0o700)


def read_path(text: str | Path) -> Path:
    """Every path that a user gives is read here. No shell expands the ~ of `--output=~/a.csv`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on ~nobody)
