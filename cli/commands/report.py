"""`bj report`."""

import sys
from typing import Annotated

from typer import Option

from bj.cli import options
from bj.cli.ledger import (
    ask_before_replacing,
    ask_where_to_save,
    note_nothing_found,
    selected,
    writing_out,
)
from bj.cli.terminal.screen import is_interactive, note
from bj.db.queries.terms import ENOUGH_TO_RANK, Filters
from bj.game.errors import BadInput

_LONGEST_TITLE = 200


@options.filtered()
def report(
    filters: Filters,
    output: options.Output = None,
    min_hands: options.RankedFrom = ENOUGH_TO_RANK,
    db: options.Db = None,
    force: options.Force = False,
    title: Annotated[
        str, Option(metavar="TEXT", help="The page's heading.", show_default=False)
    ] = "",
) -> None:
    """Write one HTML page to send to friends.

    Example: bj report --title "Friday club" -o club.html
    """
    from bj.cli.report.page import report_page
    from bj.db.transfer.own_outputs import objection_to_page

    if len(title := " ".join(title.split())) > _LONGEST_TITLE:
        raise BadInput(f"--title is over the limit of {_LONGEST_TITLE} characters: shorten it")
    if not output and is_interactive():
        output = ask_where_to_save("report.html")
    elif not output and sys.stdout.isatty():
        raise BadInput("a page needs a file: add -o night.html")
    if output and output.suffix.lower() not in ("", ".html", ".htm"):
        raise BadInput(f"a report is a web page, not {output.suffix}: name the file .html")
    with selected(db, filters.without_house(), output) as (ledger, selection):
        file = ask_before_replacing(output, ledger.location, objection_to_page, force=force)
        html, empty = report_page(ledger, selection, filters.player or [], min_hands, title)
        with writing_out(file, ledger, "hand", empty=empty) as out:
            out.write(html.encode(errors="replace"))
        if empty:
            note_nothing_found(ledger)
    if output:
        note(f"Wrote {output}. Open it in any browser.")
