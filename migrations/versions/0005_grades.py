"""Each seat's grade of a round, kept so that reports need not replay it again."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

ROW_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
SMALL = (
    "rounds",
    "abandoned",
    "stacked",
    "shared",
    "payoff",
    "hands",
    "wins",
    "decisions",
    "right",
)
FINE = ("cost", "expected", "variance", "expected_hands", "expected_wins")


def upgrade() -> None:
    op.create_table(
        "grades",
        sa.Column("round_id", ROW_ID, nullable=False),
        *(sa.Column(it, sa.Integer, nullable=False) for it in ("seat", "hand", "version", *SMALL)),
        *(sa.Column(it, sa.BigInteger, nullable=False) for it in FINE),
        sa.Column("mistakes", sa.String),
        sa.PrimaryKeyConstraint("round_id", "seat", "hand", name="pk_grades"),
        sa.ForeignKeyConstraint(
            ["round_id", "seat", "hand"],
            ["hands.round_id", "hands.seat", "hands.number"],
            name="fk_grades_round_id",
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    op.drop_table("grades")
