"""A sitting keeps its count, a face-down card is kept apart, and namesakes share a former name.

A round keeps which seats were guests'. Grades, which are all out of date, lose `shared`. The
trigger that filled in hands goes too.
"""

import time
from importlib import import_module

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# A round whose players have all played on since can't be finished, and so has nothing to hide.
CLOSE_LAPSED = sa.text(
    """
    UPDATE rounds SET undealt = NULL
    WHERE undealt IS NOT NULL AND NOT binding
    AND session_id IN (SELECT id FROM sessions WHERE challenge IS NULL)
    AND NOT EXISTS (
        SELECT 1 FROM hands AS own WHERE own.round_id = rounds.id AND NOT EXISTS (
            SELECT 1 FROM hands AS later
            WHERE later.player_id = own.player_id AND later.game = own.game
            AND later.played_at BETWEEN own.played_at AND :now
            AND (later.played_at, later.sitting, later.round_number)
                > (own.played_at, own.sitting, own.round_number)
            AND later.sitting IN (SELECT id FROM sessions WHERE challenge IS NULL)
        )
    )
    """
)
WITH_A_HOLE_CARD = sa.text(
    "SELECT rounds.id, seats, cards, dealer_cards FROM rounds "
    "JOIN sessions ON sessions.id = rounds.session_id "
    "WHERE undealt IS NOT NULL AND game = 'blackjack' AND rules NOT LIKE '%peek=no%'"
)
HIDE = sa.text(
    "UPDATE rounds SET cards = :cards, dealer_cards = :dealer_cards, dealer_total = NULL, "
    "face_down = :face_down WHERE id = :id"
)


def upgrade() -> None:
    op.add_column("sessions", sa.Column("count", sa.String))
    op.execute("DELETE FROM grades")
    with op.batch_alter_table("grades", table_kwargs={"sqlite_with_rowid": False}) as grades:
        grades.drop_column("shared")
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        op.execute("DROP TRIGGER IF EXISTS place_hand")
    else:
        op.execute("DROP FUNCTION IF EXISTS place_hand CASCADE")

    op.add_column("rounds", sa.Column("guests", sa.String))
    op.add_column("rounds", sa.Column("face_down", sa.String))
    connection.execute(CLOSE_LAPSED, {"now": int(time.time())})
    for id_, seats, text, dealer_cards in connection.execute(WITH_A_HOLE_CARD).all():
        cards, (face_down, upcard) = text.split(), dealer_cards.split()[:2]
        cards[len(seats.split())] = "??"
        hidden = {"cards": " ".join(cards), "dealer_cards": f"?? {upcard}"}
        connection.execute(HIDE, hidden | {"id": id_, "face_down": face_down})

    with op.batch_alter_table("former_names") as names:
        names.drop_column("lapsed")
        names.add_column(
            sa.Column("confirmed", sa.Boolean, nullable=False, server_default=sa.false())
        )
        names.drop_constraint("pk_former_names", type_="primary")
        names.create_primary_key("pk_former_names", ["key", "player_id"])


def downgrade() -> None:
    """An older bj can't replay a round without its face-down card, so none may be left so."""
    connection = op.get_bind()
    if connection.scalar(sa.text("SELECT 1 FROM rounds WHERE cards LIKE '%??%'")):
        raise RuntimeError("a round is unfinished: restore the backup that the upgrade made")
    op.execute("DELETE FROM former_names")
    with op.batch_alter_table("former_names") as names:
        names.drop_column("confirmed")
        names.add_column(sa.Column("lapsed", sa.Boolean, nullable=False))
        names.drop_constraint("pk_former_names", type_="primary")
        names.create_primary_key("pk_former_names", ["key"])
    op.drop_column("rounds", "face_down")
    op.drop_column("rounds", "guests")
    op.add_column("grades", sa.Column("shared", sa.Integer, nullable=False, server_default="0"))
    op.drop_column("sessions", "count")
    earlier = import_module("bj.migrations.versions.0002_unfinished_rounds")
    for statement in earlier.FILL_IN[connection.dialect.name]:
        op.execute(statement)
