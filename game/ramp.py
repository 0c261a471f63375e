"""Bets that follow a count."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bj.game.counting import COUNTS_KEPT, Count
from bj.game.errors import BadInput, quoted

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
        """As `--ramp` takes it."""
        steps = enumerate(pairwise(self.bets), self.lowest + 1)
        return ",".join(
            [str(self.bets[0]), *(f"{at}:{bet}" for at, (was, bet) in steps if bet != was)]
        )


FLAT = Ramp()


def parse_ramp(text: str | None, count: Count | None, spread: int | None = None) -> Ramp | None:
    """Like `1,2,4`, or a first bet and then `count:bet` steps. A `spread` asks for one instead."""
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
    steps = {int(it[1]): int(it[2]) for it in map(_STEP.fullmatch, rest) if it}
    sound = len(steps) == len(rest) and list(steps) == [it for it in COUNTS_KEPT[1:] if it in steps]
    if not (sound and _BET.fullmatch(first)):
        return None
    bets = [int(first)]
    for count in range(min(steps), max(steps) + 1):
        bets.append(steps.get(count, bets[-1]))
    return Ramp(tuple(bets), min(steps) - 1)
