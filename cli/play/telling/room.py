"""Where a game is played: whose screens are told, and how a person is asked."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from bj.cli.names import name_meant
from bj.cli.terminal.keyboard import discard_typed_ahead
from bj.cli.terminal.prompts import Question
from bj.cli.terminal.screen import Screen, is_interactive, screen
from bj.db.store.ledger import Ledger
from bj.game.counting import Count
from bj.game.terms import Action
from bj.game.view import TableView

if TYPE_CHECKING:  # the first prompt does not wait for the reports
    from bj.cli.play.telling.summary import Summary

T = TypeVar("T")

PAUSE_SECONDS = 0.5  # before each of the dealer's cards


class Away(Exception):
    """Whoever was asked has gone, or has let their time run out."""


class Room:
    """A room in which everyone shares one keyboard and one screen. A hosted one has more.

    With a `person_present`, it may ask what a script would not expect. At a hosted table there
    always is one, even if a script is at this keyboard: `here_is_a_person` tells those apart.
    """

    rebuys_on_sitting_down = True  # for someone who is broke, with no question
    hosted_with: str | None = None  # the settings, as the ledger keeps them
    retell: Callable[[Screen], None] | None = None  # the round in play, for whoever comes in late

    def __init__(self) -> None:
        self.here = screen()
        self.person_present = self.here_is_a_person = is_interactive()
        self.pause = PAUSE_SECONDS if screen().draws else 0

    @property
    def is_hosted(self) -> bool:
        return False

    def guests(self) -> Mapping[str, Collection[str]]:
        """Those who are not at this keyboard, each with the browsers that they have used."""
        return {}

    @property
    def plays_quickly(self) -> bool:
        """Whether rounds follow each other with as few words and questions as can be."""
        return self.is_hosted or self.here.is_quick

    def skips_play_again(self, view: TableView) -> bool:
        return self.plays_quickly and view.table.bets and not view.fixed_bet

    def command(self, command: str) -> str:
        """A command that starts a game, with any flag that starts it in this room again."""
        return command

    @property
    def terminals(self) -> Sequence[Screen]:
        """The screens that are told the round. Any other draws it from the table's view."""
        return [self.here]

    def expect(self, names: Collection[str]) -> None:
        """These seated people are guests, who have yet to come. Here, all are asked."""

    def is_away(self, name: str) -> bool:
        return False

    def say(self, text: str = "") -> None:
        """Say something to the whole table."""
        self.here.say(text)

    def tell(self, name: str, text: str) -> None:
        """Say something to whoever answers for one seat."""
        self.here.say(text)

    def played_for(self, name: str, action: Action) -> None:
        self.say(f"{name} is away, so the chart plays that hand: {action}.")

    def narrate(self, text: str = "") -> None:
        """Say what the table's view shows anyway."""
        for each in self.terminals:
            each.say(text)

    def sum_up(self, summarise: Callable[[], "Summary | None"]) -> None:
        """Tell whoever is at this keyboard how the game went."""
        if summary := summarise():
            summary.say(self.here)

    def show(self, view: TableView) -> None:
        """Make this the view that pages draw."""

    def wait(self, seconds: float) -> None:
        time.sleep(self.here.less_the_wait(seconds))

    def discard_typed_ahead(self) -> None:
        """Forget what a person has typed for a question that has not been asked yet."""
        if self.person_present:
            discard_typed_ahead()

    def ask_early(self, question: Callable[[], Question[T]]) -> Question[T] | None:
        """Let someone with a screen of their own answer now, and return what to `ask` later."""
        return None

    def name_meant(self, ledger: Ledger, name: str, seated: Collection[str]) -> str:
        """Ask a person whether a new name, typed in the middle of a game, is a slip."""
        return name_meant(ledger, name, seated) if self.person_present else name

    def ask(self, question: Question[T]) -> T:
        """Wait for the answer. At a hosted table, it may raise `Away`."""
        return question.ask()

    def shown_only_to(self, names: Collection[str]) -> AbstractContextManager[None]:
        """In the block, no other guest sees the table."""
        return nullcontext()


@dataclass(frozen=True)
class GameSetup:
    """What stays the same for all the rounds that one command plays."""

    ledger: Ledger
    room: Room
    coach: bool = False
    count: Count | None = None  # that the coach expects to be played by
