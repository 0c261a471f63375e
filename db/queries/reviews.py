"""Feeding a player's stored rounds to the coach. Importing this loads the solver."""

from collections.abc import Callable

from bj.db.queries.days import local_week
from bj.db.queries.history import pages
from bj.db.queries.selection import Selection
from bj.db.queries.shoes import discards_before
from bj.db.recording.entries import Entry
from bj.db.store.ledger import Ledger
from bj.game.cards import DECK, Card
from bj.game.coach.counted import Bets
from bj.game.coach.grading import Replayed
from bj.game.coach.review import Review
from bj.game.errors import BadInput
from bj.game.terms import Dealt, Game


def review_rounds(
    ledger: Ledger,
    selection: Selection,
    bets: Bets | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> Review:
    """For a selection of one player. `advance` is told of the hands graded.

    With `bets` to fill in, each decision is graded against the cards then unseen.
    """
    review = Review()
    for page in pages(ledger, selection):
        for entry in page:
            if entry.hand == 1:  # a seat's split hands are graded together
                script = entry.script
                discards = (
                    _count_in(ledger, entry, bets)
                    if bets and script.game is Game.BLACKJACK
                    else None
                )
                dealt, week = Dealt(entry.dealt), local_week(entry.played_at)
                review.add_replayed(
                    Replayed.of(script, discards), entry.seat, entry.round_id, dealt, week
                )
            if bets:
                advance(1)
        if not bets:
            advance(len(page))
    return review


def _count_in(ledger: Ledger, entry: Entry, bets: Bets) -> list[Card] | None:
    """Note the round's bet, and return the cards that were gone before it, if that is known."""
    script = entry.script
    with ledger.reading() as connection:
        discards = discards_before(connection, entry.stamp) if script.table.penetration else []
    if discards is None:
        bets.unknown_shoe += 1
        return None
    bets.add(script.table.decks, discards, entry.bet)
    refilled = len(discards) + len(script.cards) > script.table.decks * len(DECK)
    return None if refilled else discards


def review_player(
    ledger: Ledger,
    selection: Selection,
    bets: Bets | None = None,
    advance: Callable[[int], None] = lambda _: None,
) -> tuple[str, Review]:
    """The player's name and review, or a refusal if there is nothing to review."""
    name, review = selection.players[0].name, review_rounds(ledger, selection, bets, advance)
    if not review.accounts:
        raise BadInput(f"{name} has no finished hands to review: play some, or use fewer filters")
    return name, review
