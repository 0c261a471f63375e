"""Telling a round of Kind Of. The opening and the target's line are fixed wording."""

from bj.cli.play.telling.room import Room
from bj.cli.terminal.drawing import show_hand
from bj.cli.terminal.screen import Screen
from bj.game.events import KindOfCardDealt, KindOfEnded
from bj.game.kindof import MAXIMUM, KindOfRound
from bj.game.terms import Reason
from bj.game.view import TableView

OPENING = """\
Cards 2-10 are worth their numeric value.
J, Q, K have a value of 11.
An A has a value of 12 as a spade and 1 for other suits.
Over 3 rounds, you will try to reach or exceed a target value, without going over 22!
If you go over, you get -1 points; if you are within range, you get +1 points; otherwise
you get 0 points."""

_RESULTS = {
    Reason.IN_RANGE: "{value} is within range: +1 point.",
    Reason.BUST: f"{{value}} is over {MAXIMUM}: -1 point.",
    Reason.STOPPED_SHORT: "{value} is under the target: 0 points.",
    Reason.UNFINISHED: "The round is abandoned, and counts in no percentage.",
}


def show_opening(to: Screen) -> None:
    """Show the rules. A terminal breaks the long sentence to fit."""
    if to.width:
        to.say(OPENING.replace("otherwise\n", "otherwise "))
    else:
        to.say_verbatim(OPENING)


class KindOfNarrator:
    """The narrator of a round of Kind Of, which is used like blackjack's `Narrator`."""

    def __init__(self, round_: KindOfRound) -> None:
        self.round = round_
        self._told = 0

    def tell(self, room: Room, view: TableView | None = None) -> None:
        to = room.here  # it is played alone
        news, self._told = self.round.events[self._told :], len(self.round.events)
        for event in news:
            match event:
                case KindOfCardDealt(lower, cards, value):
                    if len(cards) > 1:
                        to.say()
                    to.say_verbatim(f"Target lower bound: {lower}")
                    show_hand(cards, value)
                case KindOfEnded(reason, value):
                    to.say(_RESULTS[reason].format(value=value))
