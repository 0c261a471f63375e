"""Mending the record: renaming, merging and deleting players, and moving or deleting a sitting."""

from sqlalchemy import ColumnElement, Connection, delete, exists, or_, select, update
from sqlalchemy.orm import aliased

from bj.db.models import (
    PLAYED_HERE,
    AnswerRow,
    HandRow,
    IdentifierRow,
    PlayerRow,
    RoundRow,
    SessionRow,
    count_of,
)
from bj.db.recording.identifiers import Identifier, add_identifier
from bj.db.recording.players import Player, all_players, as_spelled, enrol, player_called, vet_name
from bj.db.recording.unfinished import keep_rounds_waiting, waiting_rounds
from bj.game.challenge.token import sender_of
from bj.game.errors import BadInput
from bj.game.names import check_new_name, name_key, parse_name
from bj.game.terms import Game


def name_for(connection: Connection, player: Player, text: str) -> str:
    """Read a player's new name. Raises if they can't have it."""
    check_new_name(name := parse_name(text))
    others = {key: one for key, one in all_players(connection).items() if one.id != player.id}
    if holder := player_called(others, name):
        raise BadInput(
            f"there is already a player called {holder.name}: choose another name, "
            "or join the two with `bj players merge`"
        )
    return name


def rename(connection: Connection, player: Player, text: str) -> None:
    name = name_for(connection, player, text)
    change = update(PlayerRow).values(name=name, key=name_key(name))
    connection.execute(change.where(PlayerRow.id == player.id))
    add_identifier(connection, Identifier.FORMER_NAME, name_key(player.name), player.id)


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
    keep_rounds_waiting(connection, [source.id, target.id])
    moving = update(HandRow).where(HandRow.player_id == source.id)
    connection.execute(moving.values(player_id=target.id))
    practice = update(AnswerRow).where(AnswerRow.player_id == source.id)
    connection.execute(practice.values(player_id=target.id))
    _hand_on_identifiers(connection, source, target.id)
    connection.execute(delete(PlayerRow).where(PlayerRow.id == source.id))
    return hands


def _hand_on_identifiers(connection: Connection, source: Player, target_id: int) -> None:
    theirs = select(IdentifierRow.kind, IdentifierRow.value).where(
        IdentifierRow.player_id == source.id
    )
    for kind, value in [*connection.execute(theirs), (Identifier.PLAYER_ID, source.uuid)]:
        add_identifier(connection, kind, value, target_id)
    add_identifier(connection, Identifier.FORMER_NAME, name_key(source.name), target_id)


def count_hands(connection: Connection, which: ColumnElement[bool]) -> int:
    return count_of(connection, HandRow, which)


def count_answers(connection: Connection, player: Player) -> int:
    return count_of(connection, AnswerRow, AnswerRow.player_id == player.id)


def of_player(player: Player) -> ColumnElement[bool]:
    return HandRow.player_id == player.id


def of_sitting(session_id: str) -> ColumnElement[bool]:
    return HandRow.round_id.in_(select(RoundRow.id).where(RoundRow.session_id == session_id))


def check_deletable(connection: Connection, player: Player) -> None:
    """Refuse to delete a player from a round in which someone else's bet waits to be settled."""
    waiting = RoundRow.uuid.in_(waiting_rounds(connection, Game.BLACKJACK, None))
    theirs = select(HandRow.round_id).join(RoundRow).where(waiting, of_player(player))
    others_bets = (
        select(PlayerRow.name)
        .join(HandRow)
        .where(
            HandRow.round_id.in_(theirs.correlate(None)),
            ~of_player(player),
            HandRow.bet.is_not(None),
        )
    )
    if other := connection.scalar(others_bets.order_by(PlayerRow.key).limit(1)):
        raise BadInput(
            f"{other} has a bet in an unfinished round with {player.name}, which could then never "
            "be settled: first finish it, with `bj play --resume`"
        )


def delete_player(connection: Connection, player: Player) -> None:
    """Others keep their hands of a shared round, though it can no longer be finished."""
    check_deletable(connection, player)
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
    """Give one player's hands of a sitting to another name. A player left with nothing goes.

    No identifier moves with the hands: whoever has that id elsewhere may be a different person.
    """
    hands_to_move(connection, session_id, source, name)
    target_id = enrol(connection, as_spelled(connection, name), session_id)
    keep_rounds_waiting(connection, [source.id, target_id])
    theirs = update(HandRow).where(of_sitting(session_id), of_player(source))
    connection.execute(theirs.values(player_id=target_id))
    if not count_of(connection, RoundRow, RoundRow.session_id == session_id, PLAYED_HERE):
        # It was filed wrongly, so whatever led it to its first player is asked again.
        led_there = or_(
            IdentifierRow.kind.in_([Identifier.CONFIRMED_ID, Identifier.CONFIRMED_NAME]),
            (IdentifierRow.kind == Identifier.SENDER)
            & (IdentifierRow.value == sender_of(session_id)),
        )
        connection.execute(
            delete(IdentifierRow).where(IdentifierRow.player_id == source.id, led_there)
        )
    _delete_what_is_empty(connection)


def _delete_what_is_empty(connection: Connection) -> None:
    connection.execute(delete(RoundRow).where(~exists().where(HandRow.round_id == RoundRow.id)))
    connection.execute(
        delete(SessionRow).where(~exists().where(RoundRow.session_id == SessionRow.id))
    )
    idle = (~exists().where(row.player_id == PlayerRow.id) for row in (HandRow, AnswerRow))
    connection.execute(delete(PlayerRow).where(*idle))
