"""Exact values and simulations, which need no ledger."""

import secrets
import time

from bj.api.arguments import plain, table_of, text, whole
from bj.game.coach.answers import edge_fields, hint_fields
from bj.game.coach.question import ask_about
from bj.game.simulation.blocks import plan
from bj.game.simulation.cores import play_on_cores, simulation_fields
from bj.game.tally import Row


def hint(
    hand: str,
    *,
    dealer: str | int | None = None,
    rules: str | None = None,
    seen: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
) -> Row:
    """The value of each legal action for one hand."""
    answer = ask_about(table_of(game, rules, target), str(hand), text(dealer), text(seen))
    fields: Row = plain(hint_fields(*answer))
    return fields


def edge(
    *, rules: str | None = None, game: str = "blackjack", target: int | str | None = None
) -> Row:
    """What a round is worth under best play."""
    return edge_fields(table_of(game, rules, target))


def simulate(
    rounds: int = 100_000,
    *,
    rules: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
    seed: int | None = None,
    jobs: int = 1,
) -> Row:
    """Play many rounds at one seat. Nothing is recorded."""
    table, started = table_of(game, rules, target), time.perf_counter()
    seed = secrets.randbits(128) if seed is None else seed
    blocks = list(plan(table, whole("rounds", rounds, 10**9), seed))
    payoffs = play_on_cores(blocks, whole("jobs", jobs, 1024), lambda _: None)
    return simulation_fields(payoffs, time.perf_counter() - started)
