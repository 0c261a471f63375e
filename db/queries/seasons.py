"""Seasons. One stores nothing, so it is the same on any ledger that has the hands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bj.db.models import PlayerRow, RoundRow, count_of
from bj.db.queries.nights import NightBook
from bj.db.queries.selection import Selection, dealt_only, tonight
from bj.game.days import Span, night_of, year_span
from bj.game.season import Event, Season, events_of_night, events_of_tournament
from bj.game.tally import Tally
from bj.game.terms import Dealt, Game

_EVERYONE = Selection()


class SeasonRecord(NamedTuple):
    """A season, with its game nights' hands and everyone's tally of those."""

    season: Season
    hands: Selection
    tallies: dict[str, Tally]


def load_season(nights: NightBook, span: Span, selection: Selection = _EVERYONE) -> SeasonRecord:
    """Of the selection, only its players and its way of dealing count, which is random if unnamed.

    The players are counted as if nobody else had played.
    """
    since, before = span.seconds
    theirs = Selection(selection.players, Game.BLACKJACK, since, before)
    dealt = selection.dealt or Dealt.RANDOM
    hands = dealt_only(replace(theirs, in_company=True, among=selection.players), dealt)
    events: list[Event] = []
    tallies: dict[str, list[Tally]] = defaultdict(list)
    for night, its_tallies in nights.by_whole_night(hands).items():
        events += events_of_night(date.fromisoformat(night), its_tallies)
        for name, tally in its_tallies.items():
            tallies[name].append(tally)
    names = {player.name for player in selection.players}
    tournaments = replace(theirs, dealt=Dealt.TOURNAMENT if dealt is Dealt.RANDOM else dealt)
    for stored in reversed(nights.tournaments(tournaments)):
        people = (one for one in stored.people if not names or one.name in names)
        events += events_of_tournament(night_of(stored.began), people)
    season = Season(span, sorted(events, key=attrgetter("night")))
    return SeasonRecord(season, hands, {name: Tally.of_all(own) for name, own in tallies.items()})


def latest_season(nights: NightBook, selection: Selection = _EVERYONE) -> SeasonRecord | None:
    """The year of the latest event. One dated in the future counts only if there is no other."""
    connection, to_come = nights.connection, None
    for year in _years_played(connection) if count_of(connection, PlayerRow) > 1 else ():
        found = load_season(nights, year_span(year), selection)
        if any(event.night <= tonight() for event in found.season.events):
            return found
        to_come = to_come or (found if found.season.events else None)
    return to_come


def _years_played(connection: Connection) -> Iterator[int]:
    """The latest first. It steps from year to year, since a wrong clock can skip centuries."""
    latest = select(func.max(RoundRow.played_at))
    played_at = connection.scalar(latest)
    while played_at is not None:
        yield (year := night_of(played_at).year)
        began, _ = year_span(year).seconds
        played_at = connection.scalar(latest.where(RoundRow.played_at < began))
