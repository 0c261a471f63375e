"""The room of a hosted table: everyone is heard at once, while the game waits for one of them."""

import gc
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from queue import Empty, SimpleQueue
from socket import socket
from typing import TypeVar, cast

from bj.cli.play.blackjack import BlackjackHost
from bj.cli.play.guests import NAME_PROMPT, Guests
from bj.cli.play.people import Person
from bj.cli.terminal.drawing import USUAL_SIZE, shortened
from bj.cli.terminal.guest import LONGEST_ANSWER
from bj.cli.terminal.prompts import QUITTING, AskAgain, Question, Quit, read_coming_or_going
from bj.cli.terminal.room import Away, Room
from bj.cli.terminal.screen import Style, say, screen, shown_to, styled
from bj.cli.terminal.shared_screens import Came, Happening, HostScreen, Typed, Went
from bj.cli.terminal.ssh import Server
from bj.game.words import listed, some_of, squeezed

T = TypeVar("T")

_A_TICK = 0.2  # seconds between looks at the clock
_LITTLE_GARBAGE = 5000  # objects
_SIT_AGAIN = "Enter sits you down again, and q leaves: "
_TO_REMOVE = "leave NAME: remove a guest, at any time."
_HOSTS_HELP = f"{_TO_REMOVE} q: end the game for everyone."
_GUESTS_HELP = "When it is your turn, you are asked. q: leave the table."


class SharedRoom(Room):
    """The game runs on one thread, and hears of the keyboard and the server through one queue."""

    def __init__(self, port: socket) -> None:
        self._happenings = SimpleQueue[Happening]()
        self._server = Server(port, self._happenings.put)
        self._here = HostScreen(screen().ascii, screen().plain, screen().at_the_door)
        self._host = Person(self._here)
        self._named: dict[str, Person] = {}
        self._at_the_keyboard = ""  # who is asked there
        self._last_to_answer = self._host
        self.guests = self._named.keys()

    @contextmanager
    def serving(self, table: BlackjackHost) -> Iterator[None]:
        # Start-up is over. From here, garbage is collected little and often, which nobody notices.
        gc.freeze()
        gc.set_threshold(_LITTLE_GARBAGE)
        self._guests = Guests(table, self._here, self._named)
        with (
            shown_to(self._guests.audience),
            self._server.running(),
            self._here.reporting_to(self._happenings.put),
        ):
            try:
                self._server.invite()
                yield
            finally:
                self._guests.send_everyone_home()
                self._here.close()

    def ask(self, name: str | None, question: Question[T]) -> T:
        person = self._named.get(name or "", self._host)
        if question.is_decision and person is self._last_to_answer and person.screen.size:
            question.wait_out_a_doubled_key(person.screen)
        self._last_to_answer = person
        person.put(question)
        if person is self._host:
            self._at_the_keyboard = name or "the host"
        try:
            while question.prompt not in person.answers:
                if person.name and not self._guests.waits_for(
                    person, has_a_hand=question.is_decision
                ):
                    raise Away
                self._listen()
            return cast(T, person.answers.pop(question.prompt))
        finally:
            person.question = None
            if person is self._host:  # while they took their time, nobody else was late
                for guest in self._named.values():
                    guest.start_the_clock()

    def ask_ahead(self, name: str, question: Question[T]) -> None:
        if (guest := self._named.get(name)) and not self.is_away(name):
            guest.put(question)

    def is_away(self, name: str) -> bool:
        return (guest := self._named.get(name)) is not None and not guest.is_present

    def between_rounds(self) -> AbstractContextManager[None]:
        return self._guests.changing_seats()

    def among(self, names: Collection[str]) -> AbstractContextManager[None]:
        return self._guests.only(names)

    def aloud(self) -> AbstractContextManager[None]:
        return shown_to(self._guests.audience)

    def aside(self, name: str) -> AbstractContextManager[None]:
        return shown_to([self._named.get(name, self._host).screen])

    def _listen(self) -> None:
        """Hear a line that waits, or else whatever happens next."""
        everyone = [self._host, *self._guests.connected.values()]
        if speaker := next(filter(self._can_be_heard, everyone), None):
            self._hear(speaker, speaker.lines.popleft())
            return
        for person in everyone:
            person.screen.show_foot(self._foot_for(person))
        with suppress(Empty):
            match happening := self._happenings.get(timeout=_A_TICK):
                case Came(its_screen):
                    self._guests.receive(its_screen)
                case Went(its_screen):
                    self._guests.lose(its_screen)
                case Typed(its_screen) if its_screen is self._here:
                    self._host.lines.append(happening)
                case Typed(its_screen) if its_screen in self._guests.connected:
                    self._guests.connected[its_screen].lines.append(happening)

    def _foot_for(self, person: Person) -> str:
        """Their own question, or else whom the table waits for."""
        if person.question:
            return person.question.prompt
        if self._guests.has_no_seat(person):
            return _SIT_AGAIN
        columns, _ = person.screen.size or USUAL_SIZE
        return styled(shortened(f"Waiting for {self._awaited()}...", columns - 4), Style.DIM)

    def _awaited(self) -> str:
        guests = [
            name for name, guest in self._named.items() if guest.question and not guest.is_away
        ]
        at_the_keyboard = [self._at_the_keyboard] * bool(self._host.question)
        return listed(some_of(at_the_keyboard + guests, 4)) or "the deal"

    def _can_be_heard(self, person: Person) -> bool:
        """A script's lines wait for their questions, unless they end something."""
        if not person.lines:
            return False
        line = person.lines[0].line or ""
        is_urgent = squeezed(line) in QUITTING or self._guest_to_remove(person, line)
        return bool(person.screen.size or person.question or is_urgent)

    def _guest_to_remove(self, person: Person, line: str) -> Person | None:
        word, name = read_coming_or_going(line)
        return self._guests.called(name) if person is self._host and word == "leave" else None

    def _hear(self, person: Person, typed: Typed) -> None:
        line = "q" if typed.line is None else typed.line
        question = None if person.typed_unseen(typed) else person.question
        person.stirs()
        person.screen.typed(line, question.prompt if question else "")
        if squeezed(line) in QUITTING:
            if person is self._host:
                raise Quit
            self._guests.bid_farewell(person)
        elif guest := self._guest_to_remove(person, line):
            self._guests.remove(guest)
        elif self._guests.has_no_seat(person):
            self._guests.admit(person, person.name)
        else:
            with shown_to([person.screen]):
                self._reply(person, question, line)
            if name := person.answers.pop(NAME_PROMPT, None):
                self._guests.admit(person, name)
        self._guests.change_seats()

    def _reply(self, person: Person, question: Question[object] | None, line: str) -> None:
        is_host = person is self._host
        if len(line) > LONGEST_ANSWER:
            say(f"That line is too long: an answer has at most {LONGEST_ANSWER} characters.")
        elif not is_host and person.name and read_coming_or_going(line)[0]:
            say("Only the host seats or removes others. q leaves the table.")
        elif question:
            if is_host and squeezed(line) == "help":
                say(_TO_REMOVE)
            self._take_answer(person, question, line)
        elif line and not person.question:
            not_yet = f"The table is waiting for {self._awaited()}. " * (squeezed(line) != "help")
            say(not_yet + (_HOSTS_HELP if is_host else _GUESTS_HELP))

    def _take_answer(self, person: Person, question: Question[object], line: str) -> None:
        try:
            person.answers[question.prompt] = question.hear(line)
        except AskAgain:
            if person is self._host:
                person.misses += 1
                question.stop_a_lost_script(person.misses)
        else:
            person.question = None
            person.screen.answered()
