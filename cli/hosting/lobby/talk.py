"""Talk at the table. It is users' text, so it can't act on a screen or pass for another's."""

import re
import unicodedata
from collections import deque

from bj.game.errors import BadInput, quoted
from bj.game.names import look_of

_MOST_LINES, _IN_SECONDS = 6, 5
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # which emoji and some scripts need
# A name stands before its talk with a mark and a colon, and the table may put a note after it.
_LIKE_A_LABEL = re.compile(
    "[:\N{RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK}]|>>"
    r"|[(\[]\W*(?:computer|waiting|host|dealer|seat \d)\W*[)\]]"
    r"|^[\W_]*(?:the[\W_]*)?(?:dealer|house|host|computer)[\W_]*$"
)


def plain_text(text: str) -> str:
    """One line, with no control character or change of direction."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if letter in _JOINERS or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()


def count_a_line(talked_at: deque[float], now: float) -> None:
    """Add a line to the times of someone's latest, or refuse it as one too many."""
    while talked_at and talked_at[0] < now - _IN_SECONDS:
        talked_at.popleft()
    if len(talked_at) == _MOST_LINES:
        raise BadInput("that was not said: let the others get a word in")
    talked_at.append(now)


def check_guests_name(name: str) -> None:
    """Refuse one that reads as the dealer, the house, the host, a computer or someone's talk."""
    if _LIKE_A_LABEL.search(look_of(name)):
        raise BadInput(f"{quoted(name)} could be taken for someone else here: type another name")
