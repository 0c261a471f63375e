"""Where a ledger is: a file, or a database on a PostgreSQL server."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from bj.game.errors import BjError

_SCHEME = re.compile(r"([a-z][a-z0-9+]+):(?://|/(?=.*@))", re.IGNORECASE)
# Up to the last @, because people paste passwords that hold an @ of their own.
_PASSWORD_AFTER_USER = re.compile(r"(:/+[^:/]*:).*(?=@)")
_PASSWORD_SETTING = re.compile(r"(password ?= ?)(?:'[^']*'|[^&\s]+)", re.IGNORECASE)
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
    """Is this a file ledger that opening would create?"""
    return isinstance(location, Path) and not location.exists()


def locate(given: str | None = None) -> Location:
    """`given`, else `BJ_DB`, else a file in the user's data folder."""
    if given is not None and not given.strip():
        raise LedgerError("--db is empty: give a file's path or a postgresql:// address")
    text = given or os.environ.get("BJ_DB")
    if not text:
        return data_folder() / "ledger.db"
    if found := _SCHEME.match(text):
        engine = found[1].lower().partition("+")[0]
        if engine in ("postgres", "postgresql"):
            return Server("postgresql://" + text[found.end() :])
        if engine != "sqlite":
            raise LedgerError(f"{engine} is not supported: use a file's path or postgresql://")
        text = text[found.end() :].removeprefix("/")
    if _SERVER_SETTINGS.search(text):
        return Server(text)
    if text in ("", ":memory:"):
        raise LedgerError("a ledger in memory would be lost: give a file's path")
    return read_path(text).absolute()


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("bj", appauthor=False)


def read_path(text: str | Path) -> Path:
    """Every path that a user gives is read here. No shell expands the ~ of `--output=~/a.csv`."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises on ~nobody)
