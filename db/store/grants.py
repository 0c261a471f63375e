"""Keeping a shared PostgreSQL ledger usable by all its roles through an upgrade."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product

from sqlalchemy import Connection, inspect

_RIGHTS_ON_HANDS = """
SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass('hands')
"""


@contextmanager
def sharing_new_tables(connection: Connection) -> Iterator[None]:
    """A table or view made in the block gets the rights that have been granted on the hands."""
    before = _relations(connection)
    yield
    rights = connection.exec_driver_sql(_RIGHTS_ON_HANDS).all()
    for name, (right, role) in product(_relations(connection) - before, rights):
        connection.exec_driver_sql(f"GRANT {right} ON {name} TO {role.replace('%', '%%')}")


def _relations(connection: Connection) -> set[str]:
    inspector = inspect(connection)
    return {*inspector.get_table_names(), *inspector.get_view_names()}
