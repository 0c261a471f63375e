"""Asking questions. An answer is a line; a bad one is asked again and costs nothing."""

import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from bj.cli.terminal.keyboard import discard_typed_ahead, read_line
from bj.cli.terminal.screen import is_interactive, say
from bj.game.errors import BadInput, BjError, quoted
from bj.game.terms import Action
from bj.game.words import listed

T = TypeVar("T")

MAX_PIPED_MISSES = 10
QUITTING = ("q", "quit")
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
    Action.INSURE: "put up half your bet on the dealer having blackjack, which pays 2 to 1",
}

_ADVICE = "?: show the best play."
_ACTIONS = {word: action for action, key in KEYS.items() for word in (key, action.value)}
_YES_NO = {"y": True, "yes": True, "n": False, "no": False}
# What people say at a table. A pipe keeps to the words above.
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


class Quit(Exception):
    """The player typed `q`, or the input ended."""


class NotOnOffer(BadInput):
    """The answer names an action that this hand can't take."""


def ask(
    prompt: str,
    read: Callable[[str], T],
    advise: Callable[[], None] | None = None,
    help_: Sequence[str] = (),
) -> T:
    """Ask until `read` accepts the answer. `advise` answers a `?`, and `help_` a `help`."""
    misses = 0
    while True:
        answer = read_line(prompt)
        if answer is None or squeezed(answer) in QUITTING:
            raise Quit
        if squeezed(answer) == "help" and is_interactive():
            for line in (*help_, *([_ADVICE] if advise else []), "q: quit."):
                say(line)
        elif advise and squeezed(answer) == "?":
            advise()
        else:
            try:
                return read(answer)
            except BadInput as error:
                message = str(error)
                say(f"{message[0].upper()}{message[1:]}.")
        misses += 1
        if misses == MAX_PIPED_MISSES and not sys.stdin.isatty():
            raise BjError(
                f"{misses} piped lines in a row did not answer {quoted(prompt.strip(), 80)}: "
                "give one answer a line"
            )


def ask_decision(
    prompt: str, read: Callable[[str], T], advise: Callable[[], None] | None, help_: Sequence[str]
) -> T:
    """Like `ask`, but it takes only what is typed from now on, so a doubled key plays no hand."""
    discard_typed_ahead()
    return ask(prompt, read, advise, help_)


def squeezed(answer: str) -> str:
    """A person's keyboard may be set to full-width letters."""
    plain = unicodedata.normalize("NFKC", answer) if is_interactive() else answer
    return "".join(plain.lower().split())


def confirm(question: str, *, yes: bool, done: str) -> None:
    """Go on only with a yes. `done` is what would happen, like `merged`."""
    with suppress(Quit):
        yes = yes or ask(
            f"{question} (y/n): ", read_yes_no, help_=["y: go ahead. n: change nothing."]
        )
    if not yes:
        raise BjError(f"nothing was {done}: answer y, or pass --yes")


def read_yes_no(answer: str) -> bool:
    return _choose(answer, _YES_NO, "y or n")


def read_action(
    answer: str, legal: tuple[Action, ...], objection: Callable[[Action], str | None]
) -> Action:
    """`objection` says why an action is not legal."""
    choices = listed((f"{KEYS[action]} to {action}" for action in legal), "or")
    action = _choose(answer, _ACTIONS, choices)
    if action not in legal:
        raise NotOnOffer(f"{objection(action)}: type {choices}")
    return action


def read_decision(
    answer: str, legal: tuple[Action, ...], objection: Callable[[Action], str | None]
) -> Action:
    """An offer is taken or declined with y or n. Any other decision is answered by its key."""
    if Action.DECLINE in legal:
        return legal[0] if read_yes_no(answer) else Action.DECLINE
    return read_action(answer, legal, objection)


def action_menu(legal: tuple[Action, ...]) -> str:
    return f"{listed(legal, 'or')}? ({'/'.join(KEYS[action] for action in legal)}): "


def decision_menu(legal: tuple[Action, ...]) -> str:
    if Action.DECLINE in legal:
        return "insurance? (y/n): " if Action.INSURE in legal else "surrender? (y/n): "
    return action_menu(legal)


def decision_help(legal: tuple[Action, ...]) -> list[str]:
    if Action.DECLINE in legal:
        return [f"y: {MEANINGS[legal[0]]}.", "n: play on without."]
    return [f"{KEYS[action]}, or {action}: {MEANINGS[action]}." for action in legal]


def read_whole_number(answer: str, most: int, what: str) -> int:
    digits = squeezed(answer)
    if digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= most:
        return int(digits)
    raise BadInput(f"{what} is a whole number from 1 to {most}, not {quoted(answer)}")


def read_bet(answer: str, most: int) -> int:
    """A person may write `$100`, `1,000` or `1.5k`."""
    if is_interactive() and (found := _AMOUNT.fullmatch(squeezed(answer))):
        amount = Decimal(found[1].replace(",", "")) * (1000 if found[2] else 1)
        if 1 <= amount <= most and not amount % 1:
            return int(amount)
    return read_whole_number(answer, most, "a bet")


def _choose(answer: str, meanings: Mapping[str, T], choices: str) -> T:
    word = squeezed(answer)
    word = _AS_SAID.get(word, word) if is_interactive() else word
    if word not in meanings:
        problem = f"{quoted(answer)} is not an answer here: " if answer else ""
        raise BadInput(f"{problem}type {choices}; q quits")
    return meanings[word]
