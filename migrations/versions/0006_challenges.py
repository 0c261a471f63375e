"""The code of a sitting that is an attempt at a challenge."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("sessions", sa.Column("challenge", sa.String))


def downgrade() -> None:
    op.drop_column("sessions", "challenge")
