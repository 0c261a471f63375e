"""`bj kindof`."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.terminal.prompts import Quit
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
    db: options.Db = None,
    resume: options.Resume = False,
    quick: options.Quick = None,
) -> None:
    """Play Blackjack - Kind Of: three rounds, alone.

    Example: bj kindof --player alice --targets 17,20,22
    """
    from bj.cli.names import named_player, who_is_playing
    from bj.cli.play.telling.kindof_narrator import show_opening
    from bj.game.kindof import ROUNDS, parse_target
    from bj.game.sitting import Sitter, Sitting, set_up_dealing

    options.set_pace(quick)
    named_player(player)  # a bad one is refused before anything is opened
    fixed = [parse_target(text) for text in (targets or "").replace(",", " ").split()]
    if len(fixed) > ROUNDS:
        raise BadInput(f"a game has {ROUNDS} rounds: give at most {ROUNDS} targets")
    rng, deck, dealt = set_up_dealing(Game.KINDOF, seed, cards)

    from bj.cli.play.running.kindof_dealer import KindOfDealer
    from bj.cli.play.running.resuming_dealer import finish_one_round
    from bj.cli.play.telling.greeting import greet
    from bj.cli.play.telling.room import GameSetup, Room

    with ledger_at(db, writable=True) as ledger, suppress(Quit):
        setup = GameSetup(ledger, Room(), coach)
        who = partial(who_is_playing, ledger, player, person_present=setup.room.person_present)
        if resume:
            finish_one_round(setup, Game.KINDOF, [who()])
            return
        show_opening(setup.room.here)
        name = greet(setup.room.here, ledger, who(), Game.KINDOF)
        sitting = Sitting(ANY_TARGET, deck, {1: Sitter(name)}, rng=rng, targets=fixed)
        KindOfDealer(setup, sitting, dealt).play()
