"""`bj review`."""

from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.report.tables import Format, print_json
from bj.cli.terminal.screen import progress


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
) -> None:
    """Split a record into house edge, mistakes and luck.

    Example: bj review --player alice --plot
    """
    from bj.cli.coach.review import plot_review, print_bets, print_review
    from bj.cli.ledger import ledger_at
    from bj.db.queries.reviews import review_player
    from bj.db.queries.selection import select_hands
    from bj.db.queries.stats import count_selected
    from bj.game.coach.counted import Bets
    from bj.game.coach.fields import review_fields

    bets = Bets(count) if count else None
    with ledger_at(db) as ledger:
        selection = select_hands(ledger, [player], game, since, until, dealt, night, session)
        with progress("Grading", count_selected(ledger, selection) if count else 0) as advance:
            name, graded = review_player(ledger, selection, bets, advance)
    if format_ is Format.JSON:
        print_json({**review_fields(name, graded), **(bets.fields() if bets else {})})
    else:
        print_review(name, graded, limit)
        if bets:
            print_bets(bets)
    if plot:
        plot_review(graded, beside_data=format_ is Format.JSON)
