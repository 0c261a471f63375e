"""`bj kindof`."""

import os
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.terminal.screen import CardFaces, is_interactive, say
from bj.cli.terminal.wording import chips
from bj.game.errors import BadInput
from bj.game.record import ANY_TARGET
from bj.game.terms import Game


def kindof(
    player: options.OwnName = None,
    targets: Annotated[
        str | None,
        Option(metavar="N,N,N", help="The first rounds' targets, 17 to 22. Others are random."),
    ] = None,
    coach: options.Coach = False,
    seed: options.Seed = None,
    cards: options.Cards = None,
    ascii_: options.Ascii = False,
    db: options.Db = None,
    resume: options.Resume = False,
    plain: options.Plain = False,
) -> None:
    """Play Blackjack - Kind Of: three rounds, alone.

    Example: bj kindof --player alice --targets 17,20,22
    """
    from bj.cli.play.kindof_narrator import show_opening
    from bj.game.dealing import set_up_dealing
    from bj.game.kindof import ROUNDS, parse_target
    from bj.game.sitting import Sitter, Sitting

    name = own_name(player)
    fixed = [parse_target(text) for text in (targets or "").replace(",", " ").split()]
    if len(fixed) > ROUNDS:
        raise BadInput(f"a game has {ROUNDS} rounds: give at most {ROUNDS} targets")
    rng, deck, dealt = set_up_dealing(Game.KINDOF, seed, cards)

    from bj.cli.ledger import ledger_at
    from bj.cli.play import host
    from bj.cli.play.greeting import greet
    from bj.game.loop import play_sitting

    with ledger_at(db, writable=True) as ledger:
        setting = host.Setting(ledger, CardFaces.at_the_table(ascii_, plain), coach)
        if resume:
            host.resume(setting, Game.KINDOF, [name])
            return
        show_opening()
        if player is None and not os.environ.get("BJ_PLAYER") and is_interactive():
            say(f"Playing as {name}, your login name. To be someone else: bj kindof --player NAME")
        sitter = Sitter(greet(ledger, name, Game.KINDOF))
        sitting = Sitting(ANY_TARGET, deck, {1: sitter}, rng=rng, targets=fixed)
        table = host.TerminalHost(setting, sitting, dealt)
        with table.until_quit():
            play_sitting(sitting, table)
            say()
            say(f"Final score: {chips(sitter.tally.net or 0)}")
