"""One player's review, from their kept grades."""

from bj.db.queries.gradebook import Progress, gradebook, silently
from bj.db.queries.selection import Selection
from bj.db.store.ledger import Ledger
from bj.game.coach.review import Review
from bj.game.errors import BadInput


def review_rounds(
    ledger: Ledger, selection: Selection, progress: Progress = silently, *, running: bool = True
) -> Review:
    """For a selection of one player. The `running` result takes memory for every round."""
    player = selection.players[0]
    with gradebook(ledger, selection, progress, summed=True) as book:
        review = book.review(player)
        book.add_mistakes(review, player)
        if running:
            book.add_running(review, player)
    return review


def require_rounds(name: str, review: Review) -> None:
    if not review.accounts:
        raise BadInput(f"{name} has no finished hands to review: play some, or use fewer filters")
