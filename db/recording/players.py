"""The people in a ledger: finding, renaming, merging and deleting them, and moving their hands."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    String,
    bindparam,
    cast,
    delete,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.orm import aliased

from bj.db.models import (
    CHALLENGES,
    HAND_ORDER,
    ROUND_ORDER,
    AnswerRow,
    FormerNameRow,
    HandRow,
    PlayerRow,
    RoundRow,
    SessionRow,
    count_of,
    last_of,
    latest,
)
from bj.db.recording.unfinished import bind_waiting_rounds
from bj.game.errors import BadInput, quoted
from bj.game.names import check_new_name, is_house, name_key, parse_name
from bj.game.terms import Game
from bj.game.words import straight

HOW_TO_START = "start a game with `bj play` or `bj kindof`"

# As far as the ledger can tell: a friend's challenge was not, but an imported game may have been.
_PLAYED_HERE = RoundRow.binding | RoundRow.session_id.not_in(CHALLENGES)

_AS_A_GUEST = func.coalesce(RoundRow.guests, "").contains(cast(HandRow.seat, String))
_LATELY = 1000  # rounds
_PLAYERS = select(PlayerRow.id, PlayerRow.name)
_OF_ANSWER = _PLAYERS.join(AnswerRow).where(AnswerRow.id == bindparam("id"))
_OF_SEAT = (
    _PLAYERS.join(HandRow)
    .join(RoundRow)
    .where(RoundRow.uuid == bindparam("id"), HandRow.seat == bindparam("seat"))
)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str


def all_players(connection: Connection) -> dict[str, Player]:
    """Every player, by name key and in order."""
    rows = connection.execute(select(PlayerRow.key, PlayerRow.id, PlayerRow.name))
    return {key: Player(id_, name) for key, id_, name in sorted(rows)}


def player_called(players: Mapping[str, Player], name: str) -> Player | None:
    """The player of that name or, failing that, of that name with other quote marks."""
    key = name_key(name)
    others = players.items() if re.search("['\"-]", straight(key)) else ()
    alike = (player for other, player in others if straight(other) == straight(key))
    return players.get(key) or next(alike, None)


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


def enrol(connection: Connection, name: str) -> int:
    """The id for a name, which joins the ledger in this spelling if it is new."""
    key = name_key(name)
    find = select(PlayerRow.id).where(PlayerRow.key == key)
    if known := connection.scalar(find):
        return known
    connection.execute(insert(PlayerRow), {"name": name, "key": key})
    return connection.execute(find).scalar_one()


class Trace(NamedTuple):
    """Something of a player's: their seat in a round or, with no seat, a drill's answer.

    Whoever owns it later is that player, after any rename or merge made in another terminal.
    """

    id: str
    seat: int | None = None


def trace_of(connection: Connection, name: str) -> Trace | None:
    player = select(PlayerRow.id).where(PlayerRow.key == name_key(name)).scalar_subquery()
    hands = select(RoundRow.uuid, HandRow.seat).join_from(HandRow, RoundRow)
    for theirs in (
        hands.where(HandRow.player_id == player),
        select(AnswerRow.id).where(AnswerRow.player_id == player),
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


def id_to_record_under(connection: Connection, trace: Trace | None, name: str) -> int:
    """The id of the trace's owner, or else of `name`, who joins the ledger if they are new."""
    owner = owner_of(connection, trace, name)
    return owner.id if owner else enrol(connection, name)


def as_spelled(connection: Connection, name: str) -> str:
    """A name as the ledger has it or, for someone new, as given."""
    player = player_called(all_players(connection), name)
    return player.name if player else name


def last_in_seat(connection: Connection, seat: int) -> str | None:
    """Who played blackjack in this seat most recently, at this keyboard."""
    there = select(HandRow.player_id).where(
        HandRow.game == Game.BLACKJACK,
        HandRow.seat == seat,
        HandRow.sitting.not_in(CHALLENGES),
        ~exists().where(RoundRow.id == HandRow.round_id, _AS_A_GUEST),
    )
    last = last_of(connection, there, HAND_ORDER)
    return (
        connection.scalar(select(PlayerRow.name).where(PlayerRow.id == last[0])) if last else None
    )


