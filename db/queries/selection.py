"""Which hands a report or an export is about."""

import time
import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    SQLColumnExpression,
    case,
    cast,
    exists,
    func,
    literal_column,
    select,
)
from sqlalchemy.orm import InstrumentedAttribute

from bj.db.models import (
    CHALLENGES,
    CHALLENGES_AND_TOURNAMENTS,
    DAILIES,
    TOURNAMENTS,
    HandRow,
    PlayerRow,
    RoundRow,
    SessionRow,
    last_of,
)
from bj.db.recording.players import Player
from bj.db.store.ledger import Ledger
from bj.game.days import night_of, read_day
from bj.game.terms import UNIT, Dealt, Game, Outcome

# What a hand won or lost. Where nothing was at stake, that is its outcome's score.
NET = func.coalesce(
    HandRow.net, case({str(outcome): outcome.score for outcome in Outcome}, value=HandRow.outcome)
)
# What `NET` is divided by to give opening bets or points.
BET = func.coalesce(HandRow.bet, UNIT)
# It narrows nothing, but leads SQLite to the index of each player's hands in order of play.
ANYONES = HandRow.player_id.in_(select(PlayerRow.id).correlate(None))

# Every time zone's days begin on a quarter of an hour, so the database groups by those and
# Python, which knows the user's zone, folds them into days.
QUARTER_HOUR = 900
QUARTER = HandRow.played_at // literal_column(str(QUARTER_HOUR), HandRow.played_at.type)

_NOT_RANDOM = tuple(dealt for dealt in Dealt if dealt is not Dealt.RANDOM)


def total(amount: SQLColumnExpression[Any]) -> ColumnElement[int]:
    """A sum as an integer. PostgreSQL's own is a decimal."""
    return cast(func.sum(amount), BigInteger)


def how_many(condition: SQLColumnExpression[bool]) -> ColumnElement[int]:
    """Count a group's rows that meet a condition. SQLite has had `FILTER` only since 3.30."""
    return func.count(case((condition, literal_column("1"))))


def raw_rows(connection: Connection, query: "Select[*tuple[Any, ...]]") -> Iterator[Any]:
    """Plain tuples, straight from the driver, which is twice as fast for many rows."""
    return iter(typing.cast(Iterable[Any], connection.execute(query).cursor))


