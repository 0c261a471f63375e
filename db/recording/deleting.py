"""Taking a player or a sitting out of the ledger. The caller makes the backup first."""

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from bj.db.models import AnswerRow, HandRow, PlayerRow, RoundRow, SessionRow
from bj.db.recording.players import Player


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
    connection.execute(update(RoundRow).where(theirs).values(partial=True, undealt=None))
    connection.execute(delete(HandRow).where(of_player(player)))
    connection.execute(delete(AnswerRow).where(AnswerRow.player_id == player.id))
    _delete_what_is_empty(connection)


def delete_sitting(connection: Connection, session_id: str) -> None:
    connection.execute(delete(HandRow).where(of_sitting(session_id)))
    _delete_what_is_empty(connection)


def refile_sitting(connection: Connection, session_id: str, player_id: int) -> None:
    """Give it to another player. Its former one goes, if it was all that they had."""
    connection.execute(update(HandRow).where(of_sitting(session_id)).values(player_id=player_id))
    _delete_what_is_empty(connection)


def _delete_what_is_empty(connection: Connection) -> None:
    connection.execute(delete(RoundRow).where(~exists().where(HandRow.round_id == RoundRow.id)))
    connection.execute(
        delete(SessionRow).where(~exists().where(RoundRow.session_id == SessionRow.id))
    )
    idle = (~exists().where(row.player_id == PlayerRow.id) for row in (HandRow, AnswerRow))
    connection.execute(delete(PlayerRow).where(*idle))
