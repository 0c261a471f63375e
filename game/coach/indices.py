"""The counts at which the best play changes, computed for a table and a counting system.

The table is solved for a few shoes that are richer or poorer in each card, in proportion to its
tag. Each hand's values are interpolated between those shoes, at the count with that hand out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import sqrt
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from bj.game.cards import ACE, DECK, points_name
from bj.game.coach.chart import (
    UPCARDS,
    Cell,
    Weighted,
    cell_of,
    chart_cells,
    chart_mark,
    hands_met,
    insurance_offers,
    row_name,
)
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.cut_card import is_shuffled_every_round
from bj.game.record import Situation
from bj.game.rules import Rules
from bj.game.solver.blackjack import insurance_values, table_prospects, upcard_prospects, values_in
from bj.game.solver.dealer import no_natural
from bj.game.solver.hands import COUNTS, ROW, Floats, Ints, shoe_of
from bj.game.solver.play import Play
from bj.game.solver.play import gain as expected_result
from bj.game.terms import Action

TILTS = (-12, -7, -3, 0, 3, 7, 13)  # as strong as these true counts are in Hi-Lo
STEPS = len(TILTS) * len(UPCARDS)
INSURANCE: Cell = ("insurance", 0, ACE)

_FLOATING_SHARE = 0.6  # measured against long simulations: see docs/risk-and-counting.md

_Curves = dict[Action, Floats]  # each action's value at each of the counts kept
_KEPT = np.array(COUNTS_KEPT)


class Index(NamedTuple):
    """An index play: `action` at a count of `at` or more, and `below` under it.

    It is for when none of `without` is allowed. `gain` is roughly what it adds to a round.
    """

    cell: Cell
    at: int
    action: Action
    below: Action
    without: tuple[Action, ...]
    gain: float

    @property
    def hand(self) -> str:
        return "insurance" if self.cell == INSURANCE else row_name(self.cell)

    @property
    def upcard(self) -> str:
        return points_name(self.cell[2])

    @property
    def condition(self) -> str | None:
        return f"if you can't {self.without[-1]}" if self.without else None

    def play_at(self, count: int) -> Action:
        return self.action if count >= self.at else self.below


@dataclass(frozen=True)
class Indices:
    """A table's index plays. `rankings` orders the actions, for each cell and count."""

    rules: Rules
    count: Count
    rankings: dict[Cell, list[tuple[Action, ...]]]
    plays: list[Index]  # most valuable first
    curves: dict[Cell, _Curves]  # weighted by how often the cell is dealt
    often: dict[Cell, float]
    tilted_edges: Floats  # the value of a round in each tilted shoe

    @cached_property
    def edges(self) -> list[float]:
        """The value of a round that is dealt at each of the counts kept."""
        rules, count = self.rules, self.count
        at = _richness_by_count(rules, count)
        if is_shuffled_every_round(rules):
            at = np.zeros(len(at))
        solved = _richness(count, _tilted_shoes(rules, count))
        return list(map(float, _extended(at, solved, self.tilted_edges) + depth_gain(rules)))

    def edge_at(self, count: int) -> float:
        return self.edges[COUNTS_KEPT.index(count)]

    def values_at(self, cell: Cell, count: int) -> dict[Action, float]:
        place = COUNTS_KEPT.index(count)
        return {
            action: float(curve[place]) / self.often[cell]
            for action, curve in self.curves[cell].items()
        }


_SOLVED: dict[tuple[Rules, Count], Indices] = {}


def indices_for(
    rules: Rules, count: Count, advance: Callable[[int], None] = lambda _: None
) -> Indices:
    """Work out the indices, which takes seconds the first time. `advance` is told of each step."""
    if (rules, count) not in _SOLVED:
        curves, edges = _curves(rules, count, advance)
        rankings = {cell: _rankings(curve) for cell, curve in curves.items()}
        plays = [
            play
            for cell in curves
            for play in _changes(rules, count, cell, curves[cell], rankings[cell])
        ]
        plays.sort(key=attrgetter("gain"), reverse=True)
        cells = cells_and_insurance(rules).items()
        often = {cell: sum(chance for chance, _ in hands) for cell, hands in cells}
        _SOLVED[rules, count] = Indices(rules, count, rankings, plays, curves, often, edges)
    return _SOLVED[rules, count]


def cells_of(situation: Situation) -> list[Cell]:
    """The cells whose indices may bear on a situation: its own, and then that of its total."""
    if Action.INSURE in situation.legal:
        return [INSURANCE]
    return [cell_of(situation), cell_of(situation, as_total=True)]


