"""Asking questions of whoever is there. An answer is a line, and a bad one costs nothing."""

import re
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from itertools import count
from typing import Generic, TypeVar

from bj.cli.terminal.keyboard import discard_typed_ahead, read_line
from bj.cli.terminal.screen import COLOUR, Screen, is_interactive, screen
from bj.game.errors import BadInput, BjError, quoted
from bj.game.terms import Action
from bj.game.words import capitalised, listed, squeezed

T = TypeVar("T")

MAX_PIPED_MISSES = 10
DOUBLED_KEY_SECONDS = 0.35  # too soon after an answer for anyone to have read new cards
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
    Action.INSURE: "put up half your bet on the dealer having blackjack, which pays 2:1",
}

_ADVICE = "?: show the best play."
_ACTIONS = {word: action for action, key in KEYS.items() for word in (key, action.value)}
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


class Quit(Exception):
    """The player typed `q`, or the input ended."""


class NotOnOffer(BadInput):
    """The answer names an action that this hand can't take."""


class AskAgain(Exception):
    """The answer has had its reply, and the question still stands."""


next_id = count(1).__next__


class Kind(Enum):
    """What a question is about."""

    OTHER = auto()
    NAME = auto()
    READY = auto()
    BET = auto()
    REBUY = auto()
    DECISION = auto()  # or an offer; it takes only what is typed once its cards are shown


@dataclass(frozen=True, eq=False)
class Question(Generic[T]):
    """A question as data. However it is answered, the answer is a line for `read`.

    `choices` are the answers that a button may give, by label. A bet has `limits`, and a
    `default`. `advice` replies to `?`, once `on_advice` has made a note of the asking.
    """

    prompt: str
    read: Callable[[str], T]
    help: Sequence[str] = ()
    kind: Kind = Kind.OTHER
    who: str | None = None  # a seat's name, or None for whoever started the game
    choices: Mapping[str, str] = field(default_factory=dict)
    default: str = ""
    limits: tuple[int, int] | None = None
    title: str = ""  # the prompt, for a screen that has buttons in place of keys
    advice: Callable[[], str] | None = None
    on_advice: Callable[[], None] = lambda: None
    id: int = field(default_factory=next_id)

    def ask(self) -> T:
        """Ask at this keyboard, until the answer is a good one."""
        is_decision, keyboard, keys = self.kind is Kind.DECISION, screen().keys, ""
        if is_decision and keyboard:
            keys = "?q" + ("yn" if self.is_answered_by("y") else "".join(KEYS.values()))
        if is_decision and is_interactive() and not (keyboard and keyboard.is_after_a_key):
            time.sleep(self.wait_for_a_doubled_key(screen()))
            discard_typed_ahead()
        misses = 0
        while True:
            with suppress(AskAgain):
                return self.hear(read_line(self.prompt, keys), screen())
            self.stop_a_lost_script(misses := misses + 1)

    def is_answered_by(self, line: str) -> bool:
        with suppress(BadInput):
            self.read(line)
            return True
        return False

    def wait_for_a_doubled_key(self, typist: Screen) -> float:
        """How long to hold a decision back, if the last answer, typed twice, would decide it."""
        answer, given_at = typist.last_answer
        too_soon = max(given_at + DOUBLED_KEY_SECONDS - time.monotonic(), 0)
        return too_soon if self.is_answered_by(answer) else 0

    def stop_a_lost_script(self, misses: int) -> None:
        if misses == MAX_PIPED_MISSES and not sys.stdin.isatty():
            asked = quoted(COLOUR.sub("", self.prompt).strip(), 80)
            raise BjError(
                f"{misses} piped lines in a row did not answer {asked}: give one answer a line"
            )

    def hear(self, answer: str | None, typist: Screen) -> T:
        """Return what one line means, or reply to its typist and raise `AskAgain`."""
        if answer is None or squeezed(answer) in QUITTING:
            raise Quit
        if squeezed(answer) == "help":
            typist.say("\n".join([*self.help, *([_ADVICE] if self.advice else []), "q: quit."]))
        elif self.advice and squeezed(answer) == "?":
            self.on_advice()
            typist.say(self.advice())
        else:
            try:
                typist.last_answer = answer, time.monotonic()
                return self.read(answer)
            except BadInput as error:
                typist.say(f"{capitalised(str(error))}.")
        raise AskAgain


def ask(prompt: str, read: Callable[[str], T], help_: Sequence[str] = ()) -> T:
    return Question(prompt, read, help_).ask()


def confirm(question: str, *, yes: bool, done: str) -> None:
    """Go on only with a yes. `done` is what would happen, like `merged`."""
    help_ = ["y: go ahead. n: change nothing."]
    with suppress(Quit):
        yes = yes or ask(f"{question} (y/n): ", read_yes_no, help_)
    if not yes:
        raise BjError(f"nothing was {done}: answer y, or pass --yes")


def someone_agrees(question: str) -> bool:
    """Whether a person is there to ask, and says yes."""
    with suppress(Quit):
        return is_interactive() and ask(f"{question} (y/n): ", read_yes_no)
    return False


def read_yes_no(answer: str) -> bool:
    return _choose(answer, _YES_NO, "y or n")


def could_be_an_answer(line: str) -> bool:
    """Whether a line would answer some question at a table."""
    word = squeezed(line)
    words = (*_ACTIONS, *_YES_NO, *_AS_SAID, "?", "all", "allin", "ready")
    return word in words or bool(_AMOUNT.fullmatch(word))


def read_coming_or_going(answer: str) -> tuple[str, str]:
    """Read `join NAME` or `leave NAME` as its word and its name. Any other answer has no word."""
    word, name = [*answer.split(maxsplit=1), "", ""][:2]
    return (squeezed(word), name) if squeezed(word) in ("join", "leave") else ("", "")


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
