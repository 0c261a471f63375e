"""`bj daily`."""

from datetime import date

from bj.cli import options
from bj.cli.commands import challenge


def daily(player: options.Challengers = None, db: options.Db = None) -> None:
    """Play today's twenty rounds, the same for everyone.

    Example: bj daily --player alice
    """
    challenge.play(date.today().isoformat(), player, None, db)