def cells_and_insurance(rules: Rules) -> dict[Cell, list[Weighted]]:
    cells = dict(chart_cells(rules))
    if rules.offers_insurance:
        cells[INSURANCE] = insurance_offers(rules)
    return cells


def _curves(
    rules: Rules, count: Count, advance: Callable[[int], None]
) -> tuple[dict[Cell, _Curves], Floats]:
    """Each cell's values at each count, and a whole round's value in each tilted shoe."""
    counts, curves = _richness_by_count(rules, count), {}
    shoes, edges = _tilted_shoes(rules, count), np.zeros(len(TILTS))
    for upcard in UPCARDS:
        plays = []
        for place, shoe in enumerate(shoes):
            plays.append(play := Play(rules, shoe - COUNTS[ROW[upcard,]], upcard))
            insures = upcard == ACE and rules.offers_insurance
            insurance = max(insurance_values(play.shoe).values()) if insures else 0
            edges[place] += (
                (upcard_prospects(play)[0] + insurance) * shoe[upcard - ACE] / shoe.sum()
            )
            advance(1)
        for cell, hands in cells_and_insurance(rules).items():
            if cell[2] != upcard:
                continue
            worth: _Curves = defaultdict(lambda: np.zeros(len(counts)))
            for chance, situation in hands:
                left = shoes - COUNTS[ROW[upcard,]] - COUNTS[ROW[situation.values]]
                at = _richness(count, left)
                values = (
                    list(map(insurance_values, left))
                    if cell == INSURANCE
                    else [values_in(play, situation) for play in plays]
                )
                for action in values[0]:
                    worth[action] += chance * np.interp(
                        counts, at, [by_action[action] for by_action in values]
                    )
            if longer := _never_offered_surrender(rules).get(cell):
                # Two cards surrender here, so it is the longer hands that choose between these.
                often = sum(chance for chance, _ in hands)
                standing = _standing_gain(plays, count, longer, counts)
                worth[Action.STAND] = worth[Action.HIT] + often * standing
            curves[cell] = dict(worth)
    return curves, edges


def _extended(at: Floats, known_at: Floats, known: Floats) -> Floats:
    """Interpolate, and go on in a straight line past either end."""
    slopes, past = np.diff(known) / np.diff(known_at), at - at.clip(known_at[0], known_at[-1])
    slope = np.where(past < 0, slopes[0], slopes[-1])
    return np.asarray(np.interp(at, known_at, known) + past * slope)


def depth_gain(rules: Rules) -> float:
    """What a round gains on average, at any count, by being dealt from a part-dealt shoe.

    Counters call it the floating advantage. It is a share of what the table would gain by having
    only as many decks as are left. A table's value rises in step with 1 over its decks.
    """
    if is_shuffled_every_round(rules):
        return 0.0
    two, eight = (table_prospects(replace(rules, decks=decks)).value for decks in (2, 8))
    decks_left = rules.decks * (1 - _depths(rules))
    rise = float(np.mean(1 / decks_left)) - 1 / rules.decks
    return _FLOATING_SHARE * rise * (two - eight) / (1 / 2 - 1 / 8)


def _standing_gain(plays: list[Play], count: Count, hands: list[Weighted], at: Floats) -> Floats:
    """What standing gains over hitting at each richness, on average over these hands."""
    chances, rows = np.array([hand[0] for hand in hands]), [ROW[hand[1].values] for hand in hands]
    gains, richness = [], []
    for play in plays:
        left = play.shoe - COUNTS[rows]
        safe = no_natural(left, play.upcard) if play.rules.peek else 1
        gains.append(chances @ (expected_result(play.stand[rows] - play.hit[rows]) / safe))
        richness.append(chances @ _richness(count, left))
    return np.asarray(np.interp(at, np.array(richness) / chances.sum(), gains) / chances.sum())


def _centred_tags(count: Count) -> tuple[Floats, float]:
    """The tags less their mean over a deck, and their deviation."""
    deck = shoe_of(1)
    tags = np.array(count.tags) - np.average(count.tags, weights=deck)
    return tags, sqrt(np.average(tags**2, weights=deck))


def _tilted_shoes(rules: Rules, count: Count) -> Any:
    """A shoe for each tilt. They are full, since a part-dealt one is on average worth the same."""
    tags, spread = _centred_tags(count)
    lean = tags / (len(DECK) * spread * _centred_tags(Count.HILO)[1])
    return shoe_of(rules.decks) * (1 - np.outer(TILTS, lean))


