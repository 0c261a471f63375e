"""The lobby: the host, the guests, their talk and the clock, which all outlast each game."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from enum import Enum, auto
from itertools import count
from queue import SimpleQueue
from typing import Any, NamedTuple, Protocol, TypeVar

from bj.cli.hosting.connection import Connection, Ending, Event, GuestView, Message, Topic
from bj.cli.hosting.guests import ABSENT, Guests, State
from bj.cli.hosting.lobby.clock import Clock
from bj.cli.hosting.lobby.participant import Participant
from bj.cli.terminal.answers import Command
from bj.db.store.ledger import Ledger
from bj.game.errors import BjError
from bj.game.words import listed, plural

T = TypeVar("T")


class Game(Protocol):
    """What the lobby needs of the game that it has started last."""

    hosts_names: list[str]  # of the people at the host's keyboard

    @property
    def takes_newcomers(self) -> bool: ...

    def has_seat(self, name: str) -> bool: ...

    def is_in_play(self, name: str) -> bool:
        """Whether they have a seat, and chips to bet."""

    def name_for_a_guest(self, name: str) -> str:
        """The name as the table spells it. A computer's is refused, and so are the host's."""

    def describe(self, to: Connection) -> None:
        """Tell a newcomer what is being played."""

    def welcome(self, guest: Participant, to: Connection, *, is_new: bool) -> None:
        """Show the table to someone who has just come in, or back."""

    def obey(self, command: Command, typist: Connection) -> None:
        """Do `tally`, or the host's `join` or `leave` for a seat at their keyboard."""

    def update(self) -> None:
        """Catch up with who has come and gone, as far as the round allows."""

    def view_for(self, participant: Participant) -> GuestView:
        """The game's own part of what someone is shown."""


class Quitting(Enum):
    """How far the host has gone in ending a game."""

    NO = auto()
    AFTER_THIS_ROUND = auto()
    AT_ONCE = auto()


class WorkDone(NamedTuple):
    """The event of a worker's result."""

    future: Future[Any]
    then: Callable[[Any], None]
    what: str


class Lobby:
    """Only the game's thread changes it. Other threads put events in its `inbox`."""

    game: Game

    def __init__(
        self,
        keyboard: Connection,
        ledger: Ledger,
        clock: Clock,
        inbox: SimpleQueue[Event | WorkDone],
        workers: Executor,
    ) -> None:
        self.keyboard, self.ledger, self.clock, self.inbox = keyboard, ledger, clock, inbox
        self.host = Participant(state=State.SEATED, connection=keyboard)
        self.guests = Guests[Participant]()
        self.quitting = Quitting.NO
        self.host_can_be_asked = True  # for the next game: a script can't
        self.jobs_running = 0
        self._workers = workers
        self._next_id = count(1).__next__

    @property
    def everyone(self) -> list[Participant]:
        return [self.host, *self.guests]

    @property
    def audience(self) -> list[Participant]:
        """Those who hear the table: all who have given a name, until they have their ending."""
        named = (one for one in self.everyone if one.state is not State.NAMING)
        return [one for one in named if not one.has_left]

    def at(self, connection: Connection) -> Participant | None:
        return next((one for one in self.everyone if one.connection is connection), None)

    def name_of(self, participant: Participant) -> str:
        if participant is self.host:
            return next(iter(self.game.hosts_names), "The host")
        is_waiting = participant.state is State.WAITING
        return f"{participant.name} (waiting)" if is_waiting else participant.name

    def send(
        self, to: Iterable[Participant], topic: Topic, text: str, speaker: str | None = None
    ) -> None:
        message = Message(self._next_id(), topic, text, speaker)
        for participant in to:
            participant.send(message)

    def announce(self, text: str) -> None:
        self.send(self.audience, Topic.TABLE, text)

    def who_is_not_connected(self) -> str:
        """Words to open a prompt of the host's, if any guest is not."""
        absent = (one.name for one in self.guests if one.is_let_in and not one.is_connected)
        # A name that the prompt offers to let in is not named twice.
        names = [name for name in absent if name not in self.guests.names_for_the_first_enter()]
        return f"{listed(names)} {'are' if names[1:] else 'is'} not connected. " if names else ""

    def later(
        self,
        work: Callable[[], T],
        then: Callable[[T | None], None],
        what: str,
        *,
        wait: bool = False,
    ) -> None:
        """Do work on another thread, and `then` use its result here, or None if it failed."""
        self.jobs_running += 1
        job = WorkDone(self._workers.submit(work), then, what)
        if wait:
            self.finish(job)
        else:
            job.future.add_done_callback(lambda _: self.inbox.put(job))

    def finish(self, job: WorkDone) -> None:
        """A fault in one person's advice or summary is for the host to hear, and stops nobody."""
        self.jobs_running -= 1
        if error := job.future.exception():
            cause = error if isinstance(error, BjError) else repr(error)
            self.host.reply(f"{job.what} could not be worked out: {cause}.")
        job.then(None if error else job.future.result())

    def is_waited_for(self, participant: Participant) -> bool:
        is_ending_it = participant is self.host and self.quitting is not Quitting.NO
        return participant.state in (State.SEATED, State.WATCHING) and not is_ending_it

    def bring_back(self, participant: Participant) -> None:
        """Any sign of life ends an absence."""
        if participant.state not in ABSENT:
            return
        if missed := participant.rounds_away:
            self.send([participant], Topic.PRIVATE, f"You were away for {plural(missed, 'round')}.")
        self.guests.bring_back(participant)
        for open_question in participant.questions:
            open_question.ask_again(self.clock.playing_time)
        self.announce(f"{self.name_of(participant)} is back.")

    def hang_up(self, guest: Participant, ending: Ending) -> None:
        """Give someone who has gone their ending, and close their connection."""
        guest.ending = ending
        connection, guest.connection = guest.connection, None
        if connection:
            view = self.game.view_for(guest)
            connection.show(
                view._replace(state=guest.state, notice="", ending=ending, is_in_a_game=False)
            )
            connection.close()
