"""What a cut card costs a flat bettor, found without playing millions of rounds.

Small cards make long rounds, so a shoe that is short of tens is dealt more rounds before the cut
card comes out. Results are far too noisy to show that, but the cards left at each deal show it.
"""

from functools import lru_cache
from random import Random

import numpy as np

from bj.game.cards import ACE, DECK
from bj.game.coach.advice import prospects
from bj.game.coach.strategies import BEST
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.simulation.blocks import memory_of
from bj.game.solver.blackjack import shoe_value
from bj.game.solver.hands import Floats, Ints, shoe_of

DOUBT = 0.2  # of the effect; docs/risk-and-counting.md has the measurements

_ROUNDS = 60_000


@lru_cache(maxsize=8)
def cut_card_effect(rules: Rules) -> float:
    """What it adds to the value of a round from a full shoe, in bets."""
    if not rules.penetration:
        return 0.0
    full = shoe_of(rules.decks)
    return shoe_value(rules, full + full.sum() * _mean_tilt(rules)) - prospects(rules).value


def _mean_tilt(rules: Rules) -> Floats:
    """How far each value's share of the cards left is from its usual one, at the average deal.

    A round's change to those shares lasts for all the later deals of its shoe. The change averages
    nothing, so it counts only as far as more or fewer deals follow than could be foreseen.
    """
    full, size = shoe_of(rules.decks), rules.decks * len(DECK)
    shoe, memory = Shoe(Random(0), rules.decks, rules.penetration), memory_of(rules, BEST)
    gone_before: list[int] = []
    dealt: list[Ints] = []
    while len(dealt) < _ROUNDS or not shoe.needs_shuffle:
        memory.next_payoff(shoe)
        gone_before.append(shoe.place.place)
        dealt.append(np.bincount([card.points - ACE for card in shoe.on_table], None, len(full)))
    gone, cards = np.array(gone_before), np.array(dealt)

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
