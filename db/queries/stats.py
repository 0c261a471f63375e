"""The rows of `bj stats` and `bj players list`: counts, streaks, running results and chips."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, chain, groupby
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from sqlalchemy import ColumnElement, Connection, case, func, literal, select

from bj.db.models import HAND_ORDER, TOURNAMENTS, AnswerRow, HandRow, RoundRow, count_of
from bj.db.queries.selection import NET, Selection, dealt_only, how_many, raw_rows, total
from bj.db.queries.standings import standings, with_house
from bj.db.queries.terms import By, NightResult, Sort
from bj.db.recording.entries import iso_time
from bj.db.recording.players import Player, all_players
from bj.db.store.ledger import Ledger
from bj.game.kindof import ROUNDS
from bj.game.names import HOUSE, is_house, name_key
from bj.game.tally import Purse, TallyFields, for_chips, tally_fields
from bj.game.terms import UNIT, Dealt, Game, Outcome, Reason, as_number


class StatFields(TallyFields):
    """A row of `bj stats`. With `--by`, it also has a key of that name.

    For one player it has their `Highlights`, their chips, and their best and worst night.
    """

    player: str
    game: Game
    started_at: NotRequired[str]  # of a session
    best_score: NotRequired[int | None]
    mean_score: NotRequired[float | None]
    chips: NotRequired[float]
    best_night: NotRequired[NightResult | None]
    worst_night: NotRequired[NightResult | None]
    nights: NotRequired[int]  # that those two are chosen from


def stat_rows(
    ledger: Ledger,
    selection: Selection,
    named: Sequence[str],
    by: By | None = None,
    sort: Sort | None = None,
    min_hands: int = 0,
) -> list[StatFields]:
    """The rows of `bj stats`. `named` are the selected players, and perhaps the house."""
    with ledger.reading() as connection:
        if named and not any(map(is_house, named)):
            found = standings(connection, selection, by)
        else:  # the house mirrors everyone, whoever else is named
            keys = set(map(name_key, named))
            everyone = with_house(standings(connection, replace(selection, players=()), by))
            found = [row for row in everyone if not keys or name_key(row.player) in keys]
        rows: list[dict[str, Any]] = [
            {"player": row.player, "game": row.game}
            | ({by.value: row.group} if by else {})
            | dict(tally_fields(row.tally))
            for row in found
            if row.tally.hands >= min_hands
        ]
        if by is By.SESSION:
            starts = select(RoundRow.session_id, func.min(RoundRow.played_at))
            started = dict(connection.execute(starts.group_by(RoundRow.session_id)).all())
            for row in rows:
                row["started_at"] = iso_time(started[row["session"]])
        if len(named) == len(selection.players) == 1 and not by:
            from bj.db.queries.nights import best_and_worst_night  # which most tables do without

            chips = as_number(purse_of(connection, selection.players[0]).chips)
            for row in rows:
                of_game = replace(selection, game=row["game"])
                row |= asdict(highlights(connection, of_game))
                row["chips"] = chips
                row |= best_and_worst_night(connection, of_game, for_chips([row["net"]]))
    return cast(list[StatFields], _sorted(rows, sort) if sort else rows)


def count_selected(ledger: Ledger, selection: Selection) -> int:
    """How many hands, abandoned ones included."""
    with ledger.reading() as connection:
        return count_of(connection, HandRow, *selection.of_hands())


def has_any_hand(connection: Connection, selection: Selection) -> bool:
    return bool(
        connection.execute(select(HandRow.seat).where(*selection.of_hands()).limit(1)).all()
    )


def _sorted(rows: list[dict[str, Any]], key: Sort) -> list[dict[str, Any]]:
    """Players first, then the house, which is not a competitor."""
    if key is Sort.PLAYER:
        return sorted(rows, key=lambda row: (row["player"] == HOUSE, name_key(row["player"])))
    return sorted(
        rows, key=lambda row: (row["player"] == HOUSE, row[key] is None, -(row[key] or 0))
    )


@dataclass(frozen=True, slots=True)
class Highlights:
    """A push or an abandoned hand neither extends a streak nor ends it."""

    naturals: int | None
    busts: int
    current_streak: int  # wins above zero, losses below
    longest_win_streak: int
    longest_loss_streak: int
    best_score: int | None
    mean_score: float | None


def highlights(connection: Connection, selection: Selection) -> Highlights:
    """The highlights of one player at one game."""
    where = selection.of_hands()

    def ended(*reasons: Reason) -> int:
        each = ((HandRow.outcome == reason.outcome, HandRow.reason == reason) for reason in reasons)
        return sum(count_of(connection, HandRow, *where, *so) for so in each)

    streaks = _streaks(connection, where)
    kindof = selection.game is Game.KINDOF
    scores = _game_scores(connection, selection) if kindof else []
    return Highlights(
        naturals=None if kindof else ended(Reason.NATURAL, Reason.BOTH_NATURALS),
        busts=ended(Reason.BUST),
        current_streak=streaks[-1],
        longest_win_streak=max(streaks),
        longest_loss_streak=-min(streaks),
        best_score=max(scores, default=None),
        mean_score=round(sum(scores) / len(scores), 2) if scores else None,
    )


class Bests(NamedTuple):
    streak: int  # of wins
    hand: int  # the most tenths of a chip won on one


def personal_bests(
    connection: Connection, player: Player, without_sitting: str | None = None
) -> Bests:
    where = Selection((player,), Game.BLACKJACK).of_hands()
    if without_sitting:
        where.append(HandRow.sitting != without_sitting)
    for_own_chips = HandRow.sitting.not_in(TOURNAMENTS)
    biggest = connection.scalar(select(func.max(HandRow.net)).where(*where, for_own_chips))
    return Bests(max(_streaks(connection, where)), max(biggest or 0, 0))


def _streaks(connection: Connection, where: Sequence[ColumnElement[bool]]) -> list[int]:
    """The length of each streak in turn, after a first of 0. Losing ones are negative."""
    signs = case({Outcome.WIN.value: 1, Outcome.LOSS.value: -1}, value=HandRow.outcome)
    query = select(signs).where(*where).order_by(*HAND_ORDER)
    rows = filter(None, chain.from_iterable(raw_rows(connection, query)))
    return [0, *(sum(run) for _, run in groupby(rows))]


def _game_scores(connection: Connection, selection: Selection) -> list[int]:
    """The final score of each game of Kind Of that was played to its end."""
    games = (
        select(total(HandRow.net))
        .join_from(HandRow, RoundRow)
        .where(*selection.of_hands(), HandRow.outcome != Outcome.ABANDONED)
        .group_by(RoundRow.session_id)
        .having(func.count() == ROUNDS)
    )
    return [tenths // UNIT for tenths in connection.scalars(games)]


def running_result(
    connection: Connection, selection: Selection, *, for_stakes: bool
) -> Sequence[float]:
    """The result so far after each hand: of those for chips or points, or else of the others."""
    query = select(NET).where(*selection.for_own_chips().of_hands())
    query = query.where(HandRow.net.is_not(None) if for_stakes else HandRow.net.is_(None))
    # An abandoned hand is no step of the line, unless it had already lost its insurance.
    query = query.where((HandRow.outcome != Outcome.ABANDONED) | (NET != 0))
    nets = chain.from_iterable(raw_rows(connection, query.order_by(*HAND_ORDER)))
    return array("d", (tenths / UNIT for tenths in accumulate(nets)))


def purse_of(connection: Connection, player: Player | None) -> Purse:
    """A player's chips: the sum of their randomly dealt rounds with bets, wherever played."""
    if not player:
        return Purse()
    theirs = dealt_only(Selection((player,), Game.BLACKJACK), Dealt.RANDOM).of_hands()
    opening_bet = case((HandRow.number == 1, HandRow.bet))
    query = select(opening_bet, HandRow.net).where(*theirs, HandRow.bet.is_not(None))
    return Purse.of(raw_rows(connection, query.order_by(*HAND_ORDER)))


