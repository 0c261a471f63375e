"""Card counting systems, the count that a player would have, and bets that follow it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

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

    @cached_property
    def tags(self) -> tuple[float, ...]:
        """What each card value adds, the ace first."""
        return _SYSTEMS[self][1]

    @cached_property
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
        for card in cards:
            start += tags[card.points - ACE]
        return start

    def to_play_by(self, running: float, unseen: int) -> int:
        """The running count for each deck unseen, floored: -1.5 is -2."""
        count = int(running * len(DECK) // max(unseen, 1) if self.is_balanced else running)
        return count if count in COUNTS_KEPT else min(max(count, COUNTS_KEPT[0]), COUNTS_KEPT[-1])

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


MOST_SPREAD = 1000

_BET = re.compile(r"[0-9]{1,4}")
_STEP = re.compile(rf"([+-]?[0-9]{{1,2}}):({_BET.pattern})")


@dataclass(frozen=True, slots=True)
class Ramp:
    """The bet, in units, at the `lowest` count or less, at the next, and so on.

    A 0 sits the round out.
    """

    bets: tuple[int, ...] = (1,)
    lowest: int = 0

    def at(self, count: int) -> int:
        return self.bets[min(max(count - self.lowest, 0), len(self.bets) - 1)]

    @property
    def varies(self) -> bool:
        return len(set(self.bets)) > 1

    def __str__(self) -> str:
        """The ramp as `--ramp` takes it."""
        steps = enumerate(pairwise(self.bets), self.lowest + 1)
        return ",".join(
            [str(self.bets[0]), *(f"{at}:{bet}" for at, (was, bet) in steps if bet != was)]
        )


FLAT = Ramp()


def parse_ramp(text: str | None, count: Count | None, spread: int | None = None) -> Ramp | None:
    """Read `1,2,4`, or a first bet and `count:bet` steps. A `spread` asks for a ramp instead."""
    if spread and text is not None:
        raise BadInput("--spread finds its own ramp: leave out --ramp, or --spread")
    if not count and (spread or text is not None):
        option = "--spread" if spread else "--ramp"
        raise BadInput(f"a ramp follows a count: add --count hilo, or leave out {option}")
    if text is None:
        return None
    words = re.sub(r"\s*:\s*", ":", text.replace("\N{MINUS SIGN}", "-")).replace(",", " ").split()
    ramp = _by_steps(words) if ":" in text else _by_list(words)
    if not ramp or not any(ramp.bets):
        raise BadInput(
            f"{quoted(text)} is not a ramp: give whole bets up to 9999 for a count of 0 or less, "
            "1, 2 and so on, like 1,2,4,8,12; or a first bet and then count:bet for rising counts "
            f"from {COUNTS_KEPT[1]} to {COUNTS_KEPT[-1]}, like 1,-4:2,0:10"
        )
    return ramp


def _by_list(words: list[str]) -> Ramp | None:
    return Ramp(tuple(map(int, words))) if all(map(_BET.fullmatch, words)) else None


def _by_steps(words: list[str]) -> Ramp | None:
    first, *rest = words
    steps = {int(found[1]): int(found[2]) for found in map(_STEP.fullmatch, rest) if found}
    rising = [count for count in COUNTS_KEPT[1:] if count in steps]
    if not (len(steps) == len(rest) and list(steps) == rising and _BET.fullmatch(first)):
        return None
    bets = [int(first)]
    for count in range(min(steps), max(steps) + 1):
        bets.append(steps.get(count, bets[-1]))
    return Ramp(tuple(bets), min(steps) - 1)
