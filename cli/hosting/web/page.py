"""The table as a page: a second drawing of its view, and buttons for its questions."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

from jinja2 import Environment

from bj.cli.hosting.connection import LONGEST_LINE, Connection, Ending, GuestView, Message
from bj.cli.hosting.guests import GONE
from bj.cli.hosting.limits import FloodGauge
from bj.cli.play.telling.drawn_narrator import DECIDED, insurance_in_brief, verdict_on
from bj.cli.report.html import templates_of
from bj.cli.terminal.answers import HOW_TO_PLAY, MEANINGS
from bj.cli.terminal.prompts import Kind
from bj.cli.terminal.screen import COLOUR, Screen
from bj.cli.terminal.wording import chips, total_name, won_or_lost
from bj.game.cards import Card, parse_cards
from bj.game.hand import count
from bj.game.names import MAX_LENGTH
from bj.game.rules import BLACKJACK

_PARTS = ("heading", "table", "status", "controls")  # each is a macro, and an element's id
_CHIPS = (10, 25, 50, 100, 250)
_SIZE = os.terminal_size((36, 40))  # for the tally, which is set in columns


@cache
def _templates() -> Environment:
    environment = templates_of("bj.cli.hosting.web")
    environment.globals.update(Kind=Kind, CHIPS=_CHIPS, DECIDED=DECIDED, MAX_LENGTH=MAX_LENGTH)
    environment.globals["BLACKJACK"] = parse_cards("AS KH")
    environment.filters.update(
        chips=chips,
        total=lambda hand: total_name(hand.total, hand.soft),
        dealers_total=_dealers_total,
        verdict=verdict_on,
        won_or_lost=won_or_lost,
        insurance=insurance_in_brief,
        in_words=Screen(plain=True).card,
        uncoloured=lambda text: COLOUR.sub("", text),
    )
    return environment


@cache
def _macros() -> Any:
    return _templates().get_template("table.html").module


def _dealers_total(cards: tuple[Card | None, ...]) -> str:
    total, soft = count([card.points for card in cards if card])
    return f"{total} bust" if total > BLACKJACK else total_name(total, soft and all(cards))


def empty_page(code: str) -> str:
    """The page before its socket has opened. It has nothing of the table."""
    words = {"how_to_play": HOW_TO_PLAY, "meanings": MEANINGS, "longest_line": LONGEST_LINE}
    return _templates().get_template("page.html").render(code=code, **words)


@dataclass(eq=False, kw_only=True)
class PageConnection(Connection):
    """A guest's page. It is sent each part as HTML, whenever that has changed."""

    draws_the_view: ClassVar = True

    send: Callable[[str | None], object]  # a message, or None to hang up
    gauge: FloodGauge = field(default_factory=FloodGauge)
    _showing: GuestView = field(default_factory=GuestView)
    _parts: dict[str, str] = field(default_factory=dict)

    @property
    def size(self) -> os.terminal_size:
        return _SIZE

    @property
    def encoding(self) -> str:
        return "utf-8"

    @property
    def draws(self) -> bool:
        return True

    @property
    def has_colour(self) -> bool:
        return False

    def card(self, card: Card | None) -> str:
        return card.name if card else "??"

    def say(self, text: str = "") -> None:
        for line in filter(None, self.coloured(text).split("\n")):
            self.write(_macros().said(line, is_talk=False))

    def deliver(self, message: Message) -> None:
        if message.speaker is None:
            self.say(message.text)
        else:
            self.write(_macros().said(f"» {message.speaker}: {message.text}", is_talk=True))

    def catch_up(self, messages: Sequence[Message], last_seen: int) -> None:
        for message in messages:
            self.deliver(message)

    def say_verbatim(self, text: str) -> None:
        self.write(_macros().columns(self.coloured(text)))

    def offer_to_send(self, lines: str) -> None:
        self.write(_macros().to_send(lines))

    def show(self, showing: GuestView) -> None:
        if showing.hint and showing.hint is not self._showing.hint:
            self.say(showing.hint.text)
        if showing.ending and not self._showing.ending and showing.state not in GONE:
            self._say_the_ending(showing.ending)
        message: dict[str, object] = {"news": news} if (news := self.take_news()) else {}
        if showing != self._showing:
            parts = {part: str(getattr(_macros(), part)(showing)) for part in _PARTS}
            changed = {part: html for part, html in parts.items() if html != self._parts.get(part)}
            message |= {"parts": changed, "bell": showing.bells > self._showing.bells}
            self._showing, self._parts = showing, parts
        if message:
            self.send(json.dumps(message))

    def answered(self) -> None:
        self.gauge.reset()

    def _say_the_ending(self, ending: Ending) -> None:
        self.say(ending.why)
        if ending.summary:
            ending.summary.say(self)

    def close(self) -> None:
        if ending := self._showing.ending:
            self._say_the_ending(ending)
        self.send(json.dumps({"parts": {"ending": self.take_news()}, "over": True}))
        self.send(None)
