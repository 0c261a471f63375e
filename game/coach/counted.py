"""A review by the count: what a counter's bets earn, and which index plays they miss."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from statistics import fmean
from typing import TypedDict

from bj.game.cards import Card
from bj.game.coach.advice import prospects
from bj.game.coach.chart import chart_play
from bj.game.coach.grades import mistake_name
from bj.game.coach.grading import Choice, Replayed
from bj.game.coach.indices import Index, cells_of, indices_for
from bj.game.coach.strategies import IndexPlay
from bj.game.counting import USUAL_INDICES, Count
from bj.game.rules import Rules
from bj.game.terms import UNIT, Action, Outcome, as_number

_RAISED = 1.25  # times as much, for bets at good counts to be called higher
_GOOD_COUNT, _POOR_COUNT = 2, 0  # true counts
_GOOD_GAIN, _POOR_GAIN = 0.011, 0.003  # what those add to a round in Hi-Lo, at least and at most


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
    net_z: float | None


@dataclass
class Counting:
    """One player's rounds. Chips are in tenths, and `beyond_the_count` in opening bets."""

    strategy: IndexPlay
    listed: int = USUAL_INDICES  # the plays that are worth naming when they are missed
    by_count: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    unknown_shoe: int = 0  # rounds
    net: int = 0
    expected_net: float = 0.0
    variance: float = 0.0  # of `net`
    missed: Counter[tuple[Index, int, Action, Action]] = field(default_factory=Counter)
    # By whether the count had reached the index.
    missed_of_listed: Counter[tuple[Index, bool]] = field(default_factory=Counter)
    other_mistakes: Counter[str] = field(default_factory=Counter)  # by name
    beyond_the_count: float = 0.0  # what only a memory of every card could have saved
    _good: list[int] = field(default_factory=list)
    _poor: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, system: Count, indices: int | None) -> "Counting":
        """A review that by default judges by every index, and names the usual ones."""
        return cls(IndexPlay.of(system, indices), USUAL_INDICES if indices is None else indices)

    @property
    def system(self) -> Count:
        return self.strategy.system

    def add(
        self, rules: Rules, discards: Sequence[Card] | None, round_: Replayed, seat: int
    ) -> None:
        """Add one seat's round. With no `discards`, its shoe is unknown."""
        hands = [hand for hand in round_.hands if hand.seat.number == seat]
        seats = round_.script.seats
        bet, fair = hands[0].seat.bet, prospects(rules, len(seats), seats.index(hands[0].seat))
        edge = fair.value
        self.unknown_shoe += discards is None
        if bet and discards is not None:
            count = self.system.after(discards, rules.decks)
            if discards:
                edge += indices_for(rules, self.system).edge_at(count) - prospects(rules).value
            self._judge_bet(bet, count, edge, gained=edge - fair.value)
        if any(hand.outcome is Outcome.ABANDONED for hand in hands):
            return
        if bet:
            self.net += sum(hand.net or 0 for hand in hands)
            self.expected_net += bet * edge
            self.variance += bet**2 * fair.variance
        for choice in round_.choices_of(seat):
            if choice.counted:
                self._judge_play(rules, choice, choice.counted.seen)

    def _judge_bet(self, bet: int, count: int, edge: float, gained: float) -> None:
        if self.system.is_balanced:
            is_good, is_poor = count >= _GOOD_COUNT, count <= _POOR_COUNT
        else:  # what a running count means depends on the decks, so it is judged by its edge
            is_good, is_poor = gained >= _GOOD_GAIN, gained <= _POOR_GAIN and edge < 0
        self.by_count[count].append(bet)
        if is_good:
            self._good.append(bet)
        elif is_poor:
            self._poor.append(bet)

    def _judge_play(self, rules: Rules, choice: Choice, seen: tuple[int, ...]) -> None:
        situation, played = choice.situation, choice.played
        count, best = self.strategy.count_at(situation, seen), self.strategy.play(situation, seen)
        if played is best:
            self.beyond_the_count += choice.judged.cost
            return
        indices = [
            index
            for index in indices_for(rules, self.system).plays[: self.strategy.most]
            if index.cell in cells_of(situation) and index.play_at(count) is best
        ]
        if indices and best is not chart_play(situation):
            index = min(
                indices,
                key=lambda index: (
                    played not in (index.action, index.below),
                    abs(index.at - count),
                ),
            )
            self.missed[index, count, played, best] += 1
            if replace(self.strategy, most=self.listed).play(situation, seen) is best:
                self.missed_of_listed[index, count >= index.at] += 1
        elif choice.judged.is_mistake:
            self.other_mistakes[mistake_name(situation, played, best)] += 1

    def fields(self) -> CountingFields:
        """The figures as JSON. `followed` is null until there are bets at good and poor counts."""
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
                    hand=index.hand,
                    upcard=index.upcard,
                    count=count,
                    index=index.at,
                    played=played,
                    best=best,
                    times=times,
                )
                for (index, count, played, best), times in self.missed.most_common()
            ],
            "net_z": (self.net - self.expected_net) / sqrt(self.variance)
            if self.variance
            else None,
        }
