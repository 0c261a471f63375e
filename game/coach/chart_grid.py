"""A strategy chart from a grid of cells, as `bj chart` writes one or as people lay theirs out."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from bj.game.cards import ACE, TEN, points_name
from bj.game.coach.chart import MARKS, UPCARDS, Cell, row_name
from bj.game.coach.question import chart_row
from bj.game.coach.strategies import OwnChart
from bj.game.errors import BadInput, Refused, quoted
from bj.game.rules import BLACKJACK, DEALER_STANDS
from bj.game.words import listed, squeezed

Row = tuple[str, int]  # a grid, and a total or a pair's value
_NEEDED: list[Row] = [
    *(("hard", total) for total in range(9, 18)),
    *(("soft", total) for total in range(13, 20)),
    *(("pairs", points) for points in UPCARDS if points not in (5, TEN)),
]
# Rows that are left out together, or not at all. They are then hit under 17, and stood on.
_OBVIOUS = ([("hard", 5), ("hard", 6), ("hard", 7)], [("hard", 18), ("hard", 19)])
WAY_OUT = "start from `bj chart --format csv`"


def words_known(cells: Sequence[str]) -> int:
    return sum(bool(upcard_in(cell) or _is_a_play(cell)) for cell in cells)


def _upcards(cells: Sequence[str]) -> dict[int, int]:
    """The upcards by their places, if this is a row of headings. Several may be tens."""
    found = {place: upcard for place, cell in enumerate(cells) if (upcard := upcard_in(cell))}
    return found if len(set(found.values())) > len(UPCARDS) // 2 else {}


def read_grid(lines: Sequence[Sequence[str]]) -> OwnChart:
    marks: dict[Cell, str] = {}
    columns: dict[int, int] = {}
    first_lines: dict[Cell, int] = {}
    grid = title = None
    for line, as_split in enumerate(lines, 1):
        cells = _with_label_joined(as_split, columns)
        if headings := _upcards(cells):
            columns, grid = _checked(line, headings), None
        others = [cell for place, cell in enumerate(cells) if place not in columns and cell.strip()]
        plays = {place: cells[place] if place < len(cells) else "" for place in columns}
        if headings or not _has_plays(plays.values()):  # a title, or a blank between two grids
            title = grid_in(" ".join(cells)) or title
            continue
        grid, title = title or grid, None
        for row, (place, text) in product(_rows(line, others, grid), plays.items()):
            mark = _mark(line, cell := (*row, columns[place]), text)
            if (earlier := marks.setdefault(cell, mark)) != mark:
                where = (
                    "another column" if first_lines[cell] == line else f"line {first_lines[cell]}"
                )
                raise Refused(line, f"{_name(cell)} is {mark}, but {where} has {earlier}: keep one")
            first_lines.setdefault(cell, line)
    if not columns and sum(sum(map(_is_a_play, line)) == 1 for line in lines) > len(_NEEDED) * 2:
        raise BadInput(f"each cell has a row of its own, where a hand needs one row: {WAY_OUT}")
    if not columns:
        raise BadInput(f"there are no headings, since no row has the upcards 2 to A: {WAY_OUT}")
    written = {cell[:2] for cell in marks}
    needed = [*_NEEDED, *(row for rows in _OBVIOUS if written & set(rows) for row in rows)]
    if missing := [row_name((*row, 0)) for row in needed if row not in written]:
        raise BadInput(f"there is no row for {listed(missing[:5])}: {WAY_OUT}")
    return OwnChart(tuple(sorted(marks.items())))


def _has_plays(cells: Iterable[str]) -> bool:
    """A legend or a title may have a play or two in it."""
    return sum(map(_is_a_play, cells)) > 3


def _is_a_play(cell: str) -> bool:
    return bool(mark_in(cell, ("", 0, 0)))


def _with_label_joined(cells: Sequence[str], columns: dict[int, int]) -> Sequence[str]:
    """A hand like `A,7` that was not quoted takes two cells, and pushes the plays along."""
    first, last = min(columns, default=0), max(columns, default=0)
    if first and len(cells) > last + 1 and upcard_in(cells[first]) and _is_a_play(cells[last + 1]):
        return [*cells[: first - 1], ",".join(cells[first - 1 : first + 1]), *cells[first + 1 :]]
    return cells


def _checked(line: int, columns: dict[int, int]) -> dict[int, int]:
    if missing := [points_name(upcard) for upcard in UPCARDS if upcard not in columns.values()]:
        raise Refused(line, f"the upcard {missing[0]} has 0 columns: give it one")
    return columns


def _rows(line: int, others: Sequence[str], grid: str | None) -> list[Row]:
    """Read which hands a line is for, from the cells under no upcard."""
    if not others:
        raise Refused(line, f"the row has no hand beside it: {WAY_OUT}")
    label = next((other for other in others if any(map(str.isdigit, other))), others[0])
    titles = [other for other in others if other is not label and len(other.split()) == 1]
    try:
        return rows_in(label, grid_in(" ".join(titles)) or grid)
    except BadInput as error:
        raise Refused(line, f"{quoted(label)} {error}") from None


def _mark(line: int, cell: Cell, text: str) -> str:
    if not (mark := mark_in(text, cell)):
        found = f"is {quoted(text)}" if text.strip() else "is empty"
        raise Refused(line, f"{_name(cell)} {found}: write {listed(MARKS, 'or')}")
    if mark not in ("H", "S", "D", "Ds", "R", "Rs") and cell[0] != "pairs":
        raise Refused(line, f"{_name(cell)} is {mark}, but only a pair splits: write another play")
    return mark


def _name(cell: Cell) -> str:
    return f"{row_name(cell)} vs {points_name(cell[2])}"


_NUMBERS = "ace two three four five six seven eight nine ten".split()
_UPCARDS = {
    **{word: points for points, word in enumerate(_NUMBERS, ACE)},
    **{str(points): points for points in range(ACE, TEN + 1)},
    **dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king", "10/j/q/k", "10-k"), TEN),
    **dict.fromkeys(("a", "11"), ACE),
}
_PLAYS = {
    **{"hit": "h", "stand": "s", "stay": "s", "stick": "s", "split": "p", "sp": "p", "y": "p"},
    **{"double": "d", "doubledown": "d", "dd": "d", "dbl": "d", "surrender": "r"},
    **dict.fromkeys(("sr", "su", "sur", "u"), "r"),
}
_MARKS = {
    **{mark.lower(): mark for mark in (*MARKS, "Ph", "Pd", "Ps", "N")},
    **{"dh": "D", "rh": "R", "uh": "R", "us": "Rs", "pn": "Pn"},
    **dict.fromkeys(("up", "usp", "rsp"), "Rp"),
}
# Letters that mean other things in other charts, and are clear only in these rows.
_LOCAL_MARKS = {("hard", "x"): "R", ("soft", "b"): "Ds"}
_GRIDS = {"hard": "hard", "soft": "soft", "pair": "pairs", "split": "pairs"}
_ENDS = {"hard": range(4, BLACKJACK + 1), "soft": range(12, BLACKJACK + 1), "pairs": UPCARDS}


def _bare(cell: str) -> str:
    return squeezed(cell).strip("'*\ufeff\u200b")


def upcard_in(cell: str) -> int | None:
    return _UPCARDS.get(re.sub(r"^dealer|[.,]0+$", "", _bare(cell)))


def grid_in(title: str) -> str | None:
    """What a title like `Soft totals` says of the rows under it, if it names one grid."""
    named = {grid for word, grid in _GRIDS.items() if word in title.lower()}
    return named.pop() if len(named) == 1 else None


def rows_in(cell: str, grid: str | None) -> list[Row]:
    """One row, or a run like `13-16` or `17+`. A bare number is in the title's `grid`."""
    text = _bare(cell).replace("\N{EN DASH}", "-")
    if found := re.fullmatch(r"(.+?)(?:(\+|ormore|andup|\+?up)|-|orless|andunder)|<=(.+)", text):
        name, row = _row(found[1] or found[3], grid)
        return [(name, end) for end in _ENDS[name] if (end >= row if found[2] else end <= row)]
    if (found := re.fullmatch(r"(.+?)(?:-|to)(.+)", text)) and not _is_two_cards(*found.groups()):
        name, first = _row(found[1], grid)
        last = _row(found[2], name)[1]
        return [(name, end) for end in _ENDS[name] if min(first, last) <= end <= max(first, last)]
    return [_row(text, grid)]


