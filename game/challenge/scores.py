"""Scoring attempts: the least cost of mistakes wins, and luck counts for nothing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple, TypedDict

from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.coach.grades import FINE, Mistake
from bj.game.money import as_number
from bj.game.names import name_key


class ScoredRound(NamedTuple):
    id: str
    payoff: int  # in tenths of a bet
    mistakes: Sequence[Mistake]  # without the chart's own plays, which cost nothing here

    @property
    def cost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)


@dataclass
class Score:
    """One attempt, with its finished rounds in order."""

    player: str
    sitting: str
    day: date  # on which it began
    rounds: list[ScoredRound] = field(default_factory=list)

    @property
    def finished(self) -> bool:
        return len(self.rounds) == ROUNDS

    @property
    def cost(self) -> int:
        return sum(round_.cost for round_ in self.rounds)


class ResultFields(TypedDict):
    player: str
    place: int | None
    rounds: int
    right: int
    mistakes: float
    result: float


class StandingFields(TypedDict):
    player: str
    played: int
    won: int
    streak: int
    mistakes_per_100: float


Scores = Mapping[Challenge, Sequence[Score]]  # each player's first attempt


def results(scores: Sequence[Score]) -> list[ResultFields]:
    """Best first. Equals share a place, and an unfinished attempt has none."""
    costs = [it.cost for it in scores if it.finished]
    return [
        ResultFields(
            player=it.player,
            place=1 + sum(cost < it.cost for cost in costs) if it.finished else None,
            rounds=len(it.rounds),
            right=sum(not round_.mistakes for round_ in it.rounds),
            mistakes=it.cost / FINE,
            result=as_number(sum(round_.payoff for round_ in it.rounds)),
        )
        for it in sorted(scores, key=lambda it: (not it.finished, it.cost, name_key(it.player)))
    ]


def winners(scores: Sequence[Score]) -> list[str]:
    """Winning takes a rival."""
    placed = [row for row in results(scores) if row["place"]]
    return [row["player"] for row in placed if row["place"] == 1 and len(placed) > 1]


def day_of(challenge: Challenge, scores: Sequence[Score]) -> date:
    """A daily's own date, or else the day on which it was first played."""
    return challenge.day or min(score.day for score in scores)


def standings(scores: Scores, counted: Iterable[Challenge], today: date) -> list[StandingFields]:
    """Of the `counted` challenges, with each streak as it stands `today`. Most wins first."""
    costs: dict[str, list[int]] = defaultdict(list)
    won: list[str] = []
    for challenge in counted:
        won += winners(scores[challenge])
        for score in scores[challenge]:
            if score.finished:
                costs[score.player].append(score.cost)
    rows = [
        StandingFields(
            player=name,
            played=len(own),
            won=won.count(name),
            streak=streak(scores, name, today),
            mistakes_per_100=100 * sum(own) / FINE / (ROUNDS * len(own)),
        )
        for name, own in costs.items()
    ]
    return sorted(rows, key=lambda it: (-it["won"], it["mistakes_per_100"], name_key(it["player"])))


def streak(scores: Scores, name: str, today: date) -> int:
    """Dailies in a row. Today's may still be to come, and a friend further east may be a day on."""
    days = {
        it.day for it in scores if any(own.player == name and own.finished for own in scores[it])
    }
    last = next((day for gap in (1, 0, -1) if (day := today + timedelta(gap)) in days), None)
    length = 0
    while last and last - timedelta(length) in days:
        length += 1
    return length
