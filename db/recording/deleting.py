"""Deleting a player or a sitting, and moving hands. The caller makes the backup first."""

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from bj.db.models import AnswerRow, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.players import (
    Player,
    all_players,
    as_spelled,
    enrol,
    player_called,
    remember_name,
    vet_name,
    withdraw_confirmation,
)
from bj.db.recording.unfinished import bind_waiting_rounds
from bj.game.errors import BadInput


def count_hands(connection: Connection, which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(HandRow).where(which)).scalar_one()


def count_answers(connection: Connection, player: Player) -> int:
    theirs = select(func.count()).select_from(AnswerRow).where(AnswerRow.player_id == player.id)
    return connection.execute(theirs).scalar_one()


def of_player(player: Player) -> ColumnElement[bool]:
    return HandRow.player_id == player.id


def of_sitting(session_id: str) -> ColumnElement[bool]:
    return HandRow.round_id.in_(select(RoundRow.id).where(RoundRow.session_id == session_id))


def delete_player(connection: Connection, player: Player) -> None:
    """Others keep their hands of a shared round, though it can no longer be finished."""
    theirs = RoundRow.id.in_(select(HandRow.round_id).where(of_player(player)))
    connection.execute(
        update(RoundRow).where(theirs).values(partial=True, undealt=None, face_down=None)
    )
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
