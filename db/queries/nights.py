"""A night in brief: who won, how everyone did, and its best hand."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import TypedDict

from sqlalchemy import Connection, func, select

from bj.db.models import HAND_ORDER, HandRow, RoundRow
from bj.db.queries.days import night_span
from bj.db.queries.grouping import By
from bj.db.queries.history import find_round
from bj.db.queries.selection import Selection
from bj.db.queries.stats import standings
from bj.db.recording.entries import Entry
from bj.game.money import as_number
from bj.game.nights import night_of, scores, winners
from bj.game.tally import Tally, tally_fields
from bj.game.terms import Game, Outcome


class NightPlayer(TypedDict):
    player: str
    game: Game
    hands: int
    wins: int
    losses: int
    pushes: int
    net: float | None


class BestHand(TypedDict):
    round_id: str
    player: str
    cards: str
    net: float
    dealer_cards: str | None


class NightFields(TypedDict):
    night: str
    winners: list[str]
    players: list[NightPlayer]
    best_hand: BestHand | None
    kindof: list[NightPlayer]


@dataclass(frozen=True)
class Summary:
    """Of any selection of hands. The tallies are by name, best first."""

    blackjack: dict[str, Tally]
    kindof: dict[str, Tally]
    best_hand: Entry | None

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


def summarise(connection: Connection, selection: Selection) -> Summary:
    rows = standings(connection, selection)
    blackjack, kindof = ({it.player: it.tally for it in rows if it.game is game} for game in Game)
    best_first = {name: blackjack[name] for name in scores(blackjack)} | blackjack
    return Summary(best_first, kindof, best_hand(connection, selection) if blackjack else None)


def summarise_night(connection: Connection, night: date, selection: Selection) -> Summary:
    return summarise(connection, selection.within(*night_span(night)))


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


def each_night(connection: Connection, selection: Selection) -> dict[str, dict[str, Tally]]:
    """Everyone's blackjack, by night, newest first."""
    nights: dict[str, dict[str, Tally]] = defaultdict(dict)
    for row in standings(connection, replace(selection, game=Game.BLACKJACK), By.NIGHT):
        nights[str(row.group)][row.player] = row.tally
    return dict(reversed(nights.items()))


def span_of(connection: Connection, selection: Selection) -> tuple[date, date] | None:
    """The first night with any of these hands, and the last."""
    times = select(func.min(HandRow.played_at), func.max(HandRow.played_at))
    first, last = connection.execute(times.where(*selection.of_hands())).one()
    return None if first is None else (night_of(first), night_of(last))


def night_fields(night: date, summary: Summary) -> NightFields:
    """`players` are those of blackjack, unless only Kind Of was played."""
    best = summary.best_hand
    return NightFields(
        night=night.isoformat(),
        winners=winners(summary.blackjack),
        players=summary.rows(Game.BLACKJACK) or summary.rows(Game.KINDOF),
        best_hand=best
        and BestHand(
            round_id=best.round_id,
            player=best.player,
            cards=best.cards,
            net=as_number(best.net),
            dealer_cards=best.dealer_cards,
        ),
        kindof=summary.rows(Game.KINDOF),
    )
