"""How a table is hosted, and what a restart keeps. Reading this loads no server."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bj.db.queries.selection import tonight
from bj.db.store.location import Location, data_folder, make_folder_for


class Hosting(NamedTuple):
    """What the companions of `--host` said. None leaves a setting as usual."""

    listen: str | None = None
    clock: int | None = None
    web: bool | None = None

    def as_before(self, stored: str | None) -> "Hosting":
        """These settings, with an earlier sitting's for any that were not given."""
        given = {key: value for key, value in self._asdict().items() if value is not None}
        return Hosting(**json.loads(stored or "{}") | given)

    @property
    def to_store(self) -> str:
        return json.dumps(self._asdict())


class Tonight(NamedTuple):
    """What a restart within the same night keeps.

    It has the code, so it is in a private file of the data folder, and in no ledger or backup.
    """

    code: str
    ssh_port: int
    web_port: int | None
    hosts_names: list[str]  # of the seats at the host's keyboard

    def save(self, ledger: Location) -> None:
        make_folder_for(file := _file_for(ledger))
        file.touch(0o600)
        file.write_text(json.dumps({str(tonight()): self}), "utf-8")

    @classmethod
    def load(cls, ledger: Location) -> "Tonight | None":
        """None if nothing was hosted tonight, or a kill cut the file short."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            return cls(*json.loads(_file_for(ledger).read_text("utf-8"))[str(tonight())])
        return None


def _file_for(ledger: Location) -> Path:
    return data_folder() / f"hosted-{sha256(os.fsencode(str(ledger))).hexdigest()[:12]}.json"
