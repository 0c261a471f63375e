"""Wins, losses and pushes, counted from the hands each time they are asked for."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import product
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    SQLColumnExpression,
    String,
    case,
    cast,
    func,
    literal_column,
    select,
)
from sqlalchemy.orm import aliased

from bj.db.models import TOURNAMENTS, HandRow, RoundRow, SessionRow
from bj.db.queries.selection import (
    QUARTER,
    QUARTER_HOUR,
    Selection,
    has_tournaments,
    how_many,
    raw_rows,
    total,
)
from bj.db.queries.terms import By
from bj.db.recording.entries import stored_rules
from bj.db.recording.players import all_players
from bj.game.cards import ACE, TEN, points_name
from bj.game.days import local_week, night_of
from bj.game.errors import BadInput, quoted
from bj.game.hand import count, pair_name
from bj.game.names import HOUSE
from bj.game.record import LOWER_BOUNDS
from bj.game.rules import BLACKJACK
from bj.game.tally import Tally, sum_if_any
from bj.game.terms import Action, Game, Outcome

_VALUES = dict(zip("A23456789", range(ACE, TEN), strict=True)) | dict.fromkeys("TJQK", TEN)


@cache
def _opening() -> ColumnElement[str]:
    """A hand's opening: `A 7` for two cards, `8` for a split, and `20` for Kind Of's target."""
    cards = func.replace(HandRow.cards, "10", "T")
    first, second = (func.substr(cards, place, 1, type_=String) for place in (1, len("AS ") + 1))
    was_split = (HandRow.number > 1) | HandRow.actions.startswith(Action.SPLIT.value)
    its_round = aliased(RoundRow)
    target = select(cast(its_round.target, String)).where(its_round.id == HandRow.round_id)
    return case(
        (HandRow.game == Game.KINDOF, target.scalar_subquery()),
        (was_split, first),
        else_=first + " " + second,
    )


def _name(first: int, second: int) -> str:
    total, soft = count((first, second))
    if first == second:
        return pair_name(first)
    return "natural" if total == BLACKJACK else f"{'soft' if soft else 'hard'} {total}"


@cache
def _opening_names() -> dict[str, str]:
    return {
        **{f"{a} {b}": _name(_VALUES[a], _VALUES[b]) for a, b in product(_VALUES, repeat=2)},
        **{letter: pair_name(points) for letter, points in _VALUES.items()},
        **{str(lower): f"target {lower}" for lower in LOWER_BOUNDS},
    }


# As a chart is read.
OPENINGS_IN_ORDER = [
    *(f"hard {total}" for total in range(5, 20)),
    *(f"soft {total}" for total in range(13, 21)),
    *map(pair_name, (*range(2, TEN + 1), ACE)),
    "natural",
    *(f"target {lower}" for lower in LOWER_BOUNDS),
]


def opened_with(text: str) -> ColumnElement[bool]:
    name = " ".join(text.lower().split())
    name = "natural" if name == "blackjack" else f"hard {name}" if name.isdigit() else name
    if name not in OPENINGS_IN_ORDER:
        raise BadInput(
            f"no hand starts as {quoted(text)}: write hard 5 to 19, soft 13 to 20, "
            '"pair of 8s", "pair of aces", natural, or "target 20"'
        )
    return _opening().in_([key for key, opening in _opening_names().items() if opening == name])


@dataclass(frozen=True, slots=True)
class Standing:
    """One row of `bj stats`. `group` is its day, month, session, rules or upcard."""

    player: str
    game: Game
    tally: Tally
    group: str | None = None


_FINISHED = (Outcome.WIN, Outcome.LOSS, Outcome.PUSH)
_UP = {Outcome.WIN.value: 1, Outcome.LOSS.value: -1, Outcome.PUSH.value: 0}

_Key = tuple[str | None, int, str]  # a group, a player's row and a game


def standings(connection: Connection, selection: Selection, by: By | None = None) -> list[Standing]:
    """One per player, game and group, by group and then by name.

    A tournament's hands are counted, but its chips are in no net unless the row is of it alone.
    """
    names = {player.id: player.name for player in all_players(connection).values()}
    tallies, staked = _sums(connection, selection, by)
    are_apart = selection.asks_for_tournaments or by is By.SESSION
    if not are_apart and selection.may_have_tournaments and has_tournaments(connection):
        # Taking them off afterwards keeps the first query on an index that knows no sittings.
        rounds = select(RoundRow.id).where(RoundRow.session_id.in_(TOURNAMENTS)).correlate(None)
        scores, scored = _sums(connection, selection, by, HandRow.round_id.in_(rounds))
        for key, score in scores.items():
            net = (tallies[key].net or 0) - (score.net or 0)
            tallies[key] = replace(tallies[key], net=net if staked[key] > scored[key] else None)

    place = {player_id: place for place, player_id in enumerate(names)}
    in_order = sorted(tallies, key=lambda key: (_order(by, key[0]), place[key[1]], key[2]))
    return [
        Standing(names[player_id], Game(game), tallies[group, player_id, game], group)
        for group, player_id, game in in_order
    ]


def _sums(
    connection: Connection, selection: Selection, by: By | None, *which: ColumnElement[bool]
) -> tuple[dict[_Key, Tally], dict[_Key, int]]:
    """Each row's tally, and how many of its hands had something at stake.

    The query's rows have the net, that count, the player, the game, and then their other figures.
    """
    columns: list[SQLColumnExpression[Any]] = [HandRow.player_id, HandRow.game]
    counts: list[SQLColumnExpression[Any]] = [func.count()]
    # One index is in order of outcome, but knows no times or sittings. The other is not sorted so.
    by_outcome = not by and selection == Selection(selection.players, selection.game)
    if by_outcome:
        columns.append(HandRow.outcome)
    else:
        counts += [how_many(HandRow.outcome == outcome) for outcome in _FINISHED]
        counts.append(total(case((HandRow.net.is_(None), case(_UP, value=HandRow.outcome)))))
    query = select(total(HandRow.net), func.count(HandRow.net), *columns, *counts)
    query = query.where(*selection.of_hands(), *which)
    if by:
        column, name_of = _grouping(by)
        label = cache(name_of)
        query = query.add_columns(column.label("grouped")).group_by(literal_column("grouped"))
    if by in (By.SESSION, By.RULES, By.UPCARD):
        query = query.join_from(HandRow, RoundRow).join(SessionRow)
    query = query.group_by(*columns)  # last, since a sort is quickest if its first key varies most

    groups = defaultdict(list)
    for row in raw_rows(connection, query):
        groups[label(row[-1]) if by else None, row[2], row[3]].append(row)
    tallies = {
        key: _tally_by_outcome(rows) if by_outcome else _tally(rows) for key, rows in groups.items()
    }
    return tallies, {key: sum(row[1] for row in rows) for key, rows in groups.items()}


def _tally_by_outcome(rows: Iterable[Any]) -> Tally:
    return Tally.of_all(
        [
            Tally.of(outcome, so_many, won)
            for net, staked, _, _, outcome, hands in rows
            for so_many, won in ((staked, net), (hands - staked, None))
            if so_many
        ]
    )


def _tally(rows: Iterable[Any]) -> Tally:
    nets, _, _, _, hands, wins, losses, pushes, ups, *_ = zip(*rows, strict=True)
    finished = sum(wins), sum(losses), sum(pushes)
    return Tally(*finished, sum(hands) - sum(finished), sum_if_any(nets), sum_if_any(ups))


def with_house(rows: list[Standing]) -> list[Standing]:
    """End each group with the house, which mirrors every blackjack hand in it."""
    groups: dict[str | None, list[Standing]] = defaultdict(list)
    for row in rows:
        groups[row.group].append(row)
    for group, members in groups.items():
        if tallies := [row.tally for row in members if row.game is Game.BLACKJACK]:
            house = sum(tallies, Tally()).mirrored()
            members.append(Standing(HOUSE, Game.BLACKJACK, house, group))
    return [row for members in groups.values() for row in members]


def _grouping(by: By) -> tuple[SQLColumnExpression[Any], Callable[[Any], str | None]]:
    """What the database groups on, and how one of its values is named."""
    match by:
        case By.DAY:
            return QUARTER, _local_day
        case By.WEEK:
            return QUARTER, lambda quarter: local_week(quarter * QUARTER_HOUR)
        case By.MONTH:
            return QUARTER, lambda quarter: _local_day(quarter)[: len("2025-07")]
        case By.NIGHT:
            return QUARTER, lambda quarter: night_of(quarter * QUARTER_HOUR).isoformat()
        case By.HAND:
            return _opening(), _opening_names().__getitem__
        case By.SESSION:
            return SessionRow.id, str
        case By.RULES:
            return SessionRow.rules, lambda rules: rules and stored_rules(rules).label
        case By.UPCARD:
            return RoundRow.upcard, lambda upcard: upcard and points_name(upcard)


def _local_day(quarter: int) -> str:
    return date.fromtimestamp(quarter * QUARTER_HOUR).isoformat()


def _order(by: By | None, group: str | None) -> tuple[bool, int, str]:
    """A group's place. Kind Of is last, and upcards run from 2 to 10 and then the ace."""
    if by is By.HAND:
        return False, OPENINGS_IN_ORDER.index(group or ""), ""
    length = (3 if group == "A" else len(group or "")) if by is By.UPCARD else 0
    return group is None, length, group or ""
