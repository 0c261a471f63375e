"""Finding a round or a sitting by the start of its id."""

import re

from sqlalchemy import Connection, SQLColumnExpression, select

from bj.db.models import RoundRow
from bj.db.recording.latest import last_of
from bj.db.recording.players import HOW_TO_START
from bj.game.errors import BadInput, quoted

_ID = re.compile("[0-9a-f-]+")


def find_round_id(connection: Connection, text: str) -> str:
    """The id that starts with `text`, or that of the `last` round."""
    start = text.strip().lower()
    if not _starting(connection, RoundRow.uuid, start) and _starting(
        connection, RoundRow.session_id, start
    ):
        raise BadInput(
            f"{start} is a session, not a round: `bj history list --session {start}` "
            "lists its hands"
        )
    return _find(connection, RoundRow.uuid, text, "round", "list")


def find_session(connection: Connection, text: str) -> str:
    """The id that starts with `text`, or that of the `last` round's sitting."""
    return _find(connection, RoundRow.session_id, text, "session", "sessions")


def _find(
    connection: Connection, column: SQLColumnExpression[str], text: str, noun: str, listing: str
) -> str:
    start = text.strip().lower()
    found = _starting(connection, column, start)
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"several {noun}s start with {start} ({', '.join(found)}): type more of it")
    if start == "last":
        raise BadInput(f"there are no {noun}s yet: {HOW_TO_START}")
    if not _ID.fullmatch(start):
        raise BadInput(
            f"{quoted(text)} is not a {noun}: give `last`, or the start of a {noun}'s id"
        )
    raise BadInput(f"no {noun} starts with {quoted(start)}: `bj history {listing}` shows their ids")


def _starting(connection: Connection, column: SQLColumnExpression[str], start: str) -> list[str]:
    """Up to two."""
    if start == "last":
        return list(last_of(connection, select(column)) or ())
    if not _ID.fullmatch(start):
        return []
    query = select(column).where(column.between(start, start + "g")).distinct().limit(2)
    return list(connection.scalars(query))
