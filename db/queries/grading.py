"""Grading the stored rounds that have no grade yet. Importing this loads the solver."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, select

from bj.db.models import HandRow, RoundRow
from bj.db.queries.grouping import in_batches
from bj.db.queries.history import ENTRIES, read_entries
from bj.db.queries.replays import replay_as_played
from bj.db.recording.grades import SeatKey, keep_grades
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import Graded


def fill_grades(
    ledger: Ledger, rounds: Sequence[int], advance: Callable[[int], None]
) -> dict[SeatKey, Graded]:
    """Grade every seat of these rounds. Returns the grades that the ledger could not keep."""
    unkept: dict[SeatKey, Graded] = {}
    alike: dict[Graded, Graded] = {}  # most rounds grade alike, and can share the memory
    for page in in_batches(rounds):  # each keeps a game waiting for only a moment
        with ledger.reading() as connection:
            graded, as_read = grade_rounds(connection, page)
        if not ledger.write_if_free(partial(keep_grades, graded=graded, as_read=as_read)):
            unkept |= {key: alike.setdefault(it, it) for key, it in graded.items()}
        advance(len(page))
    return unkept


def grade_rounds(
    connection: Connection, rounds: Sequence[int]
) -> tuple[dict[SeatKey, Graded], dict[int, tuple[str, str]]]:
    """The grades, and each round's id and actions as they were read."""
    graded, as_read = {}, {}
    some = RoundRow.id.in_(rounds)
    rows = dict(connection.execute(select(RoundRow.uuid, RoundRow.id).where(some)).all())
    first_hands = read_entries(connection, ENTRIES.where(some, HandRow.number == 1))
    for round_id, entry in {entry.round_id: entry for entry in first_hands}.items():
        replayed = replay_as_played(connection, entry)
        for seat in replayed.script.seats:
            graded[rows[round_id], seat.number] = replayed.graded(seat.number, entry.dealt)
        as_read[rows[round_id]] = round_id, entry.round_actions
    return graded, as_read
