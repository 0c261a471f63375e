"""A connection to the table: a screen that is shown it, and the events that come back from there.

A server makes connections and reports their events. It knows no rule of the table.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from bj.cli.hosting.guests import UNKNOWN, Origin, State
from bj.cli.play.telling.summary import Summary
from bj.cli.play.telling.tally import TallyRow
from bj.cli.terminal.prompts import Hint, Question
from bj.cli.terminal.screen import Screen
from bj.game.record import TableChoice
from bj.game.view import TableView

LONGEST_LINE = 200  # characters, besides any `say`
SAY = "say "


class Topic(Enum):
    """What a message is."""

    TALK = auto()
    TABLE = auto()  # news for everyone, like who sat down
    PRIVATE = auto()  # for one person, like the coach's remarks
    OWN_HAND = auto()  # how their hand ended, which is only for whoever missed it


class Message(NamedTuple):
    """A line that is kept for whoever is disconnected. Only talk has a `speaker`."""

    id: int
    topic: Topic
    text: str
    speaker: str | None = None


class LastHand(NamedTuple):
    """The table at the end of the last round that someone played."""

    view: TableView
    was_played_by_the_chart: bool


class Ending(NamedTuple):
    """Why a game is over for someone, and how it went."""

    why: str
    summary: Summary | None = None


class GuestView(NamedTuple):
    """All that is before one person now, besides the messages that they have been sent."""

    state: State = State.NAMING
    name: str = ""  # theirs, once they are let in
    rules: TableChoice | None = None
    tournament_rounds: int | None = None  # if the game is one
    table: TableView | None = None  # between rounds, it still has the cards of the last
    question: Question[Any] | None = None
    hint: Hint | None = None  # for that question
    notice: str = ""  # why they are not playing just now, if they are not
    waiting_for: Sequence[str] = ()
    clock: int = 0  # seconds for an answer, or 0 for no limit
    seconds_left: int | None = None  # of a clock that is running out: theirs, or the awaited one's
    is_paused: bool = False
    bells: int = 0  # that have been rung for them so far
    away: Collection[str] = ()
    have_bet: Collection[str] = ()
    own_bet: int | None = None  # for the coming round. A tournament's is sealed from all others
    tally: Sequence[TallyRow] = ()
    last_hand: LastHand | None = None  # until they next answer
    missed_hand: LastHand | None = None  # the same, if they may not have seen it
    ending: Ending | None = None  # of their last game, until they next answer
    is_in_a_game: bool = True  # False once it has ended, or they have gone


@dataclass(eq=False)
class Connection(Screen):
    """What is said to it waits for the next `show`, so that one step is one packet."""

    draws_the_view: ClassVar = False  # and so needs no telling of the round

    origin: Origin = UNKNOWN
    is_named: bool = False  # its guest has given a name
    _news: deque[str] = field(default_factory=deque)

    def write(self, text: str) -> None:
        self._news.append(self.coloured(text))

    def take_news(self) -> str:
        return "".join(self._news.popleft() for _ in range(len(self._news)))

    @property
    def is_script(self) -> bool:
        """Whether its lines may be written ahead, and so wait for their questions."""
        return not self.size

    @property
    def takes_commands(self) -> bool:
        return False

    def show(self, view: GuestView) -> None:
        raise NotImplementedError

    def deliver(self, message: Message) -> None:
        raise NotImplementedError

    def catch_up(self, messages: Sequence[Message], last_seen: int) -> None:
        """Give someone who has come back the latest messages. They saw those up to an id."""
        raise NotImplementedError

    def close(self) -> None:
        """Hang up, after what was last shown."""
        raise NotImplementedError

    def displace(self) -> None:
        """Hang up, because its guest has come on another connection."""
        self.say("Your seat is now on another screen.")
        self.show(GuestView())
        self.close()

    def start_a_game(self) -> None:
        """The evening's next game is about to be described."""

    def heard(self, line: str) -> None:
        """The table has come to this line."""

    def refuse(self, line: str, why: str) -> None:
        """The line was no use, or its talk was not said."""
        self.say(why)

    def answered(self) -> None:
        """The line was an answer in a game, and so no part of a flood."""

    def probe(self) -> None:
        """Find out soon whether the other end is still there."""


class Connected(NamedTuple):
    connection: Connection


class Disconnected(NamedTuple):
    connection: Connection


class Typing(NamedTuple):
    connection: Connection


class Typed(NamedTuple):
    """A line, or None at the end of the input, with the ids of the questions that were showing."""

    connection: Connection
    line: str | None
    begun_at: int | None = None
    entered_at: int | None = None


Event = Connected | Disconnected | Typing | Typed
Report = Callable[[Event], None]
