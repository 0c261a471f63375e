"""A guest's page as a connection: what it is sent, and the receipts for the lines that it sends."""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypedDict

from bj.cli.hosting.connection import SAY, Connection, GuestView, Message, Topic
from bj.cli.hosting.guests import GONE, State
from bj.cli.hosting.limits import FloodGauge
from bj.cli.hosting.lobby.talk import plain_text
from bj.cli.hosting.web.drawing import Told, draw, parts_of
from bj.cli.terminal.prompts import Kind

_MOST_REMEMBERED = 1000  # ids of lines


class Update(TypedDict, total=False):
    """One message to a page."""

    parts: dict[str, str]  # HTML, by the id of its element
    stage: Literal["naming", "playing", "ended"]
    talk: dict[str, str]  # HTML, by an id that lets the page show each line once
    receipts: dict[str, bool]  # whether each of its lines was taken, by id
    bell: bool
    closed: Literal["gone", "displaced", "closed"]  # why the table is about to hang up


@dataclass
class SharedByPages:
    """What outlasts a page's connection."""

    # Messages are numbered afresh after a restart, and pages that stay open must tell them apart.
    run_id: str = field(default_factory=lambda: secrets.token_hex(4))
    lines_taken: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_REMEMBERED))


@dataclass(eq=False, kw_only=True)
class PageConnection(Connection):
    """A guest's page. It is sent each part as HTML, whenever that has changed."""

    draws_the_view: ClassVar = True

    send: Callable[[Update | None], object]  # None hangs up
    shared: SharedByPages
    gauge: FloodGauge = field(default_factory=FloodGauge)
    _view: GuestView = field(default_factory=GuestView)
    _told: Told = field(default_factory=Told)
    _drawn_from: dict[str, tuple[Any, ...]] = field(default_factory=dict)
    _parts: dict[str, str] = field(default_factory=dict)
    _unheard_ids: deque[str] = field(default_factory=deque)
    _receipts: dict[str, bool] = field(default_factory=dict)
    _unsent: list[Message] = field(default_factory=list)
    _has_rung_in_round: int | None = None

    @property
    def size(self) -> None:
        return None

    @property
    def is_script(self) -> bool:
        return False

    @property
    def has_colour(self) -> bool:
        return False

    # Lines from the page

    def expects(self, line: str, line_id: str) -> bool:
        """Whether a line is for the table. It is called on the server's thread.

        A page sends talk again until it has a receipt, so a line that was taken only gets another.
        """
        is_blank_talk = line.startswith(SAY) and not plain_text(line.removeprefix(SAY))
        if is_blank_talk or line_id in self.shared.lines_taken:
            self.send({"receipts": {line_id: True}})
            return False
        self._unheard_ids.append(line_id)
        return True

    def heard(self, line: str) -> None:
        self._receipts[line_id := self._unheard_ids.popleft()] = True
        self.shared.lines_taken.append(line_id)
        self._told = self._told._replace(reply="")

    def refuse(self, line: str, why: str) -> None:
        self._receipts[self.shared.lines_taken.pop()] = False
        self.say(why)

    def answered(self) -> None:
        self.gauge.reset()
        self._told = self._told._replace(remarks=())

    # What the page is sent

    def start_a_game(self) -> None:
        self._told = self._told._replace(remarks=())

    def deliver(self, message: Message) -> None:
        self._keep(message, is_new=True)

    def catch_up(self, messages: Sequence[Message], last_seen: int) -> None:
        for message in messages:
            self._keep(message, is_new=message.id > last_seen)

    def _keep(self, message: Message, *, is_new: bool) -> None:
        message = message._replace(text=self.coloured(message.text).strip())
        if message.text and message.topic is not Topic.TALK:
            self._told = self._told.with_news(message)
        if message.text and (message.topic is Topic.TALK or is_new):
            self._unsent.append(message)

    def show(self, view: GuestView) -> None:
        told = self._told_by_now(view)
        update: Update = {}
        if self._receipts:
            update["receipts"], self._receipts = self._receipts, {}
        if talk := [message for message in self._unsent if message.topic is Topic.TALK]:
            run_id = self.shared.run_id
            update["talk"] = {f"{run_id}-{one.id}": draw("talk", one, view.name) for one in talk}
        if parts := self._changed_parts(view, told):
            update |= {"parts": parts, "stage": _stage(view)}
        if self._rings_for(view):
            update["bell"] = True
        self._view, self._told, self._unsent = view, told, []
        if update:
            self.send(update)

    def _told_by_now(self, view: GuestView) -> Told:
        """A reply lasts until the question or the round changes, and news until there is more."""
        told, reply = self._told, self.take_news().strip()
        if reply or _moment(view) != _moment(self._view):
            told = told._replace(reply=reply)
        if latest := tuple(message for message in self._unsent if message.topic is Topic.TABLE):
            told = told._replace(latest=latest)
        return told

    def _changed_parts(self, view: GuestView, told: Told) -> dict[str, str]:
        changed = {}
        for part, values in parts_of(view, told).items():
            if values != self._drawn_from.get(part):
                self._drawn_from[part] = values
                if (html := draw(part, *values)) != self._parts.get(part):
                    changed[part] = self._parts[part] = html
        return changed

    def _rings_for(self, view: GuestView) -> bool:
        """The lobby rings only if others are waiting, and a phone is put down even if none are."""
        is_a_new_turn = False
        if view.table and view.question and view.question.kind is Kind.DECISION:
            is_a_new_turn = self._has_rung_in_round != view.table.number
            self._has_rung_in_round = view.table.number
        return is_a_new_turn or view.bells > self._view.bells

    def displace(self) -> None:
        self.send({"closed": "displaced"})
        self.send(None)

    def close(self) -> None:
        self.send({"closed": "gone" if self._view.state in GONE else "closed"})
        self.send(None)


def _stage(view: GuestView) -> Literal["naming", "playing", "ended"]:
    if view.state is State.NAMING:
        return "naming"
    return "ended" if view.ending and not view.is_in_a_game else "playing"


def _moment(view: GuestView) -> tuple[int | None, int | None]:
    return view.question.id if view.question else None, view.table.number if view.table else None
