"""The value of each action at a blackjack table, and of the table itself."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from weakref import WeakKeyDictionary

import numpy as np

from bj.game.cards import ACE, DECK, TEN
from bj.game.errors import BadInput
from bj.game.hand import count, waiting_hand
from bj.game.record import ANY_LOW_HAND, Situation, Waiting
from bj.game.rules import Doubling, Holding, Rules, SplitAces
from bj.game.solver.company import bars_among, gains_by_seat
from bj.game.solver.dealer import BAR_OF, BARS, highest_bar, no_natural
from bj.game.solver.hands import COUNTS, ROW, VALUES, Floats, Ints, Prospects, shoe_of
from bj.game.solver.play import BUSTED, PUSHED, WON, Play, as_prospects
from bj.game.solver.splits import is_hopeless, is_one_card_each, split_prospects
from bj.game.terms import HALF, UNIT, Action

_SPLITS: WeakKeyDictionary[Play, dict[tuple[int, int], Floats]] = WeakKeyDictionary()
_NO_RIVAL = int(BARS[0])  # the lowest bar, which any hand sets by itself
_FEWEST_CARDS = 16  # with fewer, split hands would often run out
_TOO_FEW = "those cards seen leave too few to finish the round: list fewer"


def action_values(
    rules: Rules, situation: Situation, seen: tuple[int, ...] = ()
) -> dict[Action, float]:
    """The expected result of each legal action, in opening bets, with `seen` out of the shoe."""
    if Action.INSURE in situation.legal:
        return insurance_values(shoe_of(rules.decks, (*seen, situation.upcard, *situation.values)))
    if Action.DECLINE in situation.legal:  # an early surrender, against playing the hand on
        hand = opening(rules, situation.values, situation.upcard)
        values = action_values(rules, hand.in_company(situation.rival, situation.waiting), seen)
        return {
            Action.SURRENDER: values.pop(Action.SURRENDER),
            Action.DECLINE: max(values.values()),
        }
    play = _play_for(_with_the_doubles_left(rules, situation), situation, seen)
    if seen:
        _check_enough_cards(play, situation)
    return values_in(play, situation)


def _with_the_doubles_left(rules: Rules, situation: Situation) -> Rules:
    """The table, less any later double that this hand will not be allowed or can't afford."""
    if rules.double is Doubling.ANY_CARDS and Action.DOUBLE not in situation.legal:
        return replace(rules, double=Doubling.ANY)
    if situation.last_bet and rules.das:
        split_aces = SplitAces.HIT if rules.hsa is SplitAces.DOUBLE else rules.hsa
        return replace(rules, das=False, hsa=split_aces)
    return rules


def _play_for(rules: Rules, situation: Situation, seen: tuple[int, ...]) -> Play:
    """A table's usual plays are solved whole and kept. Any other is solved only for this hand."""
    upcard, rival, waiting = situation.upcard, situation.rival, situation.waiting
    if not (seen or rules.dealer_reacts):
        return full_shoe_play(rules, upcard)
    needed = situation.values[:1] if Action.SPLIT in situation.legal else situation.values
    if sum(needed) >= highest_bar(rules):  # then no other hand can raise the bar
        rival, waiting = 0, ()
    shoe = shoe_of(rules.decks, (*seen, upcard))
    bars = bars_among(rules, upcard, shoe, rival, waiting)
    if seen:
        return Play(rules, shoe, upcard, bars, needed)
    if not bars[:, : BAR_OF[highest_bar(rules)]].any():
        return _solve(rules, upcard, highest_bar(rules), (), ())
    if set(waiting) <= {ANY_LOW_HAND}:
        return _solve(rules, upcard, max(rival, _NO_RIVAL), waiting, ())
    return Play(rules, shoe, upcard, bars, needed)


def insurance_values(left: Ints) -> dict[Action, float]:
    safe = float(no_natural(left, ACE))
    return {Action.INSURE: (UNIT * (1 - safe) - HALF * safe) / UNIT, Action.DECLINE: 0.0}


def values_in(play: Play, situation: Situation) -> dict[Action, float]:
    """The value of each legal action, in whatever shoe `play` was solved for."""
    safe = played_out(play, situation.values)
    prospects = _action_prospects(play, situation, safe)
    known = 1 if situation.unchecked else safe
    return {action: float(worth[0]) / known for action, worth in prospects.items()}


def is_approximate(rules: Rules, situation: Situation) -> bool:
    """Whether this is a split whose halves change how far the dealer draws for each other."""
    may_split = Action.SPLIT in situation.legal and not is_one_card_each(rules, situation.values[0])
    return may_split and situation.rival < highest_bar(rules) and rules.dealer_reacts


def seat_prospects(rules: Rules, seats: int, seen: tuple[int, ...] = ()) -> list[Prospects]:
    """Each seat's round among so many."""
    alone = table_prospects(rules, seen)
    if seats == 1 or not rules.dealer_reacts:
        return [alone] * seats
    return [Prospects(*row) for row in (alone + gains_by_seat(rules, seats, seen)).tolist()]


@lru_cache(maxsize=256)
def table_prospects(rules: Rules, seen: tuple[int, ...] = ()) -> Prospects:
    """One seat's round from a shoe less `seen`, under best play and with no insurance."""
    if rules.decks * len(DECK) - len(seen) < _FEWEST_CARDS:
        raise BadInput(_TOO_FEW)
    shoe = shoe_of(rules.decks, seen)
    total = sum(
        cards
        / shoe.sum()
        * upcard_prospects(_solve(rules, upcard, _NO_RIVAL, (), seen), checked=bool(seen))
        for upcard, cards in zip(VALUES, shoe, strict=True)
        if cards
    )
    return Prospects(*np.asarray(total).tolist())


