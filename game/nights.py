"""A night runs from 04:00 to 04:00 local time, and is named by the date on which it began."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from bj.game.tally import Tally

NIGHT_BEGINS = time(4)


def night_of(seconds: float) -> date:
    # By the wall clock, so a night is an hour longer or shorter when the clocks change.
    return (datetime.fromtimestamp(seconds) - timedelta(hours=NIGHT_BEGINS.hour)).date()


def scores(tallies: Mapping[str, Tally]) -> dict[str, int]:
    """At blackjack: tenths of a chip won or, if nobody played for chips, hands up. Best first."""
    chips = {name: it.net for name, it in tallies.items() if it.net is not None}
    found = chips or {name: it.wins - it.losses for name, it in tallies.items()}
    return dict(sorted(found.items(), key=lambda score: -score[1]))


def winners(tallies: Mapping[str, Tally]) -> list[str]:
    """Nobody wins who is not up."""
    found = scores(tallies)
    return [name for name, score in found.items() if 0 < score == max(found.values())]
