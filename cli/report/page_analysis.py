"""The page's account of one game: what made each result, and head to head."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bj.cli.report.charts import LineChart, line_chart
from bj.cli.terminal.wording import UNITS
from bj.db.queries.gradebook import GradeBook, Step
from bj.db.queries.reviews import account_in_chips
from bj.db.queries.stats import StatFields
from bj.db.queries.versus import Rivalry, rivalries
from bj.db.recording.players import all_players
from bj.game.tally import counted_in
from bj.game.terms import Game

_POINTS_IN_ALL = 12_000  # on all the lines together, which keeps the page small
_MOST_PLAYERS = 100  # with a chart of their own
_MOST_RIVALRIES = 30
_FEWEST_ROUNDS = {Game.BLACKJACK: 5, Game.KINDOF: 30}  # to speak of luck


class Result(NamedTuple):
    """One player's, all in the analysis's unit."""

    name: str
    rounds: int
    total: float
    parts: dict[str, float]
    chart: LineChart


class Analysis(NamedTuple):
    unit: str
    results: list[Result]
    rivalries: list[Rivalry]
    steps: dict[str, list[Step]]


def analyse(book: GradeBook, game: Game, standings: Sequence[StatFields]) -> Analysis:
    """If anyone played for chips, results are in chips, and leave out the rounds that had none."""
    nets = {row["player"]: row["net"] for row in standings}
    players = [it for it in all_players(book.connection).values() if it.name in nets]
    steps = {player.name: book.steps(player, game) for player in players}
    in_chips = counted_in(game, nets.values()) == "chip"
    counted = {name: [it for it in own if it.bet or not in_chips] for name, own in steps.items()}
    charted = [name for name in counted if len(counted[name]) >= _FEWEST_ROUNDS[game]]
    charted = sorted(charted, key=lambda name: -(nets[name] or 0))[:_MOST_PLAYERS]
    points = min(200, _POINTS_IN_ALL // (2 * len(charted) or 1))
    met = rivalries(book.connection, players, replace(book.selection, game=game))
    return Analysis(
        "chip" if in_chips else UNITS[game],
        [_result(name, counted[name], nets[name], points) for name in charted],
        met[:_MOST_RIVALRIES],
        steps,
    )


def _result(name: str, steps: Sequence[Step], net: float | None, points: int) -> Result:
    """What a round lost before it was abandoned is part of the `net`, but has no grade."""
    account, expected, result = account_in_chips(steps)
    total = account.result if net is None else net
    unfinished = {"Unfinished rounds": total - account.result} if total != account.result else {}
    chart = line_chart([expected, result], points)
    return Result(name, len(steps), total, account.parts | unfinished, chart)
