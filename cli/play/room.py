"""What a command decides once for a whole game: its manner, and where its answers come from."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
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
    def here(cls, *, for_own_chips: bool = False, with_guests: bool = False) -> "Manner":
        """A pipe plays the same game every time, and so takes nothing from earlier ones."""
        attended = is_interactive() or with_guests
        pause = PAUSE_SECONDS if screen().draws else 0
        return cls(attended, attended, attended and for_own_chips, pause)


class Room:
    """Where each seat's answers come from. In this one, everyone shares the keyboard."""

    guests: Collection[str] | None = None  # None unless the table is hosted
    retell: Callable[[], None] | None = None  # the round in play, for whoever comes in late

    @property
    def is_hosted(self) -> bool:
        return self.guests is not None

    def has_guest(self, name: str) -> bool:
        return name in (self.guests or ())

    def ask(self, name: str | None, question: Question[T]) -> T:
        """Ask a player or, with no `name`, whoever is at the keyboard. A guest may be `Away`."""
        return question.ask()

    def ask_ahead(self, name: str, question: Question[T]) -> None:
        """Let a guest answer now what `ask` will ask."""

    def is_away(self, name: str) -> bool:
        return False

    def between_rounds(self) -> AbstractContextManager[None]:
        """In the block, guests take and give up seats."""
        return nullcontext()

    def among(self, names: Collection[str]) -> AbstractContextManager[None]:
        """In the block, no other guests see what is said."""
        return nullcontext()

    def aloud(self) -> AbstractContextManager[None]:
        """A reply to an answer is for whoever gave it, but in this block everyone sees it."""
        return nullcontext()

    def aside(self, name: str) -> AbstractContextManager[None]:
        """In the block, what is said is for this player's screen alone."""
        return nullcontext()


class Away(Exception):
    """Whoever was asked has gone, or has let their time run out."""
