"""Who is there to answer, and so what kind of game this is."""

from typing import NamedTuple, TypeVar

from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import is_interactive, screen

T = TypeVar("T")
PAUSE_SECONDS = 0.5


class Manner(NamedTuple):
    """The kind of game. A command decides it once, and passes it on."""

    attended: bool  # a person is there, who can be asked what a script would not expect
    rounds_wait: bool  # a round that is left comes before any new one
    chips_last: bool  # from one sitting to the next
    pause: float  # seconds, before each of the dealer's cards

    @classmethod
    def here(cls, *, for_own_chips: bool = False) -> "Manner":
        """A pipe plays the same game every time, and so takes nothing from earlier ones."""
        attended = is_interactive()
        pause = PAUSE_SECONDS if screen().draws else 0
        return cls(attended, attended, attended and for_own_chips, pause)


class Room:
    """Where each seat's answers come from. In this one, everyone shares the keyboard."""

    def ask(self, name: str, question: Question[T]) -> T:
        return question.ask()
