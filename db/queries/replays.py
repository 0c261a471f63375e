"""A stored round, judged as it was at the table. Importing this loads the solver."""

from sqlalchemy import Connection

from bj.db.queries.shoes import discards_before
from bj.db.recording.entries import Entry
from bj.game.cards import Card
from bj.game.coach.grading import Replayed
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count


def replay_as_played(
    connection: Connection, entry: Entry, counter: IndexPlay | None = None
) -> Replayed:
    """By its sitting's own count, unless another is given. An unknown shoe has no count."""
    counter = counter or (IndexPlay(Count(entry.count)) if entry.count else None)
    if counter and (discards := known_discards(connection, entry)) is not None:
        return Replayed.of(entry.script, counter, discards)
    return Replayed.of(entry.script)


def known_discards(connection: Connection, entry: Entry) -> list[Card] | None:
    """A table that shuffles before every round has none, whatever the ledger lacks."""
    return discards_before(connection, entry.stamp) if entry.script.table.penetration else []
