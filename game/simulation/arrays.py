"""A table's rules and a strategy, written out as the arrays that the kernel reads."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Any, NamedTuple

import numpy as np

from bj.game.cards import ACE, DECK, TEN
from bj.game.coach.strategies import Plan, Strategy
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.hand import add_points
from bj.game.record import Situation
from bj.game.rules import BLACKJACK, Holding, Rules
from bj.game.solver import hands
from bj.game.solver.dealer import BARS, policy
from bj.game.solver.hands import NEXT, ROW, TOTAL, VALUES, shoe_of
from bj.game.terms import Action

# What a cell says. STAND also ends a bust hand, and declines an offer. From FIRST_PLAN on, it
# names a row of `plans`.
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, CHARLIE, FIRST_PLAN = range(8)
# When a hand is asked. Split hands have a context for 2, 3 and 4 hands, again for aces, and all
# that again for each total to beat that the dealer plays differently against.
SURRENDER_OFFER, INSURANCE_OFFER, UNSPLIT, FIRST_SPLIT, SPLIT_HANDS = 0, 1, 2, 3, 3
PAYOFFS = 256  # columns of the results, with a payoff of 0 in the middle
NEW_SHOE = 1 << 15  # marks the first round of a shoe in a log

_CODES = {
    Action.STAND: STAND,
    Action.DECLINE: STAND,
    Action.HIT: HIT,
    Action.DOUBLE: DOUBLE,
    Action.SPLIT: SPLIT,
    Action.SURRENDER: SURRENDER,
    Action.INSURE: INSURE,
}
_NEXT = [[row for row in rows if row != hands.BUST] for rows in NEXT.tolist()]
_TOTALS = list(zip(TOTAL.tolist(), hands.SOFT.tolist(), strict=True))

Cells = dict[tuple[int, int], tuple[int, ...]]  # for one upcard: by context and hand, the codes


class Numbers(NamedTuple):
    """Flags are 0 or 1, and the count is in halves."""

    size: int
    dealt: int  # no round starts once this many cards are gone
    peek: int
    early: int
    insures: int
    natural: int
    counts: int
    balanced: int
    start: int


class Arrays(NamedTuple):
    """A hand is its row in the solver. The dealer's state is the total, plus 32 if soft."""

    full: Any  # the shoe, as places in a deck
    values: Any  # of each place
    tags: Any  # of each value, in halves
    next_hand: Any  # by the next card's value, or 0 for no card
    totals: Any  # 0 for a bust
    next_total: Any  # the dealer's next state, and 0 for a bust
    dealer_hits: Any  # by the total to beat, and the state
    dealer_next: Any  # the same, and by the next card, which may not be taken
    rival_context: Any
    cells: Any  # by upcard, context and hand
    plans: Any  # by count


