"""Telling a round of blackjack in lines, the same way live and in `bj history show`.

Nothing is printed until `tell`, so that a round is stored between an action and the news of it.
"""

import time
from collections.abc import Mapping, Sequence
from functools import partial

from bj.cli.report.tables import print_table
from bj.cli.terminal.prompts import decision_help, decision_menu, read_decision
from bj.cli.terminal.screen import Style, on_each_screen, say, screen, styled
from bj.cli.terminal.wording import chips, total_name, won_or_lost
from bj.game.cards import points_name
from bj.game.events import (
    CardsDealt,
    CardsRanOut,
    DealerShowed,
    DealerStopped,
    Event,
    HandPassed,
    HandPlayed,
    HandView,
    NoChoice,
    NoNatural,
    OfferAnswered,
    Result,
    RoundEnded,
    Stop,
    TurnBegan,
)
from bj.game.round import Round
from bj.game.rules import BLACKJACK, DEALER_STANDS, Soft17
from bj.game.terms import Action, Outcome, Reason

VERDICTS = {
    Outcome.WIN: ("wins", Style.GREEN),
    Outcome.LOSS: ("loses", Style.RED),
    Outcome.PUSH: ("pushes", Style.YELLOW),
}
_WHY = {
    Reason.NATURAL: "a natural",
    Reason.DEALER_BUST: "{total} stands and the dealer busts",
    Reason.HIGHER: "{total} beats the dealer's {dealer}",
    Reason.CHARLIE: "a Charlie, with {total}",
    Reason.BUST: "bust with {total}",
    Reason.DEALER_NATURAL: "the dealer has a natural",
    Reason.LOWER: "{total} is under the dealer's {dealer}",
    Reason.SURRENDER: "surrendered",
    Reason.BOTH_NATURALS: "both have naturals",
    Reason.EQUAL: "{total} ties the dealer's {dealer}",
}


_NO_CHOICE = {
    NoChoice.TWENTY_ONE: "21 stands",
    NoChoice.SPLIT_ACE: "a split ace takes one card",
}
_STOPS = {
    Stop.NATURAL: "has a natural",
    Stop.NOTHING_TO_BEAT: "draws nothing: every hand is already decided",
    Stop.BUST: "busts",
    Stop.AHEAD: "stands on {total}: already ahead of every standing hand",
    Stop.RULE: "stands on {total}: the rule is to stand on {least} or more",
}


