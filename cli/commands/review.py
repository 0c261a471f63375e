"""`bj review`."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import selected
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import grading_progress
from bj.db.queries.terms import Filters
from bj.game.counting import parse_indices


@options.filtered(without="player")
def review(
    filters: Filters,
    player: options.OwnName = None,
    plot: Annotated[
        bool, Option("--plot", help="Draw the result against the expected line.")
    ] = False,
    limit: options.Limit = 5,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
    count: options.WhichCount = None,
    indices: options.MostIndices = None,
) -> None:
    """Split a record into house edge, mistakes and luck.

    Example: bj review --player alice --plot
    """
    from bj.cli.coach.review import plot_review, print_review
    from bj.cli.coach.whose import player_or_you
    from bj.db.queries.reviews import review_player

    known, as_json = parse_indices(indices, count), format_ is Format.JSON
    with selected(db, filters) as (ledger, anyones):
        selection = replace(anyones, players=(player_or_you(ledger, player),))
        found = review_player(ledger, selection, count, known, grading_progress, running=plot)
    if as_json:
        print_json(found.fields())
    elif found.counting:
        from bj.cli.coach.counting import print_counted_review

        print_counted_review(found.name, found.review, found.counting, limit)
    else:
        print_review(found.name, found.review, limit)
    if plot:
        plot_review(found.review, found.running, beside_data=as_json)
