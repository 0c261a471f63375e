"""Telling a round of blackjack on a terminal: the table is drawn, and lines say only the rest."""

import time

from bj.cli.play.felt import Spot, draw_table
from bj.cli.play.narrator import VERDICTS, Narrator
from bj.cli.terminal.screen import Style, say, say_verbatim, styled
from bj.cli.terminal.wording import chips, total_name
from bj.game.events import (
    CardsDealt,
    DealerShowed,
    Event,
    HandPassed,
    HandPlayed,
    HandView,
    RoundEnded,
    TurnBegan,
)
from bj.game.terms import Action, Reason

PAUSE_SECONDS = 0.5

_DECIDED = {
    Reason.BUST: ("bust", Style.RED),
    Reason.NATURAL: ("natural", Style.GREEN),
    Reason.CHARLIE: ("Charlie", Style.GREEN),
    Reason.SURRENDER: ("surrendered", Style.RED),
}


class DrawnNarrator(Narrator):
    """The round is already stored when it is told, so the pauses put nothing at risk."""

    _drawn_at = 0  # events

    def tell(self) -> None:
        super().tell()
        round_ = self.round
        if not round_.over and self._drawn_at < len(round_.events):
            self._drawn_at = len(round_.events)
            views = [(round_.view(hand), hand is round_.turn) for hand in round_.hands]
            spots = [self._spot(view, _standing(view), active) for view, active in views]
            say_verbatim(draw_table(round_.dealer_showing, "", spots, self._faces) + "\n")

    def _tell(self, event: Event) -> None:
        match event:
            case CardsDealt() | TurnBegan():
                pass  # the drawing shows it
            case HandPlayed(hand, action) if action is Action.STAND or not hand.done:
                pass
            case HandPassed(hand, why):
                say(self._passed(hand, why))
            case DealerShowed(cards, total, soft, turned):
                time.sleep(PAUSE_SECONDS)
                verb, card = ("turns over", cards[0]) if turned else ("draws", cards[-1])
                say(f"Dealer {verb} {self._faces.card(card)}: {total_name(total, soft)}")
            case RoundEnded(results, dealer_total) if dealer_total:
                time.sleep(PAUSE_SECONDS)
                spots = [self._spot(it.hand, _verdict(it.hand)) for it in results]
                say_verbatim(
                    draw_table(self.round.dealer_showing, str(dealer_total), spots, self._faces)
                )
                for result in results:
                    self._tell_result(result, dealer_total)
            case _:
                super()._tell(event)

    def _spot(self, hand: HandView, remark: str, active: bool = False) -> Spot:
        return Spot(hand, self._names[hand.seat.number], remark, active)


def _standing(hand: HandView) -> str:
    if hand.reason in _DECIDED:
        return styled(*_DECIDED[hand.reason])
    bet = f"bet {chips(hand.seat.bet * hand.stake)}" if hand.seat.bet else ""
    return f"stands  {bet}" if hand.done else bet


def _verdict(hand: HandView) -> str:
    return styled(*VERDICTS[hand.reason.outcome]) if hand.reason else ""