@dataclass(frozen=True, slots=True)
class Selection:
    """Empty fields don't narrow. Times are in seconds; `since` is in and `before` is not."""

    players: tuple[Player, ...] = ()
    game: Game | None = None
    since: int | None = None
    before: int | None = None
    dealt: Dealt | None = None
    session: str | None = None
    not_dealt: tuple[Dealt, ...] = ()
    dailies: bool | None = None  # only those, or none of them
    codes: tuple[str, ...] = ()  # of challenges
    rules: str | None = None
    without_tournaments: bool = False
    in_company: bool | None = None  # only sittings of two or more people, or none of those
    among: tuple[Player, ...] = ()  # the only people who count as company

    @property
    def asks_for_tournaments(self) -> bool:
        """Whether a tournament's chips count. They are a score, so they never join other chips."""
        return self.dealt is Dealt.TOURNAMENT or self.session is not None

    @property
    def may_have_tournaments(self) -> bool:
        """None is dealt as `random`, which is also all that `dealt_only` leaves of the others."""
        only_random = self.dealt is Dealt.RANDOM or self.not_dealt == _NOT_RANDOM
        return not (only_random or self.without_tournaments)

    def for_own_chips(self) -> "Selection":
        """Without tournaments, unless it asks for them alone."""
        is_apart = self.asks_for_tournaments or not self.may_have_tournaments
        return self if is_apart else replace(self, without_tournaments=True)

    @property
    def games(self) -> list[Game]:
        return [self.game] if self.game else list(Game)

    @property
    def days(self) -> tuple[date, date]:
        """The first and the last. A night's last hours belong to the day on which it began."""
        first = date.min if self.since is None else date.fromtimestamp(max(self.since, 0))
        return first, date.max if self.before is None else night_of(max(self.before - 1, 0))

    def spans(self, seconds: int) -> bool:
        started = self.since is None or self.since <= seconds
        return started and (self.before is None or seconds < self.before)

    def times_of(self, column: SQLColumnExpression[int]) -> list[ColumnElement[bool]]:
        conditions = [] if self.since is None else [column >= self.since]
        return conditions if self.before is None else [*conditions, column < self.before]

    def of_hands(self) -> list[ColumnElement[bool]]:
        """Conditions for a query that starts from the hands, and may use their indexes."""
        conditions: list[ColumnElement[bool]] = []
        if self.players:
            conditions.append(HandRow.player_id.in_([player.id for player in self.players]))
        elif self.game or self.since is not None:
            conditions.append(ANYONES)
        if self.game or self.since is not None:  # in that index, the game comes before the time
            conditions.append(HandRow.game.in_(self.games))
        conditions += self.times_of(HandRow.played_at)
        return conditions + self.of_sittings(HandRow.sitting)

    def of_sittings(self, sitting: InstrumentedAttribute[str]) -> list[ColumnElement[bool]]:
        """Those of the conditions that are about a whole sitting, on a column of its id.

        Several are made one, so that a row's sitting is looked up only once.
        """
        conditions = self._of_dealing(sitting) + self._of_kinds(sitting)
        if len(conditions) > 1:
            each = self._of_dealing(SessionRow.id) + self._of_kinds(SessionRow.id)
            conditions = [sitting.in_(select(SessionRow.id).where(*each).correlate(None))]
        return [*conditions, sitting == self.session] if self.session else conditions

    def _of_dealing(self, sitting: InstrumentedAttribute[str]) -> list[ColumnElement[bool]]:
        conditions: list[ColumnElement[bool]] = []
        if self.dealt:
            sittings = select(SessionRow.id).where(SessionRow.dealt == self.dealt)
            conditions.append(sitting.in_(sittings.correlate(None)))
        if self.not_dealt:
            others = select(SessionRow.id).where(SessionRow.dealt.in_(self.not_dealt))
            conditions.append(sitting.not_in(others.correlate(None)))
        return conditions

    def _of_kinds(self, sitting: InstrumentedAttribute[str]) -> list[ColumnElement[bool]]:
        coded = CHALLENGES.where(SessionRow.challenge.in_(self.codes))
        conditions: list[ColumnElement[bool]] = [sitting.in_(coded)] if self.codes else []
        if self.without_tournaments:
            conditions.append(sitting.not_in(TOURNAMENTS))
        if self.rules:
            at_that_table = select(SessionRow.id).where(SessionRow.rules == self.rules)
            conditions.append(sitting.in_(at_that_table.correlate(None)))
        if self.dailies is not None:
            is_daily = sitting.in_(DAILIES)
            conditions.append(is_daily if self.dailies else ~is_daily)
        if self.in_company is not None:
            had_company = sitting.in_(self._sittings_in_company())
            conditions.append(had_company if self.in_company else ~had_company)
        return conditions

    def _sittings_in_company(self) -> "Select[str]":
        """Each sitting is read only as far as its second person."""
        people = select(HandRow.player_id).distinct().join_from(RoundRow, HandRow)
        people = people.where(RoundRow.session_id == SessionRow.id).correlate(SessionRow)
        if self.among:
            people = people.where((HandRow.player_id + 0).in_([one.id for one in self.among]))
        # Not an offset, which SQLite 3.40 applies before the `distinct` in such a subquery.
        up_to_two = select(func.count()).select_from(people.limit(2).subquery()).scalar_subquery()
        sittings = select(SessionRow.id).where(up_to_two > 1).correlate(None)
        if times := self.times_of(RoundRow.played_at):
            in_those_times = select(RoundRow.session_id).where(*times).correlate(None)
            return sittings.where(SessionRow.id.in_(in_those_times))
        return sittings

    def along_rounds(self, query: "Select[*tuple[Any, ...]]") -> "Select[*tuple[Any, ...]]":
        """Narrow a query that walks the rounds in order, by all but time.

        The `+ 0` keeps SQLite off a player's index, where it would sort all their hands for
        every page.
        """
        if self.players:
            query = query.where((HandRow.player_id + 0).in_([player.id for player in self.players]))
        if self.game:
            query = query.where(SessionRow.game == self.game)
        if self.dealt:
            query = query.where(SessionRow.dealt == self.dealt)
        if self.not_dealt:
            query = query.where(SessionRow.dealt.not_in(self.not_dealt))
        if self.session:
            query = query.where(RoundRow.session_id == self.session)
        return query.where(*self._of_kinds(HandRow.sitting))

    def within(self, since: int, before: int) -> "Selection":
        """Narrowed to these times as well."""
        since = since if self.since is None else max(since, self.since)
        before = before if self.before is None else min(before, self.before)
        return replace(self, since=since, before=max(since, before))


def dealt_only(selection: Selection, dealt: Dealt) -> Selection:
    """Narrow it to one way of dealing, and to no tournament.

    Nearly all sittings are dealt at random, so it is quicker to leave the others out.
    """
    if dealt is Dealt.RANDOM:
        return replace(selection, not_dealt=_NOT_RANDOM)
    return replace(selection, dealt=dealt, without_tournaments=True)


def tonight() -> date:
    """The date on which this night began. Until 04:00, that is yesterday's."""
    return night_of(time.time())


HAS_A_FINISHED_HAND = exists().where(
    HandRow.round_id == RoundRow.id, HandRow.outcome != Outcome.ABANDONED
)


def find_night(connection: Connection, text: str) -> date:
    """Read a night. `last` is the latest with hands, and `today` lasts until 04:00."""
    if text.strip().lower() != "last":
        return read_day(text, tonight())
    rounds = select(RoundRow.played_at)
    at_a_table = rounds.where(
        HAS_A_FINISHED_HAND, RoundRow.session_id.not_in(CHALLENGES_AND_TOURNAMENTS)
    )
    last = last_of(connection, at_a_table) or last_of(connection, rounds)
    return night_of(last.played_at) if last else tonight()


def has_tournaments(connection: Connection) -> bool:
    return bool(connection.scalar(TOURNAMENTS.limit(1)))


def without_dailies_or_tournaments(ledger: Ledger, selection: Selection) -> Selection:
    """Leave out what says nothing of luck or usual play.

    A daily's deals are chosen, and the right play for a place in a tournament is not the chart's.
    """
    with ledger.reading() as connection:
        if connection.scalar(DAILIES.limit(1)):
            selection = replace(selection, dailies=False)
        return replace(selection, without_tournaments=has_tournaments(connection))
