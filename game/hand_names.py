"""Hands and situations as players say them."""

from functools import lru_cache

from bj.game.cards import ACE, points_name
from bj.game.hand import count
from bj.game.record import Situation, Target
from bj.game.terms import Action


@lru_cache(maxsize=20_000)
def situation_name(situation: Situation) -> str:
    """Like `soft 18 vs 9`. Mistakes are grouped under this name."""
    if isinstance(situation.table, Target):
        return f"{sum(situation.values)} with target {situation.table.lower}"
    if Action.INSURE in situation.legal:
        return "insurance"
    return f"{hand_name(situation)} vs {points_name(situation.upcard)}"


def hand_name(situation: Situation) -> str:
    """A pair that can't be split goes by its total."""
    if Action.SPLIT in situation.legal:
        return pair_name(situation.values[0])
    total, soft = count(situation.values)
    return f"{'soft' if soft else 'hard'} {total}"


def pair_name(points: int) -> str:
    return "pair of aces" if points == ACE else f"pair of {points}s"
