"""Where the exact cards overrule the chart, and how often each hand is really met."""

from collections import defaultdict
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from bj.game.cards import ACE, DECK, TEN, points_name
from bj.game.coach.advice import advise
from bj.game.coach.chart import Weighted, chart_play, mean_advice, opening_situations
from bj.game.hand_names import hand_name
from bj.game.record import Situation
from bj.game.rules import BLACKJACK, Rules
from bj.game.solver.blackjack import opening
from bj.game.solver.hands import shoe_of
from bj.game.terms import Action

_WORTH_KNOWING = 5
_NEGLIGIBLE = 2e-6  # of rounds


class Departure(NamedTuple):
    """`gain` is what knowing it adds to a round, in bets."""

    hand: str  # like `10,2`, or `hard 16 of 3+ cards`
    upcard: str
    action: Action
    chart: Action
    gain: float


@lru_cache(maxsize=8)
def hands_met(rules: Rules) -> list[Weighted]:
    """Every decision of an unsplit hand under best play, with how often it comes in a round."""
    shoe, size, met = shoe_of(rules.decks).tolist(), rules.decks * len(DECK), []
    level = {(it.values, it.upcard): chance for chance, it in opening_situations(rules)}
    while level:
        hands, level = level, defaultdict(float)
        for (values, upcard), chance in hands.items():
            if chance < _NEGLIGIBLE or not (situation := opening(rules, values, upcard)).legal:
                continue
            met.append((chance, situation))
            if advise(situation).best is Action.HIT:
                gone = (*values, upcard)
                for points in range(ACE, min(TEN, BLACKJACK - sum(values)) + 1):
                    odds = (shoe[points - ACE] - gone.count(points)) / (size - len(gone))
                    level[tuple(sorted((*values, points))), upcard] += chance * odds
    return met


@lru_cache(maxsize=32)
def departures(rules: Rules) -> list[Departure]:
    """The few that matter most. Hands of three or more cards go together, by their total."""
    groups: dict[tuple[str, int], list[Weighted]] = defaultdict(list)
    for chance, situation in hands_met(rules):
        groups[_name(rules, situation), situation.upcard].append((chance, situation))
    found = []
    for (name, upcard), hands in groups.items():
        advice, chart = mean_advice(hands), chart_play(hands[0][1])
        if chart and (cost := advice.cost(chart)):
            gain = cost * sum(chance for chance, _ in hands)
            found.append(Departure(name, points_name(upcard), advice.best, chart, gain))
    return sorted(found, key=attrgetter("gain"), reverse=True)[:_WORTH_KNOWING]


def _name(rules: Rules, situation: Situation) -> str:
    size = len(situation.values)
    if size == 2:
        return ",".join(map(points_name, sorted(situation.values, key=lambda it: (it != ACE, -it))))
    return f"{hand_name(situation)} of {size if rules.charlie else '3+'} cards"
