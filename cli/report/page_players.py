"""What the report's page says of each player: their result, their progress, and head to head."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from bj.cli.report.html import LineChart, line_chart
from bj.cli.terminal.wording import UNITS, spoken_name
from bj.db.queries.answers import who_practised
from bj.db.queries.gradebook import GradeBook
from bj.db.queries.reviews import WeekFields, running_in_pieces, running_totals, weeks_of
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.queries.versus import rivalries
from bj.db.recording.players import Player, all_players
from bj.game.coach.review import Breakdown, Part
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.game.practice.progress import StateMap

_POINTS_IN_ALL = 12_000  # on all the lines together, which keeps the page small
_MOST_PLAYERS = 100  # with a chart of their own
_MOST_LEARNERS = 20
_MOST_RIVALS = 8  # in the grid
_FEWEST_ROUNDS = {Game.BLACKJACK: 5, Game.KINDOF: 30}  # to speak of luck
_ROUND_BY_ROUND = 2000  # rounds. A longer record is charted by the quarter of an hour.


class Result(NamedTuple):
    """A player's result at one game, and what it is made of."""

    game: Game
    unit: str
    rounds: int
    total: float
    parts: dict[Part, float]
    chart: LineChart
    is_of_game_nights: bool


class Progress(NamedTuple):
    weeks: list[WeekFields]
    chart: LineChart
    table: str = ""
    map: "StateMap | None" = None


@dataclass
class Details:
    """What is folded under a player's name."""

    results: list[Result] = field(default_factory=list)
    progress: Progress | None = None


def details_of_players(
    book: GradeBook, main_game: Game, game_nights: GradeBook | None = None
) -> dict[str, Details]:
    """By name, for those who have any. The `book` is in pieces, and has every selected round.

    Beside a season's standings, a result is that of its `game_nights` too, if they played any.
    """
    found: dict[str, Details] = {}
    for game in book.selection.games:
        books = dict.fromkeys(book.players, book)
        if game_nights and game is Game.BLACKJACK:
            books |= dict.fromkeys(game_nights.players, game_nights)
        for player, result in _results(books, game).items():
            found.setdefault(player.name, Details()).results.append(result)
    for name, progress in _progress(book, main_game).items():
        found.setdefault(name, Details()).progress = progress
    return found


def _results(books: Mapping[Player, GradeBook], game: Game) -> dict[Player, Result]:
    """The best first. If anyone played for chips, only results in chips are shown."""
    results: dict[Player, Breakdown] = {}
    for player, book in books.items():
        review = book.review(player)
        if game is Game.BLACKJACK:
            book.add_unfinished(review, player)
        results[player] = review.breakdown(game)
    in_chips = any(result.in_chips for result in results.values())
    shown = [
        player
        for player, result in results.items()
        if result.in_chips == in_chips and result.account.rounds >= _FEWEST_ROUNDS[game]
    ]
    shown = sorted(shown, key=lambda player: -results[player].result)[:_MOST_PLAYERS]
    points = min(200, _POINTS_IN_ALL // (2 * len(shown) or 1))
    return {player: _result(books[player], player, results[player], points) for player in shown}


def _result(book: GradeBook, player: Player, result: Breakdown, points: int) -> Result:
    game, rounds, in_chips = result.game, result.account.rounds, result.in_chips
    if rounds <= _ROUND_BY_ROUND:
        won, expected = running_totals(book.steps(player, game), in_chips=in_chips)
    else:
        won, expected = running_in_pieces(book.pieces(player, game), in_chips=in_chips)
    unit, chart = "chip" if in_chips else UNITS[game], line_chart([expected, won], points)
    return Result(
        game,
        unit,
        rounds,
        result.result,
        result.plain_parts,
        chart,
        bool(book.selection.in_company),
    )


def _progress(book: GradeBook, game: Game) -> dict[str, Progress]:
    """One week of play alone is no progress to show."""
    connection, selection = book.connection, replace(book.selection, game=game)
    drilling, found = who_practised(connection, selection), dict[str, Progress]()
    for player in selection.players or all_players(connection).values():
        theirs = replace(selection, players=(player,))
        weeks = weeks_of(connection, theirs, book.pieces(player, game))
        if (weeks[1:] or (weeks and player in drilling)) and len(found) < _MOST_LEARNERS:
            progress = Progress(weeks, line_chart([[week["score"] for week in weeks]], 60))
            is_drilling = player in drilling
            found[player.name] = (
                _with_map(progress, book, player, game) if is_drilling else progress
            )
    return found


def _with_map(progress: Progress, book: GradeBook, player: Player, game: Game) -> Progress:
    from bj.db.queries.practice import load_memories, usual_table  # these load the solver
    from bj.game.practice.progress import cell_fields, state_map
    from bj.game.practice.syllabus import syllabus_for

    if not (table := usual_table(book.connection, player, game)):
        return progress
    cells = cell_fields(load_memories(book.connection, player, syllabus := syllabus_for(table)))
    return progress._replace(table=spoken_name(table), map=state_map(syllabus, cells))


Grid = dict[str, dict[str, tuple[int, int]]]


def head_to_head(connection: Connection, selection: Selection, names: Sequence[str]) -> Grid:
    """For each player and each rival, the shared rounds in which the one and the other did better.

    Of many `names`, it has those who played most in company.
    """
    if len(names) > _MOST_RIVALS:
        in_company = standings(connection, replace(selection, in_company=True))
        most = sorted(in_company, key=lambda row: -row.tally.hands)[:_MOST_RIVALS]
        names = [name for name in names if name in {row.player for row in most}]
    everyone: Mapping[str, Player] = {one.name: one for one in all_players(connection).values()}
    grid: Grid = {name: {} for name in names}
    for rivalry in rivalries(connection, [everyone[name] for name in names], selection):
        for ours, theirs in (rivalry.sides, rivalry.sides[::-1]) if rivalry.rounds else ():
            grid[ours.player.name][theirs.player.name] = ours.ahead, theirs.ahead
    return {name: row for name, row in grid.items() if row}
