"""Exact values and simulations, which need no ledger unless they are a player's."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial

from threadpoolctl import ThreadpoolController

from bj.api.arguments import (
    Cards,
    Db,
    Hands,
    choice,
    hands_of,
    ledger_of,
    plain,
    ramp_of,
    table_of,
    text,
    whole,
    words,
)
from bj.db.queries.practice import own_loss
from bj.db.transfer.read_chart import read_strategy
from bj.game.coach.chart_fields import ChartFields, chart_fields
from bj.game.coach.question import EdgeFields, HintFields, ask_about, edge_fields, hint_fields
from bj.game.counting import Count, parse_indices
from bj.game.practice.terms import NO_LOSS
from bj.game.rules import MAX_SEATS, parse_rules
from bj.game.simulation.risk import RiskFields, find_risk
from bj.game.simulation.runs import MOST_ROUNDS, Run, SimulationFields, play_run, simulate_run
from bj.game.simulation.stakes import Stakes, read_risk
from bj.game.terms import MAX_CHIPS, Betting

_libraries = cache(ThreadpoolController)
_LOCK = threading.Lock()
_LIMIT = ExitStack()
_CALLERS: set[object] = set()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so it is lifted when the last caller is done."""
    with _LOCK:
        if not _CALLERS:
            _LIMIT.enter_context(_libraries().limit(limits=1, user_api="blas"))
        _CALLERS.add(caller := object())
    try:
        yield
    finally:
        with _LOCK:
            _CALLERS.remove(caller)
            if not _CALLERS:
                _LIMIT.close()


@one_blas_thread()
def hint(
    hand: Cards,
    *,
    dealer: Cards = None,
    rules: str | None = None,
    seen: Cards = None,
    game: str = "blackjack",
    target: int | str | None = None,
    stood: Hands = None,
    waiting: Hands = None,
) -> HintFields:
    """Value each legal action for a `hand` against the `dealer`'s card, at the table of `rules`.

    `seen` cards are out of the shoe. `stood` and `waiting` are the other hands. For Kind Of, give
    `game="kindof"` and a `target`.

    >>> api.hint("10 6", dealer=10, rules="vegas")["best"]
    'surrender'
    """
    table, company = table_of(game, rules, target), (hands_of(stood), hands_of(waiting))
    answer = ask_about(table, words(hand) or "", words(dealer), words(seen), *company)
    return plain(hint_fields(*answer))


@one_blas_thread()
def edge(
    *,
    rules: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
    seen: Cards = None,
    seats: int | None = None,
) -> EdgeFields:
    """Value a round under best play, at `rules` or at a `game` with a `target`.

    `seen` cards are out of the shoe, and `seats` values each of so many seats.

    >>> round(api.edge(rules="vegas")["ev"], 4)
    -0.0033
    """
    seats = None if seats is None else whole("seats", seats, MAX_SEATS)
    return edge_fields(table_of(game, rules, target), words(seen), seats)


@one_blas_thread()
def simulate(
    rounds: int | None = None,
    *,
    rules: str | None = None,
    game: str = "blackjack",
    target: int | str | None = None,
    seed: int | None = None,
    jobs: int = 1,
    strategy: str | os.PathLike[str] | None = None,
    count: str | None = None,
    ramp: str | Sequence[int] | None = None,
    spread: int | None = None,
    indices: int | str | None = None,
) -> SimulationFields:
    """Play `rounds` at one seat from a `seed`, on `jobs` cores, and record nothing.

    `rules`, `game` and `target` name the table. Play by a `strategy`, or by a `count` and so many
    `indices`, with bets from a `ramp` or the best one of a `spread`.

    >>> api.simulate(20_000, rules="vegas", seed=1)["ev"]
    -0.0045
    """
    table = table_of(game, rules, target)
    system = choice(Count, "count", count)
    bets = ramp_of(ramp, system, spread)
    known = parse_indices(text(indices), system)
    length = None if rounds is None else whole("rounds", rounds, MOST_ROUNDS)
    run = Run.of(table, length, seed, read_strategy(text(strategy)), system, known)
    return simulate_run(run, bets, spread, partial(play_run, jobs=whole("jobs", jobs, 1024)))[1]


@one_blas_thread()
def chart(
    *,
    rules: str | None = None,
    game: str = "blackjack",
    count: str | None = None,
    indices: int | str | None = None,
) -> ChartFields:
    """Give the strategy chart for `rules` or a `game` and, with a `count`, its top `indices`.

    >>> api.chart(rules="vegas")["hard"]["11"]["6"]
    'double'
    """
    system = choice(Count, "count", count)
    most = parse_indices(text(indices), system)
    return plain(chart_fields(table_of(game, rules, None), system, most))


@one_blas_thread()
def risk(
    *,
    chips: int = 1000,
    bet: int = 10,
    rounds: int = 320,
    rules: str | None = None,
    count: str | None = None,
    ramp: str | Sequence[int] | None = None,
    spread: int | None = None,
    betting: str = "flat",
    max_bet: int | None = None,
    player: str | None = None,
    risk: str | float = "5%",
    seed: int | None = None,
    db: Db = None,
    indices: int | str | None = None,
) -> RiskFields:
    """Find the chance of losing `chips` within `rounds` at `rules`, and what to bring for a `risk`.

    Each `bet` is flat, or follows `betting` up to `max_bet`, or a `count` with its `indices` and a
    `ramp` or `spread`. A `player` of the ledger `db` adds their mistakes. `seed` fixes the sample.

    >>> round(api.risk(chips=500, bet=15, rounds=320)["ruin"], 1)
    0.1
    """
    table, system = parse_rules(text(rules) or "vegas"), choice(Count, "count", count)
    bets, known = ramp_of(ramp, system, spread), parse_indices(text(indices), system)
    stakes = Stakes(
        whole("chips", chips, MAX_CHIPS),
        whole("bet", bet, MAX_CHIPS),
        whole("rounds", rounds, 10**9),
        choice(Betting, "betting", betting) is Betting.MARTINGALE,
        MAX_CHIPS if max_bet is None else whole("max_bet", max_bet, MAX_CHIPS),
        read_risk(str(risk)),
    )
    loss = NO_LOSS
    if player is not None:
        with ledger_of(db) as ledger:
            _, table, loss = own_loss(ledger, str(player), table if rules else None)
    seed = 0 if seed is None else whole("seed", seed, 2**128, -(2**128))
    return plain(find_risk(table, system, bets, spread, stakes, seed, known, loss)[0])
