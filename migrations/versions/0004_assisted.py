"""Assisted hands, rounds that wait until they are finished, and a sitting's fixed bet."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

TIMELINE = ["player_id", "game", "played_at", "sitting", "round_number", "number", "outcome", "net"]
UNFINISHED = sa.text("undealt IS NOT NULL")


def upgrade() -> None:
    op.add_column("sessions", sa.Column("fixed_bet", sa.Integer))
    for table, column in (("hands", "assisted"), ("rounds", "binding")):
        flag = sa.Column(column, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column(table, flag)
    op.create_index(
        "ix_rounds_unfinished",
        "rounds",
        ["id"],
        sqlite_where=UNFINISHED,
        postgresql_where=UNFINISHED,
    )
    op.drop_index("ix_hands_timeline", "hands")
    op.create_index("ix_hands_timeline", "hands", [*TIMELINE, "bet", "assisted"])


def downgrade() -> None:
    op.drop_index("ix_hands_timeline", "hands")
    op.create_index("ix_hands_timeline", "hands", TIMELINE)
    op.drop_index("ix_rounds_unfinished", "rounds")
    for table, column in (("sessions", "fixed_bet"), ("hands", "assisted"), ("rounds", "binding")):
        op.drop_column(table, column)
