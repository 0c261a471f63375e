"""A sitting may be a tournament."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("tournament", sa.String))


def downgrade() -> None:
    op.drop_column("sessions", "tournament")
