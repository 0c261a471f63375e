"""Scoring attempts: the least cost of mistakes wins, and luck counts for nothing."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple, TypedDict

from bj.game.challenge.deals import ROUNDS, Challenge
from bj.game.coach.grades import FINE, Mistake, score_of
from bj.game.days import night_of
from bj.game.names import name_key
from bj.game.terms import as_number


class ScoredRound(NamedTuple):
    id: str
    payoff: int  # in tenths of a bet
    mistakes: Sequence[Mistake]

    @property
    def cost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)


@dataclass
class Scorecard:
    """One attempt, with its finished rounds in order."""

    player: str
    sitting: str
    began: int  # in seconds
    rounds: list[ScoredRound] = field(default_factory=list)
    length: int = ROUNDS

    @property
    def finished(self) -> bool:
        return len(self.rounds) == self.length

    @property
    def cost(self) -> int:
        return sum(round_.cost for round_ in self.rounds)

    @property
    def score(self) -> float:
        return score_of(self.cost, self.length)


class ResultFields(TypedDict):
    player: str
    place: int | None
    rounds: int
    right: int
    mistakes: float
    result: float
    score: float | None


class StandingFields(TypedDict):
    player: str
    played: int
    won: int
    streak: int
    mistakes_per_100: float
    score: float
    best_streak: int


Scorecards = Mapping[Challenge, Sequence[Scorecard]]  # each player's first attempt


def results(cards: Sequence[Scorecard]) -> list[ResultFields]:
    """One challenge's places, best first. Equals share one, and an unfinished attempt has none."""
    costs = sorted(card.cost for card in cards if card.finished)
    return [
        ResultFields(
            player=card.player,
            place=1 + bisect_left(costs, card.cost) if card.finished else None,
            rounds=len(card.rounds),
            right=sum(not round_.mistakes for round_ in card.rounds),
            mistakes=card.cost / FINE,
            result=as_number(sum(round_.payoff for round_ in card.rounds)),
            score=card.score if card.finished else None,
        )
        for card in sorted(
            cards, key=lambda card: (not card.finished, card.cost, name_key(card.player))
        )
    ]


def winners(cards: Sequence[Scorecard]) -> list[str]:
    """Winning takes a rival."""
    placed = [row for row in results(cards) if row["place"]]
    return [row["player"] for row in placed if row["place"] == 1 and len(placed) > 1]


def first_played(cards: Sequence[Scorecard]) -> int:
    return min(card.began for card in cards)


def night_it_belongs_to(challenge: Challenge, cards: Sequence[Scorecard]) -> date:
    """That of a daily's own date, or else the one on which it was first played."""
    return challenge.day or night_of(first_played(cards))


def standings(cards: Scorecards, counted: Iterable[Challenge], today: date) -> list[StandingFields]:
    """The standings over the `counted` challenges, most wins first, with streaks as of `today`."""
    finished: dict[str, list[Scorecard]] = defaultdict(list)
    won: list[str] = []
    for challenge in counted:
        won += winners(cards[challenge])
        for card in cards[challenge]:
            if card.finished:
                finished[card.player].append(card)
    rows = [
        StandingFields(
            player=name,
            played=len(own),
            won=won.count(name),
            streak=streak(finished_by(cards, name), today),
            mistakes_per_100=100 * cost / FINE / rounds,
            score=score_of(cost, rounds),
            best_streak=max(streaks(finished_by(cards, name)).values(), default=0),
        )
        for name, own in finished.items()
        for cost, rounds in [(sum(card.cost for card in own), sum(card.length for card in own))]
    ]
    return sorted(
        rows, key=lambda row: (-row["won"], row["mistakes_per_100"], name_key(row["player"]))
    )


def finished_by(cards: Scorecards, name: str) -> list[Challenge]:
    return [
        challenge
        for challenge in cards
        if any(own.player == name and own.finished for own in cards[challenge])
    ]


def streaks(finished: Iterable[Challenge]) -> dict[date, int]:
    """For each daily among them, how many in a row that made."""
    found: dict[date, int] = {}
    for day in sorted(challenge.day for challenge in finished if challenge.day):
        found[day] = 1 + (day > date.min and found.get(day - timedelta(1), 0))
    return found


def streak(finished: Iterable[Challenge], today: date) -> int:
    """Today's daily may still be to come, and a friend further east may be a day on."""
    lengths, days = streaks(finished), (today + timedelta(gap) for gap in (1, 0, -1))
    return next((lengths[day] for day in days if day in lengths), 0)
