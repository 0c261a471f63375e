"""What the hands still to play do to a dealer who plays to beat the table.

They matter only through the bar: the best total that stands in the end. Each plays its own best,
given the bar so far and the hands after it, so the last is solved first. They are known by their
totals, and draw as if each card were put back.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement

import numpy as np

from bj.game.cards import ACE, TEN
from bj.game.hand import add_points, count, waiting_hand
from bj.game.record import ANY_LOW_HAND, Waiting
from bj.game.rules import BLACKJACK, Holding, Rules
from bj.game.solver.dealer import BAR_OF, BARS, LOSS, TOTALS, highest_bar, no_natural, showdown
from bj.game.solver.hands import VALUES, Floats, Ints, Prospects, shoe_of
from bj.game.solver.play import BUSTED, WON, as_prospects
from bj.game.terms import HALF, UNIT, Action

# A hand's fate is a row for each bar before it: its prospects, and the chance of each bar after it.
_PROSPECTS = slice(len(Prospects._fields))
_BAR_AFTER = slice(len(Prospects._fields), None)
_SAME_BAR = np.eye(len(BARS))
_DOUBLED = np.array([*Prospects(value=2, square=4, wins=1, losses=1, pushes=1), *[1] * len(BARS)])
_ANY_CARD = TEN + 1  # stands in for a card that pairs with none


def bars_among(
    rules: Rules, upcard: int, shoe: Ints, rival: int, waiting: tuple[Waiting, ...]
) -> Floats:
    """For each bar that a hand may set by itself, the chance of each bar in the end.

    `rival` is the best total that has stood, and `shoe` no longer holds the upcard.
    """
    later = _SAME_BAR
    if waiting and rival < highest_bar(rules):
        later = _bars_after(_odds(rules, upcard, tuple(shoe.tolist())), waiting)
    bars: Floats = later[np.maximum(BAR_OF[BARS], BAR_OF[rival])]
    return bars


@lru_cache(maxsize=64)
def gains_by_seat(rules: Rules, seats: int, seen: tuple[int, ...] = ()) -> Floats:
    """Seat by prospect: what the other seats add to a round."""
    shoe, gains = shoe_of(rules.decks, seen), np.zeros((seats, len(Prospects._fields)))
    for upcard, cards in zip(VALUES, shoe, strict=True):
        if cards:
            odds = _odds(rules, upcard, tuple(shoe_of(rules.decks, (*seen, upcard)).tolist()))
            gains += cards / shoe.sum() * (_by_seat(odds, seats) - _by_seat(odds, 1))
    return gains


def _bars_after(odds: "_Odds", waiting: tuple[Waiting, ...]) -> Floats:
    if not waiting:
        return _SAME_BAR
    turn = _turn_before(odds, waiting[1:])
    bars: Floats = turn.fate(waiting[0])[:, _BAR_AFTER] @ turn.later
    return bars


@lru_cache(maxsize=1000)
def _turn_before(odds: "_Odds", waiting: tuple[Waiting, ...]) -> "_Turn":
    return _Turn(odds, _bars_after(odds, waiting))


def _by_seat(odds: "_Odds", seats: int) -> Floats:
    """Each seat's prospects against one upcard, from the rounds that are played out.

    Arrays lead with an axis for each seat still to play, by the hand that it was dealt.
    """
    fates, later = [], _SAME_BAR
    chances = np.array(list(odds.deals.values()))
    for _ in range(seats):
        turn = _Turn(odds, later)
        fates.append(np.array([turn.fate(hand) for hand in odds.deals]))
        later = fates[-1][..., _BAR_AFTER] @ later
    bar, by_seat = _SAME_BAR[:1], []
    for fate in reversed(fates):
        outlook = np.tensordot(chances, bar @ fate, 1)
        prospects, bar = outlook[..., _PROSPECTS], outlook[..., _BAR_AFTER]
        while prospects.ndim > 2:
            prospects = np.tensordot(chances, prospects, 1)
        by_seat.append(prospects[0])
    return np.asarray(odds.played_out * np.array(by_seat))


class _Odds:
    """The next card, the first two, and standing on each total under each bar."""

    def __init__(self, rules: Rules, upcard: int, cards_left: tuple[float, ...]) -> None:
        self.rules, self.upcard = rules, upcard
        shoe = np.array(cards_left)
        self.next_card = shoe / shoe.sum()
        safe = float(no_natural(shoe, upcard))
        self.played_out = safe if rules.peek else 1.0

        totals, bars = np.repeat(TOTALS, len(BARS)), np.tile(_SAME_BAR, (len(TOTALS), 1))
        outcomes = showdown(rules, upcard, np.tile(shoe, (len(totals), 1)), totals, bars)
        outcomes[:, LOSS] += self.played_out - safe
        self.standing = as_prospects(outcomes / self.played_out).reshape(len(TOTALS), len(BARS), -1)
        self.charlie = (
            as_prospects(safe * WON + (self.played_out - safe) * BUSTED) / self.played_out
        )

    @cached_property
    def deals(self) -> dict[Waiting, float]:
        chances: dict[Waiting, float] = {}
        for low, high in combinations_with_replacement(VALUES, 2):
            hand = waiting_hand(self.rules, (low, high))
            chance = self.next_card[low - ACE] * self.next_card[high - ACE] * (1 + (low != high))
            chances[hand] = chances.get(hand, 0) + chance
        return chances


_odds = lru_cache(maxsize=64)(_Odds)


class _Turn:
    """Best play of any hand. `later` takes the bar that it leaves to the bar in the end."""

    def __init__(self, odds: _Odds, later: Floats) -> None:
        self.odds, self.later = odds, later
        self._fates: dict[tuple[int, int, bool, int], Floats] = {}
        self._stood: dict[int, Floats] = {}

    def fate(self, hand: Waiting) -> Floats:
        if hand == ANY_LOW_HAND:
            low = {dealt: chance for dealt, chance in self.odds.deals.items() if not dealt.is_high}
            return np.asarray(np.average(list(map(self.fate, low)), 0, list(low.values())))
        if hand.total == BLACKJACK:  # a natural, which company makes no difference to
            return self._out(np.zeros(len(Prospects._fields)))
        half = ACE if hand.soft else hand.total if hand.is_half else hand.total // 2
        if hand.is_half:
            return self._hit(1, hand.total, hand.soft, half)
        whole = self._best(2, hand.total, hand.soft, 0)
        return _better(whole, self._split(half)) if hand.is_pair else whole

    def _best(self, *hand: *tuple[int, int, bool, int]) -> Floats:
        if hand not in self._fates:
            self._fates[hand] = self._best_fate(*hand)
        return self._fates[hand]

    def _stand(self, total: int) -> Floats:
        if total not in self._stood:
            self._stood[total] = self._standing(total)
        return self._stood[total]

    def _best_fate(self, size: int, total: int, soft: bool, split_from: int) -> Floats:
        rules = self.odds.rules
        if total > BLACKJACK:
            return self._stand(total)
        if size == rules.charlie:
            return self._out(self.odds.charlie)
        values = (split_from, *[_ANY_CARD] * (size - 1))
        holding = Holding(values, total, soft, 2 if split_from else 1, upcard=self.odds.upcard)
        legal, best = rules.choices(holding), self._stand(total)
        if Action.HIT in legal:
            best = _better(best, self._hit(size, total, soft, split_from))
        if Action.DOUBLE in legal:
            ends = (add_points(total, soft, points)[0] for points in VALUES)
            best = _better(best, self._average(map(self._stand, ends)) * _DOUBLED)
        if Action.SURRENDER in legal:
            best = _better(best, self._out(as_prospects(BUSTED, HALF / UNIT)))
        return best

    def _hit(self, size: int, total: int, soft: bool, split_from: int) -> Floats:
        # Only a Charlie tells three cards from more.
        size = min(size + 1, self.odds.rules.charlie or 3)
        after = (add_points(total, soft, points) for points in VALUES)
        return self._average(self._best(size, *hand, split_from) for hand in after)

    def _split(self, pair: int) -> Floats:
        """Value a split, with both halves as the second, which is not split again."""
        half = self._hit(1, *count([pair]), pair)
        both = half[..., _BAR_AFTER] @ half
        both[..., _PROSPECTS] *= 2
        return np.asarray(both)

    def _standing(self, total: int) -> Floats:
        if total > BLACKJACK:
            return self._out(as_prospects(BUSTED))
        bars = _SAME_BAR[np.maximum(BAR_OF[BARS], BAR_OF[total])]
        prospects = bars @ self.later @ self.odds.standing[total]
        return np.concatenate([prospects, np.broadcast_to(bars, self.later.shape)], -1)

    def _out(self, prospects: Floats) -> Floats:
        """A hand that doesn't face the dealer leaves the bar as it was."""
        fate = np.hstack([np.tile(prospects, (len(BARS), 1)), _SAME_BAR])
        return np.broadcast_to(fate, (*self.later.shape[:-1], fate.shape[1]))

    def _average(self, by_card: Iterable[Floats]) -> Floats:
        return np.tensordot(self.odds.next_card, list(by_card), 1)


def _better(one: Floats, other: Floats) -> Floats:
    """Under each bar, the fate with the higher value."""
    return np.where(one[..., :1] >= other[..., :1], one, other)
