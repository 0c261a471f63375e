"""A night runs from 04:00 to 04:00 local time, and is named by the date on which it began."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from bj.game.money import as_number
from bj.game.names import HOUSE
from bj.game.tally import Tally, for_chips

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


def first(tallies: Mapping[str, Tally]) -> list[str]:
    """Of two or more players, whoever did best, even if all are down."""
    return _best(tallies) if len(tallies) > 1 else []


def winners(tallies: Mapping[str, Tally]) -> list[str]:
    """Nobody wins who is not up."""
    return [name for name in _best(tallies) if ahead_by(tallies)[name] > 0]


def houses_take(tallies: Mapping[str, Tally]) -> float:
    return ahead_by({HOUSE: sum(tallies.values(), Tally()).mirrored()})[HOUSE]


def _best(tallies: Mapping[str, Tally]) -> list[str]:
    found = ahead_by(tallies)
    return [name for name, amount in found.items() if amount == max(found.values())]
