"""A review by the count, which no kept grade can serve. Importing this loads the solver."""

from bj.db.queries.gradebook import Progress, silently
from bj.db.queries.history import rounds_of
from bj.db.queries.selection import Selection
from bj.db.queries.shoes import discards_before
from bj.db.queries.stats import count_selected
from bj.db.store.ledger import Ledger
from bj.game.cards import DECK, Card
from bj.game.coach.counted import Counting
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Review
from bj.game.record import Script
from bj.game.rules import Rules


def review_by_count(
    ledger: Ledger, selection: Selection, counting: Counting, progress: Progress = silently
) -> Review:
    """For a selection of one player. Each decision is graded against the cards then unseen."""
    review = Review()
    with progress(count_selected(ledger, selection)) as advance:
        for entries in rounds_of(ledger, selection):
            first, script, discards = entries[0], entries[0].script, None
            if isinstance(table := script.table, Rules):
                with ledger.reading() as connection:
                    discards = discards_before(connection, first.stamp) if table.penetration else []
            round_ = Replayed.of(script, None if _refilled(script, discards) else discards)
            if isinstance(table, Rules):
                counting.add(table, discards, round_, first.seat)
            graded = round_.graded(first.seat, first.dealt)
            review.add_round(script.game, graded, first.round_id, bool(first.assisted))
            advance(len(entries))
    return review


def _refilled(script: Script, discards: list[Card] | None) -> bool:
    return len(discards or ()) + len(script.cards) > script.table.decks * len(DECK)
