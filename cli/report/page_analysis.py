"""The page's account of one game: who plays best, what made each result, and head to head."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from bj.cli.report.charts import LineChart, line_chart
from bj.cli.report.ranking import with_places
from bj.db.queries.gradebook import GradeBook, Step
from bj.db.queries.ranking import ranking_in
from bj.db.recording.players import all_players
from bj.db.transfer.formats import AnyRow
from bj.game.coach.grades import FINE
from bj.game.money import UNIT
from bj.game.tally import Tally
from bj.game.terms import Game

_POINTS_IN_ALL = 12_000  # on all the lines together, which keeps the page small
_MOST_PLAYERS = 100  # with a chart of their own
_MOST_DUELS = 30
_FEWEST_ROUNDS = {Game.BLACKJACK: 5, Game.KINDOF: 30}  # to speak of luck

Duel = tuple[tuple[str, str], Counter[int]]  # rounds in which the first did better (1), or not


class Result(NamedTuple):
    """One player's, all in the analysis's unit."""

    name: str
    rounds: int
    total: float
    parts: dict[str, float]
    chart: LineChart


class Analysis(NamedTuple):
    unit: str
    ranking: list[AnyRow]
    results: list[Result]
    duels: list[Duel]
    steps: dict[str, list[Step]]


def analyse(book: GradeBook, game: Game, tallies: dict[str, Tally], min_hands: int) -> Analysis:
    """If anyone played for chips, results are in chips, and leave out the rounds that had none."""
    players = [it for it in all_players(book.connection).values() if it.name in tallies]
    steps = {player.name: book.steps(player, game) for player in players}
    for_chips = any(step.bet for own in steps.values() for step in own)
    counted = {name: [it for it in steps[name] if it.bet or not for_chips] for name in tallies}
    charted = [name for name in counted if len(counted[name]) >= _FEWEST_ROUNDS[game]][
        :_MOST_PLAYERS
    ]
    points = min(200, _POINTS_IN_ALL // (2 * len(charted) or 1))
    return Analysis(
        "chip" if for_chips else "point" if game is Game.KINDOF else "hand",
        with_places(ranking_in(book, game, tallies, min_hands)),
        [_result(name, counted[name], points) for name in charted],
        _duels(steps),
        steps,
    )


def _result(name: str, steps: Sequence[Step], points: int) -> Result:
    bets = [(step.bet or UNIT) / UNIT for step in steps]
    each = list(zip(bets, steps, strict=True))
    result = list(accumulate((bet * it.payoff / UNIT for bet, it in each), initial=0.0))
    expected = list(accumulate((bet * it.expected / FINE for bet, it in each), initial=0.0))
    mistakes = sum(bet * it.cost for bet, it in each) / FINE
    luck = result[-1] - expected[-1] + mistakes
    parts = {"The odds": expected[-1], "Mistakes": -mistakes, "Luck": luck}
    return Result(
        name, len(steps), round(result[-1], 1), parts, line_chart([expected, result], points)
    )


def _duels(steps: Mapping[str, Sequence[Step]]) -> list[Duel]:
    """In opening bets, so that betting more is not doing better."""
    rounds: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for name in sorted(steps) if len(steps) > 1 else ():
        for step in steps[name]:
            rounds[step.round_row].append((name, step.payoff))
    duels: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for seats in rounds.values():
        for (first, ours), (second, theirs) in combinations(seats, 2):
            duels[first, second][(ours > theirs) - (ours < theirs)] += 1
    return sorted(duels.items(), key=lambda duel: (-duel[1].total(), duel[0]))[:_MOST_DUELS]
