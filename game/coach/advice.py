"""The best action in a situation, for either game, and what the others cost."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from bj.game.cards import Card
from bj.game.errors import BadInput
from bj.game.record import Situation, TableChoice
from bj.game.rules import Rules
from bj.game.solver import blackjack, kindof
from bj.game.solver.hands import Prospects
from bj.game.terms import Action

_ROUNDING = 1e-9  # actions this close are equally good


@dataclass(frozen=True, slots=True)
class Advice:
    """The expected result of each action, in opening bets or Kind Of's points."""

    values: dict[Action, float]
    best: Action
    approximate: bool

    def cost(self, action: Action) -> float:
        cost = self.values[self.best] - self.values[action]
        return cost if cost > _ROUNDING else 0.0


@lru_cache(maxsize=50_000)
def advise(situation: Situation, seen: tuple[int, ...] = ()) -> Advice:
    """Judge from a full shoe, less the hand's own cards, the upcard and any `seen` values."""
    table, approximate = situation.table, False
    if isinstance(table, Rules):
        values = blackjack.action_values(table, situation, seen)
        approximate = blackjack.is_approximate(table, situation)
    else:
        values = kindof.action_values(table, situation.values, seen)
    return Advice(values, max(values, key=values.__getitem__), approximate)


def others_seen(situation: Situation, shown: Iterable[Card]) -> tuple[int, ...]:
    """The values of the cards shown since the shuffle, less the hand's own and the upcard."""
    values = Counter(card.points for card in shown) - Counter([*situation.values, situation.upcard])
    return tuple(sorted(values.elements()))


def advise_from_what_is_left(situation: Situation, seen: tuple[int, ...]) -> Advice:
    """A shoe too low to finish the round will be refilled, and is then judged as a full one."""
    if seen:
        with suppress(BadInput):
            return advise(situation, seen)
    return advise(situation)


def prospects(table: TableChoice, seats: int = 1, place: int = 0) -> Prospects:
    """What a round is worth to the seat that plays in this `place` among so many."""
    if isinstance(table, Rules):
        return blackjack.seat_prospects(table, seats)[place]
    return kindof.table_prospects(table)
