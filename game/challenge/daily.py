"""The daily's tables and cards. They follow from the date alone, in a way that may never change.

Every round opens on a decision from the lists below. `A7-3` is an ace and a 7 against a 3. The
lists were chosen so that the right play is clearly right, and tests hold them to that.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate, takewhile
from random import Random
from typing import NamedTuple

from bj.game.cards import ACE, DECK, TEN, Card
from bj.game.hand import count
from bj.game.rules import BLACKJACK, DOWNTOWN, SINGLE, VEGAS, Dealer, Early, Rules
from bj.game.shoe import deal_card

DAILY_ROUNDS = 10
_CARDS_AHEAD = 24  # after the deal, which is more than any hand can take
_LONGEST_HAND = 6
_LETTERS = "A23456789T"

_PAIRS = "22-5 22-6 22-7 33-5 33-6 33-7 66-3 66-4 66-5 77-2 77-3 77-7 99-2 99-3 99-5 99-6 99-8 99-9"
_SOFT = "A2-6 A3-5 A3-6 A4-5 A4-6 A5-5 A5-6 A6-3 A6-4 A6-5 A6-6 A7-3 A7-4 A7-5 A7-6 A7-9 A7-T"
_EDGES = "T2-2 T2-3 54-3 72-3 63-4 54-5 72-6"
# These look like those above, but the plain play is right.
_LOOK_ALIKES = (
    "A2-2 A2-3 A3-2 A3-3 A4-2 A5-2 A5-7 A6-7 A6-8 A7-7 A7-8 A8-3 A8-4 A9-6 63-7 72-8 53-4 64-9 "
    "64-T 73-A 99-7 99-T TT-5 TT-6 55-6 55-9 44-3 44-7 66-8 33-9 88-8 88-9 AA-9 AA-T T3-3 93-5 "
    "93-6 T4-2 T4-9 T5-8 T6-7 97-8"
)
# Hands that are a close call at one of the tables, so that no later card may lead to them.
_TOO_CLOSE = frozenset(
    "8-6 9-2 11-A 12-2 12-3 12-4 12-5 12-6 13-2 15-2 15-3 15-7 15-9 15-T 15-A 16-7 16-8 16-9 16-T "
    "16-A s13-4 s13-5 s14-4 s15-4 s16-3 s16-4 s17-2 s18-2 s18-T s18-A s19-5 s19-6".split()
)


class Weekday(NamedTuple):
    """A day's table, and how many `hard` deals it takes from each list. The rest are `plain`."""

    rules: Rules
    differs: str
    hard: tuple[tuple[int, str], ...]
    plain: str = _LOOK_ALIKES


def _usual_but(own_deals: str) -> tuple[tuple[int, str], ...]:
    return (2, own_deals), (1, _PAIRS), (2, _SOFT), (1, _EDGES)


WEEK = (
    Weekday(
        replace(VEGAS, bets=False),
        "the usual six decks, where you may double, split or surrender",
        _usual_but("T6-T 65-T 44-5 44-6 22-2 22-3 33-3 66-2"),
    ),
    Weekday(
        replace(VEGAS, bets=False, das=False),
        "no doubling after a split",
        _usual_but("22-2 33-2 33-3 44-5 44-6 66-2"),
    ),
    Weekday(
        replace(SINGLE, bets=False),
        "one deck, dealer hits soft 17, no surrender or doubling after a split",
        _usual_but("33-2 44-6 54-2 65-A A3-4 53-6"),
    ),
    Weekday(
        replace(DOWNTOWN, bets=False),
        "two decks, the dealer hits soft 17, and there is no surrender",
        ((1, "65-A 74-A 83-A 92-A"), (1, "A7-A A2-5 A5-4 33-2"), *_usual_but("")[1:]),
    ),
    Weekday(
        replace(VEGAS, bets=False, peek=False, surrender=False),
        "no hole card or surrender, so a late blackjack takes doubles and splits",
        _usual_but("AA-A 88-A 74-T"),
    ),
    Weekday(
        replace(VEGAS, bets=False, surrender=Early.ANY),
        "you may surrender before the dealer checks for blackjack",
        _usual_but("T7-A T6-A T5-A T4-A T3-A T2-A 33-A 66-A 77-A 88-A 43-A T5-T"),
    ),
    Weekday(
        replace(VEGAS, bets=False, dealer=Dealer.AS_NEEDED, hands=1, surrender=False),
        "the dealer stops once ahead of you, and there is no split or surrender",
        (
            (2, "T5-2 T5-6 T4-2 T4-3 T4-4"),
            (2, "55-5 64-6 64-7 64-8 65-7 74-8"),
            (1, "A5-5 A6-4 A6-6 A7-3 A7-5"),
            (1, "A7-9 A7-T"),
        ),
        "T6-2 T6-3 97-4 T6-5 97-6 T5-4 T5-5 T7-8 A7-2 A7-7 A8-6 65-2 65-3 65-4 65-5 T6-7 T5-8 A6-7",
    ),
)


