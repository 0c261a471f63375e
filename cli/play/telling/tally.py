"""How everyone stands after a round of blackjack: the tally, or only the chips."""

from collections.abc import Mapping

from bj.cli.names import label_of
from bj.cli.play.telling.room import Room
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.drawing import USUAL_SIZE, flowed, shortened
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import chips
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.sitting import Sitter, Sitting
from bj.game.tally import tally_fields

_FIGURES = len(" Wins Losses Pushes -1,000 1,000.5")  # columns that a narrow tally must keep
_SHORTEST_NAME, _LONGEST_NAME = 6, 16


def show_tally(to: Screen, sitting: Sitting, labels: Mapping[Sitter, str]) -> None:
    """Show it as one table. A narrow terminal loses the percentages, and long names are cut."""
    rows: list[AnyRow] = [
        {
            "player": labels[sitter],
            "chips": sitter.stack,
            "rebuys": sitter.rebuys or None,
            **tally_fields(sitter.tally),
        }
        for sitter in sitting.sitters
    ]
    rows.append({"player": HOUSE, **tally_fields(sitting.house)})
    columns = [PLAYER, *TALLY_COLUMNS]
    if sitting.table.bets:
        columns += [NET._replace(if_any=False), Column("chips", "Chips", chips)]
    if rebought := sitting.table.bets and any(sitter.rebuys for sitter in sitting.sitters):
        columns.append(Column("rebuys", "Rebuys"))
    if width := to.width:
        room = max(width - _FIGURES - (len(" Rebuys") if rebought else 0), _SHORTEST_NAME)
        columns[0] = PLAYER._replace(show=lambda name: shortened(to.printable(name), room))
        columns = [column._replace(spare=column.key.endswith("_pct")) for column in columns]
    to.say()
    print_rows(rows, columns, to)
    to.say()


def tally_lines(sitting: Sitting) -> int:
    """How many lines the tally takes, with its headings and a blank line either side."""
    return len(sitting.sitters) + 5


def chips_line(to: Screen, sitting: Sitting, room: Room) -> str:
    """Everyone's chips, like `Ana 1,150   Tom 880   Lee is away`."""
    each = []
    for seat, sitter in sitting.seated.items():
        name = shortened(to.printable(label_of(sitter.name, seat)), _LONGEST_NAME)
        is_away = not sitter.character and room.is_away(sitter.name)
        has = "is away" if is_away else chips(sitter.stack or 0)
        each.append([f"{name} {has}"])
    return "\n".join(flowed(each, to.width or USUAL_SIZE[0]))
