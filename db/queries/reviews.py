"""Feeding a player's stored rounds to the coach. Importing this loads the solver."""

from bj.db.queries.history import pages
from bj.db.queries.selection import Selection
from bj.db.store.ledger import Ledger
from bj.game.coach.review import Review
from bj.game.errors import BadInput
from bj.game.terms import Dealt


def review_rounds(ledger: Ledger, selection: Selection) -> Review:
    """For a selection of one player."""
    review = Review()
    for page in pages(ledger, selection):
        for entry in page:
            if entry.hand == 1:  # a seat's split hands are graded together
                review.add(entry.script, entry.seat, entry.round_id, Dealt(entry.dealt))
    return review


def review_player(ledger: Ledger, selection: Selection) -> tuple[str, Review]:
    """The player's name and review, or a refusal if there is nothing to review."""
    name, review = selection.players[0].name, review_rounds(ledger, selection)
    if not review.accounts:
        raise BadInput(f"{name} has no finished hands to review: play some, or use fewer filters")
    return name, review
