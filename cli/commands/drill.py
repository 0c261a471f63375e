"""`bj drill`."""

import time
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Annotated, cast

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.terminal.prompts import Quit
from bj.cli.terminal.rules_wording import CASINOS_DIFFER, as_typed, table_title
from bj.cli.terminal.screen import CardFaces, say
from bj.game.counting import Count
from bj.game.errors import BadInput
from bj.game.practice.terms import Part, Skill, Topic
from bj.game.record import TableChoice
from bj.game.rules import CLASSIC, VEGAS, Rules
from bj.game.terms import Game

if TYPE_CHECKING:
    from bj.cli.coach.pupil import Pupil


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
) -> None:
    """Learn the chart, or a count. It remembers what you find hard.

    Example: bj drill --player alice --rules vegas --rounds 5
    """
    from bj.cli.coach.counting import indices_with_progress, tags_in_words
    from bj.cli.coach.drill import Trainer
    from bj.cli.coach.pupil import pupil_called
    from bj.game.practice import questions
    from bj.game.practice.syllabus import syllabus_for

    skill, count = _what_to_practise(skill, count, only, game)
    named, rng, now = options.table_if_named(game, rules), Random(seed), time.time()
    with pupil_called(own_name(player), db) as pupil:
        table = named or _default_table(pupil, game, count)
        memories = pupil.memories(table, count)
        trainer = Trainer(
            pupil.recorder(table, count), memories, CardFaces.at_the_table(ascii_, plain), rng
        )
        topics: Collection[Topic] = ()
        if not count:
            syllabus = syllabus_for(table)
            asked = questions.chart_questions(syllabus, only, memories, rounds, now, rng)
            topics, run = syllabus.lessons, partial(trainer.drill_hands, asked, None)
        elif skill is Skill.INDICES:
            indices_with_progress(cast(Rules, table), count)
            topics = questions.index_plays(cast(Rules, table), count)
            asked = questions.index_questions(cast(Rules, table), count, memories, rounds, now, rng)
            run = partial(trainer.drill_hands, asked, count)
        elif skill is Skill.TRUE:
            trays = (questions.true_question(count, table.decks, rng) for _ in range(rounds))
            run = partial(trainer.drill_true, trays)
        else:
            runs = (questions.running_question(count, table.decks, rng) for _ in range(rounds))
            run = partial(trainer.drill_running, runs, count, speed and max(speed, 0.1))

        say(table_title(table, options.typed_rules(rules) or as_typed(table)))
        if count:
            say(tags_in_words(count, table.decks))
        elif table.dealer_reacts:
            say(CASINOS_DIFFER)
        say(f"Drilling {pupil.name}.{' ? shows the answer.' if topics else ''} q quits.")
        try:
            with suppress(Quit):
                run()
        finally:
            trainer.sum_up(topics)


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
    """Their last one. Counting needs a shoe."""
    table = pupil.usual_table(game) or CLASSIC
    return VEGAS if count and not table.penetration else table