class Deal(NamedTuple):
    """The top of a round's shoe. It `is_hard` if its right play is easy to miss."""

    cards: tuple[Card, ...]
    is_hard: bool


def generator_for(text: str) -> Random:
    return Random(int.from_bytes(sha256(text.encode()).digest(), "big"))


@lru_cache(maxsize=512)
def deals_of(day: date) -> list[Deal]:
    """The day's ten deals. Only `random` is used, whose sequence Python promises to keep."""
    weekday, rng = WEEK[day.weekday()], generator_for(f"the daily of {day}")
    taken: list[str] = []
    for number, deals in weekday.hard:
        _take_some(taken, deals.split(), number, rng)
    hard = taken.copy()
    _take_some(taken, weekday.plain.split(), DAILY_ROUNDS - len(hard), rng)
    chosen = [_draw(taken, rng) for _ in range(DAILY_ROUNDS)]
    return [Deal(_cards_for(deal, weekday.rules, rng), deal in hard) for deal in chosen]


def _take_some(taken: list[str], deals: list[str], number: int, rng: Random) -> None:
    """Add to `taken`, each time with one of the hands that it has least of."""
    for _ in range(number):
        times = Counter(map(_hand_of, taken))
        left = [deal for deal in deals if deal not in taken]
        fewest = min(times[_hand_of(deal)] for deal in left)
        taken.append(_draw([deal for deal in left if times[_hand_of(deal)] == fewest], rng))


def _draw(deals: list[str], rng: Random) -> str:
    return deals.pop(int(rng.random() * len(deals)))


def _hand_of(deal: str) -> str | tuple[int, bool]:
    """A pair goes by its cards, and any other hand by its total."""
    first, second, _ = _values_of(deal)
    return deal[:2] if first == second else count((first, second))


def _values_of(deal: str) -> list[int]:
    return [_LETTERS.index(letter) + ACE for letter in deal.replace("-", "")]


def _cards_for(deal: str, rules: Rules, rng: Random) -> tuple[Card, ...]:
    """Deal on from this opening, again and again until no decision after it is a close one."""
    shoe, opening = list(DECK) * rules.decks, []
    for points in _values_of(deal):
        opening.append(deal_card([card for card in shoe if card.points == points], rng))
        shoe.remove(opening[-1])
    first, second, upcard = opening
    while True:
        rest = shoe.copy()
        hole, *draws = (deal_card(rest, rng) for _ in range(1 + _CARDS_AHEAD))
        later = _later_hands((first.points, second.points), [card.points for card in draws], rules)
        is_natural = {hole.points, upcard.points} == {ACE, TEN}
        if not is_natural and all(_is_clear(hand, upcard.points) for hand in later):
            top = (first, hole, second, upcard) if rules.peek else (first, upcard, second)
            return (*top, *draws)


def _later_hands(
    hand: tuple[int, int], draws: Sequence[int], rules: Rules
) -> Iterator[tuple[int, ...]]:
    """Every hand that may have to be decided after the opening, however that is played."""
    yield from _by_hitting(hand, draws)
    if rules.splits and hand[0] == hand[1] != ACE:
        for taken in range(len(_by_hitting(hand[:1], draws)) + 2):  # by the half before
            yield from _by_hitting(hand[:1], draws[taken:])


def _by_hitting(hand: tuple[int, ...], draws: Sequence[int]) -> list[tuple[int, ...]]:
    grown = accumulate(draws, lambda held, points: (*held, points), initial=hand)
    return list(takewhile(lambda held: count(held)[0] < BLACKJACK, grown))[1:]


def _is_clear(hand: tuple[int, ...], upcard: int) -> bool:
    total, soft = count(hand)
    name = f"{'s' * soft}{total}-{_LETTERS[upcard - ACE]}"
    splits_again = len(hand) == 2 and hand[0] == hand[1]
    return not (name in _TOO_CLOSE or splits_again or len(hand) > _LONGEST_HAND)
