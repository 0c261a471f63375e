"""The tally that follows each round of blackjack."""

from collections.abc import Mapping

from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.drawing import shortened
from bj.cli.terminal.screen import printable, say, terminal_width
from bj.cli.terminal.wording import chips
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.sitting import Sitter, Sitting
from bj.game.tally import tally_fields

_FIGURES = len(" Wins Losses Pushes  -1000  1000.5")  # columns that a narrow tally must keep
_SHORTEST_NAME = 6


def show_tally(sitting: Sitting, labels: Mapping[Sitter, str]) -> None:
    """Show it as one table. A narrow terminal loses the percentages, and long names are cut."""
    rows: list[AnyRow] = [
        {
            "player": labels[it],
            "chips": it.stack,
            "rebuys": it.rebuys or None,
            **tally_fields(it.tally),
        }
        for it in sitting.sitters
    ]
    rows.append({"player": HOUSE, **tally_fields(sitting.house)})
    columns = [PLAYER, *TALLY_COLUMNS]
    if sitting.table.bets or sitting.house.net is not None:
        columns.append(NET._replace(if_any=False))
    if sitting.table.bets:
        columns.append(Column("chips", "Chips", chips))
    if rebought := sitting.table.bets and any(sitter.rebuys for sitter in sitting.sitters):
        columns.append(Column("rebuys", "Rebuys"))
    if width := terminal_width():
        room = max(width - _FIGURES - len(" Rebuys") * rebought, _SHORTEST_NAME)
        columns[0] = PLAYER._replace(show=lambda name: shortened(printable(name), room))
        columns = [it._replace(spare=it.key.endswith("_pct")) for it in columns]
    say()
    print_rows(rows, columns)
    say()


def tally_lines(sitting: Sitting) -> int:
    """With its headings, the house, and a blank line either side."""
    return len(sitting.sitters) + 5
