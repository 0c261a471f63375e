"""Runs migrations on the connection that `bj` passes in, or opens one for the `alembic` command."""

import sys
from contextlib import closing
from functools import partial

from alembic import context
from alembic.util import CommandError
from sqlalchemy import Connection

from bj.db.models import Base
from bj.db.store.ledger import Ledger
from bj.db.store.location import LedgerError, locate
from bj.db.store.opening import migrating, prepare


def run(connection: Connection) -> None:
    context.configure(connection=connection, target_metadata=Base.metadata, render_as_batch=True)
    context.run_migrations()


def run_from_the_command_line() -> None:
    location = locate(context.get_x_argument(as_dictionary=True).get("db"))
    prepare(location, writable=True)
    notify = partial(print, file=sys.stderr)
    with closing(Ledger(location, notify)) as ledger, migrating(ledger) as connection:
        run(connection)


if given := context.config.attributes.get("connection"):
    run(given)
elif context.is_offline_mode():
    raise CommandError("migrations need a live database: leave out --sql")
else:
    try:
        run_from_the_command_line()
    except LedgerError as error:
        raise CommandError(str(error)) from error