def people_here(connection: Connection) -> list[str]:
    """Who has lately played or drilled at this keyboard. First is whoever last did so alone."""
    _, rounds = latest(select(RoundRow.id).where(_PLAYED_HERE).correlate(None))
    hands = (
        select(RoundRow.played_at, PlayerRow.name, RoundRow.seats, HandRow.seat)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.id.in_(rounds.limit(_LATELY)), ~_AS_A_GUEST)
    )
    lately = list(connection.execute(hands.order_by(*(column.desc() for column in ROUND_ORDER))))
    drilled = select(func.max(AnswerRow.answered_at), PlayerRow.name).join(PlayerRow)
    lately += connection.execute(
        drilled.add_columns(literal("#1"), literal(1)).group_by(PlayerRow.name)
    ).all()
    now = time.time()  # a wrong clock may have dated some in the future
    lately.sort(key=lambda row: (row[0] > now, " " in row[2], -row[0], row[3]))
    return list(dict.fromkeys(row[1] for row in lately))


def challengers_here(connection: Connection) -> list[str]:
    """Who has played a challenge at this ledger, and not just sent a token. The last is first."""
    first_rounds = (
        select(PlayerRow.name)
        .join_from(RoundRow, HandRow)
        .join(PlayerRow)
        .where(RoundRow.session_id.in_(CHALLENGES), RoundRow.number == 1, RoundRow.binding)
    )
    last = last_of(connection, first_rounds) or ()
    return list(dict.fromkeys([*last, *connection.scalars(first_rounds.order_by(PlayerRow.key))]))


def rename(connection: Connection, player: Player, text: str) -> str:
    name = parse_name(text)
    check_new_name(name)
    holder = all_players(connection).get(name_key(name), player)
    if holder.id != player.id:
        raise BadInput(
            f"there is already a player called {holder.name}: choose another name, "
            "or join the two with `bj players merge`"
        )
    change = update(PlayerRow).values(name=name, key=name_key(name))
    connection.execute(change.where(PlayerRow.id == player.id))
    withdraw_confirmation(connection, player.name)  # the name may be making way for a namesake
    remember_name(connection, player.name, player.id)
    return name


def hands_to_merge(connection: Connection, source: Player, target: Player) -> int:
    """How many hands a merge would move. Raises if these can't be one person."""
    if source.id == target.id:
        raise BadInput(f"both names are {target.name}: name two different players")
    other = aliased(HandRow)
    theirs = HandRow.player_id == source.id
    together = HandRow.round_id.in_(select(other.round_id).where(other.player_id == target.id))
    if count_of(connection, HandRow, theirs, together):
        raise BadInput(
            f"{source.name} and {target.name} sat in the same round, so they are two people "
            "and can't be merged: use `bj players rename` to change a name"
        )
    return count_of(connection, HandRow, theirs)


def merge(connection: Connection, source: Player, target: Player) -> int:
    """Give `source`'s hands and practice to `target`, and return how many hands moved."""
    hands = hands_to_merge(connection, source, target)
    bind_waiting_rounds(connection, [source.id, target.id])
    moving = update(HandRow).where(HandRow.player_id == source.id)
    connection.execute(moving.values(player_id=target.id))
    practice = update(AnswerRow).where(AnswerRow.player_id == source.id)
    connection.execute(practice.values(player_id=target.id))
    hand_on_former_names(connection, source.id, target.id)
    remember_name(connection, source.name, target.id)
    connection.execute(delete(PlayerRow).where(PlayerRow.id == source.id))
    return hands


