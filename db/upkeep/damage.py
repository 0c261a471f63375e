"""Telling a damaged ledger from a bug."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError

_OUT_OF_RANGE = (errno.EOVERFLOW, errno.EINVAL)  # of a time; the second is Windows's


@contextmanager
def blaming_damage(ledger: Ledger) -> Iterator[None]:
    """Blame an odd failure in the block on the ledger, if that is damaged."""
    try:
        yield
    except Exception as error:
        from bj.db.upkeep.check import SURPRISES, problems  # slow to load, so only now

        wild_time = isinstance(error, OSError) and error.errno in _OUT_OF_RANGE
        is_odd = wild_time or isinstance(error, SURPRISES)
        if is_odd and (problem := next(problems(ledger), None)):
            raise LedgerError(f"the ledger is damaged ({problem}): run `bj db check`") from error
        raise
