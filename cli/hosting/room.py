"""The room of a hosted table: everyone is heard at once, while the game waits for some of them."""

import gc
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from bj.cli.hosting.attendee import TICK, USUAL_SECONDS, WARNING_SECONDS, Asked, Attendee, Clock
from bj.cli.hosting.connection import (
    Connected,
    Connection,
    Disconnected,
    Event,
    GuestView,
    Typed,
    Typing,
)
from bj.cli.hosting.guests import Guests
from bj.cli.hosting.hearing import Hearing
from bj.cli.hosting.open_bets import OpenBets
from bj.cli.hosting.servers import Servers
from bj.cli.hosting.settings import Hosting
from bj.cli.hosting.terminals import KeyboardConnection
from bj.cli.play.running.blackjack_dealer import BlackjackDealer
from bj.cli.play.telling.room import Away, Room
from bj.cli.terminal.prompts import Kind, Question
from bj.cli.terminal.screen import Screen, screen
from bj.db.store.location import LedgerError
from bj.game.loop import Dealer
from bj.game.view import TableView
from bj.game.words import listed, some_of

T = TypeVar("T")

_LITTLE_GARBAGE = 5000  # objects


class HostedRoom(Room):
    """The game runs on one thread, and hears of every keyboard and server through one queue."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self._happenings = SimpleQueue[Event]()
        self._servers = Servers(hosting, self._happenings.put)
        own = screen()
        self._keyboard = KeyboardConnection(own.ascii, own.plain, own.at_the_door, is_named=True)
        self._host = Attendee(self._keyboard)
        self._named: dict[str, Attendee] = {}
        self._links: dict[Connection, Attendee] = {}  # of the guests who are connected
        self.here, self.person_present = self._keyboard, True
        self.guests, self.hosted_with = self._named.keys(), hosting.to_store
        self.clock = Clock()
        self._seconds = USUAL_SECONDS if hosting.clock is None else hosting.clock
        self._answers: dict[int, Any] = {}  # by question, until they are collected
        self.view: TableView | None = None
        self._only: Collection[str] | None = None
        self._last_asked: tuple[Attendee, int] | None = None  # who needs no bell for more cards

    def close(self) -> None:
        self._servers.close()
        self._keyboard.loop.close()

    @contextmanager
    def serving(self, dealer: Dealer) -> Iterator[None]:
        # Start-up is over. From here, garbage is collected little and often, which nobody notices.
        gc.freeze()
        gc.set_threshold(_LITTLE_GARBAGE)
        table, why = cast(BlackjackDealer, dealer), "The host has ended the game."
        self._guests = Guests(table, self._named, self._links, self.clock, self._later)
        invite = self._servers.invite
        self._hearing = Hearing(self._host, self._guests, table.seats, invite, self._later)
        table.between_rounds = OpenBets(table, self, self._guests)
        table.setup.ledger.notify = self._tell_of_a_wait
        servers = self._servers.running(str(table.setup.ledger.location))
        with servers, self._keyboard.reporting_to(self._happenings.put):
            self._workers = ThreadPoolExecutor(2)
            try:
                invite(self.here)
                yield
                why = "The game is over." if table.between_rounds.is_over else why
            except LedgerError:
                why = "The game has stopped: the host's computer can't store the rounds."
                raise
            finally:
                self._guests.remember_browsers()
                for guest in list(self._links.values()):
                    shows = self._watches(guest) and table.between_rounds.is_over
                    last_round = GuestView(self.view if shows else None, guest.name)
                    self._guests.send_home(guest, why, last_round)
                self._keyboard.close()
                self._workers.shutdown()

    def _later(self, work: Callable[[], None]) -> None:
        self._workers.submit(work).add_done_callback(self._happenings.put)

    def _tell_of_a_wait(self, message: str) -> None:
        self.here.say(message)
        for guest in self.screens[1:]:
            guest.say("The table is held up: the host's computer is busy with the record.")
        self._show_everyone()

    # Who hears

    @property
    def screens(self) -> Sequence[Screen]:
        return [attendee.link for attendee in self._connected if self._watches(attendee)]

    @property
    def terminals(self) -> Sequence[Screen]:
        links = (attendee.link for attendee in self._connected if self._watches(attendee))
        return [link for link in links if not link.draws_the_view]

    @property
    def _connected(self) -> list[Attendee]:
        return [self._host, *self._links.values()]

    def _watches(self, attendee: Attendee) -> bool:
        is_shut_out = self._only is not None and attendee.name not in self._only
        return attendee is self._host or (attendee.link.is_named and not is_shut_out)

    @contextmanager
    def shown_only_to(self, names: Collection[str]) -> Iterator[None]:
        self._only = names
        try:
            yield
        finally:
            self._only = self.view = None

    def attendee(self, name: str | None) -> Attendee:
        """Whoever answers for a seat."""
        return self._named.get(name or "", self._host)

    def say(self, text: str = "") -> None:
        for each in self.screens:
            each.say(text)

    def tell(self, name: str, text: str) -> None:
        self.attendee(name).link.say(text)

    def command(self, command: str) -> str:
        return f"{command} --host"

    def discard_typed_ahead(self) -> None:
        """A line only ever answers the question that was showing."""

    def expect(self, names: Collection[str]) -> None:
        for name in names:
            self._named[name] = Attendee(Connection(), name, is_connected=False, is_away=True)

    def is_away(self, name: str) -> bool:
        return not self.attendee(name).is_present

    def show(self, view: TableView) -> None:
        self.view = view

    # Asking

    @property
    def _round(self) -> int:
        return self.view.number if self.view else 0

    def put(self, question: Question[T]) -> None:
        attendee = self.attendee(question.who)
        keep = partial(self._answers.__setitem__, question.id)
        attendee.put(Asked(question, keep, self.clock.now))
        if (attendee, self._round) != self._last_asked and not self._is_alone(attendee):
            attendee.bells += 1

    def ask(self, question: Question[T]) -> T:
        attendee = self.attendee(question.who)
        is_put = any(asked.question is question for asked in attendee.questions)
        if not (is_put or question.id in self._answers or attendee.is_away):
            if question.kind is Kind.DECISION and not attendee.link.is_script:
                self.wait(question.wait_for_a_doubled_key(attendee.link))
            self.put(question)
        self._last_asked = attendee, self._round
        try:
            while question.id not in self._answers:
                if attendee.is_away:
                    raise Away
                self.listen()
        finally:
            attendee.withdraw(question)
        return cast(T, self._answers.pop(question.id))

    def wait(self, seconds: float) -> None:
        """The table goes on talking meanwhile."""
        self.clock.tick()
        until = self.clock.now + seconds
        while self.clock.now < until:
            self.listen(until - self.clock.now)

    def listen(self, most_seconds: float = TICK) -> None:
        """Show everyone how things stand, and then hear one line, or whatever happens next."""
        if self._happenings.empty():
            self._show_everyone()
        if speaker := next(filter(self._hearing.is_ready_for, self._connected), None):
            self._show(speaker)  # a script's question comes before its answer
            self._hearing.hear(speaker, speaker.lines.popleft())
        else:
            with suppress(Empty):
                self._take_in(self._happenings.get(timeout=min(most_seconds, TICK)))
        self.clock.tick()
        if self._happenings.empty() and not any(map(self._hearing.is_ready_for, self._connected)):
            self._run_the_clocks()  # only now, since an answer that has arrived is in time

    def _take_in(self, happening: Event) -> None:
        if isinstance(happening, Future):
            happening.result()
            return
        is_here = happening.link is self._keyboard
        attendee = self._host if is_here else self._links.get(happening.link)
        match happening:
            case Connected(link):
                self._guests.receive(link)
            case Disconnected(link):
                self._guests.lose(link)
            case Typing() if attendee and attendee.asked:
                attendee.asked.is_typing = True
            case Typed() if attendee:
                attendee.lines.append(happening)

    # The clock

    def _seconds_left(self, attendee: Attendee) -> float | None:
        if not attendee.asked or attendee.is_away:
            return None
        return attendee.asked.seconds_left(self.clock.now, self._seconds_for(attendee))

    def _seconds_for(self, attendee: Attendee) -> int:
        """Even with no clock, the table doesn't wait for ever on a line that has dropped."""
        if self._is_alone(attendee):
            return 0
        return self._seconds or (0 if attendee.is_connected else USUAL_SECONDS)

    def _is_alone(self, attendee: Attendee) -> bool:
        players = map(self.attendee, self._guests.names_in_play())
        return not any(other.is_present for other in players if other is not attendee)

    def _run_the_clocks(self) -> None:
        self._guests.stop_trying()
        running = [(one, self._seconds_left(one)) for one in (self._host, *self._named.values())]
        for attendee, left in running:
            if not (asked := attendee.asked) or asked.since is None:
                continue
            if left is None:
                asked.since = self.clock.now
            elif left <= 0 and asked.came_late:
                asked.is_waited_for = False
            elif left <= 0:
                attendee.is_away = True
                self.say(f"{asked.question.who or 'The host'} has run out of time, and is away.")
            elif left <= WARNING_SECONDS and not asked.is_warned:
                asked.is_warned, attendee.bells = True, attendee.bells + 1

    # What each is shown

    def _show_everyone(self) -> None:
        for attendee in self._connected:
            self._show(attendee)

    def _show(self, attendee: Attendee) -> None:
        awaited = [one for one in (self._host, *self._named.values()) if _is_awaited(one)]
        clocks = map(self._seconds_left, [attendee] if attendee.asked else awaited)
        left = min((math.ceil(seconds) for seconds in clocks if seconds), default=0)
        names = [one.questions[0].question.who or "the host" for one in awaited]
        status = f"Waiting for {listed(some_of(names, 4))}..." if names else ""
        if attendee.is_away:
            status = "You are away. Enter brings you back:"
        watches = self._watches(attendee)
        showing = GuestView(
            view=self.view if watches else None,
            name=attendee.name,
            question=attendee.asked.question if attendee.asked else None,
            status=status if watches else "",
            seconds_left=left if 0 < left <= WARNING_SECONDS else None,
            bells=attendee.bells,
            away=[name for name in self._guests.seated_names() if self.is_away(name)],
        )
        attendee.link.show(showing)


def _is_awaited(attendee: Attendee) -> bool:
    if not (asked := attendee.asked) or not asked.is_waited_for or attendee.is_away:
        return False
    return attendee.is_connected or asked.question.kind is Kind.DECISION
