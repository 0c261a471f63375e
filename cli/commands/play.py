"""`bj play`."""

import itertools
from contextlib import suppress
from functools import partial
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import fill_seats, given_names
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import headline
from bj.cli.terminal.screen import CardFaces, is_interactive, say
from bj.game.dealing import set_up_dealing
from bj.game.money import MAX_CHIPS
from bj.game.sitting import BUY_IN, check_stakes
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
    table_rules = options.blackjack_table(rules)

    given = given_names(player or [], players)
    _, shoe, dealt = set_up_dealing(Game.BLACKJACK, seed, cards, table_rules)
    chips_last = table_rules.bets and not chips and dealt is Dealt.RANDOM and is_interactive()
    check_stakes(table_rules, bet, MAX_CHIPS if chips_last else chips)

    from bj.cli.ledger import ledger_at
    from bj.cli.play.blackjack import BlackjackTable, wants_another_round
    from bj.cli.play.farewell import say_farewell
    from bj.cli.play.greeting import greet, seat_with_chips
    from bj.cli.play.sitting import LiveSitting
    from bj.cli.play.sitting import resume as resume_round
    from bj.db.recording.players import last_in_seat, vet_name

    faces = CardFaces.at_the_table(ascii_, plain)
    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        if resume:
            resume_round(ledger, Game.BLACKJACK, given or None, faces, coach)
            return

        def sat_there_last(seat: int) -> str | None:
            with ledger.reading() as connection:
                return last_in_seat(connection, seat)

        def vet(name: str) -> None:
            with ledger.reading() as connection:
                vet_name(connection, name)

        say(headline(table_rules, options.typed_rules(rules)))
        say("At a decision, ? gives advice. At any prompt, q quits.")
        seated = fill_seats(given, players, sat_there_last, vet)
        names = {
            seat: greet(ledger, name, Game.BLACKJACK, seated) for seat, name in enumerate(seated, 1)
        }
        sitting = LiveSitting(ledger, names, dealt, coach)
        sitting.finish_earlier_rounds(Game.BLACKJACK, faces)
        stacks = {
            seat: seat_with_chips(ledger, name, bet or 1)
            for seat, name in names.items()
            if chips_last
        }
        table = BlackjackTable(table_rules, shoe, names, chips or BUY_IN, bet, faces, stacks)
        if count:
            from bj.cli.coach.table_count import check_the_count

            check_the_count(ledger, count, table, sitting, seed)
        with sitting.until_quit(partial(say_farewell, ledger, sitting, faces)):
            for number in itertools.count(1):
                table.play_round(sitting)
                if table.is_empty or number == rounds or not (rounds or wants_another_round()):
                    break
                sitting.finish_earlier_rounds(Game.BLACKJACK, faces)
