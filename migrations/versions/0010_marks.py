"""Players get ids, marks take over from former names, and a round knows whether it is live.

Sittings and answers say whether they were imported, which nothing tells of those already here.
"""

import time
from hashlib import sha256
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

FIRST_PLAY = """
SELECT id, key, COALESCE(
    (SELECT rounds.uuid FROM hands JOIN rounds ON rounds.id = hands.round_id
     WHERE hands.player_id = players.id
     ORDER BY hands.played_at, hands.sitting, hands.round_number LIMIT 1),
    (SELECT answers.id FROM answers WHERE answers.player_id = players.id
     ORDER BY answered_at, answers.id LIMIT 1)
) FROM players
"""
SIGNED_ATTEMPTS = """
SELECT DISTINCT rounds.session_id, hands.player_id
FROM rounds JOIN hands ON hands.round_id = rounds.id
WHERE rounds.session_id IN (
    SELECT id FROM sessions WHERE challenge IS NOT NULL AND substr(id, 25, 4) = 'b1ac'
) ORDER BY rounds.session_id
"""
# A round that a pipe left used to wait only while it was the latest of one of its players.
BIND_WAITING_BETS = """
UPDATE rounds SET binding = true, scripted = true
WHERE undealt IS NOT NULL AND NOT binding
AND session_id IN (SELECT id FROM sessions WHERE dealt = 'random')
AND EXISTS (
    SELECT 1 FROM hands AS own WHERE own.round_id = rounds.id AND own.bet IS NOT NULL
    AND NOT EXISTS (
        SELECT 1 FROM hands AS later
        WHERE later.player_id = own.player_id AND later.game = own.game
        AND later.played_at BETWEEN own.played_at AND :now
        AND (later.played_at, later.sitting, later.round_number)
            > (own.played_at, own.sitting, own.round_number)
        AND later.sitting IN (SELECT id FROM sessions WHERE challenge IS NULL)
    )
)
"""
FLAGS = (("sessions", "imported"), ("answers", "imported"), ("rounds", "scripted"))


def upgrade() -> None:
    connection = op.get_bind()
    uuid = sa.String(36).with_variant(sa.String(36, collation="C"), "postgresql")
    op.add_column("players", sa.Column("uuid", uuid, nullable=False, server_default=""))
    for id_, key, first in connection.execute(sa.text(FIRST_PLAY)).all():
        made = UUID(bytes=sha256(f"{key}:{first}".encode()).digest()[:16], version=4)
        give = sa.text("UPDATE players SET uuid = :uuid WHERE id = :id")
        connection.execute(give, {"uuid": str(made), "id": id_})

    marks = op.create_table(
        "marks",
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("value", sa.String, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("kind", "value", "player_id", name="pk_marks"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_marks_player_id", ondelete="CASCADE"
        ),
    )
    op.execute("INSERT INTO marks SELECT 'former name', key, player_id FROM former_names")
    op.execute(
        "INSERT INTO marks SELECT 'confirmed name', key, player_id FROM former_names "
        "WHERE confirmed"
    )
    op.drop_table("former_names")
    attempts = connection.execute(sa.text(SIGNED_ATTEMPTS))
    senders = {sitting[-8:]: player for sitting, player in attempts}  # the latest decides
    op.bulk_insert(
        marks, [{"kind": "sender", "value": mark, "player_id": senders[mark]} for mark in senders]
    )

    op.add_column(
        "rounds", sa.Column("live_until", sa.BigInteger, nullable=False, server_default="0")
    )
    for table, flag in FLAGS:
        op.add_column(table, sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    connection.execute(sa.text(BIND_WAITING_BETS), {"now": int(time.time())})


def downgrade() -> None:
    op.create_table(
        "former_names",
        sa.Column("key", sa.String, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("confirmed", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.PrimaryKeyConstraint("key", "player_id", name="pk_former_names"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_former_names_player_id", ondelete="CASCADE"
        ),
    )
    op.execute(
        "INSERT INTO former_names SELECT value, player_id, MIN(kind) = 'confirmed name' "
        "FROM marks WHERE kind IN ('former name', 'confirmed name') GROUP BY value, player_id"
    )
    op.drop_table("marks")
    for table, column in (*FLAGS, ("rounds", "live_until"), ("players", "uuid")):
        op.drop_column(table, column)
