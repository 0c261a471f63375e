"""A hand of Kind Of and its question, in their fixed wording, for the game and the drill."""

from collections.abc import Sequence

from bj.cli.terminal.drawing import fitted_cards
from bj.cli.terminal.prompts import read_yes_no
from bj.cli.terminal.screen import say_verbatim, screen, terminal_width
from bj.game.cards import Card
from bj.game.terms import Action

QUESTION = "Deal more? y/n: "
HELP = ("y: take another card. Reach the target for +1, but over 22 is -1.", "n: stop, for 0.")


def show_hand(hand: Sequence[Card], value: int) -> None:
    say_verbatim(f"Hand value is: {value}")
    if screen().draws:
        say_verbatim("\n".join(["Hand is: ", *fitted_cards(hand, terminal_width() or 80)]))
    else:
        say_verbatim(f"Hand is: {screen().cards(hand)}")


def read_deal_more(answer: str) -> Action:
    return Action.HIT if read_yes_no(answer) else Action.STAND
