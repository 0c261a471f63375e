"""Telling a round of Kind Of. The opening and the target's line are fixed wording."""

from collections.abc import Sequence

from bj.cli.terminal.drawing import show_hand
from bj.cli.terminal.prompts import KINDOF_HELP, KINDOF_QUESTION, read_deal_more
from bj.cli.terminal.screen import say, say_verbatim, terminal_width
from bj.game.events import KindOfCardDealt, KindOfEnded
from bj.game.kindof import MAXIMUM, KindOfRound
from bj.game.terms import Action, Reason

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


def show_opening() -> None:
    """Show the rules. A terminal breaks the long sentence to fit."""
    if terminal_width():
        say(OPENING.replace("otherwise\n", "otherwise "))
    else:
        say_verbatim(OPENING)


class KindOfNarrator:
    """The narrator of a round of Kind Of, which is used like blackjack's `Narrator`."""

    def __init__(self, round_: KindOfRound) -> None:
        self.round = round_
        self._told = 0

    def question(self) -> str:
        return KINDOF_QUESTION

    def read(self, answer: str) -> Action:
        return read_deal_more(answer)

    def help(self) -> Sequence[str]:
        return KINDOF_HELP

    def answer_for(self, action: Action) -> str:
        return "y" if action is Action.HIT else "n"

    def tell(self) -> None:
        news, self._told = self.round.events[self._told :], len(self.round.events)
        for event in news:
            match event:
                case KindOfCardDealt(lower, cards, value):
                    if len(cards) > 1:
                        say()
                    say_verbatim(f"Target lower bound: {lower}")
                    show_hand(cards, value)
                case KindOfEnded(reason, value):
                    say(_RESULTS[reason].format(value=value))
