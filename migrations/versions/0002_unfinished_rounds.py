"""Each round's shoe, rounds that can be finished, one order of play, and the `hand_log` view."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

UUID = sa.String(36).with_variant(sa.String(36, collation="C"), "postgresql")

ISO_TIME = {
    "sqlite": "strftime('%Y-%m-%dT%H:%M:%S+00:00', hands.played_at, 'unixepoch')",
    "postgresql": "to_char(to_timestamp(hands.played_at) AT TIME ZONE 'UTC', "
    '\'YYYY-MM-DD"T"HH24":"MI":"SS\') || \'+00:00\'',
}
HAND_LOG = """
CREATE VIEW hand_log AS
SELECT rounds.session_id, rounds.uuid AS round_id, {iso_time} AS played_at,
    hands.game, sessions.rules, rounds.number AS round, hands.seat, hands.number AS hand,
    players.name AS player, hands.cards, hands.total, rounds.dealer_cards, rounds.dealer_total,
    rounds.target, hands.actions, hands.bet / 10 AS bet,
    CAST(hands.net AS DOUBLE PRECISION) / 10 AS net, hands.outcome, hands.reason,
    CAST(hands.insurance AS DOUBLE PRECISION) / 10 AS insurance, sessions.dealt
FROM hands
JOIN rounds ON rounds.id = hands.round_id
JOIN sessions ON sessions.id = rounds.session_id
JOIN players ON players.id = hands.player_id
"""
# A game of the release before may still be running, and knows nothing of the two new columns.
FILL_IN = {
    "sqlite": [
        """
        CREATE TRIGGER place_hand AFTER INSERT ON hands WHEN NEW.sitting = '' BEGIN
            UPDATE hands SET (sitting, round_number) =
                (SELECT session_id, number FROM rounds WHERE id = NEW.round_id)
            WHERE round_id = NEW.round_id;
        END
        """
    ],
    "postgresql": [
        """
        CREATE FUNCTION place_hand() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            SELECT session_id, number INTO NEW.sitting, NEW.round_number
            FROM rounds WHERE id = NEW.round_id;
            RETURN NEW;
        END $$
        """,
        "CREATE TRIGGER place_hand BEFORE INSERT ON hands FOR EACH ROW "
        "WHEN (NEW.sitting = '') EXECUTE FUNCTION place_hand()",
    ],
}


def upgrade() -> None:
    op.add_column("rounds", sa.Column("shoe", sa.Integer))
    op.add_column("rounds", sa.Column("shoe_place", sa.Integer))
    op.add_column("rounds", sa.Column("undealt", sa.String))

    op.drop_index("ix_hands_timeline", "hands")
    op.add_column("hands", sa.Column("sitting", UUID, nullable=False, server_default=""))
    op.add_column(
        "hands", sa.Column("round_number", sa.Integer, nullable=False, server_default="0")
    )
    op.execute(
        "UPDATE hands SET (sitting, round_number) = "
        "(SELECT session_id, number FROM rounds WHERE rounds.id = hands.round_id) "
        "WHERE round_id IN (SELECT id FROM rounds)"
    )
    op.create_index(
        "ix_hands_timeline",
        "hands",
        ["player_id", "game", "played_at", "sitting", "round_number", "number", "outcome", "net"],
    )
    engine = op.get_bind().dialect.name
    for statement in (HAND_LOG.format(iso_time=ISO_TIME[engine]), *FILL_IN[engine]):
        op.execute(statement)


def downgrade() -> None:
    op.execute("DROP VIEW hand_log")
    sqlite = op.get_bind().dialect.name == "sqlite"
    op.execute("DROP TRIGGER place_hand" if sqlite else "DROP FUNCTION place_hand CASCADE")
    op.drop_index("ix_hands_timeline", "hands")
    for column in ("sitting", "round_number"):
        op.drop_column("hands", column)
    op.create_index(
        "ix_hands_timeline",
        "hands",
        ["player_id", "game", "played_at", "round_id", "number", "outcome", "net"],
    )
    for column in ("shoe", "shoe_place", "undealt"):
        op.drop_column("rounds", column)
