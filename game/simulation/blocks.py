"""A strategy played through the same round machines as live play.

Rounds come in blocks, each with its own generator and a fresh shoe, so the result depends on
the seed and not on how many cores share the blocks.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import sqrt
from operator import itemgetter
from random import Random

from bj.game.cards import DECK, Card
from bj.game.coach.strategies import BEST, Strategy
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.games import AnyRound, deal_round
from bj.game.record import Seat, TableChoice
from bj.game.round import Round
from bj.game.rules import Rules
from bj.game.shoe import Shoe
from bj.game.terms import UNIT

BLOCK_ROUNDS = 10_000

Results = Counter[tuple[int, int]]  # rounds, by the count before the deal and the payoff of one bet

_SEATS = {True: [Seat(1, bet=UNIT)], False: [Seat(1)]}  # by whether the table has bets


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
        yield _play(round_, block.strategy, counter.now), shoe, count


def block_rounds(block: Block) -> Iterator[tuple[int, int, bool]]:
    """Each round's count before the deal, its payoff, and whether it began a shoe."""
    table = block.table
    if block.count or not isinstance(table, Rules):
        for round_, shoe, count in deal_block(block):
            yield count, round_.payoff, shoe.is_fresh
        return
    shoe = Shoe(Random(block.seed), table.decks, table.penetration)
    memory = memory_of(table, block.strategy)
    for _ in range(block.rounds):
        yield 0, memory.next_payoff(shoe), shoe.is_fresh


def block_results(block: Block) -> Results:
    return Counter(map(itemgetter(0, 1), block_rounds(block)))


def _play(round_: AnyRound, strategy: Strategy, count: Callable[[Sequence[Card]], int]) -> AnyRound:
    while round_.legal:
        situation = round_.situation()
        # As in the kernel, a split hand doesn't look ahead to the halves after it.
        plan = strategy.plan(situation._replace(waiting=()) if situation.waiting else situation)
        round_.apply(plan[count(round_.shown) - COUNTS_KEPT[0]] if len(plan) > 1 else plan[0])
    return round_


class _Counter:
    """Keeps the count of a shoe's discards, without going through them all for each decision."""

    def __init__(self, system: Count | None, decks: int, shoe: Shoe) -> None:
        self._system, self._decks, self._shoe = system, decks, shoe
        self._discards: list[Card] | None = None
        self._counted, self._running = 0, 0.0

    def now(self, shown: Sequence[Card] = ()) -> int:
        if not (system := self._system):
            return 0
        discards = self._shoe.discards
        if discards is not self._discards:  # a shuffle starts a new pile
            self._discards, self._counted, self._running = discards, 0, system.start(self._decks)
        self._running = system.running(discards[self._counted :], self._running)
        self._counted = len(discards)
        unseen = self._decks * len(DECK) - len(discards) - len(shown)
        return system.to_play_by(system.running(shown, self._running), unseen)


class _Memory:
    """Remembered payoffs. With no count, the same card values in order make the same round.

    So the round machine plays each such order once, and its payoff is remembered. An order is
    keyed by its values read as the digits of one number.
    """

    _UNFINISHED = 1_000  # in place of a payoff: the round takes another card
    _ROOM = 1_000_000  # orders, which is about 80 MB

    def __init__(self, rules: Rules, strategy: Strategy) -> None:
        self._rules, self._strategy = rules, strategy
        self._payoffs = {0: self._UNFINISHED}

    def next_payoff(self, shoe: Shoe) -> int:
        shoe.start_round()
        payoffs, unfinished, draw = self._payoffs, self._UNFINISHED, shoe.draw
        order, known = 0, payoffs.get
        while (payoff := known(order)) == unfinished:
            order = order << 4 | draw().points
        if payoff is not None:
            return payoff

        drawn = shoe.on_table.copy()
        again = chain(drawn, iter(draw, None))
        round_ = Round(self._rules, _SEATS[self._rules.bets], again.__next__, watched=False)
        payoff = _play(round_, self._strategy, lambda _: 0).payoff
        if len(payoffs) < self._ROOM:
            for card in round_.cards[len(drawn) :]:
                payoffs[order] = unfinished
                order = order << 4 | card.points
            payoffs[order] = payoff
        return payoff


memory_of = lru_cache(maxsize=1)(_Memory)


def estimate(payoffs: Counter[int]) -> tuple[float, float | None]:
    """The mean result per round in opening bets, and its standard error if there is one."""
    rounds = payoffs.total()
    total = sum(payoff * times for payoff, times in payoffs.items())
    squares = sum(payoff**2 * times for payoff, times in payoffs.items())
    mean = total / (rounds * UNIT)
    if rounds < 2:
        return mean, None
    return mean, sqrt((rounds * squares - total**2) / (rounds - 1)) / (rounds * UNIT)
