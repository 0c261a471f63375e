"""Stored rounds played again, and judged as at the table. Importing this loads the solver."""

from collections.abc import Iterable

from sqlalchemy import Connection

from bj.db.models import HandRow, RoundRow
from bj.db.queries.gradebook import ProgressBar, silently
from bj.db.queries.history import ENTRIES, read_entries, rounds_of
from bj.db.queries.selection import Selection
from bj.db.queries.shoes import discards_before
from bj.db.queries.stats import count_selected
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.cards import Card
from bj.game.coach.counted import Counting
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Review
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import Count
from bj.game.rules import Rules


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


def review_by_count(
    ledger: Ledger, selection: Selection, counting: Counting, progress: ProgressBar = silently
) -> Review:
    """For a selection of one player. Each decision is graded against the cards then unseen."""
    review = Review()
    with progress(count_selected(ledger, selection)) as advance:
        for entries in rounds_of(ledger, selection):
            with ledger.reading() as connection:
                _add(review, entries[0], _replay_by_count(connection, entries[0], counting))
            advance(len(entries))
    return review


def review_of_rounds(ledger: Ledger, player: Player, round_ids: Iterable[str]) -> Review:
    """Of those that they were in."""
    review, theirs = Review(), ENTRIES.where(HandRow.player_id == player.id, HandRow.number == 1)
    for round_id in round_ids:
        with ledger.reading() as connection:
            for entry in read_entries(connection, theirs.where(RoundRow.uuid == round_id)):
                _add(review, entry, replay_as_played(connection, entry))
    return review


def _replay_by_count(connection: Connection, entry: Entry, counting: Counting) -> Replayed:
    if not isinstance(table := entry.script.table, Rules):
        return Replayed.of(entry.script)
    round_ = replay_as_played(connection, entry, counting.strategy)
    counting.add(table, known_discards(connection, entry), round_, entry.seat)
    return round_


def _add(review: Review, entry: Entry, round_: Replayed) -> None:
    graded = round_.graded(entry.seat, entry.dealt)
    review.add_round(round_.script.game, graded, entry.round_id, bool(entry.assisted))