def richest_first(connection: Connection, players: Iterable[Player]) -> dict[str, Purse]:
    """Purses in order of what they have won, so that a rebuy puts nobody ahead."""
    purses = {player.name: purse_of(connection, player) for player in players}
    return dict(sorted(purses.items(), key=lambda item: -item[1].net))


class PersonFields(TypedDict):
    player: str
    hands: int
    first_played: str
    last_played: str
    chips: float
    rebuys: int


def people(connection: Connection) -> list[PersonFields]:
    """Everyone, with their finished hands. Someone who has only drilled has those times."""
    answered = func.min(AnswerRow.answered_at), func.max(AnswerRow.answered_at)
    practice = select(AnswerRow.player_id, literal(0), *answered).group_by(AnswerRow.player_id)
    finished = how_many(HandRow.outcome != Outcome.ABANDONED)
    played = func.min(HandRow.played_at), func.max(HandRow.played_at)
    play = select(HandRow.player_id, finished, *played).group_by(HandRow.player_id)
    figures = {id_: rest for query in (practice, play) for id_, *rest in connection.execute(query)}
    return [
        PersonFields(
            player=player.name,
            hands=figures[player.id][0],
            first_played=iso_time(figures[player.id][1]),
            last_played=iso_time(figures[player.id][2]),
            chips=as_number((purse := purse_of(connection, player)).chips),
            rebuys=purse.rebuys,
        )
        for player in all_players(connection).values()
        if player.id in figures
    ]
