"""The grades of a selection of hands: those that the ledger keeps, and any that it could not."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, SQLColumnExpression, and_, func, select

from bj.db.models import HAND_ORDER, GradeRow, HandRow, RoundRow
from bj.db.queries.selection import Selection, raw_rows, total
from bj.db.recording.grades import SeatKey, read_mistakes
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.coach import grades
from bj.game.coach.grades import Grade, Graded, Mistake
from bj.game.coach.review import Review
from bj.game.terms import Game

# Given the number of rounds to grade, it yields a function to tell of each amount done.
Progress = Callable[[int], AbstractContextManager[Callable[[int], None]]]

_KEY = (HandRow.round_id, HandRow.seat)
_ROUND_ID = select(RoundRow.uuid).where(RoundRow.id == HandRow.round_id).scalar_subquery()
_UNGRADED = GradeRow.version.is_(None)


class Step(NamedTuple):
    """A finished round of one player. The last five are as in its `Grade`."""

    round_row: int
    played_at: int
    bet: int | None
    assisted: bool
    payoff: int
    decisions: int
    right: int
    cost: int
    expected: int


_OF_A_STEP = Step._fields[4:]


def silently(rounds: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda _: None)


@contextmanager
def gradebook(
    ledger: Ledger, selection: Selection, progress: Progress = silently
) -> Iterator["GradeBook"]:
    """One view of the ledger, with every selected round graded."""
    with ledger.reading() as connection:
        if not (rounds := sorted({row for row, *_ in _ungraded(connection, selection)})):
            yield GradeBook(connection, selection)
            return
    from bj.db.queries.grading import fill_grades, grade_rounds  # loads the solver

    with progress(len(rounds)) as advance:
        unkept = fill_grades(ledger, rounds, advance)
    with ledger.reading() as connection:
        book = GradeBook(connection, selection)
        for row, seat, player_id, game, assisted in list(_ungraded(connection, selection)):
            if (row, seat) not in unkept:  # it was dealt meanwhile
                unkept |= grade_rounds(connection, [row])[0]
            book.loose[row, seat] = unkept[row, seat]
            whose = player_id, game, bool(assisted)
            book.loose_sums[whose] = book.loose_sums[whose].plus(unkept[row, seat].grade)
        yield book


@dataclass
class GradeBook:
    """`loose` are the grades that are held in memory alone."""

    connection: Connection
    selection: Selection
    loose: dict[SeatKey, Graded] = field(default_factory=dict)
    loose_sums: dict[tuple[int, str, bool], Grade] = field(
        default_factory=lambda: defaultdict(Grade)
    )

    def review(self, player: Player, game: Game | None = None) -> Review:
        """Its totals. `add_mistakes` and `add_running` fill in the rest."""
        review = Review()
        sums = [func.coalesce(total(getattr(GradeRow, name)), 0) for name in Grade._fields]
        for its_game in [game] if game else self.selection.games:
            theirs = _seats(self._of(player, its_game), *sums)
            for assisted in (False, True):
                kept = self.connection.execute(theirs.where(HandRow.assisted == assisted)).one()
                loose = self.loose_sums[player.id, its_game, assisted]
                review.add_grade(its_game, Grade(*kept).plus(loose), assisted)
        return review

    def add_mistakes(self, review: Review, player: Player) -> None:
        for game in self.selection.games:
            for _, mistakes, uuid in self._mistakes(self._of(player, game), _ROUND_ID):
                review.add_mistakes(mistakes, uuid)

    def add_running(self, review: Review, player: Player) -> None:
        steps = [step for game in self.selection.games for step in self.steps(player, game)]
        for step in sorted(steps, key=lambda it: it.played_at):
            review.add_step(step.payoff, step.expected)

    def mistakes_by_hand(self) -> dict[tuple[int, int, int], list[Mistake]]:
        """By a round's row, a seat and a hand's number."""
        found = defaultdict(list)
        for key, mistakes, _ in self._mistakes(self.selection, HandRow.seat, in_order=False):
            for mistake in mistakes:
                found[*key, mistake.hand].append(mistake)
        return dict(found)

    def graded_rounds(self) -> Iterator[tuple[str, str, int, tuple[Mistake, ...]]]:
        """Each finished seat's sitting, round, payoff and mistakes, oldest first."""
        figures = (GradeRow.rounds, GradeRow.payoff, GradeRow.mistakes)
        query = _seats(self.selection, *_KEY, HandRow.sitting, _ROUND_ID, *figures)
        for row, seat, sitting, round_id, finished, payoff, text in raw_rows(
            self.connection, query.order_by(*HAND_ORDER)
        ):
            if loose := self.loose.get((row, seat)):
                if loose.grade.rounds:
                    yield sitting, round_id, loose.grade.payoff, loose.mistakes
            elif finished:
                yield sitting, round_id, payoff, read_mistakes(text) if text else ()

    def steps(self, player: Player, game: Game) -> list[Step]:
        """Oldest first."""
        about = (HandRow.round_id, HandRow.played_at, HandRow.bet, HandRow.assisted)
        figures = (getattr(GradeRow, name) for name in _OF_A_STEP)
        query = _seats(self._of(player, game), *about, *figures, HandRow.seat)
        steps = []
        for *step, seat in raw_rows(
            self.connection, query.where(_UNGRADED | (GradeRow.rounds > 0)).order_by(*HAND_ORDER)
        ):
            if step[-1] is None:
                if not (grade := self.loose[step[0], seat].grade).rounds:
                    continue
                step[len(about) :] = (getattr(grade, name) for name in _OF_A_STEP)
            steps.append(tuple.__new__(Step, step))
        return steps

    def _mistakes(
        self, selection: Selection, more: SQLColumnExpression[Any], in_order: bool = True
    ) -> Iterator[tuple[SeatKey, tuple[Mistake, ...], Any]]:
        query = _seats(selection, *_KEY, GradeRow.mistakes, more)
        query = query.where(_UNGRADED | GradeRow.mistakes.is_not(None))
        for row, seat, text, extra in raw_rows(
            self.connection, query.order_by(*HAND_ORDER) if in_order else query
        ):
            yield (
                (row, seat),
                read_mistakes(text) if text else self.loose[row, seat].mistakes,
                extra,
            )

    def _of(self, player: Player, game: Game) -> Selection:
        return replace(self.selection, players=(player,), game=game)


def _seats(selection: Selection, *columns: SQLColumnExpression[Any]) -> "Select[*tuple[Any, ...]]":
    """A row for each selected seat of a round, with its grade if that is kept and up to date."""
    its_grade = and_(
        GradeRow.round_id == HandRow.round_id,
        GradeRow.seat == HandRow.seat,
        GradeRow.hand == 1,
        GradeRow.version == grades.GRADER,
    )
    seats = select(*columns).select_from(HandRow).outerjoin(GradeRow, its_grade)
    return seats.where(*selection.of_hands(), HandRow.number == 1)


def _ungraded(connection: Connection, selection: Selection) -> Iterator[tuple[Any, ...]]:
    query = _seats(selection, *_KEY, HandRow.player_id, HandRow.game, HandRow.assisted)
    return raw_rows(connection, query.where(_UNGRADED))
