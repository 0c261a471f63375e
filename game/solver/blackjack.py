"""The value of each action at a blackjack table, and of the table itself."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from operator import itemgetter
from weakref import WeakKeyDictionary

import numpy as np

from bj.game.cards import ACE, DECK, TEN
from bj.game.errors import BadInput
from bj.game.hand import count
from bj.game.money import HALF, UNIT
from bj.game.record import Situation
from bj.game.rules import BLACKJACK, Holding, Rules
from bj.game.solver.dealer import no_natural, policy
from bj.game.solver.hands import COUNTS, ROW, VALUES, Floats, Ints, shoe_of
from bj.game.solver.play import BUSTED, PUSHED, WON, Play, as_prospects
from bj.game.solver.prospects import Prospects
from bj.game.solver.splits import is_hopeless, is_one_card_each, split_prospects
from bj.game.terms import Action

_SPLITS: WeakKeyDictionary[Play, dict[tuple[int, int], Floats]] = WeakKeyDictionary()
_FEWEST_CARDS = 16  # with fewer, split hands would often run out
_TOO_FEW = "those cards seen leave too few to finish the round: list fewer"


def action_values(
    rules: Rules, situation: Situation, seen: tuple[int, ...] = ()
) -> dict[Action, float]:
    """The expected result of each legal action, in opening bets, with `seen` out of the shoe."""
    if Action.INSURE in situation.legal:
        return insurance_values(shoe_of(rules.decks, (*seen, situation.upcard, *situation.values)))
    if Action.DECLINE in situation.legal:  # an early surrender, against playing the hand on
        hand = opening(rules, situation.values, situation.upcard)._replace(rival=situation.rival)
        values = action_values(rules, hand, seen)
        return {
            Action.SURRENDER: values.pop(Action.SURRENDER),
            Action.DECLINE: max(values.values()),
        }
    rival, upcard = _lowest_alike(rules, situation.rival), situation.upcard
    if not seen:
        return values_in(_solve(rules, upcard, rival, ()), situation)
    # A shoe with cards gone is solved afresh for each question, so only for what this one needs.
    needed = situation.values[:1] if Action.SPLIT in situation.legal else situation.values
    play = Play(rules, shoe_of(rules.decks, (*seen, upcard)), upcard, rival, needed)
    _check_enough_cards(play, situation)
    return values_in(play, situation)


def insurance_values(left: Ints) -> dict[Action, float]:
    safe = float(no_natural(left, ACE))
    return {Action.INSURE: (UNIT * (1 - safe) - HALF * safe) / UNIT, Action.DECLINE: 0.0}


def values_in(play: Play, situation: Situation) -> dict[Action, float]:
    """Like `action_values`, in whatever shoe `play` was solved for."""
    safe = _played_out(play, situation.values)
    prospects = _action_prospects(play, situation, safe)
    known = 1 if situation.unchecked else safe
    return {action: float(worth[0]) / known for action, worth in prospects.items()}


def is_approximate(rules: Rules, situation: Situation) -> bool:
    """Does a hand not yet played change how far this dealer draws?"""
    if Action.SPLIT in situation.legal and not is_one_card_each(rules, situation.values[0]):
        lowest = situation.rival
    elif situation.hands_waiting:
        lowest = max(situation.rival, sum(situation.values))
    else:
        return False
    return policy(rules, lowest) != policy(rules, BLACKJACK)


@lru_cache(maxsize=256)
def table_prospects(rules: Rules, seen: tuple[int, ...] = ()) -> Prospects:
    """One seat's round from a shoe less `seen`, under best play and with no insurance."""
    if rules.decks * len(DECK) - len(seen) < _FEWEST_CARDS:
        raise BadInput(_TOO_FEW)
    shoe = shoe_of(rules.decks, seen)
    total = sum(
        cards / shoe.sum() * upcard_prospects(_solve(rules, upcard, 0, seen), checked=bool(seen))
        for upcard, cards in zip(VALUES, shoe, strict=True)
        if cards
    )
    return Prospects(*np.asarray(total).tolist())


def upcard_prospects(play: Play, *, checked: bool = False) -> Floats:
    """A round against this upcard. A shoe that may be too low to finish one should be `checked`."""
    rules, total = play.rules, np.zeros(len(Prospects._fields))
    for chance, values in _two_cards(play.shoe.tolist()):
        if values == (ACE, TEN):
            safe = float(no_natural(play.shoe - COUNTS[ROW[values]], play.upcard))
            chances = WON * safe + PUSHED * (1 - safe)
            total += chance * as_prospects(chances, rules.natural_payoff / UNIT)
            continue
        situation, safe = opening(rules, values, play.upcard), _played_out(play, values)
        if checked and safe:
            _check_enough_cards(play, situation)
        if Action.SPLIT in situation.legal and is_hopeless(play, values[0]):
            legal = tuple(action for action in situation.legal if action is not Action.SPLIT)
            situation = situation._replace(legal=legal)
        best = max(_action_prospects(play, situation, safe).values(), key=itemgetter(0))
        total += chance * (
            best if situation.unchecked else best + as_prospects(BUSTED * (1 - safe))
        )
    return total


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


def _played_out(play: Play, values: tuple[int, ...]) -> float:
    """The chance that no peek ends the round before this hand is played."""
    if not play.rules.peek or play.upcard not in (ACE, TEN):
        return 1.0
    return float(no_natural(play.shoe - COUNTS[ROW[values]], play.upcard))


def _check_enough_cards(play: Play, situation: Situation) -> None:
    row, safe = ROW[situation.values], _played_out(play, situation.values)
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
        prospects[Action.SPLIT] = _split(play, situation.values[0], situation.splits_left)
    if situation.unchecked:  # playing on risks the whole bet to a natural, and surrender doesn't
        natural = as_prospects(BUSTED * (1 - safe))
        prospects, safe = {action: worth + natural for action, worth in prospects.items()}, 1
    if Action.SURRENDER in legal:
        prospects[Action.SURRENDER] = as_prospects(BUSTED * safe, HALF / UNIT)
    return prospects


@lru_cache(maxsize=200)
def _solve(rules: Rules, upcard: int, rival: int, seen: tuple[int, ...]) -> Play:
    return Play(rules, shoe_of(rules.decks, (*seen, upcard)), upcard, rival)


@lru_cache(maxsize=1024)
def _lowest_alike(rules: Rules, rival: int) -> int:
    """Rivals that make the dealer play alike share one solution."""
    return next(low for low in range(rival + 1) if policy(rules, low) == policy(rules, rival))


def _split(play: Play, pair: int, splits_left: int) -> Floats:
    """Remembered for as long as the play is."""
    known = _SPLITS.setdefault(play, {})
    if (pair, splits_left) not in known:
        known[pair, splits_left] = split_prospects(play, pair, splits_left)
    return known[pair, splits_left]
