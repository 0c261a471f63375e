"""Every decision, beside the best one. Importing this loads the solver."""

from collections.abc import Iterator
from typing import TypedDict

from bj.db.queries.history import rounds_of
from bj.db.queries.replays import replay_as_played
from bj.db.queries.selection import Selection
from bj.db.recording.entries import Entry
from bj.db.recording.notation import iso_time, write_cards
from bj.db.store.ledger import Ledger
from bj.game.cards import points_name
from bj.game.coach.grading import Replayed
from bj.game.hand_names import situation_name


class DecisionFields(TypedDict):
    round_id: str
    played_at: str
    player: str
    game: str
    rules: str | None
    situation: str
    cards: str
    upcard: str | None
    action: str
    best: str
    cost: float
    seat: int
    hand: int
    assisted: int
    mistake: int


DECISION_COLUMNS = tuple(DecisionFields.__annotations__)


def decision_rows(ledger: Ledger, selection: Selection) -> Iterator[DecisionFields]:
    """Oldest first."""
    for entries in rounds_of(ledger, selection):
        seats = {entry.seat: entry for entry in entries}
        for choice in _replayed(ledger, entries[0]).choices:
            if entry := seats.get(choice.seat):
                upcard, judged = choice.situation.upcard, choice.judged
                yield DecisionFields(
                    round_id=entry.round_id,
                    played_at=iso_time(entry.played_at),
                    player=entry.player,
                    game=entry.game,
                    rules=entry.rules,
                    situation=situation_name(choice.situation),
                    cards=write_cards(choice.held),
                    upcard=points_name(upcard) if upcard else None,
                    action=str(choice.played),
                    best=str(judged.advice.best),
                    cost=judged.cost,
                    seat=choice.seat,
                    hand=choice.hand,
                    assisted=entry.assisted,
                    mistake=int(judged.is_mistake),
                )


def _replayed(ledger: Ledger, entry: Entry) -> Replayed:
    if not entry.count:  # which spares nearly every round a transaction
        return Replayed.of(entry.script)
    with ledger.reading() as connection:
        return replay_as_played(connection, entry)
