"""A strategy played through the same round machines as live play.

Rounds come in blocks, each with its own generator and a fresh shoe, so the result depends on
the seed and not on how many cores share the blocks.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain
from math import sqrt
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bj.game.cards import DECK, Card
from bj.game.coach.strategies import BEST, Plan, Strategy
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.games import AnyRound, deal_round
from bj.game.hand import count as hand_count
from bj.game.record import Seat, Situation, TableChoice
from bj.game.round import Round
from bj.game.rules import BLACKJACK, Rules
from bj.game.shoe import Shoe
from bj.game.terms import UNIT, Action, Reason

BLOCK_ROUNDS = 10_000

Results = Counter[tuple[int, int]]  # rounds, by the count before the deal and the payoff of one bet

_SEATS = {True: [Seat(1, bet=UNIT)], False: [Seat(1)]}  # by whether the table has bets
_DIGITS = {action: digit for digit, action in enumerate(Action, 1)}


@dataclass(frozen=True, slots=True)
class Block:
    table: TableChoice
    rounds: int
    seed: str
    strategy: Strategy = BEST
    count: Count | None = None


def deal_block(block: Block) -> Iterator[tuple[AnyRound, Shoe, int]]:
    """Each finished round, the shoe as it left it, and the count before it was dealt."""
    rng, table = Random(block.seed), block.table
    shoe, seats = Shoe(rng, table.decks, table.penetration), _SEATS[table.bets]
    counter = _Counter(block.count, table.decks, shoe)
    for _ in range(block.rounds):
        shoe.start_round()
        count = counter.now()
        round_ = deal_round(table.for_round(rng), seats, shoe.draw, watched=False)
        while round_.legal:
            round_.apply(counter.choose(_choice_in(round_, block.strategy, block.count)))
        yield round_, shoe, count


def block_rounds(block: Block) -> Iterator[tuple[int, int, bool]]:
    """Each round's count before the deal, its payoff, and whether it began a shoe."""
    table = block.table
    if not isinstance(table, Rules):
        for round_, shoe, count in deal_block(block):
            yield count, round_.payoff, shoe.is_fresh
        return
    shoe = Shoe(Random(block.seed), table.decks, table.penetration)
    counter = _Counter(block.count, table.decks, shoe)
    memory = _memory_of(table, block.strategy, block.count)
    for _ in range(block.rounds):
        is_fresh = shoe.start_round()
        yield counter.now(), memory.play(shoe, counter), is_fresh


def block_results(block: Block) -> Results:
    return Counter(map(itemgetter(0, 1), block_rounds(block)))


class _Choice(NamedTuple):
    """A decision's plan, and the tags and the number of the cards that its round has shown."""

    plan: Plan
    tags: float = 0
    shown: int = 0


_fixed_choice = cache(_Choice)  # shared, since there are few


def _choice_in(round_: AnyRound, strategy: Strategy, count: Count | None) -> _Choice:
    plan = _plan(strategy, round_.situation())
    if not count or len(plan) == 1:
        return _fixed_choice(plan)
    shown = round_.shown
    return _Choice(plan, count.running(shown), len(shown))


@lru_cache(maxsize=50_000)
def _plan(strategy: Strategy, situation: Situation) -> Plan:
    # As in the kernel, a split hand doesn't look ahead to the halves after it.
    return strategy.plan(situation._replace(waiting=()) if situation.waiting else situation)


class _Counter:
    """Keeps the count of a shoe's discards, without going through them all for each decision."""

    def __init__(self, system: Count | None, decks: int, shoe: Shoe) -> None:
        self._system, self._decks, self._shoe = system, decks, shoe
        self._discards: list[Card] | None = None
        self._counted, self._running = 0, 0.0

    def now(self, tags: float = 0, shown: int = 0) -> int:
        """The count, once so many more cards are `shown` and have added these `tags`."""
        if not (system := self._system):
            return 0
        discards = self._shoe.discards
        if discards is not self._discards:  # a shuffle starts a new pile
            self._discards, self._counted, self._running = discards, 0, system.start(self._decks)
        if self._counted < len(discards):
            self._running = system.running(discards[self._counted :], self._running)
            self._counted = len(discards)
        unseen = self._decks * len(DECK) - self._counted - shown
        return system.to_play_by(self._running + tags, unseen)

    def choose(self, choice: _Choice) -> Action:
        plan, tags, shown = choice
        return plan[self.now(tags, shown) - COUNTS_KEPT[0]] if len(plan) > 1 else plan[0]


_ANOTHER_CARD = 1_000  # which is no payoff

# What follows each of the dealer's hands: another card, or the round's payoff.
_DealersTurn = dict[tuple[int, bool, int], int]
_Step = int | _Choice | _DealersTurn


