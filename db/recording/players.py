"""Finding the people in a ledger, and adding new ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID, uuid4

from sqlalchemy import Connection, bindparam, insert, select

from bj.db.models import AnswerRow, HandRow, IdentifierRow, PlayerRow, RoundRow, count_of
from bj.game.errors import BadInput, quoted
from bj.game.names import check_new_name, is_house, look_of, name_key

HOW_TO_START = "start a game with `bj play` or `bj kindof`"

_PLAYERS = select(PlayerRow.id, PlayerRow.name, PlayerRow.uuid)
_OF_ANSWER = _PLAYERS.join(AnswerRow).where(AnswerRow.id == bindparam("id"))
_OF_SEAT = (
    _PLAYERS.join(HandRow)
    .join(RoundRow)
    .where(RoundRow.uuid == bindparam("id"), HandRow.seat == bindparam("seat"))
)


@dataclass(frozen=True, slots=True)
class Player:
    """Someone in the ledger. One who is still to be added has an `id` of 0."""

    id: int
    name: str
    uuid: str = ""


def all_players(connection: Connection) -> dict[str, Player]:
    """Every player, by name key and in order."""
    rows = connection.execute(_PLAYERS.add_columns(PlayerRow.key))
    return dict(sorted((key, Player(*player)) for *player, key in rows))


def player_called(players: Mapping[str, Player], name: str) -> Player | None:
    """The player of that name or, failing that, of a name that looks the same."""
    look = look_of(name)
    alike = (player for key, player in players.items() if look_of(key) == look)
    return players.get(name_key(name)) or next(alike, None)


def find_player(connection: Connection, name: str) -> Player:
    """The player of that name. If there is none, the error suggests the near ones."""
    players = all_players(connection)
    if player := player_called(players, name):
        return player
    if is_house(name):
        raise BadInput("the house holds no hands of its own: `bj stats` shows its record")
    if near := near_names(players, name):
        way_out = f"did you mean {' or '.join(near[:3])}?"
    elif players:
        way_out = "`bj players list` shows who has"
    else:
        way_out = f"the ledger is empty, so {HOW_TO_START}"
    raise BadInput(f"nobody called {quoted(name)} has played: {way_out}")


def near_names(players: Mapping[str, Player], name: str) -> list[str]:
    """The names that this one could be a slip for, nearest first."""
    key = name_key(name)
    near = get_close_matches(key, players) or [other for other in players if key and key in other]
    return [players[other].name for other in near]


def vet_name(connection: Connection, name: str) -> None:
    """Refuse a name that a new player can't have, or that the database can't hold."""
    if not connection.scalar(select(PlayerRow.id).where(PlayerRow.key == name_key(name))):
        check_new_name(name)


def enrol(connection: Connection, name: str, first: str, uuid: str | None = None) -> int:
    """The row for a name, which joins the ledger in this spelling if it is new.

    Unless a file gives its `uuid`, that follows from the name and the id of its `first` round or
    answer, so that ledgers which share a past agree on it.
    """
    key = name_key(name)
    find = select(PlayerRow.id).where(PlayerRow.key == key)
    if known := connection.scalar(find):
        return known
    uuid = uuid or str(UUID(bytes=sha256(f"{key}:{first}".encode()).digest()[:16], version=4))
    is_taken = count_of(connection, PlayerRow, PlayerRow.uuid == uuid)
    is_taken += count_of(connection, IdentifierRow, IdentifierRow.value == uuid)
    row = {"name": name, "key": key, "uuid": str(uuid4()) if is_taken else uuid}
    connection.execute(insert(PlayerRow), row)
    return connection.execute(find).scalar_one()


class Trace(NamedTuple):
    """Something of a player's: their seat in a round or, with no seat, a drill's answer.

    Whoever owns it later is that player, after any rename or merge made in another terminal.
    """

    id: str
    seat: int | None = None


def trace_of(connection: Connection, name: str) -> Trace | None:
    if not (player := player_called(all_players(connection), name)):
        return None
    hands = select(RoundRow.uuid, HandRow.seat).join_from(HandRow, RoundRow)
    for theirs in (
        hands.where(HandRow.player_id == player.id),
        select(AnswerRow.id).where(AnswerRow.player_id == player.id),
    ):
        if found := connection.execute(theirs.limit(1)).first():
            return Trace(*found)
    return None


def owner_of(connection: Connection, trace: Trace | None, name: str) -> Player | None:
    """The trace's owner, or else whoever is called `name`."""
    found = None
    if trace:
        owner = _OF_SEAT if trace.seat else _OF_ANSWER
        found = connection.execute(owner, trace._asdict()).first()
    found = found or connection.execute(_PLAYERS.where(PlayerRow.key == name_key(name))).first()
    return Player(*found) if found else None


def id_to_record_under(connection: Connection, trace: Trace | None, name: str, what: str) -> int:
    """The row of the trace's owner, or else of `name`. `what` is the id of the round or answer."""
    owner = owner_of(connection, trace, name)
    return owner.id if owner else enrol(connection, name, what)


def as_spelled(connection: Connection, name: str) -> str:
    """A name as the ledger has it or, for someone new, as given."""
    player = player_called(all_players(connection), name)
    return player.name if player else name
