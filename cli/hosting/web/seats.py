"""The seats and hands of a table's view, in the words and figures that the page shows."""

from collections.abc import Collection
from typing import NamedTuple

from bj.cli.play.telling.drawn_narrator import (
    DECIDED,
    dealers_result,
    insurance_in_brief,
    verdict_on,
)
from bj.cli.terminal.wording import chips, grouped, total_name, won_or_lost
from bj.game.cards import Card
from bj.game.events import HandView, Result
from bj.game.hand import count
from bj.game.rules import BLACKJACK
from bj.game.terms import Reason
from bj.game.view import TableView


class DrawnHand(NamedTuple):
    """A hand has a `stake` until it has a `verdict`, and an `amount` once it is paid."""

    cards: tuple[Card, ...]
    total: int
    is_soft: bool
    is_in_play: bool  # of several, it is the one being played
    stake: str
    verdict: str
    amount: str
    colour: str
    insurance: str


class DrawnSeat(NamedTuple):
    name: str
    is_own: bool
    place: int | None
    chips: str
    absence: str = ""  # `away` or `out`
    bet: str = ""  # for the coming round, or a word for one that is not shown
    is_asked: bool = False
    hands: tuple[DrawnHand, ...] = ()

    @property
    def footnote(self) -> str:
        return ", ".join(filter(None, [self.absence, *(hand.insurance for hand in self.hands)]))


def drawn_seats(
    table: TableView,
    own_name: str,
    away: Collection[str],
    have_bet: Collection[str],
    own_bet: int | None,
) -> list[DrawnSeat]:
    """Everyone in a seat, and then those who are out of a tournament."""
    asked = {turn.seat.number for turn in table.turns}
    seats = []
    for seat in table.seats:
        is_own = seat.name == own_name
        bet = own_bet if is_own else seat.bet
        seats.append(
            DrawnSeat(
                seat.name,
                is_own,
                seat.place,
                "" if seat.stack is None else chips(seat.stack),
                "away" if seat.name in away else "",
                _bet_in_words(table, bet) if seat.name in have_bet else "",
                seat.number in asked,
                drawn_hands(table, seat.name),
            )
        )
    seated = {seat.name for seat in table.seats}
    return seats + [
        DrawnSeat(one.name, one.name == own_name, one.place, chips(one.stack), "out")
        for one in table.places
        if one.name not in seated
    ]


def _bet_in_words(table: TableView, bet: int | None) -> str:
    if bet is None:
        return "has bet"
    if not bet:
        return "sits out"
    return f"bet {grouped(bet)}" if table.table.bets else "ready"


def drawn_hands(table: TableView, name: str) -> tuple[DrawnHand, ...]:
    seat = next((one for one in table.seats if one.name == name), None)
    if not (seat and (round_ := table.round)):
        return ()
    results = {result.hand: result for result in round_.results}
    in_play = round_.turns[0].hand if round_.turns else None
    return tuple(
        _drawn_hand(hand, results.get(hand), is_in_play=hand == in_play and hand.of > 1)
        for hand in round_.hands
        if hand.seat.number == seat.number
    )


def _drawn_hand(hand: HandView, result: Result | None, *, is_in_play: bool) -> DrawnHand:
    verdict, style = DECIDED.get(hand.reason or Reason.UNFINISHED, ("", None))
    if result and hand.reason:
        verdict, style = verdict_on(result)
    return DrawnHand(
        hand.cards,
        hand.total,
        is_soft=total_name(hand.total, hand.soft) != str(hand.total),
        is_in_play=is_in_play,
        stake=chips(hand.seat.bet * hand.stake) if hand.seat.bet else "",
        verdict=verdict,
        amount=won_or_lost(result.won) if result and result.won else "",
        colour=style.name.lower() if style else "",
        insurance=insurance_in_brief(result) if result else _insurance_so_far(hand),
    )


def _insurance_so_far(hand: HandView) -> str:
    if not (hand.is_insured and (cost := hand.seat.insurance)):
        return ""
    return f"insurance {won_or_lost(-cost) if hand.has_lost_its_insurance else chips(cost)}"


def dealers_total(cards: tuple[Card | None, ...]) -> str:
    """Of the cards that are face up."""
    shown = [card.points for card in cards if card]
    total, soft = count(shown)
    if total >= BLACKJACK:
        return dealers_result(total, len(shown))
    return total_name(total, soft and len(shown) > 1)
