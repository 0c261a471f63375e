"""The value of dealing more in Kind Of. With no dealer, plain recursion is quick."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from statistics import fmean

from bj.game.cards import DECK
from bj.game.kindof import TARGETS, card_value, verdict
from bj.game.record import AnyTarget, Target
from bj.game.solver.hands import Prospects
from bj.game.terms import Action, Outcome

Values = tuple[int, ...]

_DECK = Counter(map(card_value, DECK))


def action_values(target: Target, hand: Values, seen: Values = ()) -> dict[Action, float]:
    win, loss = _deal_more(target, hand, seen)
    return {Action.STAND: 0.0, Action.HIT: win - loss}


def table_prospects(table: AnyTarget) -> Prospects:
    """A round with this target or, if none is given, with one that is still to be drawn."""
    targets = [table] if isinstance(table, Target) else TARGETS
    firsts = (_deal_more(target, (), ()) for target in targets)  # the first card is always dealt
    win, loss = map(fmean, zip(*firsts, strict=True))
    return Prospects(win - loss, win + loss, win, loss, 1 - win - loss)


def next_hands(hand: Values, seen: Values = ()) -> Iterator[tuple[float, Values]]:
    """Each hand that one more card can make, with its chance."""
    left = _DECK - Counter(hand + seen)
    size = left.total()
    for value, cards in left.items():
        yield cards / size, tuple(sorted((*hand, value)))


@cache
def _deal_more(target: Target, hand: Values, seen: Values) -> tuple[float, float]:
    """The chances to win and to lose after one more card, and best play from there."""
    win = loss = 0.0
    for chance, bigger in next_hands(hand, seen):
        if reason := verdict(target, sum(bigger)):
            win += chance * (reason.outcome is Outcome.WIN)
            loss += chance * (reason.outcome is Outcome.LOSS)
            continue
        later_win, later_loss = _deal_more(target, bigger, seen)
        if later_win > later_loss:
            win += chance * later_win
            loss += chance * later_loss
    return win, loss
