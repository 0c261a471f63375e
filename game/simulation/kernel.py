"""The compiled simulator. Importing this needs numba, from the `fast` extra.

It is a second copy of the order of play, for one seat. What a hand may do and what it chooses
come as arrays, filled in from `Rules` and a strategy. It draws as `Shoe` does from Python's own
generator, so a test can hold it to the round machine, round for round.

Cards are dealt ahead in a tight loop, and a round only reads them. One that reads past the end
is played again once more have been dealt. Nothing is lost by dealing too far: the next shoe starts
from the first random number that no round used.

A wrongly predicted branch costs as much as a dozen lookups. So where the cards decide whether one
more is taken, a fixed number of steps is made, and those that aren't needed change nothing.
"""

from collections.abc import Callable
from functools import cache
from math import floor
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numba import njit, types, uint32, uint64
from numba.core import cgutils
from numba.extending import intrinsic

from bj.game.cards import ACE, DECK, TEN
from bj.game.counting import COUNTS_KEPT
from bj.game.simulation.arrays import (
    CHARLIE,
    DOUBLE,
    FIRST_PLAN,
    HIT,
    INSURANCE_OFFER,
    INSURE,
    NEW_SHOE,
    PAYOFFS,
    SPLIT_HANDS,
    SURRENDER,
    SURRENDER_OFFER,
    UNSPLIT,
    Arrays,
    Numbers,
)
from bj.game.terms import HALF, UNIT

_WORDS, _TWIST = 624, 397  # of the Mersenne Twister
_BATCH = _WORDS // 2  # random numbers from one state
_ROOM = 1024  # cards: a shoe, its refill, and a round that reads past them
_ROW = 64  # cards of the shoe in one row of bytes, which is as many as move when one is taken
_LANES = sum(1 << 10 * lane for lane in range(6))  # a 1 in each of six numbers packed in a word
_LOWEST, _HIGHEST = COUNTS_KEPT[0], COUNTS_KEPT[-1]
_DECK = len(DECK)
_HITS_AT_ONCE, _DRAWS_AT_ONCE = 2, 3
_DEALT_AT_ONCE = 6  # between two rounds, so that the processor works on both at the same time
_SOFT_ACE = 32 + 10  # from an ace's value to the dealer's state for a soft 11

# With no reference counts, passing an array costs nothing. So nothing here may allocate one.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "nogil": True}
_compiled = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, **_OPTIONS)


class Scratch(NamedTuple):
    """The arrays that the kernel works in."""

    words: Any
    randoms: Any
    rows: Any  # the shoe, as places in a deck
    dealt: Any  # the same, in the order drawn
    cards: Any  # their values
    running: Any  # the running count before each, in halves
    unseen: Any
    totals: Any  # of the hands played out, with a bust as 0
    stakes: Any
    log: Any  # a block's rounds in order, unless it is empty

    @classmethod
    def new(cls, logged: int = 0) -> "Scratch":
        return cls(
            np.zeros(_WORDS, np.uint32),
            np.zeros(_BATCH * 10),
            np.zeros(8 * 2 * _ROW, np.uint8),
            np.zeros(_ROOM, np.uint8),
            np.full(_ROOM, TEN, np.uint8),
            np.zeros(_ROOM, np.int32),
            np.zeros(_ROOM, np.int32),
            np.zeros(4, np.int64),
            np.zeros(4, np.int64),
            np.zeros(logged, np.uint16),
        )


# Python's generator


@_compiled
def _twist(word: int, following: int, far: int) -> Any:
    mixed = uint32((word & 0x80000000) | (following & 0x7FFFFFFF))
    return far ^ (mixed >> uint32(1)) ^ (uint32(0x9908B0DF) if mixed & uint32(1) else uint32(0))


@_compiled
def _temper(word: Any) -> Any:
    word = uint32(word ^ (word >> uint32(11)))
    word = uint32(word ^ ((word << uint32(7)) & uint32(0x9D2C5680)))
    word = uint32(word ^ ((word << uint32(15)) & uint32(0xEFC60000)))
    return uint32(word ^ (word >> uint32(18)))


@_compiled
def _make_randoms(words: Any, randoms: Any, start: int) -> None:
    """The next batch of what `Random.random` gives, in loops that vectorise."""
    for i in range(_WORDS - _TWIST):
        words[i] = _twist(words[i], words[i + 1], words[i + _TWIST])
    for i in range(_WORDS - _TWIST, _WORDS - 1):
        words[i] = _twist(words[i], words[i + 1], words[i + _TWIST - _WORDS])
    words[_WORDS - 1] = _twist(words[_WORDS - 1], words[0], words[_TWIST - 1])
    for i in range(_BATCH):
        high, low = np.int32(_temper(words[2 * i]) >> 5), np.int32(_temper(words[2 * i + 1]) >> 6)
        randoms[uint64(start + i)] = (high * 2.0**26 + low) * 2.0**-53