def write_out(
    rules: Rules, count: Count | None, by_upcard: Iterable[Cells]
) -> tuple[Arrays, Numbers]:
    """Lay out the kernel's arrays. `by_upcard` is `plan_upcard` for each card value in turn."""
    size, contexts = rules.decks * len(DECK), _rival_contexts(rules)
    cells = np.zeros((TEN + 1, max(contexts) + 2 * SPLIT_HANDS, hands.BUST + 1), np.uint16)

    plans = {(STAND,) * len(COUNTS_KEPT): 0}
    for upcard, planned in enumerate(by_upcard, ACE):
        for (context, row), codes in planned.items():
            varies = len(codes) > 1
            cells[upcard, context, row] = (
                FIRST_PLAN + plans.setdefault(codes, len(plans)) if varies else codes[0]
            )

    next_hand = np.full((hands.BUST + 1, 16), hands.BUST, np.uint16)
    next_hand[: hands.BUST, ACE : TEN + 1] = NEXT
    next_hand[:, 0] = range(len(next_hand))
    next_total, dealer_hits = np.zeros((64, 16), np.uint8), np.zeros((BLACKJACK + 1, 64), np.bool_)
    for total, soft in product(range(2, BLACKJACK + 1), (False, True)):
        for points in VALUES:
            end, still_soft = add_points(total, soft, points)
            next_total[total + 32 * soft, points] = 0 if end > BLACKJACK else end + 32 * still_soft
        dealer_hits[:, total + 32 * soft] = [
            rules.dealer_hits(total, soft, to_beat) for to_beat in range(BLACKJACK + 1)
        ]

    dealer_hits[0] = False  # with no hand standing
    dealer_next = np.where(dealer_hits[..., None], next_total, np.arange(64)[:, None])

    arrays = Arrays(
        full=(np.arange(8 * 64) % len(DECK)).astype(np.uint8),
        values=np.array([card.points for card in DECK], np.uint8),
        tags=(2 * np.array([0, *(count.tags if count else [0] * TEN)])).astype(np.int64),
        next_hand=next_hand,
        totals=np.append(TOTAL, 0).astype(np.uint8),
        next_total=next_total,
        dealer_hits=dealer_hits.astype(np.uint8),
        dealer_next=dealer_next.astype(np.uint8),
        rival_context=np.array(contexts, np.int64),
        cells=cells,
        plans=np.array(list(plans), np.uint8),
    )
    return arrays, Numbers(
        size=size,
        dealt=max(size - size * (100 - rules.penetration) // 100, 1),
        peek=int(rules.peek),
        early=int(cells[:, SURRENDER_OFFER].any()),
        insures=int(cells[:, INSURANCE_OFFER].any()),
        natural=rules.natural_payoff,
        counts=int(bool(count)),
        balanced=int(bool(count and count.is_balanced)),
        start=2 * count.start(rules.decks) if count else 0,
    )


def _rival_contexts(rules: Rules) -> list[int]:
    """For each total that has stood, the first context of the split hands that follow it."""
    policies = [policy(rules, max(rival * rules.splits, BARS[0])) for rival in range(BLACKJACK + 1)]
    distinct = list(dict.fromkeys(policies))
    return [FIRST_SPLIT + 2 * SPLIT_HANDS * distinct.index(policy) for policy in policies]


@lru_cache(maxsize=1024)
def _codes(plan: Plan) -> tuple[int, ...]:
    return tuple(_CODES[action] for action in plan)


def plan_upcard(rules: Rules, strategy: Strategy, upcard: int) -> Cells:
    """Ask the strategy about every hand that it can reach against this upcard."""
    cells: Cells = {}
    in_shoe = ((shoe_of(rules.decks, (upcard,)) - hands.COUNTS).min(1) >= 0).tolist()

    def ask(context: int, situation: Situation) -> tuple[int, ...]:
        codes = _codes(strategy.plan(situation))
        cells[context, ROW[situation.values]] = codes
        return codes

    def plan_hand(
        context: int, row: int, split_from: int = 0, held: int = 1, rival: int = 0
    ) -> None:
        if (context, row) in cells or not in_shoe[row]:
            return
        values = hands.HANDS[row]
        in_order = (
            (split_from, *values[1:]) if len(values) > 2 else (split_from, sum(values) - split_from)
        )
        holding = Holding(in_order if split_from else values, *_TOTALS[row], held, upcard=upcard)
        if not (legal := rules.choices(holding)):
            cells[context, row] = (CHARLIE if len(values) == rules.charlie else STAND,)
            return
        splits_left = rules.hands - held if Action.SPLIT in legal else 0
        if HIT in ask(context, Situation(rules, values, legal, upcard, splits_left, rival)):
            for bigger in _NEXT[row]:
                plan_hand(context, bigger, split_from, held, rival)

    for values in combinations_with_replacement(VALUES, 2):
        if rules.asks_to_surrender(upcard) and values != (ACE, TEN):
            offer = (Action.SURRENDER, Action.DECLINE)
            ask(SURRENDER_OFFER, Situation(rules, values, offer, upcard, unchecked=True))
        if upcard == ACE and rules.offers_insurance:
            ask(INSURANCE_OFFER, Situation(rules, values, (Action.INSURE, Action.DECLINE), upcard))
        plan_hand(UNSPLIT, ROW[values])

    contexts = _rival_contexts(rules)
    pairs = [pair for pair in VALUES if SPLIT in cells[UNSPLIT, ROW[pair, pair]]]
    for first, held, pair in product(set(contexts), range(2, rules.hands + 1), pairs):
        context = first + held - 2 + (SPLIT_HANDS if pair == ACE else 0)
        for row in _NEXT[ROW[pair,]]:
            plan_hand(context, row, pair, held, contexts.index(first))
    return cells
