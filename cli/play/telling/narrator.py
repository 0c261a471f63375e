"""Telling a round of blackjack in lines, the same way live and in `bj history show`.

Nothing is printed until `tell`, so that a round is stored between an action and the news of it.
"""

from collections.abc import Mapping

from bj.cli.play.telling.room import Room
from bj.cli.report.tables import tabulated
from bj.cli.terminal.screen import Screen, Style, styled
from bj.cli.terminal.wording import chips, total_name, won_or_lost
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
from bj.game.view import RoundView, TableView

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

    def tell(self, room: Room, view: TableView | None = None) -> None:
        """Say what has happened since last time. It is stored already, so a pause risks nothing.

        The room is shown the `view`, with the dealer's cards arriving as they are told.
        """
        news, self._told = self.round.events[self._told :], len(self.round.events)
        now, dealer = self.round.view(), self.round.first_cards
        for event in news:
            is_showdown = isinstance(event, RoundEnded) and event.dealer_total
            if self._pause and (is_showdown or isinstance(event, DealerShowed)):
                if view:
                    room.show(view._replace(round=now._replace(dealer=dealer, results=())))
                room.wait(self._pause)
            dealer = event.cards if isinstance(event, DealerShowed) else dealer
            for terminal in room.terminals:
                self._tell_or_sum_up(terminal, event)
        if view:
            room.show(view)
        for terminal in room.terminals if news and now.turns else ():
            self._show_table(terminal, now)

    def retell(self, to: Screen) -> None:
        """Tell a round that is still in play to someone who has just come in."""
        for event in self.round.events[: self._told]:
            self._tell_or_sum_up(to, event)
        self._show_table(to, self.round.view())

    def _tell_or_sum_up(self, to: Screen, event: Event) -> None:
        """A computer's hand takes one line, once it is played."""
        match event:
            case HandPlayed(hand, action) if hand.seat.computer:
                if hand.done or action is Action.SPLIT:
                    to.say(f"{self._who(hand)} {_summed_up(to, hand, action)}")
            case TurnBegan(hand) | OfferAnswered(hand, _, False) if hand.seat.computer:
                pass
            case _:
                self._tell(to, event)

    def _show_table(self, to: Screen, view: RoundView) -> None:
        """Show how the round stands. In lines, the news has said it all."""

    def _tell(self, to: Screen, event: Event) -> None:
        match event:
            case CardsDealt(hands, upcard, hole_card):
                rows = [("Dealer", to.cards([None, upcard] if hole_card else [upcard]), "")]
                rows += [(self._who(hand), to.cards(hand.cards), _opening(hand)) for hand in hands]
                to.say_verbatim(tabulated(to, rows, (), range(3), "plain"))
            case OfferAnswered(hand, Action.SURRENDER, taken):
                to.say(f"{self._who(hand)} {'surrenders' if taken else 'plays on'}.")
            case OfferAnswered(hand, _, taken):
                to.say(f"{self._who(hand)} {'takes' if taken else 'declines'} insurance.")
            case NoNatural(insurance_lost):
                lost = ", so insurance is lost" if insurance_lost else ""
                to.say(f"Dealer checks: no natural{lost}.")
            case TurnBegan() if len(self.round.hands) == 1:
                to.say()  # the deal has just shown its cards
            case TurnBegan(hand, upcard):
                who = styled(self._who(hand), Style.BOLD)
                to.say(f"\n{who} to play: {_holds(to, hand)} against {to.card(upcard)}")
            case HandPassed(hand, why):
                to.say(f"\n{self._passed(to, hand, why)}")
            case HandPlayed(hand, action):
                to.say(f"{self._who(hand)} {_did(to, hand, action)}")
            case DealerShowed(turned=True):
                to.say(f"\nDealer turns over: {_holds(to, event)}")
            case DealerShowed(cards) if len(cards) == 2:
                to.say(f"\nDealer takes a second card: {_holds(to, event)}")
            case DealerShowed():
                to.say(f"Dealer hits: {_holds(to, event)}")
            case DealerStopped(total, why):
                hard = "hard " if self.round.rules.soft17 is Soft17.HIT else ""
                to.say(f"Dealer {_STOPS[why].format(total=total, least=f'{hard}{DEALER_STANDS}')}.")
            case CardsRanOut():
                to.say("Every card is on the table, so the round can't go on.")
            case RoundEnded(results, dealer_total):
                to.say()
                for result in results:
                    self._tell_result(to, result, dealer_total)

    def _passed(self, to: Screen, hand: HandView, why: NoChoice) -> str:
        who = styled(self._who(hand), Style.BOLD)
        if why is NoChoice.NATURAL:
            return f"{who} has a natural, and nothing to decide."
        return f"{who}: {_holds(to, hand)}, and {_NO_CHOICE[why]}."

    def _tell_result(self, to: Screen, result: Result, dealer_total: int | None) -> None:
        hand, won, insurance = result
        who = self._who(hand)
        if hand.reason is None:
            to.say(f"{who}: abandoned, which counts in no percentage.")
        else:
            why = _WHY[hand.reason].format(total=hand.total, dealer=dealer_total)
            net = "" if won is None else f" ({won_or_lost(won)})"
            to.say(f"{who} {styled(*VERDICTS[hand.reason.outcome])}: {why}{net}.")
        if insurance:
            verdict = "pays 2:1" if insurance > 0 else "is lost"
            name, net = self._names[hand.seat.number], won_or_lost(insurance)
            to.say(f"{name}'s insurance {verdict} ({net}).")

    def _who(self, hand: HandView) -> str:
        return hand_label(self._names[hand.seat.number], hand)


def hand_label(name: str, hand: HandView) -> str:
    return f"{name} (hand {hand.number} of {hand.of})" if hand.of > 1 else name


def _did(to: Screen, hand: HandView, action: Action) -> str:
    if action is Action.STAND:
        return f"stands on {hand.total}."
    if action in (Action.SURRENDER, Action.SPLIT):
        return f"{action}s."
    ending = ", bust." if hand.reason is Reason.BUST else ", and stands." if hand.done else ""
    return f"{action}s: {_holds(to, hand)}{ending}"


def _summed_up(to: Screen, hand: HandView, action: Action) -> str:
    if action in (Action.SURRENDER, Action.SPLIT) or len(hand.cards) == 2:
        return _did(to, hand, action)
    ending = "busts with" if hand.reason is Reason.BUST else "stands on"
    drawn = " ".join(map(to.short_card, hand.cards[2:]))
    verb = "doubles" if action is Action.DOUBLE else "hits"
    return f"{verb}, gets {drawn}, and {ending} {hand.total}."


def _holds(to: Screen, hand: HandView | DealerShowed) -> str:
    return f"{to.cards(hand.cards)} ({_total(hand)})"


def _opening(hand: HandView) -> str:
    total = "21, a natural" if hand.total == BLACKJACK else _total(hand)
    return f"({total}), bet {chips(hand.seat.bet)}" if hand.seat.bet else f"({total})"


def _total(hand: HandView | DealerShowed) -> str:
    return total_name(hand.total, hand.soft)
