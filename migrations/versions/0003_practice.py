"""The answers given in drills."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

UUID = sa.String(36).with_variant(sa.String(36, collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("id", UUID, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("answered_at", sa.BigInteger, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("rules", sa.String),
        sa.Column("skill", sa.String, nullable=False),
        sa.Column("system", sa.String),
        sa.Column("hand", sa.String, nullable=False),
        sa.Column("upcard", sa.String, nullable=False),
        sa.Column("cards", sa.String, nullable=False),
        sa.Column("answer", sa.String, nullable=False),
        sa.Column("best", sa.String, nullable=False),
        sa.Column("correct", sa.Boolean, nullable=False),
        sa.Column("cost", sa.BigInteger, nullable=False),
        sa.Column("milliseconds", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_answers"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_answers_player_id"),
    )
    op.create_index(
        "ix_answers_timeline", "answers", ["player_id", "answered_at", "id"], unique=True
    )


def downgrade() -> None:
    op.drop_table("answers")
