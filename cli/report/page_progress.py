"""The page's learners: each player's weeks, and the map of each who drills."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from bj.cli.report.charts import LineChart, line_chart
from bj.cli.terminal.rules_wording import spoken_name
from bj.db.queries.answers import who_practised
from bj.db.queries.gradebook import GradeBook, Step
from bj.db.queries.weeks import WeekFields, weeks_of
from bj.db.recording.players import Player, all_players
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.game.practice.progress import StateMap

_MOST_LEARNERS = 20


class Learner(NamedTuple):
    name: str
    weeks: list[WeekFields]
    chart: LineChart
    table: str = ""
    map: "StateMap | None" = None


def learners(book: GradeBook, game: Game, steps: Mapping[str, Sequence[Step]]) -> list[Learner]:
    """One week of play alone is no progress to show."""
    connection, selection = book.connection, replace(book.selection, game=game)
    drilling, found = who_practised(connection, selection), list[Learner]()
    for player in selection.players or all_players(connection).values():
        weeks = weeks_of(
            connection, replace(selection, players=(player,)), steps.get(player.name, ())
        )
        if (weeks[1:] or player in drilling) and len(found) < _MOST_LEARNERS:
            learner = Learner(player.name, weeks, line_chart([[it["score"] for it in weeks]], 60))
            found.append(_with_map(learner, book, player, game) if player in drilling else learner)
    return found


def _with_map(learner: Learner, book: GradeBook, player: Player, game: Game) -> Learner:
    from bj.db.queries.practice import load_memories, usual_table  # these load the solver
    from bj.game.practice.progress import cell_fields, state_map
    from bj.game.practice.syllabus import syllabus_for

    if not (table := usual_table(book.connection, player, game)):
        return learner
    cells = cell_fields(load_memories(book.connection, player, syllabus := syllabus_for(table)))
    return learner._replace(table=spoken_name(table), map=state_map(syllabus, cells))
