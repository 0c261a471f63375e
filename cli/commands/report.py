"""`bj report`."""

import sys

from bj.cli import options
from bj.cli.terminal.screen import note
from bj.db.queries.grouping import ENOUGH_TO_RANK
from bj.game.errors import BadInput


def report(
    output: options.Output = None,
    player: options.Players = None,
    game: options.OnlyGame = None,
    since: options.Since = None,
    until: options.Until = None,
    dealt: options.OnlyDealt = None,
    min_hands: options.RankedFrom = ENOUGH_TO_RANK,
    db: options.Db = None,
    night: options.Night = None,
    session: options.Session = None,
    force: options.Force = False,
) -> None:
    """Write one HTML page to send to friends.

    Example: bj report --night last -o night.html
    """
    from bj.cli.ledger import (
        ask_before_replacing,
        ledger_to_write_out,
        note_nothing_found,
        writing_out,
    )
    from bj.cli.report.page import report_page
    from bj.db.queries.filters import select_hands
    from bj.db.queries.stats import without_house
    from bj.db.transfer.own_outputs import is_own_page

    if not output and sys.stdout.isatty():
        raise BadInput("a page needs a file: add -o night.html")
    if output and output.suffix.lower() not in ("", ".html", ".htm"):
        raise BadInput(f"a report is a web page, not {output.suffix}: name the file .html")
    with ledger_to_write_out(db, output) as ledger:
        selection = select_hands(
            ledger, without_house(player), game, since, until, dealt, night, session
        )
        ask_before_replacing(output, ledger.location, is_own_page, force=force)
        html, empty = report_page(ledger, selection, player or [], min_hands)
        with writing_out(output, ledger, "hand", empty=empty) as out:
            out.write(html.encode())
        if empty:
            note_nothing_found(ledger)
    if output:
        note(f"Wrote {output}. Open it in any browser.")
