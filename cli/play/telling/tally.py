"""How everyone stands after a round of blackjack: the tally, or only the chips."""

from collections.abc import Mapping
from typing import NamedTuple

from bj.cli.names import label_of
from bj.cli.play.telling.room import Room
from bj.cli.report.tables import NET, PLAYER, TALLY_COLUMNS, Column, print_rows
from bj.cli.terminal.drawing import USUAL_SIZE, flowed, shortened
from bj.cli.terminal.screen import Screen
from bj.cli.terminal.wording import chips
from bj.db.transfer.formats import AnyRow
from bj.game.names import HOUSE
from bj.game.sitting import Sitter, Sitting
from bj.game.tally import Tally, tally_fields

_FIGURES = len(" Wins Losses Pushes -1,000 1,000.5")  # columns that a narrow tally must keep
_SHORTEST_NAME, _LONGEST_NAME = 6, 16


class TallyRow(NamedTuple):
    """A row of the tally, at one moment. `stack` is in tenths."""

    name: str
    tally: Tally
    stack: int | None = None
    rebuys: int = 0

    def fields(self) -> AnyRow:
        own = {"player": self.name, "chips": self.stack, "rebuys": self.rebuys or None}
        return {**own, **tally_fields(self.tally)}


CHIPS = Column("chips", "Chips", chips)
REBUYS = Column("rebuys", "Rebuys", if_any=True)


def tally_rows(sitting: Sitting, labels: Mapping[Sitter, str]) -> list[TallyRow]:
    """Everyone who has sat down, and then the house."""
    sitters = (one for one in sitting.sitters if one in labels)
    rows = [TallyRow(labels[one], one.tally, one.stack, one.rebuys) for one in sitters]
    return [*rows, TallyRow(HOUSE, sitting.house)]


def show_tally(to: Screen, sitting: Sitting, labels: Mapping[Sitter, str]) -> None:
    """Show it as one table. A narrow terminal loses the percentages, and long names are cut."""
    rows = [row.fields() for row in tally_rows(sitting, labels)]
    columns = [PLAYER, *TALLY_COLUMNS]
    if sitting.table.bets:
        columns += [NET._replace(if_any=False), CHIPS]
    if rebought := sitting.table.bets and any(sitter.rebuys for sitter in sitting.sitters):
        columns.append(REBUYS)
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
