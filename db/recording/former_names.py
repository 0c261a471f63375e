"""The other names under which a player's tokens and exports may come."""

from sqlalchemy import Connection, delete, insert, select, update

from bj.db.models import FormerNameRow
from bj.game.names import name_key


def former_names(connection: Connection) -> dict[str, dict[int, bool]]:
    """By a name's key: the ids of those who had it, and whether imports are confirmed as theirs."""
    found: dict[str, dict[int, bool]] = {}
    for row in connection.execute(select(FormerNameRow).order_by(FormerNameRow.player_id)):
        found.setdefault(row.key, {})[row.player_id] = row.confirmed
    return found


def remember_name(connection: Connection, name: str, player_id: int) -> None:
    row = {"key": name_key(name), "player_id": player_id}
    if not connection.execute(select(FormerNameRow).filter_by(**row)).first():
        connection.execute(insert(FormerNameRow), row)


def confirm_name(connection: Connection, name: str, player_id: int) -> None:
    """From now on, an import under this name goes to this player unasked."""
    remember_name(connection, name, player_id)
    namesakes = update(FormerNameRow).where(FormerNameRow.key == name_key(name))
    connection.execute(namesakes.values(confirmed=FormerNameRow.player_id == player_id))


def withdraw_confirmation(connection: Connection, name: str) -> None:
    namesakes = update(FormerNameRow).where(FormerNameRow.key == name_key(name))
    connection.execute(namesakes.values(confirmed=False))


def hand_on_former_names(connection: Connection, source_id: int, target_id: int) -> None:
    sources = FormerNameRow.player_id == source_id
    for row in connection.execute(select(FormerNameRow).where(sources)).all():
        (confirm_name if row.confirmed else remember_name)(connection, row.key, target_id)
    connection.execute(delete(FormerNameRow).where(sources))
