"""Several hands against the as-needed dealer, by plain recursion over every card drawn.

It shares no code with the solver or the round. Every card in sight is out of the shoe, and each
hand plays its own best, knowing them all. A pair is split once at most.
"""

from functools import cache
from typing import NamedTuple

from plain_solver import PlainSolver, without


class Held(NamedTuple):
    """`stage` is `pair` or `dealt` as dealt, `half` and `split` in a split, and then `hit`."""

    hard: int
    ace: bool
    stage: str

    @classmethod
    def of(cls, cards):
        stage = "hit" if cards[2:] else "pair" if cards[0] == cards[1] else "dealt"
        return cls(sum(cards), 1 in cards, stage)

    @property
    def total(self):
        return self.hard + 10 if self.ace and self.hard <= 11 else self.hard

    def plus(self, card):
        stage = "hit" if self.stage != "half" else "done" if self.hard == 1 else "split"
        return Held(self.hard + card, self.ace or card == 1, stage)

    def halves(self):
        return (Held(self.hard // 2, self.ace, "half"),) * 2


class PlainTable(PlainSolver):
    def __init__(self, rules, upcard):
        super().__init__(rules, upcard, shoe=None)
        self.top = 17 if rules.soft17 == "hit" else 16  # the dealer plays alike against any higher
        for method in ("draws", "values", "best_action", "after", "result_of", "dealer_ends"):
            setattr(self, method, cache(getattr(self, method)))

    def ask(self, cards, stood=0, waiting=(), also_out=()):
        """The value of each action. `waiting` holds the cards of each later hand."""
        full = (*[4 * self.rules.decks] * 9, 16 * self.rules.decks)
        later = [card for hand in waiting for card in hand]
        shoe = without(full, self.upcard, *cards, *later, *also_out)
        return self.values(shoe, min(stood, self.top), Held.of(cards), tuple(map(Held.of, waiting)))

    def values(self, shoe, bar, hand, later):
        """`bar` is the best total that has stood."""
        if bar == self.top and later:  # what they draw changes nothing on average
            return self.values(shoe, bar, hand, ())
        draws = [(without(shoe, card), hand.plus(card), p) for card, p in self.draws(shoe)]
        values = {
            "stand": self.standing(shoe, bar, hand.total, later),
            "hit": sum(p * self.value(left, bar, bigger, later) for left, bigger, p in draws),
        }
        first_two = hand.stage in ("dealt", "pair")
        if self.rules.double == "any" and (first_two or (hand.stage == "split" and self.rules.das)):
            values["double"] = 2 * sum(
                p * self.standing(left, bar, bigger.total, later) for left, bigger, p in draws
            )
        if hand.stage == "pair" and self.rules.hands > 1:
            first, second = hand.halves()
            values["split"] = self.value(shoe, bar, first, (second, *later)) + self.after(
                shoe, bar, (first,), (second, later)
            )
        return values

    def value(self, shoe, bar, hand, later):
        if hand.total >= 21 or hand.stage == "done":
            return self.standing(shoe, bar, hand.total, later)
        if self.must_draw(hand):
            draws = self.draws(shoe)
            return sum(p * self.value(without(shoe, c), bar, hand.plus(c), later) for c, p in draws)
        return max(self.values(shoe, bar, hand, later).values())

    def must_draw(self, hand):
        """It can't bust and can do nothing better, so there is no need to weigh standing."""
        may_do_more = hand.stage != "hit" and (self.rules.double != "no" or self.rules.hands > 1)
        return hand.stage == "half" or (hand.total <= 11 and not may_do_more)

    def best_action(self, shoe, bar, hand, later):
        if hand.total >= 21 or hand.stage == "done":
            return "stand"
        if self.must_draw(hand):
            return "hit"
        values = self.values(shoe, bar, hand, later)
        return max(values, key=values.get)

    def standing(self, shoe, bar, total, later):
        return -1 if total > 21 else self.after(shoe, self.raised(bar, total), later, total)

    def raised(self, bar, total):
        return bar if total > 21 else min(max(bar, total), self.top)

    def after(self, shoe, bar, queue, goal):
        """What `goal` wins once the `queue` has played: a total that stood, or a hand to come."""
        if isinstance(goal, int) and (bar == self.top or not queue):
            return self.result_of(shoe, bar, goal)
        if not queue:
            return self.value(shoe, bar, *goal)
        hand, rest = queue[0], queue[1:]
        to_come = () if isinstance(goal, int) else (goal[0], *goal[1])
        action = self.best_action(shoe, bar, hand, (*rest, *to_come))
        if action == "stand":
            return self.after(shoe, self.raised(bar, hand.total), rest, goal)
        if action == "split":
            return self.after(shoe, bar, (*hand.halves(), *rest), goal)
        drawn = [(without(shoe, card), hand.plus(card), p) for card, p in self.draws(shoe)]
        if action == "double":
            drawn = [(left, bigger._replace(stage="done"), p) for left, bigger, p in drawn]
        return sum(p * self.after(left, bar, (bigger, *rest), goal) for left, bigger, p in drawn)

    def result_of(self, shoe, bar, total):
        finals = self.dealer_draws(shoe, bar, self.upcard, self.upcard == 1, self.holes(shoe))
        return sum(p * ((total > end) - (total < end)) for end, p in finals.items())

    def dealer_ends(self, shoe, bar, hard, ace):
        draws = [(card, count / sum(shoe)) for card, count in enumerate(shoe, 1) if count]
        return self.dealer_draws(shoe, bar, hard, ace, draws)

    def dealer_draws(self, shoe, bar, hard, ace, draws):
        """The chance of each final total, with a bust as 0."""
        finals = {}
        for card, chance in draws:
            sum_, has_ace = hard + card, ace or card == 1
            total = sum_ + 10 if has_ace and sum_ <= 11 else sum_
            if total > bar or sum_ == 17:
                end = total if total <= 21 else 0
                finals[end] = finals.get(end, 0) + chance
                continue
            left = (*shoe[: card - 1], shoe[card - 1] - 1, *shoe[card:])
            for end, p in self.dealer_ends(left, bar, sum_, has_ace).items():
                finals[end] = finals.get(end, 0) + chance * p
        return finals


def exact_values(round_):
    """For the hand being asked in one of bj's rounds, or None if it can only draw."""
    table, place = PlainTable(round_.rules, round_.upcard.points), round_.hands.index(round_.turn)
    if table.must_draw(Held.of(round_.turn.values)):
        return None
    others = round_.hands[:place], round_.hands[place + 1 :]
    stood = max((hand.total for hand in others[0] if not hand.reason), default=0)
    waiting = [hand.values for hand in others[1] if not hand.done]
    finished = [*others[0], *(hand for hand in others[1] if hand.done)]
    also_out = [card for hand in finished for card in hand.values]
    return table.ask(round_.turn.values, stood, waiting, also_out)
