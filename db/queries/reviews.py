"""Reports from kept grades: a review, the ranking, and week by week."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import accumulate, chain, groupby
from operator import attrgetter, mul
from typing import TYPE_CHECKING, NamedTuple, TypedDict, cast

from sqlalchemy import Connection, literal, select

from bj.db.models import AnswerRow
from bj.db.queries.answers import of_answers
from bj.db.queries.gradebook import GradeBook, Step, Subtotal, Sums, gradebook
from bj.db.queries.selection import Selection, raw_rows, without_dailies_or_tournaments
from bj.db.queries.standings import standings
from bj.db.queries.terms import ProgressBar, silently
from bj.db.recording.entries import MILLIONTHS
from bj.db.store.ledger import Ledger
from bj.game.coach.grades import FINE, Grade
from bj.game.coach.review import (
    RankFields,
    Review,
    ReviewFields,
    has_places,
    ranking,
    review_fields,
)
from bj.game.counting import Count
from bj.game.days import local_week
from bj.game.errors import BadInput
from bj.game.practice.terms import Skill
from bj.game.tally import Tally, percent
from bj.game.terms import UNIT, Dealt, Game

if TYPE_CHECKING:
    from bj.game.coach.counted import Counting


class Running(NamedTuple):
    """A result and what best play expects, at the start and after each round."""

    result: list[float]
    expected: list[float]


def running_totals(steps: Sequence[Step], *, in_chips: bool) -> Running:
    """`in_chips`, only the rounds that had bets count."""
    steps = [step for step in steps if step.bet] if in_chips else steps
    weights = [(step.bet or 0) / UNIT if in_chips else 1 for step in steps]

    def line(figure: str, parts: int) -> list[float]:
        amounts = map(mul, weights, map(attrgetter(figure), steps))
        return [amount / parts for amount in accumulate(amounts, initial=0)]

    return Running(line("payoff", UNIT), line("expected", FINE))


def running_in_pieces(pieces: Sequence[Subtotal], *, in_chips: bool) -> Running:
    """The same for a long record, with a point for each piece."""
    each = (piece.in_chips if in_chips else piece.grade for piece in pieces)
    grades = [grade for grade in each if grade.rounds]
    return Running(
        [*accumulate((grade.payoff / UNIT for grade in grades), initial=0)],
        [*accumulate((grade.expected / FINE for grade in grades), initial=0)],
    )


class Reviewed(NamedTuple):
    name: str
    review: Review
    counting: "Counting | None"
    running: dict[Game, Running]

    def fields(self) -> ReviewFields:
        by_count: Mapping[str, object] = self.counting.fields() if self.counting else {}
        return cast(ReviewFields, {**review_fields(self.name, self.review), **by_count})


def review_player(
    ledger: Ledger,
    selection: Selection,
    count: Count | None = None,
    indices: int | None = None,
    progress: ProgressBar = silently,
    *,
    running: bool = False,
) -> Reviewed:
    """Review a selection of one player. The `running` result takes memory for every round."""
    player, counting, lines = selection.players[0], None, {}
    if not selection.session:  # one sitting is reviewed whatever it is, even a tournament
        selection = without_dailies_or_tournaments(ledger, selection)
    if count:
        from bj.db.queries.replays import review_by_count  # these load the solver
        from bj.game.coach.counted import Counting

        counting = Counting.of(count, indices)
        review = review_by_count(ledger, selection, counting, progress)
    else:
        with gradebook(ledger, selection, progress, sums=Sums.TO_REVIEW) as book:
            review = book.review(player)
            book.add_mistakes(review, player)
    for game in review.accounts if running else ():
        with gradebook(ledger, selection, progress) as book:
            in_chips = review.breakdown(game).in_chips
            lines[game] = running_totals(book.steps(player, game), in_chips=in_chips)
    with ledger.reading() as connection:
        GradeBook(connection, selection).add_unfinished(review, player)
    if selection.dailies is False:  # their mistakes are worth knowing all the same
        with gradebook(
            ledger, replace(selection, dailies=True), progress, sums=Sums.TO_RANK
        ) as book:
            book.add_mistakes(review, player)
            review.dailies = book.review(player).total.rounds
    if not (review.accounts or review.dailies) and selection.dealt is Dealt.TOURNAMENT:
        raise BadInput(
            "tournaments are reviewed one at a time: add --session ID, or --session last"
        )
    if not (review.accounts or review.dailies):
        raise BadInput(
            f"{player.name} has no finished hands to review: play some, or use fewer filters"
        )
    return Reviewed(player.name, review, counting, lines)


class Leaderboard(NamedTuple):
    game: Game
    dealt: Dealt
    min_rounds: int
    rows: list[RankFields]

    @property
    def has_places(self) -> bool:
        return has_places(self.rows)


def rank_players(
    ledger: Ledger, selection: Selection, min_rounds: int, progress: ProgressBar = silently
) -> Leaderboard:
    """Rank them at randomly dealt blackjack, unless the selection names or holds another kind."""
    dealt = selection.dealt or Dealt.RANDOM
    if dealt is not Dealt.RANDOM:
        selection = without_dailies_or_tournaments(ledger, selection)
    with ledger.reading() as connection:
        rows = standings(connection, replace(selection, dealt=dealt))
    only_kindof = {row.game for row in rows} == {Game.KINDOF}
    game = Game.KINDOF if only_kindof else selection.game or Game.BLACKJACK
    tallies = {row.player: row.tally for row in rows if row.game is game}
    counted = replace(selection, game=game, dealt=dealt)
    with gradebook(ledger, counted, progress, sums=Sums.TO_RANK) as book:
        return Leaderboard(game, dealt, min_rounds, rank_in(book, tallies, min_rounds))


def rank_in(book: GradeBook, tallies: Mapping[str, Tally], min_rounds: int) -> list[RankFields]:
    """Rank the players of a book of one game. Their net and share of wins are from `tallies`."""
    reviews = {player.name: book.review(player) for player in book.players}
    return ranking(reviews, tallies, min_rounds)


class WeekFields(TypedDict):
    week: str
    decisions: int
    right_pct: Decimal | None
    mistakes_per_100: float
    starts: str  # the date of its Monday
    score: float


def weeks_of(
    connection: Connection, selection: Selection, played: Sequence[Step] | Sequence[Subtotal]
) -> list[WeekFields]:
    """One player's rounds, and their answers on the chart, each as a round of one."""
    cost = AnswerRow.cost * (FINE // MILLIONTHS)
    query = select(
        AnswerRow.answered_at, literal(1), literal(1), AnswerRow.correct, cost, literal(0)
    )
    query = query.where(*of_answers(selection), AnswerRow.skill == Skill.CHART)
    rounds = (one.skill for one in played if not one.assisted)
    weeks: dict[str, Grade] = defaultdict(Grade)
    for name, rows in groupby(
        chain(rounds, raw_rows(connection, query)), lambda row: local_week(row[0])
    ):
        _, *columns = zip(*rows, strict=True)
        count, decisions, right, lost, finer = map(sum, columns)
        more = Grade(rounds=count, decisions=decisions, right=right, cost=lost, finer=finer)
        weeks[name] = weeks[name].plus(more)
    for helped in (one for one in played if one.assisted):
        name = local_week(helped.played_at)
        weeks[name] = weeks[name].plus(helped.grade.if_assisted)
    return [
        WeekFields(
            week=name,
            decisions=week.decisions,
            right_pct=percent(week.right, week.decisions),
            mistakes_per_100=week.mistakes_per_100 or 0.0,
            starts=str(date.fromisoformat(f"{name}-1")),
            score=week.score or 0.0,
        )
        for name, week in sorted(weeks.items())
        if week.decisions
    ]
