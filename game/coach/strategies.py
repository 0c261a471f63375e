"""Ways to play a hand, for the round machine and the compiled kernel alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Protocol, cast

from bj.game.cards import ACE, DECK
from bj.game.coach.advice import advise
from bj.game.coach.chart import MARKS, Cell, Company, cell_of, chart_play, play_by
from bj.game.coach.indices import INSURANCE, Index, Indices, cells_of, indices_for
from bj.game.counting import ALL_INDICES, COUNTS_KEPT, Count
from bj.game.hand import count
from bj.game.record import Situation
from bj.game.rules import BLACKJACK, DEALER_STANDS, Rules
from bj.game.solver.dealer import highest_bar
from bj.game.terms import Action

Plan = tuple[Action, ...]  # one action whatever the count, or one for each of the counts kept


class Strategy(Protocol):
    """A way to play. It must compare by value, since it keys caches."""

    @property
    def name(self) -> str: ...

    def plan(self, situation: Situation) -> Plan: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True)
class Simple:
    """A way to play that takes no notice of the count."""

    name: str
    choose: Callable[[Situation], Action]

    def plan(self, situation: Situation) -> Plan:
        return (self.choose(situation),)


BEST = Simple("best play", lambda situation: advise(situation).best)
CHART = Simple("the chart", lambda situation: chart_play(situation) or advise(situation).best)


@dataclass(frozen=True)
class Habit:
    """Hits up to a total and does nothing else. A soft hand is hit as the dealer would."""

    name: str
    hits_up_to: int
    copies_soft_17: bool = False

    def plan(self, situation: Situation) -> Plan:
        if Action.DECLINE in situation.legal:
            return (Action.DECLINE,)
        rules, (total, soft) = cast(Rules, situation.table), count(situation.values)
        if soft and self.copies_soft_17:
            hits = rules.dealer_hits(total, soft, BLACKJACK)
        else:
            hits = total < DEALER_STANDS if soft else total <= self.hits_up_to
        return (Action.HIT if hits and Action.HIT in situation.legal else Action.STAND,)


@dataclass(frozen=True)
class OwnChart:
    marks: tuple[tuple[Cell, str], ...]
    name = "your chart"

    @cached_property
    def _marks(self) -> dict[Cell, str]:
        return dict(self.marks)

    def plan(self, situation: Situation) -> Plan:
        """Play by the marks. `Ph` splits only with `das`, and `N` goes by the total."""

        def preferences(cell: Cell) -> Sequence[Action]:
            mark = self._marks.get(cell, "N")
            if mark in ("Ph", "Pd", "Ps", "Pn"):
                mark = "P" if cast(Rules, situation.table).das else mark[1].upper()
            return MARKS.get(mark, ())

        return (play_by(preferences, situation),)


@dataclass(frozen=True)
class IndexPlay:
    """The chart, departed from at the `most` valuable of the computed indices."""

    system: Count
    most: int = ALL_INDICES

    @classmethod
    def of(cls, system: Count, most: int | None) -> "IndexPlay":
        return cls(system, ALL_INDICES if most is None else most)

    @property
    def name(self) -> str:
        return (
            f"{self.system.label} with {'its' if self.most == ALL_INDICES else self.most} indices"
        )

    def plan(self, situation: Situation) -> Plan:
        rules = cast(Rules, situation.table)
        if self.most and rules.charlie and len(situation.values) > 2:  # which no chart knows of
            return BEST.plan(situation)
        if Company.of(situation) is not Company.NONE and sum(situation.values) < highest_bar(rules):
            return CHART.plan(situation)  # the indices are those of a hand played alone
        # Hands of one total are alike here, whatever their cards.
        alike = (cell_of(situation), cell_of(situation, as_total=True), situation.legal)
        plans = _plans(rules, self)
        if alike not in plans:
            indices = indices_for(rules, self.system)
            if self.most == ALL_INDICES:
                plan = _best_by_count(indices, situation)
            else:
                plan = _as_learned(indices.plays[: self.most], situation)
            plans[alike] = plan if len(set(plan)) > 1 else plan[:1]
        return plans[alike]

    def count_at(self, situation: Situation, seen: Sequence[int]) -> int:
        """The count with the hand, the upcard and the `seen` values out of the shoe."""
        system, decks = self.system, situation.table.decks
        shown = (*seen, *situation.values, situation.upcard)
        running = system.start(decks) + sum(system.tags[points - ACE] for points in shown)
        return system.to_play_by(running, decks * len(DECK) - len(shown))

    def play(self, situation: Situation, seen: Sequence[int]) -> Action:
        plan = self.plan(situation)
        return plan[COUNTS_KEPT.index(self.count_at(situation, seen))] if plan[1:] else plan[0]


@lru_cache(maxsize=8)
def _plans(rules: Rules, strategy: IndexPlay) -> dict[object, Plan]:
    return {}


def _best_by_count(indices: Indices, situation: Situation) -> Plan:
    rankings = indices.rankings
    if Action.INSURE in situation.legal:
        return tuple(ranking[0] for ranking in rankings[INSURANCE])

    def preferences(place: int, cell: Cell) -> Sequence[Action]:
        return rankings[cell][place] if cell in rankings else ()

    return tuple(
        play_by(partial(preferences, place), situation) for place in range(len(COUNTS_KEPT))
    )


def _as_learned(indices: Sequence[Index], situation: Situation) -> Plan:
    """Start from the chart's play, and follow each index that the count has crossed."""
    legal, chart = situation.legal, CHART.choose(situation)
    cells = cells_of(situation)[: 1 if Action.SPLIT in legal else 2]

    def as_offered(action: Action) -> Action:
        return Action.DECLINE if Action.DECLINE in legal and action not in legal else action

    steps = sorted(
        (index.at, as_offered(index.below), as_offered(index.action))
        for index in indices
        if index.cell in cells and set(index.without).isdisjoint(legal)
    )

    def play_at(count: int) -> Action:
        play = chart
        for at, below, above in steps:
            if count >= at and play is below and above in legal:
                play = above
        for at, below, above in reversed(steps):
            if count < at and play is above and below in legal:
                play = below
        return play

    return tuple(map(play_at, COUNTS_KEPT))


STRATEGIES: dict[str, Strategy] = {
    "best": BEST,
    "chart": CHART,
    "dealer": Habit("copying the dealer", DEALER_STANDS - 1, copies_soft_17=True),
    "never-bust": Habit("never risking a bust", 11),
}
