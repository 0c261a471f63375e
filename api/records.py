"""What the ledger holds."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TypedDict, Unpack, cast

from bj.api.arguments import Day, Db, Names, T, choice, day, ledger_of, names, plain, whole
from bj.db.queries.decisions import DecisionFields, decision_rows
from bj.db.queries.grouping import By, Sort
from bj.db.queries.history import pages
from bj.db.queries.reviews import review_player
from bj.db.queries.selection import Selection, select_hands
from bj.db.queries.stats import StatFields, stat_rows, without_house
from bj.db.store.ledger import Ledger
from bj.db.transfer.export import HandFields, as_object
from bj.db.upkeep.damage import blaming_damage
from bj.game.coach.counted import Bets
from bj.game.coach.fields import ReviewFields, review_fields
from bj.game.counting import Count
from bj.game.terms import Dealt, Game


class Filters(TypedDict, total=False):
    """The commands' filters, and the ledger to read."""

    game: str | None
    since: Day
    until: Day
    dealt: str | None
    db: Db


def hands(player: Names = None, **filters: Unpack[Filters]) -> Iterator[HandFields]:
    """Every hand, oldest first, with the export's columns."""
    return _stream(
        lambda ledger, chosen: map(as_object, chain.from_iterable(pages(ledger, chosen))),
        player,
        filters,
    )


def decisions(player: Names = None, **filters: Unpack[Filters]) -> Iterator[DecisionFields]:
    """Every decision, oldest first, beside the best one and the cost of the difference."""
    return _stream(decision_rows, player, filters)


def stats(
    player: Names = None,
    *,
    by: str | None = None,
    sort: str | None = None,
    min_hands: int = 0,
    **filters: Unpack[Filters],
) -> list[StatFields]:
    """Wins, losses and pushes, as `bj stats` counts them."""
    named = names(player)
    grouping = choice(By, "by", by) if by else None
    order = choice(Sort, "sort", sort) if sort else None
    least = whole("min_hands", min_hands, 10**18, 0)
    with selected(without_house(named), filters) as (ledger, selection):
        return plain(stat_rows(ledger, selection, named, grouping, order, least))


def review(player: str, *, count: str | None = None, **filters: Unpack[Filters]) -> ReviewFields:
    """One player's result, split into expected, mistakes and luck."""
    with selected([str(player)], filters) as (ledger, selection):
        bets = Bets(choice(Count, "count", count)) if count else None
        graded = review_fields(*review_player(ledger, selection, bets))
    return plain(cast(ReviewFields, {**graded, **(bets.fields() if bets else {})}))


@contextmanager
def selected(players: list[str], filters: Filters) -> Iterator[tuple[Ledger, Selection]]:
    if unknown := filters.keys() - Filters.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    game, dealt = filters.get("game"), filters.get("dealt")
    with ledger_of(filters.get("db")) as ledger, blaming_damage(ledger):
        selection = select_hands(
            ledger,
            players,
            choice(Game, "game", game) if game else None,
            day(filters.get("since")),
            day(filters.get("until")),
            choice(Dealt, "dealt", dealt) if dealt else None,
        )
        yield ledger, selection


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
