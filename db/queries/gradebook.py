"""The grades of a selection of hands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    Connection,
    Double,
    Select,
    SQLColumnExpression,
    and_,
    case,
    cast,
    func,
    select,
)

from bj.db.models import HAND_ORDER, GradeRow, HandRow, RoundRow
from bj.db.queries.selection import ANYONES, Selection, how_many, raw_rows, total
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.grades import SeatKey, read_mistakes
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.coach import grades
from bj.game.coach.grades import POWERS_OF_THE_BET, Grade, Graded, Mistake
from bj.game.coach.review import Account, Review
from bj.game.terms import UNIT, Game

HandKey = tuple[int, int, int]  # a round's row, a seat, and a hand's number
_Query: TypeAlias = "Select[*tuple[Any, ...]]"

_KEY = (HandRow.round_id, HandRow.seat)
_ROUND_ID = select(RoundRow.uuid).where(RoundRow.id == HandRow.round_id).scalar_subquery()
_UNGRADED = GradeRow.version.is_(None)
_MAY_HAVE_MISTAKES = _UNGRADED | GradeRow.mistakes.is_not(None)
# `Grade.in_chips` as sums. They are floats, since a large bet would overflow an integer.
_BET = cast(HandRow.bet, Double) / UNIT
_WEIGHTS = {1: _BET, 2: _BET * _BET}
_IN_CHIPS = {"rounds": func.sum(case((HandRow.bet.is_not(None), GradeRow.rounds)))} | {
    name: func.sum(getattr(GradeRow, name) * _WEIGHTS[power])
    for name, power in POWERS_OF_THE_BET.items()
}


class Step(NamedTuple):
    """A finished round of one player. From `payoff` on, the figures are those of its `Grade`."""

    round_row: int
    seat: int
    sitting: str
    played_at: int
    bet: int | None
    assisted: bool
    payoff: int
    decisions: int
    right: int
    cost: int
    finer: int
    expected: int

    @property
    def grade(self) -> Grade:
        return Grade(rounds=1, **{name: getattr(self, name) for name in _OF_A_STEP})


_OF_A_STEP = Step._fields[Step._fields.index("payoff") :]


class _Held(NamedTuple):
    """A seat's grade that the ledger could not keep."""

    player_id: int
    game: str
    assisted: bool
    bet: int | None
    graded: Graded


class _Sums(NamedTuple):
    """The sum of some grades, with how many seats have none, and how many were assisted."""

    grade: Grade = Grade()
    in_chips: Grade = Grade()
    ungraded: int = 0
    assisted: int = 0


@contextmanager
def gradebook(
    ledger: Ledger, selection: Selection, progress: ProgressBar = silently, *, summed: bool = False
) -> Iterator["GradeBook"]:
    """One view of the ledger, with every selected round graded.

    If it is to be `summed`, the sums show in the same pass whether any grade is missing.
    """
    with ledger.reading() as connection:
        book = GradeBook(connection, selection)
        whole = summed and not any(sums.ungraded for sums in book.sums.values())
        rounds = [] if whole else sorted({row for row, *_ in _ungraded(connection, selection)})
        if not rounds:
            yield book
            return
    from bj.db.queries.replays import fill_grades, grade_rounds  # loads the solver

    with progress(len(rounds)) as advance:
        unkept = fill_grades(ledger, rounds, advance)
    with ledger.reading() as connection:
        book = GradeBook(connection, selection)
        for row, seat, player_id, game, assisted, bet in list(_ungraded(connection, selection)):
            if (row, seat) not in unkept:  # it was dealt meanwhile
                unkept |= grade_rounds(connection, [row])[0]
            book.held[row, seat] = _Held(player_id, game, bool(assisted), bet, unkept[row, seat])
        yield book


