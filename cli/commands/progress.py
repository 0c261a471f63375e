"""`bj progress`."""

from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import CardFaces, grading_progress
from bj.game.errors import BadInput


def progress(
    player: options.OwnName = None,
    rules: options.UsualRules = None,
    game: options.OnlyGame = None,
    plot: Annotated[
        bool, Option("--plot", help="Draw the chart's map, and the score by week.")
    ] = False,
    ascii_: options.Ascii = False,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Show whether you are improving, and what is left to learn.

    Example: bj progress --player alice
    """
    from bj.cli.coach.progress import plot_weeks, print_map, print_progress
    from bj.cli.ledger import ledger_at
    from bj.db.queries.progress import learning_at, own_table, progress_fields
    from bj.db.recording.players import find_player

    name, named = own_name(player), options.table_if_named(game, rules)
    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            try:
                pupil = find_player(connection, name)
            except BadInput as error:
                raise error if player else BadInput(f"{error}; say who with --player") from None
        table = own_table(ledger, pupil, named, game)
        learning = learning_at(ledger, pupil, table, grading_progress)
        found = progress_fields(ledger, pupil, learning)
    in_letters = CardFaces(ascii_).in_letters
    if format_ is Format.JSON:
        print_json(found)
    else:
        print_progress(learning.syllabus, found, options.typed_rules(rules), in_letters)
        if plot:
            print_map(learning.syllabus, found, in_letters)
    if plot and found["weeks"]:
        plot_weeks(found["weeks"], beside_data=format_ is Format.JSON)
