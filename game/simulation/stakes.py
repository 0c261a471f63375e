"""What a player brings and bets, and the chance of going broke that they would accept."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bj.game.counting import FLAT, Count, Ramp
from bj.game.errors import BadInput, quoted
from bj.game.solver.hands import Floats
from bj.game.terms import MAX_CHIPS

MOST_MARTINGALE_ROUNDS = 100_000


@dataclass(frozen=True)
class Stakes:
    """What is at stake, in chips. A `martingale` doubles after each loss, up to `max_bet`."""

    chips: int
    bet: int
    rounds: int
    martingale: bool = False
    max_bet: int = MAX_CHIPS
    risk: float = 0.05

    def check(self, count: Count | None, ramp: Ramp | None, spread: int | None) -> None:
        if self.bet > self.chips:
            raise BadInput(f"--bet {self.bet} is more than --chips {self.chips}: bet less")
        if (highest := self.bet * (spread or max((ramp or FLAT).bets))) > self.max_bet:
            raise BadInput(f"a bet of {highest} is over --max-bet {self.max_bet}: bet less")
        if self.martingale and count:
            raise BadInput("a martingale ignores the count: leave out --count or --betting")
        if count and not (ramp or spread):
            raise BadInput(
                "a counter's risk depends on the bets: add --ramp 1,2,4,8,12, or --spread 12 to "
                "find the best ramp, or --ramp 1 to bet flat"
            )
        if self.martingale and self.rounds > MOST_MARTINGALE_ROUNDS:
            raise BadInput(
                f"a martingale is followed for {MOST_MARTINGALE_ROUNDS:,} rounds at most"
            )


def read_risk(text: str) -> float:
    """Read a chance. `5%` and `5` are both 0.05."""
    with suppress(ValueError):
        number = float(text.strip().removesuffix("%"))
        fraction = number / 100 if number >= 1 or "%" in text else number
        if 0.001 <= fraction <= 0.9:
            return fraction
    raise BadInput(f"--risk {quoted(text)} is not a chance from 0.1% to 90%: write it like 5%")


def as_covered(
    results: ArrayLike, bets: ArrayLike, stacks: ArrayLike, naturals: ArrayLike
) -> Floats:
    """A double or a split that the chips don't cover wins or loses only the bets that they do.

    A natural needs only one bet. `naturals` says which wins of two bets are naturals, paid 2:1.
    """
    covered = np.floor_divide(stacks, bets) * bets
    bets_won = np.divide(results, bets)
    most_won = np.where((bets_won < 2) | (bets_won == 2) & naturals, np.inf, covered)
    return np.asarray(np.clip(results, -covered, most_won))
