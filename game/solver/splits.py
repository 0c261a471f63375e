"""The worth of splitting a pair.

Split hands follow the unsplit hand's strategy, and are split again whenever they may be (the
convention called CDZ-). Under a fixed strategy, cards that other hands draw leave a hand's
chances unchanged on average, so all that counts is what is *known* of them: which second cards
paired again and which did not. "Did not" is "any card" less "did", so the sum needs only one
hand played from shoes with a few more pair cards removed.
"""

import numpy as np

from bj.game.cards import ACE
from bj.game.hand import count
from bj.game.rules import Holding, Rules
from bj.game.solver.dealer import highest_bar
from bj.game.solver.hands import BUST, COUNTS, NEXT, ROW, TOTAL, Floats, Ints, levels
from bj.game.solver.play import WON, NextCard, Play, allowed, as_prospects, doubled

_MARGIN, _MARGIN_CARDS = 0.01, 6  # bets, and bets times the cards in the shoe
_FEWEST_TO_JUDGE = 40  # cards


def split_prospects(play: Play, pair: int, splits_left: int) -> Floats:
    """Prospects summed over all the hands that come of splitting two cards of value `pair`.

    The bars of `play` must allow for the other half, unless each half takes just one card.
    """
    if is_one_card_each(play.rules, pair):
        return _split_aces(play)
    resplits = resplits_allowed(play.rules, pair, splits_left)
    # Out of shoe `k` are the other half of the pair and `k` more pair cards.
    shoes = play.shoe - np.arange(1, 2 * resplits + 2)[:, None] * COUNTS[ROW[pair,]]
    hand = SplitHand(play, pair, shoes)
    stood = play.stood(shoes, hand.standing)
    chances = hand.follow(play.with_charlies(stood, shoes, hand.standing), stood)
    by_card = as_prospects(chances) * hand.second_card[..., None]
    return _sum_over_hands(by_card, hand.second_card, pair, resplits)


def resplits_allowed(rules: Rules, pair: int, splits_left: int) -> int:
    return splits_left - 1 if pair != ACE or rules.rsa else 0


def is_hopeless(play: Play, pair: int) -> bool:
    """Whether a split is so far behind that a table's value needs no exact figure for it.

    Each half is taken for an unsplit hand that may do anything. That overlooks the other half's
    card, whose effect the margin covers, but not a dealer who reacts to the other half.
    """
    if play.rules.dealer_reacts or play.shoe.sum() < _FEWEST_TO_JUDGE:
        return False
    hands, left = NEXT[ROW[pair,]], play.shoe - 2 * COUNTS[ROW[pair,]]
    half = left @ (play.best_gain[hands] + play.doubling_gain[hands].clip(0)) / left.sum()
    margin = _MARGIN + _MARGIN_CARDS / play.shoe.sum()
    return bool(2 * half + margin < play.best_gain[ROW[pair, pair]])


def is_one_card_each(rules: Rules, pair: int) -> bool:
    return pair == ACE and not rules.choices(Holding((ACE, ACE), *count((ACE, ACE)), hands=2))


def _split_aces(play: Play) -> Floats:
    """Value split aces. Each takes one card, so it is played beside every hand of the other."""
    ace, hands = ROW[ACE,], NEXT[ROW[ACE,]]
    odds = _next_card(play, play.shoe[None] - COUNTS[ace], ACE)[0]
    rivals = TOTAL[hands].clip(max=highest_bar(play.rules))
    chances = np.zeros_like(WON)
    for rival in set(rivals.tolist()):
        shoes = play.shoe - COUNTS[hands[others := rivals == rival]]
        stood = play.stood(shoes, hands, rival)[:, hands]
        chances += np.einsum("s,sh,sho->o", odds[others], _next_card(play, shoes, ACE), stood)
    return 2 * as_prospects(chances)


def _next_card(play: Play, shoes: Ints, pair: int) -> Floats:
    """Shoe by card value: the chance of each second card for one half of the pair."""
    odds: Floats = NextCard(shoes, np.array([ROW[pair,]]), play.upcard).odds
    return odds[:, 0]


class SplitHand:
    """One half of a pair, played out from each of `shoes` by the unsplit strategy."""

    def __init__(self, play: Play, pair: int, shoes: Ints) -> None:
        self.play, self.shoes = play, shoes
        self.second_card = _next_card(play, shoes, pair)
        self.starts = NEXT[ROW[pair,]]
        may_hit, may_double = allowed(play.rules, min(pair, ACE + 1))  # only aces differ
        doubles = may_double & play.possible & (play.doubling_gain > 0)[:BUST]
        hits = may_hit & play.hits & ~doubles

        reached = np.zeros(BUST + 1, bool)
        reached[self.starts] = True
        hitters = np.flatnonzero(hits)
        for level in levels(hitters):
            rows = hitters[level]
            reached[NEXT[rows[reached[rows]]]] = True
        self.hitting = np.flatnonzero(reached[:BUST] & hits)
        self.doubling = np.flatnonzero(reached[:BUST] & doubles)
        reached[self.hitting] = reached[self.doubling] = False
        reached[NEXT[self.doubling]] = True
        self.standing = np.flatnonzero(reached[:BUST] & play.possible)

    def follow(self, single: Floats, double: Floats) -> Floats:
        """Carry each final hand's chances, undoubled and doubled, back to the second card."""
        worth = single.copy()
        card = self.play.next_card(self.shoes, self.doubling)
        worth[:, self.doubling] = doubled(card.average(double))
        card = self.play.next_card(self.shoes, self.hitting)
        for level in reversed(levels(self.hitting)):
            worth[:, self.hitting[level]] = card.average(worth, level)
        return worth[:, self.starts]


def _sum_over_hands(by_card: Floats, second_card: Floats, pair: int, resplits: int) -> Floats:
    """Add up every hand of the split. `by_card` is shoe by second card, weighted by its chance."""
    # The chance that `k` second cards in a row pair again.
    in_a_row = np.cumprod([1, *second_card[:-1, pair - ACE]])[:, None]
    any_card = in_a_row * by_card.sum(1)
    other_card = any_card - in_a_row * by_card[:, pair - ACE]

    def jointly(worth: Floats, paired: int, unpaired: int) -> Floats:
        """One hand's worth, jointly with so many earlier second cards that paired or didn't."""
        if not unpaired:
            return np.asarray(worth[paired])
        return jointly(worth, paired, unpaired - 1) - jointly(worth, paired + 1, unpaired - 1)

    def still_to_come(paired: int, unpaired: int) -> Floats:
        waiting = 2 + paired - unpaired
        if paired == resplits or not waiting:
            return waiting * jointly(any_card, paired, unpaired)
        if_it_pairs = still_to_come(paired + 1, unpaired)
        if_not = jointly(other_card, paired, unpaired) + still_to_come(paired, unpaired + 1)
        return if_it_pairs + if_not

    return still_to_come(0, 0)
