"""A flat bettor's rounds in whole shoes, and what they show that the cut card costs."""

from random import Random
from typing import NamedTuple

import numpy as np

from bj.game.cards import ACE, DECK
from bj.game.coach.advice import prospects
from bj.game.coach.strategies import BEST
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.simulation.blocks import memory_of
from bj.game.simulation.sittings import Log, logged
from bj.game.solver.blackjack import shoe_value
from bj.game.solver.hands import VALUES, Floats, Ints, shoe_of

_ROUNDS = 60_000


class FlatPlay(NamedTuple):
    log: Log
    cut_card: float  # what it adds to the value of a round from a full shoe, in bets


def play_flat(rules: Rules, seed: int) -> FlatPlay:
    """Play many rounds under best play.

    Small cards make long rounds, so a shoe that is short of tens is dealt more rounds before the
    cut card comes out. Results are far too noisy to show that, but the cards left at each deal do.
    """
    shoe, memory = Shoe(Random(seed), rules.decks, rules.penetration), memory_of(rules, BEST)
    log: list[int] = []
    gone_before: list[int] = []
    dealt: list[list[int]] = []
    while len(log) < _ROUNDS or not shoe.needs_shuffle:
        log.append(logged(0, memory.next_payoff(shoe), shoe.is_fresh))
        gone_before.append(shoe.place.place)
        dealt.append([0] * len(VALUES))
        for card in shoe.on_table:
            dealt[-1][card.points - ACE] += 1
    full, cut_card = shoe_of(rules.decks), 0.0
    if rules.penetration:
        tilt = _mean_tilt(rules, np.array(gone_before), np.array(dealt))
        cut_card = shoe_value(rules, full + full.sum() * tilt) - prospects(rules).value
    return FlatPlay(np.array(log, np.uint16), cut_card)


def _mean_tilt(rules: Rules, gone: Ints, cards: Ints) -> Floats:
    """How far each value's share of the cards left is from its usual one, at the average deal.

    For each round, `gone` is how many cards its shoe had dealt, and `cards` counts its own.
    A round's change to those shares lasts for all the later deals of its shoe. The change averages
    nothing, so it counts only as far as more or fewer deals follow than could be foreseen.
    """
    full, size = shoe_of(rules.decks), rules.decks * len(DECK)
    firsts = np.flatnonzero(gone == 0)
    its_shoe = (gone == 0).cumsum() - 1
    all_dealt = cards.cumsum(0)
    left = full - (all_dealt - (all_dealt - cards)[firsts][its_shoe])
    change = _shares(left) - _shares(left + cards)
    later_deals = np.append(firsts[1:], len(gone))[its_shoe] - np.arange(len(gone)) - 1
    foreseen = np.maximum((size * rules.penetration / 100 - gone) / cards.sum(1).mean() - 1, 0)
    return np.asarray((later_deals - foreseen) @ change / len(gone))


def _shares(cards: Floats) -> Floats:
    """A shoe that ran dry has no more deals, and so its shares don't matter."""
    return np.asarray(cards.clip(0) / np.maximum(cards.clip(0).sum(1, keepdims=True), 1))
