"""`bj season`."""

from typing import Annotated

from typer import Argument

from bj.cli import options
from bj.cli.ledger import selected
from bj.cli.report.tables import ListFormat, print_report
from bj.cli.terminal.screen import grading_progress, note
from bj.db.queries.terms import Filters
from bj.game.days import read_season
from bj.game.terms import Dealt
from bj.game.words import listed

_WHAT_MAKES_ONE = (
    "an event takes two or more people, at one table with randomly dealt cards or in a "
    "tournament. `bj play --players 2` starts one"
)
_TAKES_TWO = "--player counts only those whom it names, so give it for two or more people"


@options.filtered("player", "since", "until", "dealt")
def season(
    filters: Filters,
    when: Annotated[
        str | None,
        Argument(
            metavar="WHEN", help="2026, 2026-Q4 or 2026-12. [default: the latest event's year]"
        ),
    ] = None,
    format_: options.RowsFormat = ListFormat.TABLE,
    db: options.Db = None,
) -> None:
    """Show who leads the year, over game nights and tournaments.

    Example: bj season 2026-Q4
    """
    from bj.cli.report.season_table import print_season
    from bj.db.queries.season_report import SeasonFields, report_season
    from bj.db.queries.selection import tonight

    span = read_season(when, filters.since, filters.until, tonight())
    with selected(db, Filters(filters.player, dealt=filters.dealt)) as (ledger, selection):
        report = report_season(ledger, span, selection, grading_progress)
    if report:
        among = f", among {listed(one.name for one in selection.players)}" if filters.player else ""
        is_random = filters.dealt in (None, Dealt.RANDOM, Dealt.TOURNAMENT)
        print_season(report, format_, among + ("" if is_random else f", on {filters.dealt} cards"))
        return
    is_narrowed = span or filters.player or filters.dealt
    why = _TAKES_TWO if len(selection.players) == 1 else _WHAT_MAKES_ONE
    note(f"{'No event matches' if is_narrowed else 'No event yet'}: {why}.")
    print_report(format_, [], (), list(SeasonFields.__annotations__))
