"""What is a mistake: a play that is neither the chart's nor the exact best.

For a counter, an index play at its count is none either. What any such play costs against the
exact best is a finer point, which is never called wrong.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bj.game.cards import Card
from bj.game.coach.advice import Advice, advise, advise_from_what_is_left, others_seen
from bj.game.coach.chart import chart_play
from bj.game.coach.rules_of_thumb import taught
from bj.game.coach.strategies import IndexPlay
from bj.game.record import Situation
from bj.game.terms import Action


class Counted(NamedTuple):
    """What a counter brings to a decision. `seen` are the values of the other cards shown."""

    strategy: IndexPlay
    seen: tuple[int, ...]

    @classmethod
    def of(cls, strategy: IndexPlay, situation: Situation, shown: Iterable[Card]) -> "Counted":
        return cls(strategy, others_seen(situation, shown))


class Judged(NamedTuple):
    """`cost` is against the best of the `advice`, whether it is a mistake or a finer point."""

    advice: Advice
    cost: float
    is_mistake: bool


@lru_cache(maxsize=50_000)
def judge(situation: Situation, played: Action, counted: Counted | None = None) -> Judged:
    advice = advise_from_what_is_left(situation, counted.seen if counted else ())
    if not (cost := advice.cost(played)):
        return Judged(advice, cost, is_mistake=False)
    is_right = played in (chart_play(situation), taught(situation), advise(situation).best)
    if counted and not is_right:  # only now, since the indices take seconds to work out
        is_right = played is counted.strategy.play(situation, counted.seen)
    return Judged(advice, cost, is_mistake=not is_right)


def cost_of_mistake(situation: Situation, played: Action) -> float:
    """Nothing, for a play that is no mistake."""
    judged = judge(situation, played)
    return judged.cost if judged.is_mistake else 0.0