class _Memory:
    """Remembered rounds, so that the round machine need not play the same one twice.

    The same card values and actions in order make the same player's turn. Each such order is keyed
    by its steps, read as the digits of one number, and leads to another card, a choice, or the
    dealer's turn. That depends only on how the hands ended, so many orders share one.
    """

    _ROOM = 1_000_000  # orders, which is about 80 MB

    def __init__(self, rules: Rules, strategy: Strategy, count: Count | None) -> None:
        self._rules, self._strategy, self._count = rules, strategy, count
        self._next: dict[int, _Step] = {}
        self._dealers_turns: dict[object, _DealersTurn] = {}

    def play(self, shoe: Shoe, counter: _Counter) -> int:
        """Deal a round from the shoe, and return its payoff."""
        known, draw = self._next.get, shoe.draw
        dealer: tuple[int, ...]
        first, dealer, second = draw().points, (draw().points,), draw().points
        if self._rules.peek:
            dealer += (draw().points,)
        order = _first_order(first, second, dealer)
        actions: list[Action] = []
        while True:
            while (step := known(order)) is _ANOTHER_CARD:
                order = order << 4 | draw().points
            if not isinstance(step, _Choice):
                break
            actions.append(action := counter.choose(step))
            order = order << 4 | _DIGITS[action]
        if isinstance(step, dict):
            while (payoff := step.get(_dealers_key(dealer))) is _ANOTHER_CARD:
                dealer += (draw().points,)
            if payoff is not None:
                return payoff
        return self._learn(shoe, counter, order, actions)

    def _learn(self, shoe: Shoe, counter: _Counter, order: int, actions: list[Action]) -> int:
        """Play the round again as far as this `order`, finish it, and remember the rest."""
        orders: list[int] = [order]
        steps: list[_Step] = []  # what followed each of them

        def new_cards() -> Iterator[Card]:
            while True:
                card = shoe.draw()
                steps.append(_ANOTHER_CARD)
                orders.append(orders[-1] << 4 | card.points)
                yield card

        cards = chain(shoe.on_table.copy(), new_cards())
        round_ = Round(self._rules, _SEATS[self._rules.bets], cards.__next__, watched=False)
        for action in actions:
            round_.apply(action)
        while round_.legal:
            choice = _choice_in(round_, self._strategy, self._count)
            action = counter.choose(choice)
            steps.append(choice)
            orders.append(orders[-1] << 4 | _DIGITS[action])
            round_.apply(action)
        if len(self._next) < self._ROOM:
            dealers_draws = len(round_.dealer.cards) - len(round_.first_cards)
            players_steps = steps[: max(len(steps) - dealers_draws, 0)]
            steps = [*players_steps, self._learn_dealers_turn(round_)]
            self._next.update(zip(orders, steps, strict=False))
        return round_.payoff

    def _learn_dealers_turn(self, round_: Round) -> _DealersTurn:
        endings = tuple(
            (
                hand.total,
                hand.stake,
                hand.insured,
                hand.is_natural,
                hand.reason is Reason.SURRENDER,
                len(hand.cards) == self._rules.charlie,
            )
            for hand in round_.hands
        )
        turn, dealer = self._dealers_turns.setdefault(endings, {}), round_.dealer.values
        for held in range(len(round_.first_cards), len(dealer)):
            turn[_dealers_key(dealer[:held])] = _ANOTHER_CARD
        turn[_dealers_key(dealer)] = round_.payoff
        return turn


@cache
def _first_order(first: int, second: int, dealer: tuple[int, ...]) -> int:
    """The deal, as digits. All that a face-down card can do to the player's turn is to end it."""
    is_natural = hand_count(dealer)[0] == BLACKJACK
    return (dealer[-1] << 4 | is_natural) << 8 | min(first, second) << 4 | max(first, second)


@cache
def _dealers_key(values: tuple[int, ...]) -> tuple[int, bool, int]:
    """The dealer's total, whether it is soft, and the number of cards."""
    return *hand_count(values), len(values)


_memory_of = lru_cache(maxsize=1)(_Memory)


def estimate(payoffs: Counter[int]) -> tuple[float, float | None]:
    """The mean result per round in opening bets, and its standard error if there is one."""
    rounds = payoffs.total()
    total = sum(payoff * times for payoff, times in payoffs.items())
    squares = sum(payoff**2 * times for payoff, times in payoffs.items())
    mean = total / (rounds * UNIT)
    if rounds < 2:
        return mean, None
    return mean, sqrt((rounds * squares - total**2) / (rounds - 1)) / (rounds * UNIT)
