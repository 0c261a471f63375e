"""`bj review`."""

from functools import partial
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import grading_progress, progress
from bj.game.counting import parse_indices


def review(
    player: Annotated[str, Option(metavar="NAME", help="Whose record to review.")],
    game: options.OnlyGame = None,
    since: options.Since = None,
    until: options.Until = None,
    dealt: options.OnlyDealt = None,
    plot: Annotated[
        bool, Option("--plot", help="Draw the result against the expected line.")
    ] = False,
    limit: options.Limit = 5,
    format_: options.AnswerFormat = Format.TABLE,
    db: options.Db = None,
    count: options.WhichCount = None,
    night: options.Night = None,
    session: options.Session = None,
    indices: options.MostIndices = None,
) -> None:
    """Split a record into house edge, mistakes and luck.

    Example: bj review --player alice --plot
    """
    from bj.cli.coach.review import plot_review, print_review
    from bj.cli.ledger import ledger_at
    from bj.db.queries.filters import select_hands
    from bj.db.queries.reviews import require_rounds, review_rounds
    from bj.db.queries.stats import chips_won
    from bj.game.coach.review_fields import review_fields

    known = parse_indices(indices, count)
    with ledger_at(db) as ledger:
        selection = select_hands(ledger, [player], game, since, until, dealt, night, session)
        name, counting = selection.players[0].name, None
        if count:
            from bj.db.queries.counted_review import review_by_count
            from bj.game.coach.counted import Counting

            counting = Counting.of(count, known)
            graded = review_by_count(ledger, selection, counting, partial(progress, "Grading"))
        else:
            graded = review_rounds(ledger, selection, grading_progress, running=plot)
        require_rounds(name, graded)
        net = None if counting or format_ is Format.JSON else chips_won(ledger, selection)
    if format_ is Format.JSON:
        print_json({**review_fields(name, graded), **(counting.fields() if counting else {})})
    elif counting:
        from bj.cli.coach.counted_review import print_counted_review

        print_counted_review(name, graded, counting, limit)
    else:
        print_review(name, graded, limit, net)
    if plot:
        plot_review(graded, beside_data=format_ is Format.JSON)
