"""`bj play`."""

from contextlib import AbstractContextManager, nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import HOW_TO_PLAY, Quit
from bj.cli.terminal.room import Manner, Room
from bj.cli.terminal.screen import is_interactive, say, screen
from bj.cli.terminal.wording import as_typed, headline
from bj.game.errors import BadInput
from bj.game.rules import MAX_SEATS
from bj.game.terms import BUY_IN, MAX_CHIPS, Dealt, Game

if TYPE_CHECKING:
    from socket import socket

    from bj.cli.play.shared_room import SharedRoom
    from bj.db.queries.earlier import LastTime

# What `--help` lists first, in this order. The rest go under a heading.
EVERYDAY = ("players", "player", "again", "host", "rules", "bet", "rounds", "coach")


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
    host: Annotated[
        bool, Option("--host", help="Let friends sit down from their own terminals, with ssh.")
    ] = False,
    listen: Annotated[
        str | None,
        Option(metavar="ADDRESS:PORT", help="Where --host listens. [default: everywhere, 2121]"),
    ] = None,
) -> None:
    """Play blackjack, with up to seven at the table.

    Example: bj play --player alice --player bob --rules vegas --bet 10
    """
    from bj.cli.play.seating import fill_seats, given_names
    from bj.game.sitting import FIRST_BET, Sitter, Sitting, check_stakes, set_up_dealing

    last = _last_time(db) if again and not resume else None
    table = last.rules if last and not rules else options.blackjack_table(rules)
    given = given_names(player or [], players, MAX_SEATS if resume else table.max_seats)
    typed = options.typed_rules(rules)
    last_bets = last.last_bets if last else {}
    if last:
        coming_back = last.coming_back if is_interactive() else last.at_the_end
        given, typed = given or coming_back[:players], typed if rules else as_typed(table)
        bet = bet or (last.fixed_bet if table.bets else None)
        count = count or last.count
        given = given_names(given, players, table.max_seats)  # they may not fit another table
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, seed, cards, table)
    manner = Manner.here(
        for_own_chips=table.bets and not chips and dealt is Dealt.RANDOM, with_guests=host
    )
    if not resume:
        check_stakes(table, bet, MAX_CHIPS if manner.chips_last else chips)

    with (
        _open_port(host, listen, resume=resume) as port,
        ledger_at(db, writable=True) as ledger,
        suppress(Quit),
    ):
        if not resume:
            say(headline(table, typed, drawn=screen().draws))
            say(HOW_TO_PLAY)
            given = fill_seats(
                ledger, given, players, table.max_seats, attended=is_interactive(), hosting=host
            )

        # Only now, so that the first prompt comes sooner.
        from bj.cli.play.bank import Bank, LastingBank
        from bj.cli.play.blackjack import BlackjackHost
        from bj.cli.play.greeting import greet
        from bj.cli.play.host import Setting, finish_one_round
        from bj.game.loop import play_sitting

        room = _shared_room(port) if port else None
        setting = Setting(ledger, manner, coach, count, room or Room())
        if resume:
            finish_one_round(setting, Game.BLACKJACK, given)
            return
        names = [greet(ledger, name, table.game, with_chips=manner.chips_last) for name in given]
        seated = {
            seat: Sitter(name, last_bet=last_bets.get(name) or FIRST_BET)
            for seat, name in enumerate(names, 1)
        }
        sitting = Sitting(table, shoe, seated, fixed_bet=bet, length=rounds)
        bank = LastingBank(ledger) if manner.chips_last else Bank(chips or BUY_IN)
        if count:
            from bj.cli.play.counting_host import CountingHost

            dealer: BlackjackHost = CountingHost(setting, sitting, dealt, bank, count, seed)
        else:
            dealer = BlackjackHost(setting, sitting, dealt, bank)
        if last and last.is_tonight and manner.attended:
            dealer.carry_on_the_night(last.everyone)
        if not manner.attended:
            dealer.finish_left_bets()
        with room.serving(dealer) if room else nullcontext(), dealer.until_quit():
            play_sitting(dealer)


def _open_port(
    host: bool, listen: str | None, *, resume: bool
) -> AbstractContextManager["socket | None"]:
    if listen is not None and not host:
        raise BadInput("--listen says where a table is hosted: add --host, or leave it out")
    if host and resume:
        raise BadInput("--resume finishes a round at this keyboard: to host it, use --again --host")
    if not host:
        return nullcontext()
    from bj.cli.terminal.addresses import open_port, read_address

    return open_port(*read_address(listen or ""))


def _shared_room(port: "socket") -> "SharedRoom":
    from bj.cli.play.shared_room import SharedRoom  # loads the server

    return SharedRoom(port)


def _last_time(db: str | None) -> "LastTime":
    from bj.db.queries.earlier import last_time

    with ledger_at(db) as ledger, ledger.reading() as connection:
        if not (last := last_time(connection)):
            raise BadInput("there is no earlier game to bring back: leave out --again")
    return last
