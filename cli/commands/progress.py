"""`bj progress`."""

from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import ledger_at
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import grading_progress


def progress(
    player: options.OwnName = None,
    rules: options.UsualRules = None,
    game: options.OnlyGame = None,
    plot: Annotated[
        bool, Option("--plot", help="Draw the chart's map, and the score by week.")
    ] = False,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Show whether you are improving, and what is left to learn.

    Example: bj progress --player alice
    """
    from bj.cli.coach.progress import plot_weeks, print_map, print_progress
    from bj.cli.coach.whose import player_or_you
    from bj.db.queries.practice import progress_of

    named = options.table_if_named(game, rules)
    with ledger_at(db) as ledger:
        pupil = player_or_you(ledger, player)
        syllabus, found = progress_of(ledger, pupil, named, game, grading_progress)
    if format_ is Format.JSON:
        print_json(found)
    else:
        print_progress(syllabus, found, options.typed_rules(rules))
        if plot:
            print_map(syllabus, found)
    if plot and found["weeks"]:
        plot_weeks(found["weeks"], beside_data=format_ is Format.JSON)
