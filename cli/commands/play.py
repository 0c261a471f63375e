"""`bj play`."""

from contextlib import suppress
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import given_names, seat_players
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces, is_interactive, say
from bj.game.money import BUY_IN, MAX_CHIPS, UNIT
from bj.game.terms import Dealt, Game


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
            help=f"Each seat's buy-in. [default: last time's chips, or {BUY_IN}]",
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
) -> None:
    """Play blackjack, with one to three at the keyboard.

    Example: bj play --player alice --player bob --rules vegas --bet 10
    """
    from bj.game.dealing import set_up_dealing
    from bj.game.sitting import Sitter, Sitting, check_stakes

    table_rules = options.blackjack_table(rules)

    given = given_names(player or [], players)
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, seed, cards, table_rules)
    chips_last = table_rules.bets and not chips and dealt is Dealt.RANDOM and is_interactive()
    if not resume:
        check_stakes(table_rules, bet, MAX_CHIPS if chips_last else chips)

    from bj.cli.ledger import ledger_at

    faces = CardFaces.at_the_table(ascii_, plain)
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        if resume:
            from bj.cli.play import host

            host.resume(host.Setting(ledger, faces, coach), Game.BLACKJACK, given or None)
            return
        say(headline(table_rules, options.typed_rules(rules)))
        say("At a decision, ? gives advice. At any prompt, q quits.")
        seated = seat_players(ledger, given, players)

        from bj.cli.play.blackjack import BlackjackHost  # only now, so the first prompt is sooner
        from bj.cli.play.greeting import greet
        from bj.cli.play.host import Setting
        from bj.game.loop import play_sitting

        buy_in = None if chips_last else (chips or BUY_IN) * UNIT
        sitters = {
            seat: Sitter(greet(ledger, name, Game.BLACKJACK, seated), buy_in)
            for seat, name in enumerate(seated, 1)
        }
        sitting = Sitting(table_rules, shoe, sitters, fixed_bet=bet, length=rounds)
        setting = Setting(ledger, faces, coach)
        if count:
            from bj.cli.play.counting_host import CountingHost  # loads the solver

            table: BlackjackHost = CountingHost(setting, sitting, dealt, count, seed)
        else:
            table = BlackjackHost(setting, sitting, dealt)
        with table.until_quit():
            play_sitting(sitting, table)
