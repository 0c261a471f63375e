"""Card counting systems, and the count that a player would have."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum

from bj.game.cards import ACE, DECK, Card
from bj.game.errors import BadInput, quoted

COUNTS_KEPT = range(-40, 41)  # one beyond these is taken as the nearest of them
ALL_INDICES = 10_000  # more than any table has
USUAL_INDICES = 22  # which earn nearly all that indices can


class Count(StrEnum):
    HILO = "hilo"
    KO = "ko"
    HIOPT1 = "hiopt1"
    HIOPT2 = "hiopt2"
    OMEGA2 = "omega2"
    ZEN = "zen"
    HALVES = "halves"

    @property
    def label(self) -> str:
        return _SYSTEMS[self][0]

    @property
    def tags(self) -> tuple[float, ...]:
        """What each card value adds, the ace first."""
        return _SYSTEMS[self][1]

    @property
    def is_balanced(self) -> bool:
        """A balanced count is turned into a true count. KO is used as it runs."""
        return self is not Count.KO

    @property
    def kind(self) -> str:
        return "true count" if self.is_balanced else "running count"

    def start(self, decks: int) -> int:
        return 0 if self.is_balanced else 4 - 4 * decks

    def running(self, cards: Iterable[Card], start: float = 0) -> float:
        tags = self.tags
        return start + sum([tags[card.points - ACE] for card in cards])

    def to_play_by(self, running: float, unseen: int) -> int:
        """The running count for each deck unseen, floored: -1.5 is -2."""
        count = running * len(DECK) // max(unseen, 1) if self.is_balanced else running
        return min(max(int(count), COUNTS_KEPT[0]), COUNTS_KEPT[-1])

    def after(self, seen: Sequence[Card], decks: int) -> int:
        """The count to play by, once these cards of the shoe have been shown."""
        return self.to_play_by(self.running(seen, self.start(decks)), decks * len(DECK) - len(seen))


_SYSTEMS: dict[Count, tuple[str, tuple[float, ...]]] = {
    Count.HILO: ("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    Count.KO: ("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    Count.HIOPT1: ("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    Count.HIOPT2: ("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    Count.OMEGA2: ("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    Count.ZEN: ("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    Count.HALVES: ("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}


def parse_indices(text: str | None, count: Count | None) -> int | None:
    """How many of the most valuable index plays. None leaves it to the command."""
    if text is None:
        return None
    if not count:
        raise BadInput("index plays follow a count: add --count hilo, or leave out --indices")
    if (word := text.strip().lower()) == "all":
        return ALL_INDICES
    if not re.fullmatch("[0-9]{1,4}", word):
        raise BadInput(f"--indices {quoted(text)} is not how many: write a number like 18, or all")
    return int(word)
