"""Grading the stored rounds that have no grade yet. Importing this loads the solver."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection, select

from bj.db.models import RoundRow, SessionRow
from bj.db.queries.selection import raw_rows
from bj.db.recording.grades import SeatKey, keep_grades
from bj.db.recording.notation import stored_script
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import Graded
from bj.game.coach.grading import Replayed

PAGE_ROUNDS = 900  # which fit in one statement, and keep a game waiting for only a moment

_SCRIPTS = select(
    *(RoundRow.id, RoundRow.uuid, SessionRow.dealt),
    *(SessionRow.game, SessionRow.rules, RoundRow.target, RoundRow.seats, RoundRow.cards),
    RoundRow.actions,
).join(SessionRow)


def fill_grades(
    ledger: Ledger, rounds: Sequence[int], advance: Callable[[int], None]
) -> dict[SeatKey, Graded]:
    """Grade every seat of these rounds. Returns the grades that the ledger could not keep."""
    unkept: dict[SeatKey, Graded] = {}
    alike: dict[Graded, Graded] = {}  # most rounds grade alike, and can share the memory
    for start in range(0, len(rounds), PAGE_ROUNDS):
        page = rounds[start : start + PAGE_ROUNDS]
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
    for row, round_id, dealt, *texts in raw_rows(
        connection, _SCRIPTS.where(RoundRow.id.in_(rounds))
    ):
        replayed = Replayed.of(stored_script(*texts))
        for seat in replayed.script.seats:
            graded[row, seat.number] = replayed.graded(seat.number, dealt)
        as_read[row] = round_id, texts[-1]
    return graded, as_read
