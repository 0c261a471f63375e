"""Screens, and this program's own: lines that only scroll, each as its screen can show it."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from itertools import chain

from bj.cli.terminal.keys import Keys
from bj.db.store.location import hide_passwords
from bj.game.cards import FACE_DOWN, Card

# Every command takes these, anywhere on its line.
SCREEN_FLAGS = {
    "--plain": "For screen readers: cards in words, and nothing drawn.",
    "--ascii": "Write cards as AS and 10H, without symbols.",
}
COLOUR = re.compile(r"\x1b\[\d*m")
ERASE_THE_LINE = "\r\x1b[K"
_A_MOMENT = 1000  # rounds to grade
_BESIDE_A_BAR = len("  []  100%  00:00:00 ")


class Style(IntEnum):
    BOLD = 1
    DIM = 2
    REVERSE = 7
    BLACK = 30
    RED = 31
    GREEN = 32
    YELLOW = 33
    MAGENTA = 35
    CYAN = 36
    ON_WHITE = 107


@dataclass(eq=False)
class Screen:
    """This program's standard output, and how its reader wants things shown.

    A card is `🂡 A♠`. It is `AS` with `ascii`, or where the encoding lacks the symbols, and
    `ace of spades` with `plain`, which is for screen readers.
    """

    ascii: bool = False
    plain: bool = False
    at_the_door: bool = False
    is_quick: bool = False  # its reader asked for quick play
    keys: Keys | None = None  # if they play by single keys
    knows_how_to_play: bool = False
    last_answer: tuple[str, float] = ("", 0)  # its reader's, with its monotonic time

    def write(self, text: str) -> None:
        print(self.coloured(text), end="", flush=True)

    def say(self, text: str = "") -> None:
        """Write a sentence. On a terminal it breaks between words."""
        self.say_verbatim(self.wrapped(text))

    def say_verbatim(self, text: str) -> None:
        self.write(f"{text}\n")

    def less_the_wait(self, seconds: float) -> float:
        """Take off the time that its reader's last key waited for more letters, once."""
        return self.keys.less_the_wait(seconds) if self.keys else seconds

    def suggest(self, text: str) -> None:
        """Say which command to type next, if its reader could."""
        if self.takes_commands:
            self.say(text)

    def wrapped(self, text: str, margin: int = 0) -> str:
        """The text broken between words to fit a terminal, with `margin` columns to spare."""
        if not self.width:
            return text
        from wcwidth import wrap

        room = max(self.width - margin, 8)
        wrap_line = partial(
            wrap, subsequent_indent="  ", break_on_hyphens=False, line_break="ascii"
        )
        lines = (wrap_line(line, room) or [""] for line in self.coloured(text).split("\n"))
        return "\n".join(chain.from_iterable(lines))

    def printable(self, text: str) -> str:
        """The text as this screen's encoding will show it, with `?` for what that lacks."""
        return text.encode(self.encoding, "replace").decode(self.encoding)

    @property
    def has_unicode(self) -> bool:
        return self.printable(FACE_DOWN) == FACE_DOWN

    @property
    def width(self) -> int | None:
        return size.columns if (size := self.size) else None

    @property
    def size(self) -> os.terminal_size | None:
        """The terminal's size, if the output is one."""
        return shutil.get_terminal_size() if sys.stdout.isatty() else None

    @property
    def encoding(self) -> str:
        return sys.stdout.encoding or "utf-8"

    @property
    def has_colour(self) -> bool:
        return sys.stdout.isatty() and not (os.environ.get("NO_COLOR") or _is_dumb())

    @property
    def draws(self) -> bool:
        """Whether a hand in play gets whole card faces."""
        return is_interactive() and not (self.plain or _is_dumb())

    @property
    def in_letters(self) -> bool:
        """Whether letters stand in for symbols, blocks and frames."""
        return self.ascii or self.plain or not self.has_unicode

    @property
    def takes_commands(self) -> bool:
        """Whether its reader could type a `bj` command next. The door has choices instead."""
        return not self.at_the_door

    def coloured(self, text: str) -> str:
        return text if self.has_colour else COLOUR.sub("", text)

    def card(self, card: Card | None) -> str:
        """One card as text. None is a card face down."""
        if self._in_words:
            return f"{card.rank.name} of {card.suit.name}".lower() if card else "a face-down card"
        if not card:
            return "??" if self.in_letters else f"{FACE_DOWN} ??"
        face = card.code if self.in_letters else f"{card.symbol} {card.name}"
        return styled(face, Style.RED if card.is_red else None)

    def short_card(self, card: Card) -> str:
        """One card as `A♠`, without its symbol."""
        return self.card(card) if self.in_letters else card.name

    def cards(self, cards: Iterable[Card | None]) -> str:
        gap = ", " if self._in_words else " " if self.in_letters else "  "
        return gap.join(map(self.card, cards))

    @property
    def _in_words(self) -> bool:
        return self.plain and not self.ascii


_OWN = [Screen()]  # the door's, and after it that of the command which the door has started


def screen() -> Screen:
    """This program's own screen. A table says its words to the screens of its `Room` instead."""
    return _OWN[-1]


@contextmanager
def own_screen(settings: Screen) -> Iterator[None]:
    """Use these settings for standard output while one command runs."""
    _OWN.append(settings)
    try:
        yield
    finally:
        if keys := _OWN.pop().keys:
            keys.let_go()


def say(text: str = "") -> None:
    screen().say(text)


def say_verbatim(text: str) -> None:
    screen().say_verbatim(text)


def door_or_shell(at_the_door: str, in_a_shell: str) -> str:
    """Whichever words suit how `bj` was started."""
    return at_the_door if screen().at_the_door else in_a_shell


def note(text: str) -> None:
    """Write a message about the work, apart from its data. It is always one line."""
    visible = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    print(hide_passwords(visible), file=sys.stderr, flush=True)


def is_interactive() -> bool:
    """Whether a person is both typing and watching."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def asks_for_plain(settings: Mapping[str, str]) -> bool:
    """Whether an environment, this program's or a guest's, sets `BJ_PLAIN`."""
    return settings.get("BJ_PLAIN", "0") not in ("", "0")


def _is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def styled(text: str, style: Style | None) -> str:
    """A screen without colour takes the style off again."""
    return f"\x1b[{style}m{text}\x1b[0m" if style else text


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount done. The bar shows only on a terminal."""
    import typer

    if not (sys.stderr.isatty() and length) or screen().plain:
        yield lambda _: None
        return
    # A line that wraps can't be drawn over, and would leave scraps behind.
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len(label) - _BESIDE_A_BAR
    with typer.progressbar(
        length=length, label=label, file=sys.stderr, width=min(max(room, 1), 36), show_eta=room > 0
    ) as bar:
        yield bar.update


def grading_progress(rounds: int) -> AbstractContextManager[Callable[[int], None]]:
    """A bar for grading, unless that is over in a moment."""
    return progress("Grading", rounds if rounds > _A_MOMENT else 0)
