"""The grades of a selection of hands."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property, reduce
from itertools import product
from operator import attrgetter, itemgetter, mul
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Select,
    SQLColumnExpression,
    and_,
    case,
    cast,
    func,
    literal,
    select,
)

from bj.db.models import HAND_ORDER, GradeRow, HandRow, RoundRow, SessionRow
from bj.db.queries.selection import ANYONES, QUARTER, Selection, how_many, raw_rows, total
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.grades import SeatKey, read_mistakes
from bj.db.recording.players import Player, all_players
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
_OF_SKILL = ("rounds", "decisions", "right", "cost", "finer")
_OF_LUCK = ("payoff", "expected")


class Sums(Enum):
    """Which figures of the grades are summed, in bets and in chips. Each one takes time."""

    TO_REVIEW = Grade._fields, tuple(POWERS_OF_THE_BET)
    TO_RANK = (*_OF_SKILL, *_OF_LUCK), (*_OF_LUCK, "cost")
    FOR_A_SEASON = ("rounds", "cost", "finer"), (*_OF_LUCK, "cost")
    # By sitting and by quarter of an hour, so that a book can be `narrowed` with no more reading.
    IN_PIECES = (*_OF_SKILL, *_OF_LUCK, "abandoned"), (*_OF_LUCK, "cost", "finer")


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

    @property
    def skill(self) -> tuple[int, ...]:
        """Its time, and then its rounds, decisions, right ones, cost and finer points."""
        return self.played_at, 1, self.decisions, self.right, self.cost, self.finer


_OF_A_STEP = Step._fields[Step._fields.index("payoff") :]


class Subtotal(NamedTuple):
    """The sum of some of a player's grades. Only one `IN_PIECES` has a sitting and a time."""

    player_id: int
    game: str
    assisted: bool
    sitting: str
    played_at: int
    grade: Grade
    in_chips: Grade

    @property
    def skill(self) -> tuple[int, ...]:
        """As a `Step` has it."""
        return self.played_at, *attrgetter(*_OF_SKILL)(self.grade)


@contextmanager
def gradebook(
    ledger: Ledger,
    selection: Selection,
    progress: ProgressBar = silently,
    *,
    sums: Sums | None = None,
) -> Iterator["GradeBook"]:
    """One view of the ledger, with every selected round graded.

    It can give a `review` only with `sums`, which show in the same pass if any grade is missing.
    """
    with ledger.reading() as connection:
        subtotals, is_whole = _subtotals(connection, selection, sums) if sums else ([], False)
        rounds = [] if is_whole else sorted({row for row, *_ in _ungraded(connection, selection)})
        if not rounds:
            yield GradeBook(connection, selection, subtotals)
            return
    from bj.db.queries.replays import fill_grades, grade_rounds  # loads the solver

    with progress(len(rounds)) as advance:
        unkept = fill_grades(ledger, rounds, advance)
    with ledger.reading() as connection:
        book = GradeBook(connection, selection)
        book.subtotals, _ = _subtotals(connection, selection, sums) if sums else ([], False)
        for row, seat, bet, *whose in list(_ungraded(connection, selection)):
            if (row, seat) not in unkept:  # it was dealt meanwhile
                unkept |= grade_rounds(connection, [row])[0]
            graded = unkept[row, seat]
            book.subtotals.append(
                Subtotal._make([*whose, graded.grade, graded.grade.in_chips(bet)])
            )
            book.held[row, seat] = graded
        yield book


@dataclass
class GradeBook:
    """A selection's grades. Those that a busy or read-only ledger could not keep are `held`."""

    connection: Connection
    selection: Selection
    subtotals: list[Subtotal] = field(default_factory=list)
    held: dict[SeatKey, Graded] = field(default_factory=dict)

    @cached_property
    def _by_player(self) -> dict[int, list[Subtotal]]:
        found = defaultdict(list)
        for subtotal in self.subtotals:
            found[subtotal.player_id].append(subtotal)
        return found

    @property
    def players(self) -> list[Player]:
        """Those who have any of its hands."""
        return [one for one in all_players(self.connection).values() if one.id in self._by_player]

    def narrowed(self, selection: Selection) -> "GradeBook":
        """The book of some of its hands, of the same players. This one must be `IN_PIECES`."""
        its_sittings = select(SessionRow.id).where(*selection.of_sittings(SessionRow.id))
        sittings, games = set(self.connection.scalars(its_sittings)), selection.games
        subtotals = [
            one
            for one in self.subtotals
            if one.sitting in sittings and one.game in games and selection.spans(one.played_at)
        ]
        return GradeBook(self.connection, selection, subtotals, self.held)

    def pieces(self, player: Player, game: Game) -> list[Subtotal]:
        """A player's subtotals, oldest first."""
        theirs = (one for one in self._by_player.get(player.id, []) if one.game == game)
        return sorted(theirs, key=attrgetter("played_at", "sitting"))

    def review(self, player: Player) -> Review:
        """A player's totals. `add_mistakes` and `add_unfinished` fill in the rest."""
        review, theirs = Review(), self._by_player.get(player.id, [])
        for game, assisted in product(self.selection.games, (False, True)):
            alike = (one.grade for one in theirs if one.game == game and one.assisted == assisted)
            review.add_grade(game, Grade.sum_of(alike), assisted)
        review.in_chips = Account._make(map(round, Grade.sum_of(one.in_chips for one in theirs)))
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
            grade = held.grade if held else Grade(rounds=rounds, payoff=payoff)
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
        figures = {name: getattr(held.grade, name) for name in _OF_A_STEP}
        return step._replace(**figures) if held.grade.rounds else None

    def _mistakes(self, key: SeatKey, kept: str | None) -> tuple[Mistake, ...]:
        held = self.held.get(key)
        return held.mistakes if held else read_mistakes(kept) if kept else ()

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


