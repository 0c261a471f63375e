"""Talk at the table. It is users' text, so it can't act on a screen or pass for the dealer's."""

import time
import unicodedata

from bj.cli.hosting.attendee import Attendee
from bj.cli.terminal.screen import Screen, Style, styled
from bj.game.errors import BadInput

TALK_MARK = "\N{RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK}"
_MOST_LINES, _IN_SECONDS = 6, 5
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # which emoji and some scripts need


def plain_text(text: str) -> str:
    """One line, with no control character or change of direction."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()


def line_of_talk(speaker: Attendee, name: str, text: str) -> str:
    if not (text := plain_text(text)):
        raise BadInput("say what: type say and then your words")
    now, lately = time.monotonic(), speaker.talked_at
    while lately and lately[0] < now - _IN_SECONDS:
        lately.popleft()
    if len(lately) == _MOST_LINES:
        raise BadInput("that was not said: let the others get a word in")
    lately.append(now)
    return f"{name}: {text}"


def show_talk(line: str, screen: Screen) -> None:
    mark = ">>" if screen.in_letters else TALK_MARK
    screen.say(styled(f"{mark} {line}", Style.MAGENTA))
