"""A review by the count: what a counter's bets earn, and which index plays they miss."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple, TypedDict

from bj.game.cards import ACE, DECK, Card
from bj.game.coach.advice import prospects
from bj.game.coach.chart import cell_of, chart_play
from bj.game.coach.grading import Choice, Replayed
from bj.game.coach.indices import INSURANCE, indices_for
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import COUNTS_KEPT, Count
from bj.game.hand_names import situation_name
from bj.game.money import UNIT, as_number
from bj.game.rules import Rules
from bj.game.terms import Action, Outcome

_RAISED = 1.25  # times as much, for bets at good counts to be called higher
_GOOD, _POOR = 0.011, 0.003  # what Hi-Lo's +2 and 0 add to a round, at least and at most


class BetsAtCount(TypedDict):
    count: int
    rounds: int
    mean_bet: float


class MissedIndex(TypedDict):
    hand: str
    upcard: str
    count: int
    index: int
    played: Action
    best: Action
    times: int


class CountingFields(TypedDict):
    count: Count
    by_count: list[BetsAtCount]
    followed: bool | None
    unknown_shoe: int
    net: float
    expected_net: float
    missed_indices: list[MissedIndex]


class _Miss(NamedTuple):
    hand: str
    upcard: str
    at_count: int
    at_index: int
    played: Action
    best: Action


@dataclass
class Counting:
    """One player's rounds. Chips are in tenths, and `beyond_the_count` in opening bets."""

    system: Count
    by_count: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    unknown_shoe: int = 0  # rounds
    net: int = 0
    expected_net: float = 0.0
    missed: Counter[_Miss] = field(default_factory=Counter)
    other_mistakes: Counter[tuple[str, Action, Action]] = field(default_factory=Counter)
    beyond_the_count: float = 0.0  # what only a memory of every card could have saved
    _good: list[int] = field(default_factory=list)
    _poor: list[int] = field(default_factory=list)

    def add(
        self, rules: Rules, discards: Sequence[Card] | None, round_: Replayed, seat: int
    ) -> None:
        hands = [hand for hand in round_.hands if hand.seat.number == seat]
        bet, edge = hands[0].seat.bet, prospects(rules).value
        self.unknown_shoe += discards is None
        if bet and discards is not None:
            count = self.system.after(discards, rules.decks)
            self.by_count[count].append(bet)
            fresh, edge = edge, indices_for(rules, self.system).edge_at(count) if discards else edge
            self._judge_bet(bet, count, edge, edge - fresh)
        if any(hand.outcome is Outcome.ABANDONED for hand in hands):
            return
        if bet:
            self.net += sum(hand.net for hand in hands)
            self.expected_net += bet * edge
        for choice in round_.choices_of(seat) if discards is not None else ():
            self._judge_play(rules, choice)

    def _judge_bet(self, bet: int, count: int, edge: float, gained: float) -> None:
        """What a running count means depends on the decks, so it is judged by its edge."""
        balanced = self.system.is_balanced
        if count >= 2 if balanced else gained >= _GOOD:
            self._good.append(bet)
        elif count <= 0 if balanced else gained <= _POOR and edge < 0:
            self._poor.append(bet)

    def _judge_play(self, rules: Rules, choice: Choice) -> None:
        system, situation, played = self.system, choice.situation, choice.played
        seen = (*choice.seen, *situation.values, situation.upcard)
        running = system.start(rules.decks) + sum(system.tags[points - ACE] for points in seen)
        count = system.to_play_by(running, rules.decks * len(DECK) - len(seen))
        plan = IndexPlay(system).plan(situation)
        best = plan[COUNTS_KEPT.index(count)] if plan[1:] else plan[0]
        if played is best:
            self.beyond_the_count += choice.advice.cost(played)
            return
        cells = (
            [INSURANCE]
            if Action.INSURE in situation.legal
            else [cell_of(situation), cell_of(situation, as_total=True)]
        )
        indices = [
            index
            for index in indices_for(rules, system).plays
            if index.cell in cells and best is (index.action if count >= index.at else index.below)
        ]
        if indices and best is not chart_play(situation):
            index = min(
                indices, key=lambda it: (played not in (it.action, it.below), abs(it.at - count))
            )
            self.missed[_Miss(index.hand, index.upcard, count, index.at, played, best)] += 1
        elif choice.advice.cost(played):
            self.other_mistakes[situation_name(situation), played, best] += 1

    def fields(self) -> CountingFields:
        """`followed` is null until there are bets at both good counts and poor ones."""
        good, poor = self._good, self._poor
        return {
            "count": self.system,
            "by_count": [
                {"count": count, "rounds": len(bets), "mean_bet": fmean(bets) / UNIT}
                for count, bets in sorted(self.by_count.items())
            ],
            "followed": fmean(good) >= _RAISED * fmean(poor) if good and poor else None,
            "unknown_shoe": self.unknown_shoe,
            "net": as_number(self.net),
            "expected_net": self.expected_net / UNIT,
            "missed_indices": [
                MissedIndex(
                    hand=it.hand,
                    upcard=it.upcard,
                    count=it.at_count,
                    index=it.at_index,
                    played=it.played,
                    best=it.best,
                    times=times,
                )
                for it, times in self.missed.most_common()
            ],
        }