@_compiled
def _top_up(work: Scratch, used: int, made: int) -> int:
    """Move the unused numbers to the front, and fill the rest. Returns how many there are."""
    for i in range(made - used):
        work.randoms[uint64(i)] = work.randoms[uint64(used + i)]
    made -= used
    while made + _BATCH <= len(work.randoms):
        _make_randoms(work.words, work.randoms, made)
        made += _BATCH
    return made


# The shoe


@intrinsic
def _copy_row(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    """`memmove` of a fixed size, which becomes a few vector instructions."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = [
            builder.gep(
                context.make_array(signature.args[place])(context, builder, values[place]).data,
                [values[place + 1]],
            )
            for place in (0, 2)
        ]
        cgutils.raw_memmove(builder, *pointers, context.get_constant(types.intp, _ROW), 1)
        return context.get_dummy_value()

    return types.void(target, types.intp, source, types.intp), generate


@_compiled
def _shuffle(full: Any, size: int, rows: Any) -> int:
    """Fill the shoe, and return the cards up to the end of each of its first six rows, packed."""
    for row in range((size + _ROW - 1) // _ROW):
        _copy_row(rows, 2 * _ROW * row, full, _ROW * row)
    ends = 0
    for row in range(6):
        ends |= min(_ROW * (row + 1), size) << 10 * row
    return ends


@_compiled
def _take(rows: Any, ends: int, place: int) -> tuple[int, int]:
    """`list.pop(place)`, with no branch. Returns the card and the new `ends`."""
    passed = (((place * _LANES) | (_LANES << 9)) - ends) >> 9 & _LANES  # 1 for each row before it
    row = (passed * _LANES) >> 50 & 1023
    at = 2 * _ROW * row + place - ((ends >> (10 * row - 10 & 63)) & 1023 if row else 0)
    card = rows[uint64(at)]
    _copy_row(rows, at, rows, at + 1)
    return card, ends - (_LANES ^ passed)


@_compiled
def _refill(table: Arrays, size: int, work: Scratch, first: int) -> int:
    """Shuffle the discards. The first copy of each card from `first` on stays out, on the table."""
    spare = work.rows[len(work.rows) - _ROW :]
    for card in range(_DECK):
        spare[card] = 0
    for position in range(first, size):
        spare[work.dealt[position]] += 1
    ends, kept = _shuffle(table.full, size, work.rows), 0
    for place in range(size):
        if spare[table.full[place]]:
            spare[table.full[place]] -= 1
            _, ends = _take(work.rows, ends, kept)
        else:
            kept += 1
    return ends


# A round


@_compiled
def _count(rules: Numbers, running: int, unseen: int) -> int:
    """The count, as a place among those kept."""
    count = floor(running * (_DECK // 2) / max(unseen, 1)) if rules.balanced else running >> 1
    return min(max(count, _LOWEST), _HIGHEST) - _LOWEST


@_compiled
def _choose(table: Arrays, rules: Numbers, work: Scratch, plan: int, at: int, hole: int) -> int:
    if plan < FIRST_PLAN:
        return plan
    running = work.running[uint64(at)] - table.tags[uint64(hole)]
    count = _count(rules, running, work.unseen[uint64(at)] + (hole > 0))
    return int(table.plans[uint64(plan - FIRST_PLAN), uint64(count)])


@_compiled
def _play_round(table: Arrays, rules: Numbers, work: Scratch, at: int) -> tuple[int, int]:
    """The payoff of the round whose cards start `at`, and where the next one's do."""
    cards, after, cells = work.cards, table.next_hand, table.cells
    first, second = cards[uint64(at)], cards[uint64(at + 2)]
    hole = np.int64(cards[uint64(at + 1)]) if rules.peek else 0
    upcard = cards[uint64(at + 3 if rules.peek else at + 1)]
    at += 3 + rules.peek
    half = after[0, first]
    hand = after[half, second]
    natural = first * second == TEN and first + second == ACE + TEN
    may_have_natural = (upcard == ACE) | (upcard == TEN)

    if (
        rules.early
        and _choose(table, rules, work, cells[upcard, SURRENDER_OFFER, hand], at, hole) == SURRENDER
    ):
        return -HALF, at
    insured = (
        rules.insures
        and _choose(table, rules, work, cells[upcard, INSURANCE_OFFER, hand], at, hole) == INSURE
    )
    if may_have_natural & (upcard + hole == ACE + TEN):
        return (0 if natural else -UNIT) + insured * UNIT, at

    # Naturals and Charlies win `sure` and risk `waiting`, until the dealer is known to have none.
    payoff, sure, waiting = 0, rules.natural if natural else 0, 0
    hands, unplayed, played, to_beat, context = 1, 1 - natural, 0, 0, UNSPLIT
    while unplayed:
        action = _choose(table, rules, work, cells[upcard, uint64(context), hand], at, hole)
        while True:
            for _ in range(_HITS_AT_ONCE):
                hits = np.int64(action == HIT)
                hand = after[hand, uint64(cards[uint64(at)] * hits)]
                at += hits
                action = _choose(table, rules, work, cells[upcard, uint64(context), hand], at, hole)
            if action != HIT:
                break
        unplayed -= 1
        if action <= DOUBLE:
            doubles = np.int64(action == DOUBLE)
            total = np.int64(table.totals[after[hand, uint64(cards[uint64(at)] * doubles)]])
            at += doubles
            work.totals[uint64(played)], work.stakes[uint64(played)] = total, UNIT << doubles
            to_beat = max(to_beat, total)
            played += 1
        elif action == SURRENDER:
            payoff -= HALF
        elif action == CHARLIE:
            sure += UNIT
            waiting += UNIT
        else:
            hands += 1
            unplayed += 2
        if unplayed:
            hand = after[half, cards[uint64(at)]]
            at += 1
            context = table.rival_context[to_beat] + hands - 2 + (first == ACE) * SPLIT_HANDS

    if not rules.peek and (to_beat or insured or (sure and may_have_natural)):
        hole = np.int64(cards[uint64(at)])
        at += 1
        if may_have_natural & (upcard + hole == ACE + TEN):
            for i in range(played):
                waiting += work.stakes[i]
            return payoff - waiting + insured * UNIT, at
    payoff += sure - insured * HALF
    dealer = table.next_total[uint64(upcard + _SOFT_ACE * (upcard == ACE)), uint64(hole)]
    while True:
        start = at
        for step in range(_DRAWS_AT_ONCE):
            at += table.dealer_hits[uint64(to_beat), dealer]
            dealer = table.dealer_next[uint64(to_beat), dealer, cards[uint64(start + step)]]
        if not table.dealer_hits[uint64(to_beat), dealer]:
            break
    total = max(np.int64(dealer) & 31, 1)  # so that even a bust dealer beats a bust hand
    while played:
        played -= 1
        own = work.totals[uint64(played)]
        payoff += work.stakes[uint64(played)] * (np.int64(own > total) - (own < total))
    return payoff, at


# A block of rounds


@_compiled
def _play_block(table: Arrays, rules: Numbers, work: Scratch, rounds: int, results: Any) -> None:
    """Play a block from the generator's state in `work.words`, counting rounds into `results`."""
    size = rules.size
    used = made = 0  # random numbers: before this shoe, and in all
    while rounds:
        if made - used < 2 * size:
            made, used = _top_up(work, used, made), 0
        ends, left = _shuffle(table.full, size, work.rows), size
        at = ready = 0
        wanted, step = min(rules.dealt + _DEALT_AT_ONCE, size), 3 * _DEALT_AT_ONCE
        running = work.running[0] = rules.start
        work.unseen[0] = size
        while rounds and at < rules.dealt:
            for _ in range(min(step, wanted - ready)):
                place = int(work.randoms[uint64(used + ready)] * left)
                card, ends = _take(work.rows, ends, place)
                work.dealt[uint64(ready)] = card
                work.cards[uint64(ready)] = table.values[card]
                ready, left = ready + 1, left - 1
                if rules.counts:
                    running += table.tags[table.values[card]]
                    work.running[uint64(ready)], work.unseen[uint64(ready)] = running, left
            step = _DEALT_AT_ONCE

            payoff, end = _play_round(table, rules, work, at)
            if end <= ready:
                count = (
                    _count(rules, work.running[uint64(at)], size - at) if rules.counts else -_LOWEST
                )
                results[uint64(count), uint64(payoff + PAYOFFS // 2)] += 1
                if len(work.log):
                    kind = count * PAYOFFS + payoff + PAYOFFS // 2
                    work.log[uint64(len(work.log) - rounds)] = kind + NEW_SHOE * (at == 0)
                at, rounds = end, rounds - 1
                continue
            if not left:
                ends, left = _refill(table, size, work, at), at
                running = rules.start + work.running[size] - work.running[at]
            wanted = max(wanted, ready + min(left, 4))
        used += at


@cache
def compile_kernel(cached: bool) -> Callable[[Arrays, Numbers, Scratch, int, Any], int]:
    # numba's cache notices a change to this file or to a closure, and not one to what is imported.
    numbers = [(name, number) for name, number in sorted(globals().items()) if type(number) is int]
    stamp = crc32(repr((numbers, Arrays._fields, Numbers._fields)).encode())

    def play_block(table: Arrays, rules: Numbers, work: Scratch, rounds: int, results: Any) -> int:
        _play_block(table, rules, work, rounds, results)
        return stamp

    return njit(cache=cached, **_OPTIONS)(play_block)
