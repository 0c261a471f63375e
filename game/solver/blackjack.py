"""The value of each action at a blackjack table, and of the table itself."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from bj.game.cards import ACE, TEN, points_name
from bj.game.errors import BadInput
from bj.game.hand import count
from bj.game.money import HALF, UNIT
from bj.game.record import Situation
from bj.game.rules import BLACKJACK, Holding, Rules
from bj.game.solver.dealer import LOSS, PUSH, WIN, no_natural, policy
from bj.game.solver.hands import ROW, VALUES, Floats, shoe_of
from bj.game.solver.play import Play, as_prospects
from bj.game.solver.prospects import Prospects
from bj.game.solver.splits import split_prospects
from bj.game.terms import Action

_CERTAIN = np.eye(3)


def action_values(
    rules: Rules, situation: Situation, seen: tuple[int, ...] = ()
) -> dict[Action, float]:
    """The expected result of each legal action, in opening bets, with `seen` out of the shoe."""
    left = shoe_of(rules.decks, (*seen, situation.upcard, *situation.values))
    safe = float(no_natural(left, situation.upcard))
    if Action.INSURE in situation.legal:
        return {Action.INSURE: (UNIT * (1 - safe) - HALF * safe) / UNIT, Action.DECLINE: 0.0}
    if not safe:
        raise BadInput("with those cards seen the dealer must have a natural: list fewer")
    if seen:
        play, row = _play(rules, situation, seen), ROW[situation.values]
        if not np.allclose([play.stand[row].sum(), play.hit[row].sum()], safe):
            raise BadInput("those cards seen leave too few to finish the round: list fewer")
    return {
        action: float(prospects[0]) / safe
        for action, prospects in _action_prospects(rules, situation, seen, safe).items()
    }


def is_approximate(rules: Rules, situation: Situation) -> bool:
    """Does a hand not yet played change how far this dealer draws?"""
    if Action.SPLIT in situation.legal and ACE not in situation.values:
        lowest = situation.rival
    elif situation.hands_waiting:
        lowest = max(situation.rival, sum(situation.values))
    else:
        return False
    return policy(rules, lowest) != policy(rules, BLACKJACK)


@lru_cache(maxsize=256)
def table_prospects(rules: Rules) -> Prospects:
    """One seat's round from a full shoe, under best play and with no insurance."""
    total = np.zeros(len(Prospects._fields))
    for chance, values, upcard in deals(rules):
        safe = float(no_natural(shoe_of(rules.decks, (upcard, *values)), upcard))
        if values == (ACE, TEN):
            dealer_natural = _CERTAIN[PUSH]
            played = as_prospects(_CERTAIN[WIN] * safe, rules.natural_payoff / UNIT)
        else:
            dealer_natural = _CERTAIN[LOSS]
            choices = _action_prospects(rules, opening(rules, values, upcard), (), safe)
            played = max(choices.values(), key=lambda prospects: prospects[0])
        total += chance * (played + as_prospects(dealer_natural * (1 - safe)))
    return Prospects(*total.tolist())


def deals(rules: Rules) -> Iterator[tuple[float, tuple[int, int], int]]:
    """Every two-card hand against every upcard, with its chance from a full shoe."""
    shoe = dict(zip(VALUES, shoe_of(rules.decks).tolist(), strict=True))
    size = sum(shoe.values())
    for upcard in VALUES:
        for low, high in combinations_with_replacement(VALUES, 2):
            ways = shoe[upcard] * (shoe[low] - (low == upcard))
            ways *= (shoe[high] - (high == upcard) - (high == low)) * (1 + (high != low))
            yield ways / (size * (size - 1) * (size - 2)), (low, high), upcard


def opening(rules: Rules, values: tuple[int, ...], upcard: int) -> Situation:
    """The decision that an unsplit hand under 21 faces, with chips to spare."""
    legal = rules.choices(Holding(values, *count(values)))
    splits_left = rules.hands - 1 if Action.SPLIT in legal else 0
    return Situation(rules, tuple(sorted(values)), legal, upcard, splits_left)


def _action_prospects(
    rules: Rules, situation: Situation, seen: tuple[int, ...], safe: float
) -> dict[Action, Floats]:
    play, row = _play(rules, situation, seen), ROW[situation.values]
    prospects = {
        Action.STAND: as_prospects(play.stand[row]),
        Action.HIT: as_prospects(play.hit[row]),
    }
    if Action.DOUBLE in situation.legal:
        prospects[Action.DOUBLE] = as_prospects(play.double[row], 2)
    if Action.SPLIT in situation.legal:
        prospects[Action.SPLIT] = _split(play, situation.values[0], situation.splits_left)
    if Action.SURRENDER in situation.legal:
        prospects[Action.SURRENDER] = as_prospects(_CERTAIN[LOSS] * safe, HALF / UNIT)
    return prospects


def _play(rules: Rules, situation: Situation, seen: tuple[int, ...]) -> Play:
    return _solve(rules, situation.upcard, _lowest_alike(rules, situation.rival), seen)


@lru_cache(maxsize=1024)
def _lowest_alike(rules: Rules, rival: int) -> int:
    """Rivals that make the dealer play alike share one solution."""
    return next(low for low in range(rival + 1) if policy(rules, low) == policy(rules, rival))


@lru_cache(maxsize=256)
def _solve(rules: Rules, upcard: int, rival: int, seen: tuple[int, ...]) -> Play:
    return Play(rules, shoe_of(rules.decks, (*seen, upcard)), upcard, rival)


_split = lru_cache(maxsize=512)(split_prospects)


def blackjack_situation_name(situation: Situation) -> str:
    if Action.INSURE in situation.legal:
        return "insurance"
    return f"{hand_name(situation)} vs {points_name(situation.upcard)}"


def hand_name(situation: Situation) -> str:
    """A pair that can't be split goes by its total."""
    if Action.SPLIT in situation.legal:
        pair = situation.values[0]
        return "pair of aces" if pair == ACE else f"pair of {pair}s"
    total, soft = count(situation.values)
    return f"{'soft' if soft else 'hard'} {total}"
