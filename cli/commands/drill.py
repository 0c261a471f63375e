"""`bj drill`."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import CASINOS_DIFFER, as_typed, table_title
from bj.cli.terminal.screen import CardFaces, say
from bj.cli.terminal.ways_on import AT_THE_DOOR
from bj.game.counting import USUAL_INDICES, Count, parse_indices
from bj.game.errors import BadInput
from bj.game.practice.terms import Part, Skill
from bj.game.record import TableChoice
from bj.game.rules import CLASSIC, VEGAS
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.cli.coach.pupil import Pupil
    from bj.db.store.ledger import Ledger

# What `--help` lists first, in this order.
EVERYDAY = ("player", "rules", "rounds", "only", "count")


def drill(
    player: options.OwnName = None,
    rounds: Annotated[
        int, Option(min=1, max=100_000, metavar="N", help="How many situations.")
    ] = 10,
    game: options.OnlyGame = None,
    rules: options.UsualRules = None,
    seed: options.Seed = None,
    ascii_: options.Ascii = False,
    db: options.Db = None,
    only: Annotated[Part | None, Option(help="One part of the chart.")] = None,
    count: options.WhichCount = None,
    skill: Annotated[
        Skill | None, Option(help="What to practise of a count. [default: running]")
    ] = None,
    speed: Annotated[
        float, Option(min=0, max=1000, metavar="N", help="Cards a second, for the running count.")
    ] = 2,
    plain: options.Plain = False,
    indices: options.MostIndices = None,
) -> None:
    """Learn the chart, or a count. It remembers what you find hard.

    Example: bj drill --player alice --rules vegas --rounds 5
    """
    from bj.cli.coach import count_drills, hand_drills
    from bj.cli.coach.counting import tags_in_words
    from bj.cli.coach.pupil import pupil_called
    from bj.cli.coach.trainer import Trainer

    skill, count = _what_to_practise(
        skill or (Skill.INDICES if indices else None), count, only, game
    )
    most = parse_indices(indices, count)
    if most == 0 or (most and skill is not Skill.INDICES):
        raise BadInput(
            "--indices is for a drill of index plays: give 1 or more, and no other --skill"
        )
    named, faces = options.table_if_named(game, rules), CardFaces.at_the_table(ascii_, plain)
    own_name(player)  # a bad one is refused before anything is opened
    with suppress(Quit), pupil_called(partial(_who, player), db) as pupil:
        table = named or _default_table(pupil, game, count)
        trainer = Trainer(pupil, table, count, faces, Random(seed))
        if not count:
            chosen = hand_drills.chart_drill(trainer, only, rounds)
        elif skill is Skill.INDICES:
            chosen = hand_drills.index_drill(trainer, count, most or USUAL_INDICES, rounds)
        elif skill is Skill.TRUE:
            chosen = count_drills.true_count_drill(trainer, count, rounds)
        else:
            chosen = count_drills.running_count_drill(trainer, count, rounds, speed)

        say(table_title(table, options.typed_rules(rules) or as_typed(table)))
        if count:
            say(tags_in_words(count, table.decks))
        elif table.dealer_reacts and not AT_THE_DOOR.get():
            say(CASINOS_DIFFER)
        trainer.run(chosen, options.typed_rules(rules))


def _who(given: str | None, ledger: "Ledger | None") -> str:
    from bj.cli.play.greeting import name_meant, who_is_playing

    return name_meant(ledger, who_is_playing(ledger, given)) if ledger else own_name(given)


def _what_to_practise(
    skill: Skill | None, count: Count | None, only: Part | None, game: Game | None
) -> tuple[Skill, Count | None]:
    if skill is Skill.CHART or not (skill or count):
        return Skill.CHART, None
    if only or game is Game.KINDOF:
        raise BadInput("a count is drilled by --skill, at blackjack: leave out --only and --game")
    count = count or Count.HILO
    if skill is Skill.TRUE and not count.is_balanced:
        raise BadInput(f"{count.label} has no true count: drill --skill running or indices")
    return skill or Skill.RUNNING, count


def _default_table(pupil: "Pupil", game: Game | None, count: Count | None) -> TableChoice:
    """Their last one, or else that of a first game. Counting needs a shoe."""
    table = pupil.usual_table(game) or (VEGAS if AT_THE_DOOR.get() else CLASSIC)
    return VEGAS if count and not table.penetration else table
