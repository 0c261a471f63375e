"""`bj play`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import is_interactive
from bj.game.errors import BadInput
from bj.game.rules import MAX_SEATS
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.db.queries.earlier_games import LastTime

# What `--help` lists first, in this order. The rest go under a heading.
EVERYDAY = ("players", "player", "again", "host", "computers", "rules", "bet", "rounds", "coach")


def play(
    players: Annotated[int | None, Option(metavar="1-7", help="How many are playing.")] = None,
    player: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name, once for each seat in order.")
    ] = None,
    rounds: Annotated[
        int | None, Option(min=1, metavar="N", help="Play N rounds without asking to play again.")
    ] = None,
    rules: options.RulesText = None,
    bet: Annotated[int | None, options.chips_option("Bet N chips every round.")] = None,
    chips: Annotated[
        int | None,
        options.chips_option("A stack for this sitting alone. [default: your own chips]"),
    ] = None,
    coach: options.Coach = False,
    seed: options.Seed = None,
    cards: options.Cards = None,
    db: options.Db = None,
    resume: options.Resume = False,
    count: options.WhichCount = None,
    again: Annotated[
        bool, Option("--again", help="Bring back last time's people, table and bet.")
    ] = False,
    host: options.Host = False,
    listen: options.Listen = None,
    clock: options.Clock = None,
    web: options.Web = None,
    quick: options.Quick = None,
    computers: options.Computers = None,
) -> None:
    """Play blackjack, with up to seven at the table.

    Example: bj play --player alice --player bob --rules vegas --bet 10
    """
    from bj.cli.play.starting.start_table import TableOptions, start_table
    from bj.cli.play.telling.room import GameSetup, Room

    options.set_pace(quick)
    hosting = options.hosting(host, listen, clock, web)
    if resume:
        _resume(player or [], players, coach, db, is_hosted=host)
        return
    table, typed = options.blackjack_table(rules), options.typed_rules(rules)
    wanted = TableOptions(
        table,
        typed,
        player or [],
        players,
        rounds,
        bet,
        chips,
        count,
        seed,
        cards,
        computers,
        host,
        is_interactive(),
    )
    earlier = None
    if again:
        last = _last_time(db)
        if hosting:
            hosting, earlier = options.hosting_again(hosting, db)
        hosts_names = earlier.hosts_names if earlier else None
        wanted = wanted.again(last, hosts_names, keeps_its_rules=bool(rules))
    wanted = wanted.checked()
    if hosting:
        from bj.cli.hosting.host import host_games

        host_games(hosting, db, wanted, earlier, coach=coach)
        return
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        start_table(GameSetup(ledger, Room(), coach, wanted.count), wanted).play()


def _resume(
    names: list[str], players: int | None, coach: bool, db: str | None, *, is_hosted: bool
) -> None:
    from bj.cli.names import given_names
    from bj.cli.play.running.resuming_dealer import finish_one_round
    from bj.cli.play.telling.room import GameSetup, Room

    if is_hosted:
        raise BadInput("--resume finishes a round at this keyboard: to host it, use --again --host")
    names = given_names(names, players, MAX_SEATS)
    with ledger_at(db, writable=True) as ledger:
        finish_one_round(GameSetup(ledger, Room(), coach), Game.BLACKJACK, names)


def _last_time(db: str | None) -> "LastTime":
    from bj.db.queries.earlier_games import last_time

    with ledger_at(db) as ledger, ledger.reading() as connection:
        if not (last := last_time(connection)):
            raise BadInput("there is no earlier game to bring back: leave out --again")
    return last