def former_names(connection: Connection) -> dict[str, dict[int, bool]]:
    """For each former name's key, who had it, and whether imports are confirmed as theirs."""
    found: dict[str, dict[int, bool]] = {}
    for row in connection.execute(select(FormerNameRow).order_by(FormerNameRow.player_id)):
        found.setdefault(row.key, {})[row.player_id] = row.confirmed
    return found


def remember_name(connection: Connection, name: str, player_id: int) -> None:
    row = {"key": name_key(name), "player_id": player_id}
    if not connection.execute(select(FormerNameRow).filter_by(**row)).first():
        connection.execute(insert(FormerNameRow), row)


def confirm_name(connection: Connection, name: str, player_id: int) -> None:
    """Let later imports under this name go to this player unasked."""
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


def count_hands(connection: Connection, which: ColumnElement[bool]) -> int:
    return count_of(connection, HandRow, which)


def count_answers(connection: Connection, player: Player) -> int:
    return count_of(connection, AnswerRow, AnswerRow.player_id == player.id)


def of_player(player: Player) -> ColumnElement[bool]:
    return HandRow.player_id == player.id


def of_sitting(session_id: str) -> ColumnElement[bool]:
    return HandRow.round_id.in_(select(RoundRow.id).where(RoundRow.session_id == session_id))


def delete_player(connection: Connection, player: Player) -> None:
    """Others keep their hands of a shared round, though it can no longer be finished."""
    theirs = RoundRow.id.in_(select(HandRow.round_id).where(of_player(player)))
    # Any face-down card stays where it is, since another terminal may be playing that round.
    connection.execute(update(RoundRow).where(theirs).values(partial=True, undealt=None))
    connection.execute(delete(HandRow).where(of_player(player)))
    connection.execute(delete(AnswerRow).where(AnswerRow.player_id == player.id))
    _delete_what_is_empty(connection)


def delete_sitting(connection: Connection, session_id: str) -> None:
    connection.execute(delete(HandRow).where(of_sitting(session_id)))
    _delete_what_is_empty(connection)


def hands_to_move(connection: Connection, session_id: str, source: Player, name: str) -> int:
    """Count what `move_hands` would move. Raises if it can't be done."""
    if not (hands := count_hands(connection, of_sitting(session_id) & of_player(source))):
        raise BadInput(
            f"{source.name} has no hand in that sitting: `bj history sessions` shows who played"
        )
    vet_name(connection, name)
    if target := player_called(all_players(connection), name):
        if target == source:
            raise BadInput(f"both names are {source.name}: name two different players")
        theirs = select(HandRow.round_id).where(of_sitting(session_id), of_player(source))
        shared = HandRow.round_id.in_(theirs.correlate(None))
        if count_hands(connection, shared & of_player(target)):
            raise BadInput(
                f"{target.name} sat in those rounds too, and can't have two seats: "
                "move theirs to another name first"
            )
    return hands


def move_hands(connection: Connection, session_id: str, source: Player, name: str) -> None:
    """Give one player's hands of a sitting to another name. A player left with nothing goes."""
    hands_to_move(connection, session_id, source, name)
    target_id = enrol(connection, as_spelled(connection, name))
    bind_waiting_rounds(connection, [source.id, target_id])
    theirs = update(HandRow).where(of_sitting(session_id), of_player(source))
    connection.execute(theirs.values(player_id=target_id))
    withdraw_confirmation(connection, source.name)
    remember_name(connection, source.name, target_id)  # older exports still have it there
    _delete_what_is_empty(connection)


def _delete_what_is_empty(connection: Connection) -> None:
    connection.execute(delete(RoundRow).where(~exists().where(HandRow.round_id == RoundRow.id)))
    connection.execute(
        delete(SessionRow).where(~exists().where(RoundRow.session_id == SessionRow.id))
    )
    idle = (~exists().where(row.player_id == PlayerRow.id) for row in (HandRow, AnswerRow))
    connection.execute(delete(PlayerRow).where(*idle))
