"""`bj daily`."""

from contextlib import suppress
from datetime import date
from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import Quit


def daily(
    day: Annotated[
        str | None, Argument(metavar="DAY", help="yesterday, monday or a date. [default: today]")
    ] = None,
    player: options.Challengers = None,
    db: options.Db = None,
    quick: options.Quick = None,
) -> None:
    """Play today's ten tricky hands, the same for everyone.

    Example: bj daily --player alice
    """
    from bj.cli.play.starting.start_challenge import play_daily
    from bj.cli.play.telling.room import GameSetup, Room
    from bj.game.days import read_past_day

    options.set_pace(quick)
    chosen = None if day is None else read_past_day(day, date.today())
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        play_daily(GameSetup(ledger, Room()), chosen, player or [])
