"""`bj drill`."""

from contextlib import suppress
from random import Random
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.screen import CardFaces, note, say
from bj.game.errors import BadInput
from bj.game.record import Situation
from bj.game.rules import Rules
from bj.game.terms import Game
from bj.game.words import plural


def drill(
    player: options.OwnName = None,
    rounds: Annotated[int, Option(min=1, metavar="N", help="How many situations.")] = 10,
    game: options.OnlyGame = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULES", help="Only situations at this table.")
    ] = None,
    seed: options.Seed = None,
    ascii_: options.Ascii = False,
    db: options.Db = None,
) -> None:
    """Practise your costliest mistakes. Nothing is recorded.

    Example: bj drill --player alice --rounds 5
    """
    from bj.cli.coach.drill import ask_next
    from bj.game.coach.drill import Drill, commonly_misplayed

    name = own_name(player)
    table = options.chosen_table(game or Game.BLACKJACK, rules)
    situations = [it for it in _own_mistakes(db, name, game) if not rules or it.table == table]
    if situations:
        say(f"Here are {name}'s costliest situations again. q quits.")
    else:
        say(f"{name} has no mistakes on record, so here are commonly misplayed hands. q quits.")
        situations = commonly_misplayed(table if isinstance(table, Rules) else None)

    practice, rng = Drill(situations[:rounds]), Random(seed)
    with suppress(Quit):
        while practice.waiting:
            ask_next(practice, rng, CardFaces(ascii_))
    if practice.asked:
        right = len(practice.asked - practice.missed)
        say()
        say(f"{right} of {plural(len(practice.asked), 'situation')} right at the first try.")


def _own_mistakes(db: str | None, name: str, game: Game | None) -> list[Situation]:
    from bj.cli.ledger import ledger_at
    from bj.db.queries.reviews import review_rounds
    from bj.db.queries.selection import select_hands
    from bj.game.coach.drill import distinct

    with ledger_at(db) as ledger:
        try:
            selection = select_hands(ledger, [name], game)
        except BadInput as unknown:  # a newcomer is welcome, but a typing slip should show
            note(f"Note: {unknown}")
            return []
        return distinct(leak.situation for leak in review_rounds(ledger, selection).worst)
