"""A hosted sitting keeps how it was hosted, so that it is opened again no more widely."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("hosted_with", sa.String))


def downgrade() -> None:
    op.drop_column("sessions", "hosted_with")
