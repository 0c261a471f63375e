"""Every decision, beside the best one. Importing this loads the solver."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from bj.db.queries.history import pages
from bj.db.queries.selection import Selection
from bj.db.recording.entries import Entry
from bj.db.recording.notation import write_cards
from bj.db.store.ledger import Ledger
from bj.db.transfer.formats import iso_time
from bj.game.cards import points_name
from bj.game.coach.advice import advise, situation_name
from bj.game.replay import deal_again
from bj.game.tally import Row

DECISION_COLUMNS = (
    *("round_id", "played_at", "player", "game", "rules", "situation"),
    *("cards", "upcard", "action", "best", "cost"),
)


def decision_rows(ledger: Ledger, selection: Selection) -> Iterator[Row]:
    """Oldest first."""
    for page in pages(ledger, selection):
        for _, entries in groupby(page, attrgetter("round_id")):
            yield from _of_round(list(entries))


def _of_round(entries: list[Entry]) -> Iterator[Row]:
    first, names = entries[0], {entry.seat: entry.player for entry in entries}
    script = first.script
    round_ = deal_again(script, watched=False)
    for action in script.actions:
        if name := names.get(round_.seat.number):
            situation = round_.situation()
            advice = advise(situation)
            cells = (
                *(first.round_id, iso_time(first.played_at), name, first.game, first.rules),
                *(situation_name(situation), write_cards(round_.held)),
                points_name(situation.upcard) if situation.upcard else None,
                *(str(action), str(advice.best), advice.cost(action)),
            )
            yield dict(zip(DECISION_COLUMNS, cells, strict=True))
        round_.apply(action)
