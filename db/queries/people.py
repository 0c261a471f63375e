"""Each player's attendance, and their chips: the sum of their randomly dealt rounds with bets."""

from collections.abc import Iterable
from typing import TypedDict

from sqlalchemy import Connection, case, func, literal, select

from bj.db.models import HAND_ORDER, AnswerRow, HandRow
from bj.db.queries.selection import Selection, dealt_only, how_many, raw_rows
from bj.db.recording.notation import iso_time
from bj.db.recording.players import Player, all_players
from bj.game.tally import Purse
from bj.game.terms import Dealt, Game, Outcome, as_number


def purse_of(connection: Connection, player: Player | None) -> Purse:
    if not player:
        return Purse()
    theirs = dealt_only(Selection((player,), Game.BLACKJACK), Dealt.RANDOM).of_hands()
    opening_bet = case((HandRow.number == 1, HandRow.bet))
    query = select(opening_bet, HandRow.net).where(*theirs, HandRow.bet.is_not(None))
    return Purse.of(raw_rows(connection, query.order_by(*HAND_ORDER)))


def richest_first(connection: Connection, players: Iterable[Player]) -> dict[str, Purse]:
    """By what they have won, so that a rebuy puts nobody ahead."""
    purses = {player.name: purse_of(connection, player) for player in players}
    return dict(sorted(purses.items(), key=lambda it: -it[1].net))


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