@dataclass
class GradeBook:
    """A selection's grades. Those that a busy or read-only ledger could not keep are `held`."""

    connection: Connection
    selection: Selection
    held: dict[SeatKey, _Held] = field(default_factory=dict)

    @cached_property
    def sums(self) -> dict[tuple[int, str], _Sums]:
        return _sums(self.connection, self.selection)

    def review(self, player: Player) -> Review:
        """A player's totals. `add_mistakes` and `add_unfinished` fill in the rest."""
        review = Review()
        for game in self.selection.games:
            own, helped = self._own_and_helped(player, game)
            review.add_grade(game, own)
            review.add_grade(game, helped, assisted=True)
        held = (one.graded.grade.in_chips(one.bet) for one in self._held_for(player))
        kept = self.sums.get((player.id, Game.BLACKJACK), _Sums()).in_chips
        review.in_chips = reduce(Account.plus, held, Account(*kept))
        return review

    def add_mistakes(self, review: Review, player: Player) -> None:
        for game in self.selection.games:
            query = _seats(self._of(player, game), *_KEY, GradeRow.mistakes, _ROUND_ID, HandRow.bet)
            query = query.where(_MAY_HAVE_MISTAKES).order_by(*HAND_ORDER)
            for row, seat, text, round_id, bet in raw_rows(self.connection, query):
                review.add_mistakes(self._mistakes((row, seat), text), round_id, bet)

    def add_unfinished(self, review: Review, player: Player) -> None:
        """An abandoned round has no grade, but may have lost its insurance or half of a split."""
        if review.abandoned:
            theirs = self._of(player, Game.BLACKJACK).of_hands()
            review.net = self.connection.scalar(select(total(HandRow.net)).where(*theirs))

    def misplayed(self, hands: "Select[int, int, int]") -> Iterator[tuple[HandKey, list[Mistake]]]:
        """Those of a query's hands that have mistakes, in its order."""
        query = _with_grades(hands.add_columns(GradeRow.mistakes)).where(_MAY_HAVE_MISTAKES)
        for row, seat, number, text in raw_rows(self.connection, query):
            of_the_seat = self._mistakes((row, seat), text)
            if own := [mistake for mistake in of_the_seat if mistake.hand == number]:
                yield (row, seat, number), own

    def graded_rounds(self) -> Iterator[tuple[str, str, int, tuple[Mistake, ...]]]:
        """Each finished seat's sitting, round, payoff and mistakes, oldest first."""
        figures = (GradeRow.rounds, GradeRow.payoff, GradeRow.mistakes)
        query = _seats(self.selection, *_KEY, HandRow.sitting, _ROUND_ID, *figures)
        for row, seat, sitting, round_id, rounds, payoff, text in raw_rows(
            self.connection, query.order_by(*HAND_ORDER)
        ):
            held = self.held.get((row, seat))
            grade = held.graded.grade if held else Grade(rounds=rounds, payoff=payoff)
            if grade.rounds:
                yield sitting, round_id, grade.payoff, self._mistakes((row, seat), text)

    def steps(self, player: Player, game: Game) -> list[Step]:
        """A player's finished rounds, oldest first."""
        about = (*_KEY, HandRow.sitting, HandRow.played_at, HandRow.bet, HandRow.assisted)
        figures = (getattr(GradeRow, name) for name in _OF_A_STEP)
        query = _seats(self._of(player, game), *about, *figures)
        query = query.where(_UNGRADED | (GradeRow.rounds > 0)).order_by(*HAND_ORDER)
        steps = [tuple.__new__(Step, row) for row in raw_rows(self.connection, query)]
        return list(filter(None, map(self._filled_in, steps))) if self.held else steps

    def _filled_in(self, step: Step) -> Step | None:
        if not (held := self.held.get((step.round_row, step.seat))):
            return step
        figures = {name: getattr(held.graded.grade, name) for name in _OF_A_STEP}
        return step._replace(**figures) if held.graded.grade.rounds else None

    def _own_and_helped(self, player: Player, game: Game) -> tuple[Grade, Grade]:
        """The sums of their unassisted rounds, and of their assisted ones."""
        sums, helped = self.sums.get((player.id, game), _Sums()), Grade()
        if sums.assisted:
            theirs = _sums(self.connection, self._of(player, game), HandRow.assisted)
            helped = theirs[player.id, game].grade
        both = [sums.grade.minus(helped), helped]
        for held in self._held_for(player):
            if held.game == game:
                both[held.assisted] = both[held.assisted].plus(held.graded.grade)
        return both[0], both[1]

    def _held_for(self, player: Player) -> Iterator[_Held]:
        return (held for held in self.held.values() if held.player_id == player.id)

    def _mistakes(self, key: SeatKey, kept: str | None) -> tuple[Mistake, ...]:
        held = self.held.get(key)
        return held.graded.mistakes if held else read_mistakes(kept) if kept else ()

    def _of(self, player: Player, game: Game) -> Selection:
        return replace(self.selection, players=(player,), game=game)


def _seats(selection: Selection, *columns: SQLColumnExpression[Any]) -> _Query:
    """A row for each selected seat of a round."""
    seats = _with_grades(select(*columns).select_from(HandRow))
    if not selection.players:
        seats = seats.where(ANYONES)
    return seats.where(*selection.of_hands(), HandRow.number == 1)


def _with_grades(hands: _Query) -> _Query:
    """Beside each hand, its seat's grade, if that is kept and up to date."""
    its_grade = and_(
        GradeRow.round_id == HandRow.round_id,
        GradeRow.seat == HandRow.seat,
        GradeRow.hand == 1,
        GradeRow.version == grades.GRADER,
    )
    return hands.outerjoin_from(HandRow, GradeRow, its_grade)


def _sums(
    connection: Connection, selection: Selection, *which: SQLColumnExpression[bool]
) -> dict[tuple[int, str], _Sums]:
    whose = (HandRow.player_id, HandRow.game)
    counts = (func.count() - func.count(GradeRow.version), how_many(HandRow.assisted))
    sums = (func.coalesce(total(getattr(GradeRow, name)), 0) for name in Grade._fields)
    query = _seats(selection, *whose, *counts, *sums, *_IN_CHIPS.values())
    found, size = {}, len(Grade._fields)
    for player_id, game, ungraded, assisted, *figures in raw_rows(
        connection, query.where(*which).group_by(*whose)
    ):
        in_chips = dict(zip(_IN_CHIPS, (round(one or 0) for one in figures[size:]), strict=True))
        found[player_id, game] = _Sums(
            Grade(*figures[:size]), Grade(**in_chips), ungraded, assisted
        )
    return found


def _ungraded(connection: Connection, selection: Selection) -> Iterator[tuple[Any, ...]]:
    query = _seats(selection, *_KEY, HandRow.player_id, HandRow.game, HandRow.assisted, HandRow.bet)
    return raw_rows(connection, query.where(_UNGRADED))