def full_shoe_play(rules: Rules, upcard: int) -> Play:
    """Best play against this upcard, for one seat."""
    return _solve(rules, upcard, _NO_RIVAL, (), ())


def upcard_prospects(play: Play, *, checked: bool = False) -> Floats:
    """A round against this upcard. A shoe that may be too low to finish one should be `checked`."""
    rules, total = play.rules, np.zeros(len(Prospects._fields))
    for chance, values in _two_cards(play.shoe.tolist()):
        if values == (ACE, TEN):
            safe = float(no_natural(play.shoe - COUNTS[ROW[values]], play.upcard))
            chances = WON * safe + PUSHED * (1 - safe)
            total += chance * as_prospects(chances, rules.natural_payoff / UNIT)
            continue
        situation, safe = opening(rules, values, play.upcard), played_out(play, values)
        if checked and safe:
            _check_enough_cards(play, situation)
        _, best = best_opening(play, situation, safe)
        total += chance * (
            best if situation.unchecked else best + as_prospects(BUSTED * (1 - safe))
        )
    return total


def best_opening(play: Play, situation: Situation, safe: float) -> tuple[Action, Floats]:
    """The best first action and its prospects. `safe` is the chance that the hand is played out."""
    if Action.SPLIT in situation.legal and is_hopeless(play, situation.values[0]):
        legal = tuple(action for action in situation.legal if action is not Action.SPLIT)
        situation = situation._replace(legal=legal)
    prospects = _action_prospects(play, situation, safe)
    best = max(prospects, key=lambda action: prospects[action][0])
    return best, prospects[best]


def deals(rules: Rules, seen: tuple[int, ...] = ()) -> Iterator[tuple[float, tuple[int, int], int]]:
    """Every two-card hand against every upcard, with its chance from a shoe less `seen`."""
    shoe = shoe_of(rules.decks, seen)
    for upcard, cards in zip(VALUES, shoe.tolist(), strict=True):
        for chance, values in _two_cards((shoe - COUNTS[ROW[upcard,]]).tolist()) if cards else ():
            yield chance * cards / int(shoe.sum()), values, upcard


def _two_cards(shoe: list[float]) -> Iterator[tuple[float, tuple[int, int]]]:
    size = sum(shoe)
    for low, high in combinations_with_replacement(VALUES, 2):
        ways = shoe[low - ACE] * (shoe[high - ACE] - (high == low)) * (1 + (high != low))
        if ways > 0:
            yield ways / (size * (size - 1)), (low, high)


def opening(rules: Rules, values: tuple[int, ...], upcard: int) -> Situation:
    """The decision that an unsplit hand faces, with chips to spare and any surrender on offer."""
    legal = rules.choices(Holding(values, *count(values), upcard=upcard))
    splits_left = rules.hands - 1 if Action.SPLIT in legal else 0
    situation = Situation(rules, tuple(sorted(values)), legal, upcard, splits_left)
    if len(values) == 2 and rules.asks_to_surrender(upcard):
        return situation._replace(legal=(*legal, Action.SURRENDER), unchecked=True)
    return situation


def played_out(play: Play, values: tuple[int, ...]) -> float:
    """The chance that no peek ends the round before this hand is played."""
    if not play.rules.peek or play.upcard not in (ACE, TEN):
        return 1.0
    return float(no_natural(play.shoe - COUNTS[ROW[values]], play.upcard))


def _check_enough_cards(play: Play, situation: Situation) -> None:
    row, safe = ROW[situation.values], played_out(play, situation.values)
    if not safe:
        raise BadInput("with those cards seen the dealer must have a natural: list fewer")
    if max(abs(chances[row, :3].sum() - safe) for chances in (play.stand, play.hit)) > 1e-6:
        raise BadInput(_TOO_FEW)


def _action_prospects(play: Play, situation: Situation, safe: float) -> dict[Action, Floats]:
    row, legal = ROW[situation.values], situation.legal
    prospects = {Action.STAND: as_prospects(play.stand[row])}
    if Action.HIT in legal:
        prospects[Action.HIT] = as_prospects(play.hit[row])
    if Action.DOUBLE in legal:
        prospects[Action.DOUBLE] = as_prospects(play.double[row], 2)
    if Action.SPLIT in legal:
        prospects[Action.SPLIT] = _split(play, situation)
    if situation.unchecked:  # playing on risks the whole bet to a natural, and surrender doesn't
        natural = as_prospects(BUSTED * (1 - safe))
        prospects, safe = {action: worth + natural for action, worth in prospects.items()}, 1
    if Action.SURRENDER in legal:
        prospects[Action.SURRENDER] = as_prospects(BUSTED * safe, HALF / UNIT)
    return prospects


@lru_cache(maxsize=200)
def _solve(
    rules: Rules, upcard: int, rival: int, waiting: tuple[Waiting, ...], seen: tuple[int, ...]
) -> Play:
    shoe = shoe_of(rules.decks, (*seen, upcard))
    return Play(rules, shoe, upcard, bars_among(rules, upcard, shoe, rival, waiting))


def _split(play: Play, situation: Situation) -> Floats:
    """Remembered for as long as the play is."""
    known, pair = _SPLITS.setdefault(play, {}), situation.values[0]
    if (pair, situation.splits_left) not in known:
        rules, shoe, upcard = play.rules, play.shoe, play.upcard
        if is_approximate(rules, situation):  # each half is valued as one with the other to play
            waiting = (waiting_hand(rules, [pair]), *situation.waiting)
            bars = bars_among(rules, upcard, shoe, situation.rival, waiting)
            play = Play(rules, shoe, upcard, bars, start=(pair,))
        known[pair, situation.splits_left] = split_prospects(play, pair, situation.splits_left)
    return known[pair, situation.splits_left]
