"""What is last: the latest that is not dated in the future, as a wrong clock may have dated it."""

import time
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import Connection, Select
from sqlalchemy.orm import InstrumentedAttribute

from bj.db.models import ROUND_ORDER

_Query: TypeAlias = "Select[*tuple[Any, ...]]"
_Order = Sequence[InstrumentedAttribute[Any]]  # which starts with a time


def latest(query: _Query, order: _Order = ROUND_ORDER) -> tuple[_Query, _Query]:
    """Queries for its latest row until now, and for its latest of all."""
    newest = query.order_by(*(column.desc() for column in order)).limit(1)
    return newest.where(order[0] <= int(time.time())), newest


def last_of(connection: Connection, query: _Query, order: _Order = ROUND_ORDER) -> Any:
    """A row, or None. One from the future is taken only if there is no other."""
    until_now, of_all = latest(query, order)
    return connection.execute(until_now).first() or connection.execute(of_all).first()
