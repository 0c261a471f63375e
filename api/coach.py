"""Exact values and simulations, which need no ledger."""

import os
import time
from collections.abc import Sequence

from bj.api.arguments import choice, plain, table_of, text, whole
from bj.db.transfer.read_chart import read_strategy
from bj.game.coach.fields import EdgeFields, HintFields, edge_fields, hint_fields
from bj.game.coach.question import ask_about
from bj.game.counting import Count, parse_ramp
from bj.game.simulation.runs import MOST_ROUNDS, Run, SimulationFields, play_run, simulation_fields


def hint(
    hand: str,
    *,
    dealer: str | int | None = None,
    rules: str | None = None,
    seen: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
) -> HintFields:
    """The value of each legal action for one hand."""
    answer = ask_about(table_of(game, rules, target), str(hand), text(dealer), text(seen))
    return plain(hint_fields(*answer))


def edge(
    *,
    rules: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
    seen: str | None = None,
) -> EdgeFields:
    """What a round is worth under best play."""
    return edge_fields(table_of(game, rules, target), text(seen))


def simulate(
    rounds: int = 100_000,
    *,
    rules: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
    seed: int | None = None,
    jobs: int = 1,
    strategy: str | os.PathLike[str] | None = None,
    count: str | None = None,
    ramp: str | Sequence[int] | None = None,
) -> SimulationFields:
    """Play many rounds at one seat. Nothing is recorded."""
    table, started = table_of(game, rules, target), time.perf_counter()
    system = choice(Count, "count", count) if count else None
    bets = parse_ramp(ramp if isinstance(ramp, str | None) else " ".join(map(str, ramp)), system)
    run = Run.of(
        table, whole("rounds", rounds, MOST_ROUNDS), seed, read_strategy(text(strategy)), system
    )
    results = play_run(run, whole("jobs", jobs, 1024))
    return simulation_fields(results, time.perf_counter() - started, system, bets)