def _richness(count: Count, shoes: Ints) -> Floats:
    """For each shoe, what one of its cards takes off the running count on average."""
    return np.asarray(-(shoes @ count.tags) / shoes.sum(1))


def _depths(rules: Rules) -> Floats:
    """Shares of the shoe that are gone, evenly up to the cut card, as a column."""
    return np.linspace(0.05, max(rules.penetration, 25) / 100, 20).reshape(-1, 1)


def _richness_by_count(rules: Rules, count: Count) -> Floats:
    if count.is_balanced:
        return np.asarray((_KEPT + 0.5) / len(DECK))  # a floored true count of 2 is 2.5 on average
    # A running count means more the deeper the shoe, so each depth counts as often as it has it.
    size, gone, start = rules.decks * len(DECK), _depths(rules), count.start(rules.decks)
    whole_shoe = float(shoe_of(rules.decks) @ count.tags)
    variances = _centred_tags(count)[1] ** 2 * size * gone * (1 - gone)
    often = _normal(_KEPT - start - whole_shoe * gone, variances)
    richness = (_KEPT - start - whole_shoe) / (size * (1 - gone))
    return np.asarray((often * richness).sum(0) / often.sum(0))


def _normal(distances: Floats, variances: Floats) -> Floats:
    return np.asarray(np.exp(-(distances**2) / (2 * variances)) / np.sqrt(variances) + 1e-300)


def _rankings(curves: _Curves) -> list[tuple[Action, ...]]:
    actions = list(curves)
    order = np.argsort([-curve for curve in curves.values()], axis=0, kind="stable")
    return [tuple(actions[place] for place in places) for places in order.T.tolist()]


def _changes(
    rules: Rules, count: Count, cell: Cell, curves: _Curves, rankings: list[tuple[Action, ...]]
) -> Iterable[Index]:
    """Find where the best play changes: with every action, then without surrender or doubling."""
    found: dict[Action, Index] = {}
    stakes, usual = _stakes(rules, count)
    barred = [(), (Action.SURRENDER,), (Action.SURRENDER, Action.DOUBLE)]
    for without in barred[: 2 if cell[0] == "pairs" else 3]:
        best = [next(action for action in ranking if action not in without) for ranking in rankings]
        for place, (below, action) in enumerate(pairwise(best), 1):
            if below is action:
                continue
            departs = _KEPT[place] <= _KEPT if place > usual else _KEPT[place] > _KEPT
            gain = float(np.abs(curves[action] - curves[below]) @ (stakes * departs))
            if without:  # the curves are weighted by two-card hands, and these are the longer ones
                gain *= _longer_hands(rules).get(cell, 0.0)
            index = Index(cell, COUNTS_KEPT[place], action, below, without, gain)
            known = found.get(action)
            if not known or abs(place - usual) < abs(COUNTS_KEPT.index(known.at) - usual):
                found[action] = index
    return found.values()


@lru_cache(maxsize=8)
def _stakes(rules: Rules, count: Count) -> tuple[Floats, int]:
    """How much a counter bets at each count, all told, and the place of a neutral shoe's count."""
    solved = _richness(count, _tilted_shoes(rules, count))
    tilts, gone = np.interp(_richness_by_count(rules, count), solved, TILTS), _depths(rules)
    variances = 40 * gone / (rules.decks * (1 - gone))  # of Hi-Lo's true count
    often = _normal(tilts, variances).sum(0) * np.abs(np.gradient(tilts))
    return often / often.sum() * np.clip(2 * tilts, 1, 8), int(np.argmin(np.abs(tilts - 0.1)))


@lru_cache(maxsize=8)
def _longer_hands(rules: Rules) -> dict[Cell, float]:
    """How often a cell is met with three or more cards, for each time with two."""
    often: dict[Cell, float] = defaultdict(float)
    for chance, situation in hands_met(rules):
        if len(situation.values) > 2:
            often[cell_of(situation)] += chance
    cells = chart_cells(rules)
    return {cell: often[cell] / sum(chance for chance, _ in cells[cell]) for cell in cells}


@lru_cache(maxsize=8)
def _never_offered_surrender(rules: Rules) -> dict[Cell, list[Weighted]]:
    """The hands of three or more cards, in each cell where the chart says to surrender or hit."""
    hands = defaultdict(list)
    for chance, situation in hands_met(rules) if not rules.charlie else ():
        if len(situation.values) > 2 and chart_mark(rules, cell := cell_of(situation)) == "R":
            hands[cell].append((chance, situation))
    return hands
