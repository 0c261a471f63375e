"""Best play through the same round machines as live play.

Rounds come in blocks, each with its own generator and a fresh shoe, so the result depends on
the seed and not on how many processes share the blocks.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import sqrt
from random import Random

from bj.game.coach.advice import advise
from bj.game.games import AnyRound, deal_round
from bj.game.money import UNIT
from bj.game.record import ANY_TARGET, Seat, TableChoice
from bj.game.round import Round
from bj.game.rules import Rules
from bj.game.shoe import Shoe

BLOCK_ROUNDS = 10_000

_SEATS = {True: [Seat(1, bet=UNIT)], False: [Seat(1)]}  # by whether the table has bets


@dataclass(frozen=True, slots=True)
class Block:
    table: TableChoice
    rounds: int
    seed: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "table", self.table or ANY_TARGET)  # older programs pass None


def plan(table: TableChoice, rounds: int, seed: int) -> Iterator[Block]:
    for start in range(0, rounds, BLOCK_ROUNDS):
        yield Block(table, min(BLOCK_ROUNDS, rounds - start), f"{seed}/{start}")


def play_block(block: Block) -> Iterator[AnyRound]:
    """One seat's finished rounds."""
    return (round_ for round_, _ in deal_block(block))


def deal_block(block: Block) -> Iterator[tuple[AnyRound, Shoe]]:
    """Each finished round, and the shoe as it left it."""
    rng, table = Random(block.seed), block.table
    shoe, seats = Shoe(rng, table.decks, table.penetration), _SEATS[table.bets]
    for _ in range(block.rounds):
        shoe.start_round()
        yield _play_best(deal_round(table.for_round(rng), seats, shoe.draw, watched=False)), shoe


def count_payoffs(block: Block) -> Counter[int]:
    """How many of `play_block`'s rounds end on each payoff."""
    rules = block.table
    if not isinstance(rules, Rules):
        return Counter(round_.payoff for round_ in play_block(block))
    shoe, memory = Shoe(Random(block.seed), rules.decks, rules.penetration), _memory(rules)
    return Counter(memory.next_payoff(shoe) for _ in range(block.rounds))


def _play_best(round_: AnyRound) -> AnyRound:
    while round_.legal:
        round_.apply(advise(round_.situation()).best)
    return round_


class _Memory:
    """Under best play the same card values, in the same order, always make the same round.

    So the round machine plays each such order once, and its payoff is remembered. An order is
    keyed by its values read as the digits of one number.
    """

    _UNFINISHED = 1_000  # in place of a payoff: the round takes another card
    _ROOM = 1_000_000  # orders, which is about 80 MB

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._payoffs = {0: self._UNFINISHED}

    def next_payoff(self, shoe: Shoe) -> int:
        shoe.start_round()
        payoffs, unfinished, draw = self._payoffs, self._UNFINISHED, shoe.draw
        order, drawn = 0, []
        while (payoff := payoffs.get(order)) == unfinished:
            card = draw()
            drawn.append(card)
            order = order << 4 | card.points
        if payoff is not None:
            return payoff

        again = chain(drawn, iter(draw, None))
        round_ = _play_best(Round(self._rules, _SEATS[self._rules.bets], again.__next__, False))
        payoff = round_.payoff
        if len(payoffs) < self._ROOM:
            for card in round_.cards[len(drawn) :]:
                payoffs[order] = unfinished
                order = order << 4 | card.points
            payoffs[order] = payoff
        return payoff


_memory = lru_cache(maxsize=1)(_Memory)


def estimate(payoffs: Counter[int]) -> tuple[float, float | None]:
    """The mean result per round in opening bets, and its standard error if there is one."""
    rounds = payoffs.total()
    total = sum(payoff * times for payoff, times in payoffs.items())
    squares = sum(payoff**2 * times for payoff, times in payoffs.items())
    mean = total / (rounds * UNIT)
    if rounds < 2:
        return mean, None
    return mean, sqrt((rounds * squares - total**2) / (rounds - 1)) / (rounds * UNIT)
