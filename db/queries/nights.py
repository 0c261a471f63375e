"""A night in brief: who came first, how everyone did, and its best hand."""

from dataclasses import dataclass, replace
from datetime import date
from typing import TypedDict

from sqlalchemy import Connection, func, select

from bj.db.models import HAND_ORDER, HandRow, RoundRow
from bj.db.queries.days import night_span
from bj.db.queries.history import find_round
from bj.db.queries.night_by_night import with_a_result
from bj.db.queries.night_hands import nights_hands
from bj.db.queries.selection import Selection
from bj.db.queries.standings import standings
from bj.db.recording.entries import Entry
from bj.game.nights import ahead_by
from bj.game.tally import Tally, tally_fields
from bj.game.terms import Dealt, Game, Outcome


class NightPlayer(TypedDict):
    player: str
    game: Game
    hands: int
    wins: int
    losses: int
    pushes: int
    net: float | None


@dataclass(frozen=True)
class Summary:
    """Of a night's hands. The tallies are by name, best first."""

    blackjack: dict[str, Tally]
    kindof: dict[str, Tally]
    best_hand: Entry | None
    stacked: bool

    def rows(self, game: Game) -> list[NightPlayer]:
        tallies = self.blackjack if game is Game.BLACKJACK else self.kindof
        return [
            NightPlayer(
                player=name,
                game=game,
                hands=it.hands,
                wins=it.wins,
                losses=it.losses,
                pushes=it.pushes,
                net=tally_fields(it)["net"],
            )
            for name, it in tallies.items()
        ]


def summarise_night(connection: Connection, night: date, selection: Selection) -> Summary:
    hands = nights_hands(connection, selection.within(*night_span(night)))
    rows = with_a_result(standings(connection, hands))
    blackjack, kindof = ({it.player: it.tally for it in rows if it.game is game} for game in Game)
    best_first = {name: blackjack[name] for name in ahead_by(blackjack)} | blackjack
    return Summary(best_first, kindof, best_hand(connection, hands), hands.dealt is Dealt.STACKED)


def best_hand(connection: Connection, selection: Selection) -> Entry | None:
    """The biggest win at blackjack. Of equals, the highest total, and then the longest hand."""
    cards = func.length(HandRow.cards) - func.length(func.replace(HandRow.cards, " ", ""))
    size = (func.coalesce(HandRow.net, 0).desc(), HandRow.total.desc(), cards.desc())
    wins = select(HandRow.round_id, HandRow.seat, HandRow.number).where(
        *replace(selection, game=Game.BLACKJACK).of_hands(), HandRow.outcome == Outcome.WIN
    )
    best = connection.execute(wins.order_by(*size, *HAND_ORDER, HandRow.seat).limit(1)).first()
    if not best:
        return None
    round_id = connection.execute(select(RoundRow.uuid).where(RoundRow.id == best[0])).scalar_one()
    return next(it for it in find_round(connection, round_id) if (it.seat, it.hand) == best[1:])
