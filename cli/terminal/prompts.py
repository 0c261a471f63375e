"""Asking questions of whoever is there. An answer is a line, and a bad one costs nothing."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from bj.cli.terminal.answers import KEYS, read_yes_no
from bj.cli.terminal.keyboard import discard_typed_ahead, read_line
from bj.cli.terminal.screen import COLOUR, Screen, is_interactive, screen
from bj.game.errors import BadInput, BjError, quoted
from bj.game.words import capitalised, squeezed

T = TypeVar("T")

MAX_PIPED_MISSES = 10
DOUBLED_KEY_SECONDS = 0.35  # too soon after an answer for anyone to have read new cards
QUITTING = ("q", "quit")
_ADVICE = "?: show the best play."


class Quit(Exception):
    """The player typed `q`, or the input ended."""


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


class Hint(NamedTuple):
    """The reply to `?`. A page marks the button for its `answer`, and gives the `reason`."""

    text: str
    answer: str = ""
    reason: str = ""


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
    advice: Callable[[], Hint] | None = None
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
            typist.say(self.advice().text)
        else:
            try:
                return self.take(answer, typist)
            except BadInput as error:
                typist.say(f"{capitalised(str(error))}.")
        raise AskAgain

    def take(self, answer: str, typist: Screen) -> T:
        """Read a line as the answer, even if it is a word like `q`."""
        typist.last_answer = answer, time.monotonic()
        return self.read(answer)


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
