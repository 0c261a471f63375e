"""What a typed line means at a table, and the words that say what can be typed."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import NamedTuple, TypeVar

from bj.game.errors import BadInput, quoted
from bj.game.terms import Action
from bj.game.words import listed, squeezed

T = TypeVar("T")

KEYS = {
    Action.HIT: "h",
    Action.STAND: "s",
    Action.DOUBLE: "d",
    Action.SPLIT: "p",
    Action.SURRENDER: "r",
}
MEANINGS = {
    Action.HIT: "take another card",
    Action.STAND: "keep your hand as it is",
    Action.DOUBLE: "double your stake, and take exactly one more card",
    Action.SPLIT: "play your two cards as two hands, each with the same stake",
    Action.SURRENDER: "give up this hand, and lose only half your stake",
    Action.INSURE: "put up half your bet on the dealer having blackjack, which pays 2:1",
}

_ACTIONS = {word: action for action, key in KEYS.items() for word in (key, action.value)}
COMING_OR_GOING = ("join", "leave")
YES_OR_NO = {"Yes": "y", "No": "n"}
_YES_NO = {"y": True, "yes": True, "n": False, "no": False}
# What people say at a table.
_AS_SAID = {
    **dict.fromkeys(("stay", "stick", "hold"), "stand"),
    **dict.fromkeys(("hitme", "twist", "card"), "hit"),
    **dict.fromkeys(("doubledown", "dd"), "double"),
    **dict.fromkeys(("yeah", "yep", "ok", "sure"), "yes"),
    **dict.fromkeys(("nope", "nah"), "no"),
}
_AMOUNT = re.compile(
    r"[$£€]?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15}(?:\.[0-9]{1,2})?)(k?)(?:[$£€]|chips?)?"
)


class NotOnOffer(BadInput):
    """The answer names an action that this hand can't take."""


def read_yes_no(answer: str) -> bool:
    return _choose(answer, _YES_NO, "y or n")


def could_be_an_answer(line: str) -> bool:
    """Whether a line would answer some question at a table."""
    word = squeezed(line)
    words = (*_ACTIONS, *_YES_NO, *_AS_SAID, "?", "all", "allin", "ready")
    return word in words or bool(_AMOUNT.fullmatch(word))


class Command(NamedTuple):
    """A word that is typed in place of an answer, like `join`, and the text after it."""

    word: str
    text: str = ""


def command_in(line: str, words: Collection[str]) -> Command | None:
    """The command that a line gives, if its first word is one of these."""
    first, text = [*line.split(maxsplit=1), "", ""][:2]
    return Command(squeezed(first), text) if squeezed(first) in words else None


def read_decision(
    answer: str, legal: tuple[Action, ...], objection: Callable[[Action], str | None]
) -> Action:
    """Read y or n for an offer, and otherwise a key. `objection` says why one is not legal."""
    if Action.DECLINE in legal:
        return legal[0] if read_yes_no(answer) else Action.DECLINE
    choices = listed((f"{KEYS[action]} to {action}" for action in legal), "or")
    if (action := _choose(answer, _ACTIONS, choices)) not in legal:
        raise NotOnOffer(f"{objection(action)}: type {choices}")
    return action


def decision_menu(legal: tuple[Action, ...]) -> str:
    if Action.DECLINE in legal:
        return "insurance? (y/n): " if Action.INSURE in legal else "surrender? (y/n): "
    return f"{listed(legal, 'or')}? ({'/'.join(KEYS[action] for action in legal)}): "


def decision_help(legal: tuple[Action, ...]) -> list[str]:
    if Action.DECLINE in legal:
        return [f"y: {MEANINGS[legal[0]]}.", "n: play on without."]
    return [f"{KEYS[action]}, or {action}: {MEANINGS[action]}." for action in legal]


def read_whole_number(answer: str, most: int, what: str, least: int = 1) -> int:
    digits = squeezed(answer)
    if digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= most:
        return int(digits)
    raise BadInput(f"{what} is a whole number from {least:,} to {most:,}, not {quoted(answer)}")


def read_bet(answer: str, most: int, what: str = "a bet", least: int = 1) -> int:
    """Read a bet like `100`, `$100`, `1,000` or `1.5k`."""
    if found := _AMOUNT.fullmatch(squeezed(answer)):
        amount = Decimal(found[1].replace(",", "")) * (1000 if found[2] else 1)
        if least <= amount <= most and not amount % 1:
            return int(amount)
    return read_whole_number(answer, most, what, least)


def _choose(answer: str, meanings: Mapping[str, T], choices: str) -> T:
    word = squeezed(answer)
    word = _AS_SAID.get(word, word)
    if word not in meanings:
        problem = f"{quoted(answer)} is not an answer here: " if answer else ""
        raise BadInput(f"{problem}type {choices}; q quits")
    return meanings[word]


KINDOF_QUESTION = "Deal more? y/n: "


KINDOF_HELP = (
    "y: take another card. Reach the target for +1, but over 22 is -1.",
    "n: stop, for 0.",
)


def read_deal_more(answer: str) -> Action:
    return Action.HIT if read_yes_no(answer) else Action.STAND


WHAT_TO_TYPE = "? gives advice, help says what you can type, and q quits."
HOW_TO_PLAY = (
    "Get nearer to 21 than the dealer, without going over.",
    "Cards count their number. J, Q and K are 10, and an ace is 11 or 1.",
    "Hit to take another card, or stand to stop. Over 21 is bust, and loses.",
    "Then the dealer turns their card over, and draws, usually to 17.",
    "A win pays your bet. An ace and a ten is a blackjack, and pays more.",
)