class Narrator:
    """The teller of one round, in lines. `names` are by seat number."""

    def __init__(self, round_: Round, names: Mapping[int, str], pause: float = 0) -> None:
        self.round = round_
        self._names = names
        self._pause = pause
        self._told = 0

    def question(self) -> str:
        hand = self.round.view(self.round.turn)
        if Action.INSURE in self.round.legal:
            return f"{self._who(hand)}, insurance for {chips(hand.seat.insurance or 0)}? (y/n): "
        upcard = points_name(self.round.upcard.points)
        who = styled(self._who(hand), Style.BOLD)
        return f"{who}, {_total(hand)} vs {upcard}: {decision_menu(self.round.legal)}"

    def read(self, answer: str) -> Action:
        return read_decision(answer, self.round.legal, self.round.objection)

    def help(self) -> Sequence[str]:
        return decision_help(self.round.legal)

    def answer_for(self, action: Action) -> str:
        """What a player types to do `action` now."""
        if Action.DECLINE in self.round.legal:
            return "n" if action is Action.DECLINE else "y"
        return action

    def tell(self) -> None:
        """Say what has happened since last time. It is stored already, so a pause risks nothing."""
        news, self._told = self.round.events[self._told :], len(self.round.events)
        for event in news:
            is_showdown = isinstance(event, RoundEnded) and event.dealer_total
            if is_showdown or isinstance(event, DealerShowed):
                time.sleep(self._pause)
            on_each_screen(partial(self._tell, event))
        if news and not self.round.over:
            on_each_screen(self._show_table)

    def _show_table(self) -> None:
        """Show how the round stands. In lines, the news has said it all."""

    def _tell(self, event: Event) -> None:
        match event:
            case CardsDealt(hands, upcard, hole_card):
                rows = [("Dealer", screen().cards([None, upcard] if hole_card else [upcard]), "")]
                rows += [
                    (self._who(hand), screen().cards(hand.cards), _opening(hand)) for hand in hands
                ]
                print_table(rows, left=range(3), style="plain")
            case OfferAnswered(hand, Action.SURRENDER, taken):
                say(f"{self._who(hand)} {'surrenders' if taken else 'plays on'}.")
            case OfferAnswered(hand, _, taken):
                say(f"{self._who(hand)} {'takes' if taken else 'declines'} insurance.")
            case NoNatural(insurance_lost):
                lost = ", so insurance is lost" if insurance_lost else ""
                say(f"Dealer checks: no natural{lost}.")
            case TurnBegan() if len(self.round.hands) == 1:
                say()  # the deal has just shown its cards
            case TurnBegan(hand, upcard):
                who = styled(self._who(hand), Style.BOLD)
                say(f"\n{who} to play: {self._holds(hand)} against {screen().card(upcard)}")
            case HandPassed(hand, why):
                say(f"\n{self._passed(hand, why)}")
            case HandPlayed(hand, action):
                say(f"{self._who(hand)} {self._did(hand, action)}")
            case DealerShowed(turned=True):
                say(f"\nDealer turns over: {self._holds(event)}")
            case DealerShowed(cards) if len(cards) == 2:
                say(f"\nDealer takes a second card: {self._holds(event)}")
            case DealerShowed():
                say(f"Dealer hits: {self._holds(event)}")
            case DealerStopped(total, why):
                hard = "hard " if self.round.rules.soft17 is Soft17.HIT else ""
                say(f"Dealer {_STOPS[why].format(total=total, least=f'{hard}{DEALER_STANDS}')}.")
            case CardsRanOut():
                say("Every card is on the table, so the round can't go on.")
            case RoundEnded(results, dealer_total):
                say()
                for result in results:
                    self._tell_result(result, dealer_total)

    def _passed(self, hand: HandView, why: NoChoice) -> str:
        who = styled(self._who(hand), Style.BOLD)
        if why is NoChoice.NATURAL:
            return f"{who} has a natural, and nothing to decide."
        return f"{who}: {self._holds(hand)}, and {_NO_CHOICE[why]}."

    def _did(self, hand: HandView, action: Action) -> str:
        if action is Action.STAND:
            return f"stands on {hand.total}."
        if action in (Action.SURRENDER, Action.SPLIT):
            return f"{action}s."
        ending = ", bust." if hand.reason is Reason.BUST else ", and stands." if hand.done else ""
        return f"{action}s: {self._holds(hand)}{ending}"

    def _tell_result(self, result: Result, dealer_total: int | None) -> None:
        hand, won, insurance = result
        who = self._who(hand)
        if hand.reason is None:
            say(f"{who}: abandoned, which counts in no percentage.")
        else:
            why = _WHY[hand.reason].format(total=hand.total, dealer=dealer_total)
            net = "" if won is None else f" ({won_or_lost(won)})"
            say(f"{who} {styled(*VERDICTS[hand.reason.outcome])}: {why}{net}.")
        if insurance:
            verdict = "pays 2:1" if insurance > 0 else "is lost"
            name, net = self._names[hand.seat.number], won_or_lost(insurance)
            say(f"{name}'s insurance {verdict} ({net}).")

    def _who(self, hand: HandView) -> str:
        name = self._names[hand.seat.number]
        return f"{name} (hand {hand.number} of {hand.of})" if hand.of > 1 else name

    def _holds(self, hand: HandView | DealerShowed) -> str:
        return f"{screen().cards(hand.cards)} ({_total(hand)})"


def _opening(hand: HandView) -> str:
    total = "21, a natural" if hand.total == BLACKJACK else _total(hand)
    return f"({total}), bet {chips(hand.seat.bet)}" if hand.seat.bet else f"({total})"


def _total(hand: HandView | DealerShowed) -> str:
    return total_name(hand.total, hand.soft)
