"""Names that a player used to have, under which their tokens may still come."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "former_names",
        sa.Column("key", sa.String, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("lapsed", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_former_names"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_former_names_player_id", ondelete="CASCADE"
        ),
    )


def downgrade() -> None:
    op.drop_table("former_names")
