"""`bj progress`."""

import time
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.play.seating import own_name
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal import screen
from bj.cli.terminal.screen import CardFaces
from bj.cli.terminal.wording import UNITS
from bj.game.errors import BadInput
from bj.game.rules import CLASSIC

_A_WAIT = 20_000  # hands


def progress(
    player: options.OwnName = None,
    rules: options.UsualRules = None,
    game: options.OnlyGame = None,
    plot: Annotated[
        bool, Option("--plot", help="Draw the cost of mistakes over all weeks.")
    ] = False,
    ascii_: options.Ascii = False,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
) -> None:
    """Show what you have mastered, and the house's edge against you.

    Example: bj progress --player alice
    """
    from bj.cli.coach.progress import plot_weeks, print_progress
    from bj.cli.ledger import ledger_at
    from bj.db.queries.practice import progress_fields, usual_table
    from bj.db.queries.reviews import review_rounds
    from bj.db.queries.selection import Selection
    from bj.db.queries.stats import count_selected
    from bj.db.recording.players import find_player
    from bj.game.practice.syllabus import syllabus_for

    name, named = own_name(player), options.table_if_named(game, rules)
    with ledger_at(db) as ledger:
        with ledger.reading() as connection:
            try:
                pupil = find_player(connection, name)
            except BadInput as error:
                raise error if player else BadInput(f"{error}; say who with --player") from None
            table = named or usual_table(connection, pupil, game) or CLASSIC
        theirs, syllabus = Selection((pupil,), table.game), syllabus_for(table)
        hands = count_selected(ledger, theirs)
        with screen.progress("Grading", hands if hands > _A_WAIT else 0) as advance:
            weeks = review_rounds(ledger, theirs, advance=advance).weeks
        found = progress_fields(ledger, pupil, syllabus, weeks, time.time())
    if format_ is Format.JSON:
        print_json(found)
    else:
        print_progress(syllabus, found, options.typed_rules(rules), CardFaces(ascii_).in_letters)
    if plot and found["weeks"]:
        plot_weeks(found["weeks"], UNITS[table.game], beside_data=format_ is Format.JSON)
