"""`bj players list`."""

from typing import TypedDict

from sqlalchemy import Connection

from bj.db.queries.chips import purse_of
from bj.db.recording.notation import iso_time
from bj.db.recording.players import all_players, attendance
from bj.game.money import as_number
from bj.game.names import name_key


class PersonFields(TypedDict):
    player: str
    hands: int
    first_played: str
    last_played: str
    chips: float
    rebuys: int


def people(connection: Connection) -> list[PersonFields]:
    players, rows = all_players(connection), []
    for name, hands, first, last in attendance(connection):
        purse = purse_of(connection, players[name_key(name)])
        rows.append(
            PersonFields(
                player=name,
                hands=hands,
                first_played=iso_time(first),
                last_played=iso_time(last),
                chips=as_number(purse.chips),
                rebuys=purse.rebuys,
            )
        )
    return rows
