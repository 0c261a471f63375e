"""A hosted evening with no sockets and no real clock: the real command, lobby and games.

The evening runs in a greenlet, which hands control back to the test whenever it would wait.
"""

import os
from collections import deque
from concurrent.futures import Executor, Future
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from queue import Empty
from unittest.mock import Mock, patch

import greenlet

from bj.cli.hosting import host
from bj.cli.hosting.connection import Connected, Disconnected, GuestView, Typed, Typing
from bj.cli.hosting.guests import Origin
from bj.cli.hosting.lobby.clock import TICK, Clock
from bj.cli.hosting.lobby.lobby import Lobby
from bj.cli.hosting.settings import Tonight
from bj.cli.hosting.terminals import TerminalConnection
from bj.cli.main import run


@dataclass(eq=False, kw_only=True)
class FakeTerminal(TerminalConnection):
    """It keeps all that it is sent, as text and as views."""

    loop: None = None
    text: str = ""
    view: GuestView = field(default_factory=GuestView)
    messages: list = field(default_factory=list)
    is_open: bool = True

    size = os.terminal_size((200, 50))
    encoding, has_colour, draws = "utf-8", False, False

    def send(self, text):
        self.text += text

    def show(self, view):
        self.view = view
        super().show(view)

    def deliver(self, message):
        self.messages.append(message)
        super().deliver(message)

    def close(self):
        self.is_open = False

    @contextmanager
    def reporting_to(self, report):
        yield
        self.clear_the_prompt()


class FakePage(FakeTerminal):
    draws_the_view = True

    def catch_up(self, messages, last_seen):
        super().catch_up(messages, 0)


class Client:
    """The host's keyboard, one browser, or `ssh` at one address."""

    def __init__(self, evening, origin, connection=None):
        self.evening, self.origin, self.connection = evening, origin, connection

    view = property(lambda self: self.connection.view)
    text = property(lambda self: self.connection.text)
    state = property(lambda self: self.view.state)
    question = property(lambda self: self.view.question)
    prompt = property(lambda self: self.question.prompt if self.question else "")
    is_open = property(lambda self: self.connection.is_open)

    def connect(self):
        kind = FakePage if self.origin.browser else FakeTerminal
        self.connection = kind(origin=self.origin)
        return self._report(Connected(self.connection))

    def drop(self):
        self.connection.is_open = False
        return self._report(Disconnected(self.connection))

    def reload(self):
        return self.drop().connect()

    def answer(self, *lines, to=None):
        """Each at the question that is showing then, or `to` the one with that id."""
        for line in lines:
            question = to or (self.question and self.question.id)
            self._report(Typed(self.connection, str(line), question, question))
        return self

    def type(self, line):
        """As a page sends talk, or "Go home": for no question."""
        return self._report(Typed(self.connection, line))

    def touch(self):
        return self._report(Typing(self.connection))

    def _report(self, event):
        self.evening.put(event)
        self.evening.run()
        return self


class _AtOnce(Executor):
    def submit(self, work):
        future = Future()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        return future


class Evening:
    """A `bj` that hosts, and its lobby's inbox. It has an exit `code` once it has ended."""

    def __init__(self, line, *more):
        self._events, self.now, self.code = deque(), 0.0, None
        self.host = Client(self, Origin(), FakeTerminal(is_named=True))
        servers = Mock(running=lambda _: nullcontext(), tonight=partial(Tonight, "code", 1, 2))
        self._greenlet = greenlet.greenlet(self._host)
        with patch.multiple(
            host,
            Servers=lambda *_: servers,
            KeyboardConnection=lambda *_, **__: self.host.connection,
            SimpleQueue=_Subscripted(self),
            Clock=partial(Clock, read=lambda: self.now),
            ThreadPoolExecutor=lambda _: _AtOnce(),
            Lobby=self._keep_the_lobby,
            gc=Mock(),
        ):
            self._greenlet.switch([*line.split(), "--host", *map(str, more)])

    def _host(self, arguments):
        self.code = run(arguments)

    def _keep_the_lobby(self, *parts):
        self.lobby = Lobby(*parts)
        return self.lobby

    def phone(self, name=None, browser=None):
        """A browser that has opened the page and, given a name, asked for it."""
        client = Client(self, Origin(browser=browser or name)).connect()
        return client.answer(name) if name else client

    def ssh(self, name=None, address=None):
        client = Client(self, Origin(address=address or name)).connect()
        return client.answer(name) if name else client

    def wait(self, seconds):
        for _ in range(round(seconds / (2 * TICK))):
            self.now += 2 * TICK
            self.run()

    def run(self):
        if not self._greenlet.dead:
            self._greenlet.switch()

    def interrupt(self):
        """Ctrl-C."""
        if not self._greenlet.dead:
            self._greenlet.throw(KeyboardInterrupt)

    @property
    def seated(self):
        return list(self.lobby.game.dealer.sitting.people.values())

    def put(self, event):
        self._events.append(event)

    def empty(self):
        return not self._events

    def get(self, timeout):
        if not self._events:
            self._greenlet.parent.switch()
        with suppress(IndexError):
            return self._events.popleft()
        raise Empty


class _Subscripted:
    """What stands in for `SimpleQueue[...]()`."""

    def __init__(self, inbox):
        self._inbox = inbox

    def __getitem__(self, _):
        return lambda: self._inbox
