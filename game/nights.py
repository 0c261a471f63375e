"""A night runs from 04:00 to 04:00 local time, and is named by the date on which it began."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from bj.game.money import as_number
from bj.game.names import HOUSE
from bj.game.tally import Tally, counted_in, for_chips
from bj.game.terms import Game

NIGHT_BEGINS = time(4)


def night_of(seconds: float) -> date:
    # By the wall clock, so a night is an hour longer or shorter when the clocks change.
    return (datetime.fromtimestamp(seconds) - timedelta(hours=NIGHT_BEGINS.hour)).date()


def ahead_by(tallies: Mapping[str, Tally]) -> dict[str, float]:
    """The chips that each won or, if nobody played for chips, their hands up. Best first."""
    found: dict[str, float] = {name: it.wins - it.losses for name, it in tallies.items()}
    if for_chips(it.net for it in tallies.values()):
        found = {name: as_number(it.net) for name, it in tallies.items() if it.net is not None}
    return dict(sorted(found.items(), key=lambda it: -it[1]))


class Verdict(NamedTuple):
    """Who won some blackjack. Several players compete, and someone alone plays the house."""

    first: list[str]  # of two or more players, whoever did best, even if all are down
    winners: list[str]  # whoever did best, if they are up
    best: float  # how far up they are
    taken: float  # by the house
    unit: str

    @classmethod
    def of(cls, tallies: Mapping[str, Tally]) -> "Verdict":
        ahead = ahead_by(tallies)
        best = max(ahead.values(), default=0)
        leaders = [name for name in ahead if ahead[name] == best]
        taken = ahead_by({HOUSE: Tally.of_all(tallies.values()).mirrored()})[HOUSE]
        unit = counted_in(Game.BLACKJACK, (tally.net for tally in tallies.values()))
        return cls(leaders * (len(tallies) > 1), leaders * (best > 0), best, taken, unit)