def _subtotals(
    connection: Connection, selection: Selection, sums: Sums
) -> tuple[list[Subtotal], bool]:
    """The sums of the grades that the ledger keeps, and whether it keeps them all."""
    if sums is Sums.IN_PIECES:
        piece = (HandRow.assisted, HandRow.sitting)
        about: Sequence[SQLColumnExpression[Any]] = (*piece, func.min(HandRow.played_at))
        rows = _summed(connection, selection, sums, about, by=(*piece, QUARTER))
        return [one for one, _ in rows], not any(ungraded for _, ungraded in rows)
    # Grouping by `assisted` would take a sort, so those few rounds are taken off afterwards.
    about = (how_many(HandRow.assisted), literal(""), literal(0))
    rows = _summed(connection, selection, sums, about)
    subtotals = [one._replace(assisted=False) for one, _ in rows]
    if any(one.assisted for one, _ in rows):
        for helped, _ in _summed(connection, selection, sums, about, which=[HandRow.assisted]):
            taken_off = Grade().minus(helped.grade)
            subtotals.append(helped._replace(assisted=False, grade=taken_off, in_chips=Grade()))
            subtotals.append(helped._replace(assisted=True, in_chips=Grade()))
    return subtotals, not any(ungraded for _, ungraded in rows)


def _summed(
    connection: Connection,
    selection: Selection,
    sums: Sums,
    about: Sequence[SQLColumnExpression[Any]],
    by: Sequence[SQLColumnExpression[Any]] = (),
    which: Sequence[SQLColumnExpression[bool]] = (),
) -> list[tuple[Subtotal, int]]:
    """Each group's subtotal, and how many of its seats have no grade.

    `about` are the columns for a subtotal's `assisted`, `sitting` and `played_at`.
    """
    in_bets, in_chips = sums.value
    figures: list[ColumnElement[Any]]
    figures = [func.coalesce(total(getattr(GradeRow, name)), 0) for name in in_bets]
    figures.append(func.coalesce(total(case((HandRow.bet.is_not(None), GradeRow.rounds))), 0))
    figures += map(_sum_in_chips, in_chips)
    whose, ungraded = (HandRow.player_id, HandRow.game), func.count() - func.count(GradeRow.version)
    query = _seats(selection, *whose, *about, ungraded, *figures).where(*which)
    count = len(whose) + len(about)  # the place of `ungraded`, which the figures follow
    as_bets = _reader(in_bets, count + 1)
    as_chips = _reader(("rounds", *in_chips), count + 1 + len(in_bets))
    return [
        (Subtotal._make((*row[:count], as_bets(row), as_chips(row))), row[count])
        for row in raw_rows(connection, query.group_by(*whose, *by))
    ]


def _sum_in_chips(figure: str) -> ColumnElement[Any]:
    """`Grade.in_chips` as a sum. It is of floats, since a large bet would overflow an integer."""
    bets = [cast(HandRow.bet, Double)] * POWERS_OF_THE_BET[figure]
    weighted = func.sum(reduce(mul, bets, getattr(GradeRow, figure)), type_=Double)
    return func.coalesce(weighted / UNIT ** len(bets), 0)


def _reader(figures: Sequence[str], start: int) -> Callable[[tuple[Any, ...]], Grade]:
    """A function that makes a grade of a row, which has these figures from `start` on.

    Any other figure is 0, which it adds to the row's end.
    """
    places = {name: place for place, name in enumerate(figures, start)}
    pick = itemgetter(*(places.get(name, -1) for name in Grade._fields))
    return lambda row: Grade._make(pick((*row, 0)))


def _ungraded(connection: Connection, selection: Selection) -> Iterator[tuple[Any, ...]]:
    """Each such seat's key and bet, and then the first fields of its `Subtotal`."""
    whose = (HandRow.player_id, HandRow.game, HandRow.assisted, HandRow.sitting, HandRow.played_at)
    return raw_rows(connection, _seats(selection, *_KEY, HandRow.bet, *whose).where(_UNGRADED))
