"""A season: the points that a group's game nights and tournaments add up to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from bj.game.days import Span
from bj.game.names import name_key
from bj.game.tally import Tally, places_by, verdicts
from bj.game.view import Place


@dataclass(frozen=True)
class Event:
    """The places of two or more people, at a game night or in a tournament."""

    night: date
    places: Mapping[str, int]
    winners: list[str]

    @cached_property
    def points(self) -> dict[str, int]:
        """One for playing, and one for each person who finished behind."""
        places = self.places.values()
        return {name: 1 + sum(other > own for other in places) for name, own in self.places.items()}


def events_of_night(night: date, tallies: Mapping[str, Tally]) -> list[Event]:
    """One event or, if some played for chips and others only without, up to two."""
    return [Event(night, one.places, one.first) for one in verdicts(tallies) if one.first]


def events_of_tournament(night: date, people: Iterable[Place]) -> list[Event]:
    """One event, unless it had only one person. Computers have no place, and the out no win."""
    by_name = {one.name: one for one in people}
    places = places_by({name: -one.place for name, one in by_name.items()})
    winners = [name for name, place in places.items() if place == 1 and not by_name[name].is_out]
    return [Event(night, places, winners)] if len(places) > 1 else []


class Standing(NamedTuple):
    player: str
    place: int
    points: int
    events: int
    wins: int


@dataclass(frozen=True)
class Season:
    span: Span
    events: list[Event]  # the earliest first

    @cached_property
    def standings(self) -> list[Standing]:
        """By points, and then by wins. Equals share a place, in the order of their names."""
        points, played, wins = Counter[str](), Counter[str](), Counter[str]()
        for event in self.events:
            points.update(event.points)
            played.update(event.places.keys())
            wins.update(event.winners)
        names = sorted(points, key=name_key)
        places = places_by({name: (points[name], wins[name]) for name in names})
        return [
            Standing(name, place, points[name], played[name], wins[name])
            for name, place in places.items()
        ]

    @property
    def leaders(self) -> list[str]:
        return [one.player for one in self.standings if one.place == 1]

    def without(self, night: date) -> "Season":
        return replace(self, events=[event for event in self.events if event.night != night])

    def running_points(self, name: str) -> Iterator[int]:
        """Someone's points at the start, and after each event."""
        yield (points := 0)
        for event in self.events:
            yield (points := points + (event.points[name] if name in event.places else 0))
