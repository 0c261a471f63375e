"""The chance of each payoff of one seat's round, under best play from a full shoe.

An array of chances has a place for each of `ALL_PAYOFFS`. They are exact, except after a split.
"""

from functools import cache, lru_cache

import numpy as np

from bj.game.cards import ACE, TEN
from bj.game.rules import Rules
from bj.game.solver.blackjack import best_opening, deals, full_shoe_play, opening, played_out
from bj.game.solver.dealer import OUTCOMES, final_totals, no_natural
from bj.game.solver.hands import BUST, COUNTS, ROW, TOTAL, Floats, Ints
from bj.game.solver.play import Play, doubled
from bj.game.solver.splits import SplitHand, resplits_allowed
from bj.game.terms import HALF, UNIT, Action

MOST_STAKED = 8  # bets, on four doubled hands
ALL_PAYOFFS: Ints = np.arange(-MOST_STAKED * UNIT, MOST_STAKED * UNIT + 1)  # in tenths of a bet


def certain(payoff: int) -> Floats:
    """The chances of a round that always has this payoff."""
    return np.asarray(payoff == ALL_PAYOFFS, float)


_LOST, _PUSHED = certain(-UNIT), certain(0)
# From a hand's chances in `Play` to its payoffs. The last two add a second bet to the first.
_PAID = np.array(
    [
        certain(UNIT),
        _LOST,
        _PUSHED,
        certain(2 * UNIT) - certain(UNIT),
        certain(-2 * UNIT) - _LOST,
    ]
)


@lru_cache(maxsize=32)
def payoff_chances(rules: Rules) -> Floats:
    chances = np.zeros(len(ALL_PAYOFFS))
    for chance, values, upcard in deals(rules):
        chances += chance * _after_the_deal(full_shoe_play(rules, upcard), values)
    return chances


def natural_share(rules: Rules) -> float:
    """The share of the rounds that win two bets which are naturals, and so stake only one."""
    if rules.natural_payoff != 2 * UNIT:
        return 0.0
    naturals = sum(
        chance * _after_the_deal(full_shoe_play(rules, upcard), values)
        for chance, values, upcard in deals(rules)
        if values == (ACE, TEN)
    )
    return float(naturals @ certain(2 * UNIT) / (payoff_chances(rules) @ certain(2 * UNIT)))


def _after_the_deal(play: Play, values: tuple[int, int]) -> Floats:
    rules, row = play.rules, ROW[values]
    if values == (ACE, TEN):
        wins = float(no_natural(play.shoe - COUNTS[row], play.upcard))
        return wins * certain(rules.natural_payoff) + (1 - wins) * _PUSHED
    situation, safe = opening(rules, values, play.upcard), played_out(play, values)
    match best_opening(play, situation, safe)[0]:
        case Action.SURRENDER if situation.unchecked:
            return certain(-HALF)
        case Action.SURRENDER:
            played = safe * certain(-HALF)
        case Action.SPLIT:
            played = safe * _after_a_split(play, values[0], situation.splits_left)
        case Action.DOUBLE:
            played = doubled(play.double[row]) @ _PAID
        case Action.HIT:
            played = play.hit[row] @ _PAID
        case _:
            played = play.stand[row] @ _PAID
    return played + (1 - safe) * _LOST


def _after_a_split(play: Play, pair: int, splits_left: int) -> Floats:
    """Split hands win and lose together, since they face one dealer.

    So they are added up against each of the dealer's totals in turn, and are then taken to be
    independent. That overlooks only the cards that they take from each other and the dealer.
    """
    rules, shoe = play.rules, play.shoe - COUNTS[ROW[pair,]]
    totals, chances = final_totals(rules, play.upcard, shoe)
    outcomes, safe = OUTCOMES[TOTAL][:, totals].swapaxes(0, 1), chances.sum()
    if rules.peek:
        outcomes, chances = outcomes * safe, chances / safe  # as `Play` has them
    else:  # a natural is one more total, which beats every hand
        outcomes = np.vstack([outcomes, OUTCOMES[0, [-1] * BUST][None]])
        chances = np.append(chances, 1 - safe)

    shoes = np.tile(shoe, (len(chances), 1))
    hand, stood = SplitHand(play, pair, shoes), np.pad(outcomes, [(0, 0), (0, 1), (0, 2)])
    by_card = hand.follow(play.with_charlies(stood, shoes, hand.standing), stood) @ _PAID
    by_card *= (hand.second_card / by_card.sum(2))[..., None]
    resplits = resplits_allowed(rules, pair, splits_left)
    return np.asarray(chances @ [_sum_of_hands(each, pair, resplits) for each in by_card])


def _sum_of_hands(by_card: Floats, pair: int, resplits: int) -> Floats:
    """`by_card` has the chance of each second card of one hand, together with each payoff."""
    any_card, pairs = by_card.sum(0), by_card[pair - ACE]

    @cache
    def still_to_come(waiting: int, resplits: int) -> Floats:
        if not waiting:
            return _PUSHED
        others = still_to_come(waiting - 1, resplits)
        if not resplits:
            return np.convolve(any_card, others, "same")
        split_again = pairs.sum() * still_to_come(waiting + 1, resplits - 1)
        return np.asarray(np.convolve(any_card - pairs, others, "same") + split_again)

    return still_to_come(2, resplits)
