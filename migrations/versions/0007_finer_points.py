"""The part of a grade's cost that is finer points, and no mistake."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("grades", sa.Column("finer", sa.BigInteger, nullable=False, server_default="0"))


def downgrade() -> None:
    op.drop_column("grades", "finer")
