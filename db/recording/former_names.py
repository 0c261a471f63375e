"""After a rename or a merge, tokens under the old name go to the new."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from bj.db.models import FormerNameRow, PlayerRow
from bj.game.names import name_key


class Successor(NamedTuple):
    name: str
    lapsed: bool


def successor_of(connection: Connection, name: str) -> Successor | None:
    query = select(PlayerRow.name, FormerNameRow.lapsed).join_from(FormerNameRow, PlayerRow)
    found = connection.execute(query.where(FormerNameRow.key == name_key(name))).first()
    return Successor(*found) if found else None


def remember_former_name(connection: Connection, old: str, player_id: int, new: str) -> None:
    keys = name_key(old), name_key(new)
    own = (FormerNameRow.key == keys[1]) & (FormerNameRow.player_id == player_id)
    connection.execute(delete(FormerNameRow).where(own | (FormerNameRow.key == keys[0])))
    if keys[0] != keys[1]:
        row = {"key": keys[0], "player_id": player_id, "lapsed": False}
        connection.execute(insert(FormerNameRow), row)


def hand_on_former_names(connection: Connection, source_id: int, target_id: int) -> None:
    theirs = update(FormerNameRow).where(FormerNameRow.player_id == source_id)
    connection.execute(theirs.values(player_id=target_id))


def take_name(connection: Connection, name: str) -> None:
    """Someone here now goes by it, so its tokens are no longer passed on."""
    former = update(FormerNameRow).where(FormerNameRow.key == name_key(name))
    connection.execute(former.values(lapsed=True))
