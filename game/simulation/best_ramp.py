"""The ramp that makes the most of a count. Bets don't change the cards, so one run serves all."""

from collections.abc import Sequence

import numpy as np

from bj.game.coach.review import ORDINARY_Z
from bj.game.counting import COUNTS_KEPT
from bj.game.money import UNIT
from bj.game.ramp import Ramp
from bj.game.simulation.blocks import Results
from bj.game.solver.hands import Floats

_SCALES = 2000  # tried, each half a percent or so above the last
_FREEDOM = 5  # roughly how many figures the choice of a ramp fits to the luck of its rounds
_CLEAR = 8  # standard errors of a win, past which that luck costs a ramp little
_USUALLY_ENOUGH = 10_000_000  # rounds


def best_ramp(results: Results, spread: int, edges: Sequence[float] = ()) -> Ramp:
    """The rising ramp of whole bets from 1 to `spread` with the best SCORE in these rounds.

    For some scale, each bet of it is that scale times its count's edge over its variance, rounded.
    Any `edges`, one for each count kept, are trusted over what these rounds won.
    """
    won, squares = np.zeros((2, len(COUNTS_KEPT)))
    rounds = results.total()
    for (count, payoff), times in results.items():
        place, share = COUNTS_KEPT.index(count), times / rounds
        won[place] += share * (edges[place] * UNIT if edges else payoff)
        squares[place] += share * payoff**2
    worth = _rising(won, squares)
    if not (worth > 0).any():
        return Ramp()
    scales = np.geomspace(1 / worth.max(), spread / worth[worth > 0].min(), _SCALES)
    ramps = np.clip(np.outer(scales, worth).round(), 1, spread)
    means = ramps @ won
    best = ramps[np.argmax(means / np.sqrt(np.maximum(ramps**2 @ squares - means**2, 1e-12)))]
    return Ramp(tuple(best.astype(int).tolist()), COUNTS_KEPT[0])


def score_range(errors: float, rounds: int, chosen: bool) -> list[float]:
    """Where the long run's SCORE lies, for a ramp that won so many standard `errors`."""
    flattery = _FREEDOM / max(errors, 1) if chosen else 0
    ends = errors - ORDINARY_Z - flattery, errors + ORDINARY_Z
    return [1_000_000 * max(end, 0) ** 2 / rounds for end in ends]


def rounds_needed(errors: float, rounds: int) -> int | None:
    """To choose a ramp, or None if these were enough, or show that none wins."""
    return max(_USUALLY_ENOUGH, 10 * rounds) if -ORDINARY_Z < errors < _CLEAR else None


def _rising(won: Floats, squares: Floats) -> Floats:
    """`won / squares`, with neighbours pooled wherever it would fall. An unmet count joins one."""
    pools: list[Floats] = []  # what each won, its squares, and how many counts it has
    for pool in np.column_stack([won, squares, np.ones(len(won))]):
        while pools and pools[-1][0] * pool[1] >= pool[0] * pools[-1][1]:
            pool = pool + pools.pop()
        pools.append(pool)
    return np.concatenate([np.full(int(it[2]), it[0] / (it[1] or 1)) for it in pools])
