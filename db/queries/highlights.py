"""One player's record beyond its totals: streaks, naturals, scores, the running result."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from bj.db.models import HAND_ORDER, HandRow, RoundRow
from bj.db.queries.selection import BET, NET, Selection, raw_rows, total
from bj.db.recording.players import Player
from bj.game.kindof import ROUNDS
from bj.game.money import UNIT
from bj.game.terms import Game, Outcome, Reason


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
    """For a selection of one player and one game."""
    where = selection.of_hands()

    def ended(*reasons: Reason) -> int:
        hands = select(func.count()).select_from(HandRow).where(*where)
        return sum(
            connection.execute(
                hands.where(HandRow.outcome == reason.outcome, HandRow.reason == reason)
            ).scalar_one()
            for reason in reasons
        )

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
    """At blackjack."""
    where = Selection((player,), Game.BLACKJACK).of_hands()
    if without_sitting:
        where.append(HandRow.sitting != without_sitting)
    biggest = connection.scalar(select(func.max(HandRow.net)).where(*where))
    return Bests(max(_streaks(connection, where)), max(biggest or 0, 0))


def _streaks(connection: Connection, where: Sequence[ColumnElement[bool]]) -> list[int]:
    """The length of each streak in turn, after a first of 0. Losing ones are negative."""
    signs = case({Outcome.WIN.value: 1, Outcome.LOSS.value: -1}, value=HandRow.outcome)
    # Asking for `signs` keeps SQLite on the index that is already in order of play.
    query = select(signs).where(*where, signs.is_not(None)).order_by(*HAND_ORDER)
    rows = chain.from_iterable(raw_rows(connection, query))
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


def running_result(connection: Connection, selection: Selection) -> Sequence[float]:
    """The result so far after each hand, in opening bets or points."""
    query = select(NET, BET).where(*selection.of_hands())
    # An abandoned hand is no step of the line, unless it had already lost its insurance.
    query = query.where((HandRow.outcome != Outcome.ABANDONED) | (NET != 0))
    rows = connection.execute(query.order_by(*HAND_ORDER))
    return array("d", accumulate(net / bet for net, bet in rows))
