"""The host or a guest, with their connection, their open questions and what they were told."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from bj.cli.hosting.connection import Connection, Ending, LastHand, Message, Topic, Typed
from bj.cli.hosting.guests import GONE, Guest
from bj.cli.terminal.prompts import Hint, Kind, Question

_MOST_UNHEARD = 1000  # lines
_MOST_KEPT = 100  # messages


@dataclass(eq=False)
class OpenQuestion:
    """A question, and what is `then` done with its answer. Its clock runs `since` a time."""

    question: Question[Any]
    then: Callable[[Any], None]
    since: float | None = None
    holds_up_the_table: bool = True
    shares_its_clock: bool = False  # as bets do
    # Asked after the bet clock started, so running out of time does not mark them away.
    was_asked_late: bool = False
    is_typing: bool = False
    is_warned: bool = False
    misses: int = 0
    hint: Hint | None = None

    def seconds_left(self, now: float, limit: float) -> float | None:
        """Typing extends the clock, to twice as long."""
        if self.since is None or not limit:
            return None
        return self.since + (2 * limit if self.is_typing else limit) - now

    def ask_again(self, now: float) -> None:
        """Someone has come back to it from being away."""
        if self.since is not None and self.shares_its_clock:
            self.was_asked_late = True
        elif self.since is not None:
            self.since = now

    def is_answered_by(self, typed: Typed) -> bool:
        """Whether a line was given for this question, and for no other."""
        connection = typed.connection
        is_a_name = self.question.kind is Kind.NAME and not connection.draws_the_view
        if connection.is_script or (is_a_name and typed.line):
            return True
        return typed.entered_at == self.question.id and typed.begun_at in (None, self.question.id)


@dataclass(eq=False)
class Participant(Guest[Connection]):
    """Several seats may share the host's keyboard, so there may be several `questions`."""

    questions: list[OpenQuestion] = field(default_factory=list)
    unheard: deque[Typed] = field(default_factory=lambda: deque(maxlen=_MOST_UNHEARD))
    messages: deque[Message] = field(default_factory=lambda: deque(maxlen=_MOST_KEPT))
    last_seen: int = 0  # the id of the last message that they had when they last typed
    talked_at: deque[float] = field(default_factory=deque)
    bells: int = 0
    probe_ends_at: float | None = None  # while the owner of the name they ask for is probed
    last_hand: LastHand | None = None
    may_have_missed_it: bool = False  # they were absent, or came on a new connection
    ending: Ending | None = None

    @property
    def open_question(self) -> OpenQuestion | None:
        """The one that is showing."""
        return self.questions[0] if self.questions else None

    @property
    def has_left(self) -> bool:
        """Whether they have gone, and are no longer waiting for their summary."""
        return self.state in GONE and bool(self.ending)

    def put(self, new: OpenQuestion) -> None:
        """A rebuy that is left open hides no other seat's question."""
        self.questions = sorted([*self.questions, new], key=lambda one: not one.holds_up_the_table)

    def withdraw(self, question: Question[Any]) -> None:
        self.questions = [one for one in self.questions if one.question is not question]

    def send(self, message: Message) -> None:
        self.messages.append(message)
        if self.connection and message.topic is not Topic.OWN_HAND:
            self.connection.deliver(message)

    def reply(self, text: str) -> None:
        """Say what matters only now, and so is not kept."""
        if self.connection:
            self.connection.say(text)

    def move_on(self) -> None:
        """They have answered in a game, so they have seen what came before."""
        self.last_hand, self.may_have_missed_it, self.ending = None, False, None
