"""Telling a round of blackjack on a terminal: the table is drawn, and lines say only the rest."""

from bj.cli.play.felt import Spot, draw_showdown, draw_table
from bj.cli.play.narrator import VERDICTS, Narrator
from bj.cli.terminal.screen import Style, say, say_verbatim, screen, styled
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

_BLACKJACK = "Blackjack!"
_DECIDED = {
    Reason.BUST: ("bust", Style.RED),
    Reason.NATURAL: (_BLACKJACK, Style.GREEN),
    Reason.CHARLIE: ("Charlie!", Style.GREEN),
    Reason.SURRENDER: ("surrendered", Style.RED),
}


class DrawnNarrator(Narrator):
    """It draws the table on each screen that can show one, and tells the others in lines."""

    reserve = 1  # lines that must fit on the screen under the showdown

    def _show_table(self) -> None:
        if screen().draws:
            views = [(self.round.view(hand), hand is self.round.turn) for hand in self.round.hands]
            spots = [self._spot(view, _standing(view), active) for view, active in views]
            say_verbatim(draw_table(self.round.dealer_showing, spots) + "\n")

    def _tell(self, event: Event) -> None:
        match event:
            case _ if not screen().draws:
                super()._tell(event)
            case CardsDealt() | TurnBegan() | HandPassed(_, NoChoice.NATURAL):
                pass  # the drawing shows it
            case HandPlayed(hand, action) if (
                action in (Action.STAND, Action.SURRENDER) or not hand.done
            ):
                pass
            case HandPlayed(hand, action):
                say(f"{self._who(hand)} {action}s: {self._holds(hand)}")
            case HandPassed(hand, why):
                say(self._passed(hand, why))
            case NoNatural(insurance_lost):
                say(f"Dealer checks: no blackjack{', so insurance is lost' * insurance_lost}.")
            case DealerShowed(cards, total, soft, turned):
                verb, card = ("turns over", cards[0]) if turned else ("draws", cards[-1])
                say(f"Dealer {verb} {screen().card(card)}: {total_name(total, soft)}")
            case DealerStopped(total, why):
                if why is Stop.AHEAD:  # any other reason shows in the cards
                    say(f"Dealer stands on {total}, already ahead.")
            case RoundEnded(results, dealer_total) if dealer_total:
                dealer, spots = self.round.dealer.cards, list(map(self._result, results))
                result = _dealers_result(dealer_total, len(dealer))
                say_verbatim(draw_showdown(dealer, result, spots, self.reserve))
            case _:
                super()._tell(event)

    def _spot(self, hand: HandView, remark: str, active: bool = False) -> Spot:
        return Spot(hand, self._names[hand.seat.number], remark, active)

    def _result(self, result: Result) -> Spot:
        hand, won, insurance = result
        reason = hand.reason or Reason.UNFINISHED
        verdict = _DECIDED.get(reason) or VERDICTS[reason.outcome]
        amount = f" {won_or_lost(won)}" if won else ""
        aside = f"insurance {won_or_lost(insurance)}" if insurance else ""
        return self._spot(hand, styled(verdict[0] + amount, verdict[1]))._replace(aside=aside)


def _standing(hand: HandView) -> str:
    if hand.reason in _DECIDED:
        return styled(*_DECIDED[hand.reason])
    bet = f"bet {chips(hand.seat.bet * hand.stake)}" if hand.seat.bet else ""
    return f"stands  {bet}" if hand.done else bet


def _dealers_result(total: int, cards: int) -> str:
    if total > BLACKJACK:
        return f"{total} bust"
    return _BLACKJACK if (total, cards) == (BLACKJACK, 2) else str(total)
