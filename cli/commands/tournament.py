"""`bj tournament`."""

from contextlib import suppress
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import Quit
from bj.game.tournament import MOST_ROUNDS

EVERYDAY = ("player", "computers", "host", "rounds", "rules")


def tournament(
    player: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name, once for each person here.")
    ] = None,
    computers: options.Computers = None,
    rounds: Annotated[
        int | None, Option(min=1, max=MOST_ROUNDS, metavar="N", help="[default: 12]")
    ] = None,
    rules: Annotated[
        list[str] | None, Option("--rules", metavar="RULES", help="[default: vegas]")
    ] = None,
    seed: options.Seed = None,
    cards: options.Cards = None,
    host: options.Host = False,
    listen: options.Listen = None,
    clock: options.Clock = None,
    web: options.Web = None,
    players: Annotated[
        int | None, Option(min=0, max=0, metavar="0", help="Host without taking a seat.")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the last one that was left.")
    ] = False,
    quick: options.Quick = None,
    db: options.Db = None,
) -> None:
    """Play twelve rounds for the most chips: on the ladder, or with friends.

    Example: bj tournament --player alice
    """
    from bj.cli.play.starting.start_tournament import TournamentOptions, start_tournament
    from bj.cli.play.telling.room import GameSetup, Room

    options.set_pace(quick, by_default=True)
    hosting = options.hosting(host, listen, clock, web)
    table = options.blackjack_table(rules) if rules else None
    wanted = TournamentOptions(
        player or [], computers, rounds, table, seed, cards, host, players == 0, resume
    )
    wanted.check()
    if hosting:
        from bj.cli.hosting.host import host_games

        hosting, earlier = options.hosting_again(hosting, db) if resume else (hosting, None)
        host_games(hosting, db, wanted, earlier)
        return
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        start_tournament(GameSetup(ledger, Room()), wanted).play()
