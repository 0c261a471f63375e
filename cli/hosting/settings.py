"""How a table is hosted. Reading this loads no server."""

import json
from typing import NamedTuple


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
