"""`bj play`."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import given_names, seat_players
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import as_typed, headline
from bj.cli.terminal.screen import CardFaces, is_interactive, say
from bj.game.errors import BadInput
from bj.game.money import BUY_IN, MAX_CHIPS
from bj.game.terms import Dealt, Game

if TYPE_CHECKING:
    from bj.db.queries.last_time import LastTime

# What `--help` lists first, in this order. The rest go under a heading.
EVERYDAY = ("players", "player", "again", "rules", "bet", "rounds", "coach")

_TO_A_PERSON = "? gives advice, help says what you can type, and q quits."
_TO_A_PIPE = "At a decision, ? gives advice. At any prompt, q quits."


def play(
    players: Annotated[int | None, Option(metavar="1-3", help="How many are playing.")] = None,
    player: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name, once for each seat in order.")
    ] = None,
    rounds: Annotated[
        int | None, Option(min=1, metavar="N", help="Play N rounds without asking to play again.")
    ] = None,
    rules: options.RulesText = None,
    bet: Annotated[
        int | None, Option(min=1, max=MAX_CHIPS, metavar="N", help="Bet N chips every round.")
    ] = None,
    chips: Annotated[
        int | None,
        Option(
            min=1,
            max=MAX_CHIPS,
            metavar="N",
            help="A stack for this sitting alone. [default: your own chips]",
        ),
    ] = None,
    coach: options.Coach = False,
    seed: options.Seed = None,
    cards: options.Cards = None,
    ascii_: options.Ascii = False,
    db: options.Db = None,
    resume: options.Resume = False,
    plain: options.Plain = False,
    count: options.WhichCount = None,
    again: Annotated[
        bool, Option("--again", help="Bring back last time's people, table and bet.")
    ] = False,
) -> None:
    """Play blackjack, with one to three at the keyboard.

    Example: bj play --player alice --player bob --rules vegas --bet 10
    """
    from bj.game.dealing import set_up_dealing
    from bj.game.sitting import FIRST_BET, Sitter, Sitting, check_stakes

    given, typed = given_names(player or [], players), options.typed_rules(rules)
    last = _last_time(db) if again and not resume else None
    last_bets = last.last_bets if last else {}
    if last:
        table = options.blackjack_table(rules) if rules else last.rules
        coming_back = last.coming_back if is_interactive() else last.at_the_end
        given, typed = given or coming_back[:players], typed if rules else as_typed(table)
        bet = bet or (last.fixed_bet if table.bets else None)
    else:
        table = options.blackjack_table(rules)
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, seed, cards, table)
    chips_last = table.bets and not chips and dealt is Dealt.RANDOM and is_interactive()
    if not resume:
        check_stakes(table, bet, MAX_CHIPS if chips_last else chips)

    from bj.cli.ledger import ledger_at

    faces = CardFaces.at_the_table(ascii_, plain)
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        if not resume:
            say(headline(table, typed, drawn=faces.drawn))
            say(_TO_A_PERSON if is_interactive() else _TO_A_PIPE)
            given = seat_players(ledger, given, players)

        # Only now, so that the first prompt comes sooner.
        from bj.cli.play import resuming
        from bj.cli.play.bank import Bank, LastingBank
        from bj.cli.play.blackjack import BlackjackHost
        from bj.cli.play.greeting import welcome_all
        from bj.cli.play.host import Setting
        from bj.game.loop import play_sitting

        setting = Setting(ledger, faces, coach, count)
        if resume:
            resuming.resume(setting, Game.BLACKJACK, given)
            return
        seated = {
            seat: Sitter(name, last_bet=last_bets.get(name) or FIRST_BET)
            for seat, name in enumerate(welcome_all(ledger, given, with_chips=chips_last), 1)
        }
        sitting = Sitting(table, shoe, seated, fixed_bet=bet, length=rounds)
        bank = LastingBank(ledger) if chips_last else Bank(chips or BUY_IN)
        if count:
            from bj.cli.play.counting_host import CountingHost

            host: BlackjackHost = CountingHost(setting, sitting, dealt, bank, count, seed)
        else:
            host = BlackjackHost(setting, sitting, dealt, bank)
        if last and last.is_tonight and is_interactive():
            host.carry_on_the_night(list(last_bets))
        with host.until_quit():
            play_sitting(host)


def _last_time(db: str | None) -> "LastTime":
    from bj.cli.ledger import ledger_at
    from bj.db.queries.last_time import last_time

    with ledger_at(db) as ledger, ledger.reading() as connection:
        if not (last := last_time(connection)):
            raise BadInput("there is no earlier game to bring back: leave out --again")
    return last
