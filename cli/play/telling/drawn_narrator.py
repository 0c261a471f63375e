"""Telling a round on a terminal: the table is drawn, and lines say only the rest."""

from collections.abc import Sequence

from bj.cli.play.telling.narrator import VERDICTS, Narrator
from bj.cli.play.telling.room import Room
from bj.cli.play.telling.table_drawing import Spot, draw_showdown, draw_table
from bj.cli.play.telling.tournament_places import in_the_race, places_line
from bj.cli.terminal.screen import Screen, Style, styled
from bj.cli.terminal.wording import chips, total_name, won_or_lost
from bj.game.events import (
    CardsDealt,
    DealerShowed,
    DealerStopped,
    Event,
    HandPassed,
    HandPlayed,
    HandView,
    NoChoice,
    NoNatural,
    Result,
    RoundEnded,
    Stop,
    TurnBegan,
)
from bj.game.rules import BLACKJACK
from bj.game.terms import Action, Reason
from bj.game.view import Place, RoundView, TableView

_BLACKJACK = "Blackjack!"
DECIDED = {
    Reason.BUST: ("bust", Style.RED),
    Reason.NATURAL: (_BLACKJACK, Style.GREEN),
    Reason.CHARLIE: ("Charlie!", Style.GREEN),
    Reason.SURRENDER: ("surrendered", Style.RED),
}


class DrawnNarrator(Narrator):
    """A narrator that draws the table on each screen that can show one."""

    reserve = 1  # lines that must fit on the screen under the showdown
    _places: Sequence[Place] = ()  # in a tournament

    def tell(self, room: Room, view: TableView | None = None) -> None:
        self._places = view.places if view else ()
        super().tell(room, view)

    def _show_table(self, to: Screen, view: RoundView) -> None:
        if to.draws:
            asked = view.turns[0].hand if view.turns else None
            spots = [self._spot(hand, _standing(hand), hand == asked) for hand in view.hands]
            race = in_the_race(self._places, [turn.seat.number for turn in view.turns])
            footer = places_line(to, race).split("\n") if race else ()
            to.say_verbatim(draw_table(to, view.dealer, spots, footer) + "\n")

    def _tell(self, to: Screen, event: Event) -> None:
        match event:
            case _ if not to.draws:
                super()._tell(to, event)
            case CardsDealt() | TurnBegan() | HandPassed(_, NoChoice.NATURAL):
                pass  # the drawing shows it
            case HandPlayed(hand, action) if (
                action in (Action.STAND, Action.SURRENDER) or not hand.done
            ):
                pass
            case HandPlayed(hand, action):
                drew = (
                    "" if action is Action.SPLIT else f" and gets {to.short_card(hand.cards[-1])}"
                )
                to.say(f"{self._who(hand)} {action}s{drew}: {total_name(hand.total, hand.soft)}")
            case HandPassed(hand, why):
                to.say(self._passed(to, hand, why))
            case NoNatural(insurance_lost):
                lost = ", so insurance is lost" if insurance_lost else ""
                to.say(f"Dealer checks: no blackjack{lost}.")
            case DealerShowed(cards, total, soft, turned):
                verb, card = ("turns over", cards[0]) if turned else ("draws", cards[-1])
                to.say(f"Dealer {verb} {to.short_card(card)}: {total_name(total, soft)}")
            case DealerStopped(total, why):
                if why is Stop.AHEAD:  # any other reason shows in the cards
                    to.say(f"Dealer stands on {total}, already ahead.")
            case RoundEnded(results, dealer_total) if dealer_total:
                dealer, spots = self.round.dealer.cards, list(map(self._result, results))
                result = dealers_result(dealer_total, len(dealer))
                to.say_verbatim(draw_showdown(to, dealer, result, spots, self.reserve))
            case _:
                super()._tell(to, event)

    def _spot(self, hand: HandView, remark: str, active: bool = False) -> Spot:
        return Spot(hand, self._names[hand.seat.number], remark, active)

    def _result(self, result: Result) -> Spot:
        words, style = verdict_on(result)
        words = f"{words} {won_or_lost(result.won)}" if result.won else words
        spot = self._spot(result.hand, styled(words, style))
        return spot._replace(footnote=insurance_in_brief(result))


def verdict_on(result: Result) -> tuple[str, Style]:
    """A word like `wins`, and its colour."""
    reason = result.hand.reason or Reason.UNFINISHED
    return DECIDED.get(reason) or VERDICTS[reason.outcome]


def insurance_in_brief(result: Result) -> str:
    return f"insurance {won_or_lost(result.insurance)}" if result.insurance else ""


def _standing(hand: HandView) -> str:
    if hand.reason in DECIDED:
        return styled(*DECIDED[hand.reason])
    bet = f"bet {chips(hand.seat.bet * hand.stake)}" if hand.seat.bet else ""
    return f"stands  {bet}" if hand.done else bet


def dealers_result(total: int, cards: int) -> str:
    if total > BLACKJACK:
        return f"{total} bust"
    return _BLACKJACK if (total, cards) == (BLACKJACK, 2) else str(total)
