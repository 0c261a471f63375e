"""Writing to the terminal: plain lines that only scroll, in whatever encoding it has."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

from bj.db.store.location import hide_passwords
from bj.game.cards import FACE_DOWN, Card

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


def say(text: str = "") -> None:
    """A sentence. On a terminal it breaks between words."""
    print(wrapped(text), flush=True)


def say_verbatim(text: str) -> None:
    print(text, flush=True)


def note(text: str) -> None:
    """A message about the work, apart from its data. Always one line."""
    visible = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    print(hide_passwords(visible), file=sys.stderr, flush=True)


def terminal_width() -> int | None:
    """None when the output is not a terminal."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def is_interactive() -> bool:
    """Is a person both typing and watching? Piped play keeps to its fixed lines."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_plain(asked: bool = False) -> bool:
    """Are lines all that is wanted, with nothing drawn?"""
    by_setting = os.environ.get("BJ_PLAIN", "0") not in ("", "0")
    return asked or by_setting or os.environ.get("TERM") == "dumb"


def wrapped(text: str, margin: int = 0) -> str:
    """Broken between words to fit a terminal, with `margin` columns to spare."""
    if not (width := terminal_width()):
        return text
    from wcwidth import wrap

    lines = (
        wrap(
            it,
            max(width - margin, 8),
            subsequent_indent="  ",
            break_on_hyphens=False,
            line_break="ascii",
        )
        for it in text.split("\n")
    )
    return "\n".join(chain.from_iterable(lines))


def printable(text: str) -> str:
    """The text as the output's encoding will show it, with `?` for what it lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def has_unicode() -> bool:
    return printable(FACE_DOWN) == FACE_DOWN


def has_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and terminal_width() is not None


def styled(text: str, style: Style | None) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style and has_colour() else text


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount done. The bar shows only on a terminal."""
    import typer

    if not sys.stderr.isatty() or not length:
        yield lambda _: None
        return
    # A line that wraps can't be drawn over, and would leave scraps behind.
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - len(label) - _BESIDE_A_BAR
    with typer.progressbar(
        length=length, label=label, file=sys.stderr, width=min(max(room, 1), 36), show_eta=room > 0
    ) as bar:
        yield bar.update


def grading_progress(rounds: int) -> AbstractContextManager[Callable[[int], None]]:
    """No bar for what is over in a moment."""
    return progress("Grading", rounds if rounds > _A_MOMENT else 0)


@dataclass(frozen=True, slots=True)
class CardFaces:
    """How cards are shown: `🂡 A♠`, or `AS` when asked or when the encoding lacks the symbols.

    With `drawn`, a hand in play gets whole card faces.
    """

    ascii: bool | None = False
    drawn: bool = False

    @classmethod
    def at_the_table(cls, ascii_: bool, plain: bool) -> "CardFaces":
        return cls(ascii_, is_interactive() and not is_plain(plain))

    @property
    def in_letters(self) -> bool:
        return bool(self.ascii) or not has_unicode()

    def card(self, card: Card) -> str:
        face = str(card) if self.in_letters else f"{card.symbol} {card.name}"
        return styled(face, Style.RED if card.is_red else None)

    def cards(self, cards: Iterable[Card]) -> str:
        return self._gap.join(map(self.card, cards))

    def face_down_beside(self, upcard: Card) -> str:
        return ("??" if self.in_letters else f"{FACE_DOWN} ??") + self._gap + self.card(upcard)

    @property
    def _gap(self) -> str:
        return " " if self.in_letters else "  "
