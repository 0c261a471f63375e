"""What the ledger holds. The examples read fifty seeded rounds in which alice always stood."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import chain
from typing import TypedDict, Unpack, cast

from bj.api.arguments import (
    Day,
    Db,
    Names,
    T,
    choice,
    day_of,
    ledger_of,
    names,
    plain,
    table_of,
    text,
    whole,
)
from bj.api.coach import one_blas_thread
from bj.db.queries import terms
from bj.db.queries.challenges import load_week
from bj.db.queries.history import pages, select_hands
from bj.db.queries.night_report import NightFields, night_fields, recall_night
from bj.db.queries.practice import ProgressFields, progress_of
from bj.db.queries.replays import DecisionFields, decision_rows
from bj.db.queries.reviews import rank_players, review_player
from bj.db.queries.season_report import SeasonFields, report_season
from bj.db.queries.selection import Selection, tonight
from bj.db.queries.stats import StatFields, stat_rows
from bj.db.queries.terms import ENOUGH_TO_RANK, By, Sort
from bj.db.store.ledger import Ledger
from bj.db.transfer.export import HandFields, as_object
from bj.db.upkeep.damage import blaming_damage
from bj.game.challenge.week import PlaceFields
from bj.game.coach.review import RankFields, ReviewFields
from bj.game.counting import Count, parse_indices
from bj.game.days import read_season, read_week
from bj.game.terms import Dealt, Game


class Filters(TypedDict, total=False):
    """The commands' filters, and the ledger to read."""

    game: str | None
    since: Day
    until: Day
    dealt: str | None
    night: Day
    session: str | None
    db: Db


def hands(player: Names = None, **filters: Unpack[Filters]) -> Iterator[HandFields]:
    """Yield every hand of a `player` or several that passes the `filters`, as the export has it.

    >>> next(api.hands("alice"))["outcome"]
    'win'
    """
    return _stream(
        lambda ledger, chosen: map(as_object, chain.from_iterable(pages(ledger, chosen))),
        player,
        filters,
    )


def decisions(player: Names = None, **filters: Unpack[Filters]) -> Iterator[DecisionFields]:
    """Yield every decision of a `player` that passes the `filters`, beside the best one.

    >>> next(api.decisions("alice"))["action"]
    'stand'
    """
    return _stream(decision_rows, player, filters)


def stats(
    player: Names = None,
    *,
    by: str | None = None,
    sort: str | None = None,
    min_hands: int = 0,
    **filters: Unpack[Filters],
) -> list[StatFields]:
    """Count a `player`'s wins, losses and pushes within the `filters`, as `bj stats` does.

    There is a row for each `by`, in the order of `sort`, unless it has under `min_hands`.

    >>> api.stats("alice")[0]["hands"]
    50
    """
    named = names(player)
    groups, order = choice(By, "by", by), choice(Sort, "sort", sort)
    least = whole("min_hands", min_hands, 10**18, 0)
    with selected(named, filters, with_house=True) as (ledger, selection):
        return plain(stat_rows(ledger, selection, named, groups, order, least))


@one_blas_thread()
def review(
    player: str,
    *,
    count: str | None = None,
    indices: int | str | None = None,
    **filters: Unpack[Filters],
) -> ReviewFields:
    """Split a `player`'s result within the `filters` into expected, mistakes and luck.

    With a `count`, it is judged by so many `indices` of that count.

    >>> api.review("alice")["rounds"]
    50
    """
    system = choice(Count, "count", count)
    known = parse_indices(text(indices), system)
    with selected([str(player)], filters) as (ledger, selection):
        return plain(review_player(ledger, selection, system, known).fields())


@one_blas_thread()
def rank(
    player: Names = None, *, min_hands: int = ENOUGH_TO_RANK, **filters: Unpack[Filters]
) -> list[RankFields]:
    """Rank each `player` by skill within the `filters`. Under `min_hands`, one is provisional.

    >>> api.rank(dealt="seeded")[0]["player"]
    'alice'
    """
    least = whole("min_hands", min_hands, 10**18, 0)
    with selected(names(player), filters) as (ledger, selection):
        return plain(rank_players(ledger, selection, least).rows)


@one_blas_thread()
def night(
    day: Day = "last", *, player: Names = None, dealt: str | None = None, db: Db = None
) -> NightFields:
    """Recall the night of a `day` in the ledger `db`, narrowed to a `player` or a way `dealt`.

    >>> api.night("last")["players"][0]["hands"]
    50
    """
    with selected(names(player), {"dealt": dealt, "db": db}) as (ledger, selection):
        return plain(night_fields(recall_night(ledger, day_of(day) or "last", selection)))


@one_blas_thread()
def season(
    when: int | str | None = None,
    *,
    player: Names = None,
    since: Day = None,
    until: Day = None,
    dealt: str | None = None,
    db: Db = None,
) -> list[SeasonFields]:
    """Give a season's standings in the ledger `db`: `when` is like 2026, "2026-Q4" or "2026-12".

    By default it is the latest event's year, and `since` and `until` give any other span. Each
    `player` counts as if nobody else had played. Unless `dealt` names another way, only randomly
    dealt events count.

    >>> api.season(2026)
    []
    """
    span = read_season(text(when), day_of(since), day_of(until), tonight())
    with selected(names(player), {"dealt": dealt, "db": db}) as (ledger, selection):
        report = report_season(ledger, span, selection)
    return plain(report.rows) if report else []


@one_blas_thread()
def week(day: Day = None, *, db: Db = None) -> list[PlaceFields]:
    """Give the daily's places and points in the ledger `db`, for the week of a `day` or this one.

    >>> api.week("2026-01-01")
    []
    """
    with selected([], {"db": db}) as (ledger, _):
        return load_week(ledger, read_week(day_of(day), date.today())).rows()


@one_blas_thread()
def progress(
    player: str, *, rules: str | None = None, game: str | None = None, db: Db = None
) -> ProgressFields:
    """Say whether a `player` of the ledger `db` is improving, at `rules` or a `game`.

    >>> api.progress("alice")["trend"]
    'unknown'
    """
    which = choice(Game, "game", game)
    named = (
        table_of(which or Game.BLACKJACK, rules, None) if rules or which is Game.KINDOF else None
    )
    with selected([str(player)], {"db": db}) as (ledger, selection):
        return plain(progress_of(ledger, selection.players[0], named, which)[1])


@contextmanager
def selected(
    players: list[str], filters: Filters, *, with_house: bool = False
) -> Iterator[tuple[Ledger, Selection]]:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    given = terms.Filters(
        players,
        choice(Game, "game", filters.get("game")),
        day_of(filters.get("since")),
        day_of(filters.get("until")),
        choice(Dealt, "dealt", filters.get("dealt")),
        day_of(filters.get("night")),
        text(filters.get("session")),
    )
    with ledger_of(filters.get("db")) as ledger, blaming_damage(ledger):
        yield ledger, select_hands(ledger, given.without_house() if with_house else given)


def _stream(
    rows: Callable[[Ledger, Selection], Iterable[T]], player: Names, filters: Filters
) -> Iterator[T]:
    def read() -> Iterator[T]:
        with selected(names(player), filters) as (ledger, selection):
            yield cast(T, None)
            yield from rows(ledger, selection)

    stream = read()
    next(stream)  # so that a bad argument is refused at the call, and not at the first row
    return stream
