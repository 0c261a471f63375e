"""The count that a sitting was played by. Grades, which are all out of date, lose `shared`."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("count", sa.String))
    op.execute("DELETE FROM grades")
    with op.batch_alter_table("grades", table_kwargs={"sqlite_with_rowid": False}) as grades:
        grades.drop_column("shared")


def downgrade() -> None:
    op.add_column("grades", sa.Column("shared", sa.Integer, nullable=False, server_default="0"))
    op.drop_column("sessions", "count")
