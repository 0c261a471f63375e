"""Telling a damaged ledger from a bug, and an empty one from one in use."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from bj.db.models import AnswerRow, HandRow
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError
from bj.game.errors import Contradiction, IllegalAction

# What a value that bj never wrote can lead to, in code that trusts the ledger.
SURPRISES = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    *(Contradiction, IllegalAction),
)


@contextmanager
def blaming_damage(ledger: Ledger) -> Iterator[None]:
    """If the block fails oddly and the ledger is damaged, say that. Otherwise it is a bug."""
    try:
        yield
    except (*SURPRISES, OSError) as error:
        from bj.db.store.check import problems

        odd = not isinstance(error, OSError) or error.errno == errno.EOVERFLOW  # of a wild time
        if odd and (problem := next(problems(ledger), None)):
            raise LedgerError(f"the ledger is damaged ({problem}): run `bj db check`") from error
        raise


def has_records(ledger: Ledger, *kinds: type[HandRow | AnswerRow]) -> bool:
    with ledger.reading() as connection:
        return any(connection.scalar(select(kind.player_id).limit(1)) for kind in kinds)