def mark_in(text: str, cell: Cell) -> str | None:
    """Read a play, like `Ds` from `ds`, `D/S` or `double down/stand`."""
    word = _bare(text)
    letters = "".join(_PLAYS.get(part, part) for part in re.split("/|,?(?:or)?else", word))
    mark = _LOCAL_MARKS.get((cell[0], word)) or _MARKS.get(letters)
    made = cell[0] == "hard" and cell[1] >= DEALER_STANDS
    return "Rs" if mark == "R" and made and word != "r" and len(letters) == 1 else mark


def _is_two_cards(first: str, second: str) -> bool:
    """Whether it is two cards like `A-7` or `8-8`, and not a run of totals like `5-8`."""
    return first == second or (first == "a" and upcard_in(second) is not None)


def _row(text: str, grid: str | None) -> Row:
    # Two cards like `8:8`, which a spreadsheet takes for a time, and saves as `08:08:00`.
    text = re.sub(r"^0?(\w+):0?(\w+)(?::00)?(?:am)?$", r"\1,\2", text)
    text = re.sub(r"^p(\w\w?),\1$", r"p\1", re.sub(r"[.,]0+$", "", text))
    if text in ("1111", "12ds") or (grid == "pairs" and text in ("a", "11")):
        return "pairs", ACE
    if found := re.fullmatch(r"(\d\d?)([sd])", text):  # `18S` is soft, and `16D` a pair of 8s
        total = int(found[1])
        if found[2] == "d" and not total % 2:
            return chart_row(f"{total // 2} {total // 2}")
        text = f"soft {total}" if total > TEN and grid != "pairs" else f"pair of {total}"
    elif (grid == "pairs" and upcard_in(text)) or re.fullmatch(r"p\w{1,2}", text):
        text = f"pair of {text.removeprefix('p')}"
    elif grid == "soft" and text.isdigit():
        text = f"soft {text}"
    try:
        return chart_row(text.replace("pairof", "pair of "))
    except BadInput:
        raise BadInput("is not a hand: write hard 16, soft 18 or pair of 8s") from None
