"""A week of dailies, from Monday to Sunday. A player's points are their five best scores."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, TypedDict

from bj.game.challenge.deals import Challenge
from bj.game.challenge.scores import Scorecards
from bj.game.names import name_key

DAYS_THAT_COUNT = 5
CLOSING_TIME = time(12, tzinfo=UTC)  # on Monday, when Sunday has ended in every time zone


class PlaceFields(TypedDict):
    player: str
    place: int
    points: float
    days: int  # that they have played


class Week(NamedTuple):
    monday: date
    scores: dict[str, dict[date, float]]  # by player
    now: float  # in seconds

    @classmethod
    def of(cls, cards: Scorecards, day: date, now: float) -> "Week":
        """The week of this day. If someone finished both of a day's kinds, the first counts.

        A day counts once it has come, which for a friend further east is a day sooner. A
        daily that was begun after its week had closed earns no points.
        """
        latest = date.fromtimestamp(now) + timedelta(1)
        scores: dict[str, dict[date, float]] = defaultdict(dict)
        for its_day in days_of_week(day):
            both = (card for kind in Challenge.of_the_day(its_day) for card in cards.get(kind, ()))
            for card in sorted(both, key=lambda card: card.sitting):
                if card.finished and its_day <= latest and card.began < closing_of(day):
                    scores[card.player].setdefault(its_day, card.score)
        return cls(days_of_week(day)[0], dict(scores), now)

    @property
    def sunday(self) -> date:
        return days_of_week(self.monday)[-1]

    @property
    def today(self) -> date:
        return date.fromtimestamp(self.now)

    @property
    def days_to_come(self) -> int:
        """After today. It is below zero once Sunday has passed."""
        return (self.sunday - self.today).days

    def counted(self, name: str) -> list[float]:
        """The scores that make up a player's points, best first."""
        return sorted(self.scores.get(name, {}).values(), reverse=True)[:DAYS_THAT_COUNT]

    def rows(self) -> list[PlaceFields]:
        """Most points first. Equals share a place."""
        points = {name: round(sum(self.counted(name)), 1) for name in self.scores}
        return [
            PlaceFields(
                player=name,
                place=1 + sum(other > points[name] for other in points.values()),
                points=points[name],
                days=len(self.scores[name]),
            )
            for name in sorted(points, key=lambda name: (-points[name], name_key(name)))
        ]

    def champions(self) -> list[PlaceFields]:
        """Whoever is first, once the week has closed."""
        is_over = self.now >= closing_of(self.monday)
        return [row for row in self.rows() if row["place"] == 1 and is_over]


def closing_of(day: date) -> float:
    """When this day's week closes, in seconds. It is one moment everywhere."""
    return datetime.combine(days_of_week(day)[-1] + timedelta(1), CLOSING_TIME).timestamp()


def days_of_week(day: date) -> list[date]:
    return [day + timedelta(later - day.weekday()) for later in range(7)]


def weeks_with(cards: Scorecards, challenges: Iterable[Challenge], now: float) -> list[Week]:
    """The weeks of these dailies in which anyone finished one, newest first."""
    mondays = {days_of_week(day)[0] for challenge in challenges if (day := challenge.day)}
    weeks = (Week.of(cards, monday, now) for monday in sorted(mondays, reverse=True))
    return [week for week in weeks if week.scores]
