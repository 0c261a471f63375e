"""A review from the rounds themselves, not from kept grades. Importing this loads the solver."""

from collections.abc import Iterable

from bj.db.models import HandRow, RoundRow
from bj.db.queries.gradebook import ProgressBar, silently
from bj.db.queries.history import ENTRIES, read_entries, rounds_of
from bj.db.queries.selection import Selection
from bj.db.queries.shoes import discards_before
from bj.db.queries.stats import count_selected
from bj.db.recording.entries import Entry
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.cards import DECK
from bj.game.coach.counted import Counting
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Review
from bj.game.coach.strategies import IndexPlay
from bj.game.rules import Rules


def review_by_count(
    ledger: Ledger, selection: Selection, counting: Counting, progress: ProgressBar = silently
) -> Review:
    """For a selection of one player. Each decision is graded against the cards then unseen."""
    review = Review()
    with progress(count_selected(ledger, selection)) as advance:
        for entries in rounds_of(ledger, selection):
            _add(review, ledger, entries[0], counting)
            advance(len(entries))
    return review


def review_of_rounds(
    ledger: Ledger, player: Player, round_ids: Iterable[str], counter: IndexPlay | None
) -> Review:
    """Of those that they were in."""
    review, theirs = Review(), ENTRIES.where(HandRow.player_id == player.id, HandRow.number == 1)
    for round_id in round_ids:
        with ledger.reading() as connection:
            entries = read_entries(connection, theirs.where(RoundRow.uuid == round_id))
        for entry in entries:
            _add(review, ledger, entry, Counting(counter) if counter else None)
    return review


def _add(review: Review, ledger: Ledger, entry: Entry, counting: Counting | None) -> None:
    script, table = entry.script, entry.script.table
    if counting and isinstance(table, Rules):
        with ledger.reading() as connection:
            discards = discards_before(connection, entry.stamp) if table.penetration else []
        # A shoe that ran dry was refilled in mid-round, and then no count holds.
        if discards is not None and len(discards) + len(script.cards) <= table.decks * len(DECK):
            round_ = Replayed.of(script, counting.strategy, discards)
        else:
            round_ = Replayed.of(script)
        counting.add(table, discards, round_, entry.seat)
    else:
        round_ = Replayed.of(script)
    graded = round_.graded(entry.seat, entry.dealt)
    review.add_round(script.game, graded, entry.round_id, bool(entry.assisted))
