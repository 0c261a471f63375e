"""The words of a strategy chart as people write them: its upcards, its rows and its plays."""

import re

from bj.game.cards import ACE, TEN
from bj.game.coach.chart import MARKS, UPCARDS, Cell
from bj.game.coach.question import chart_row
from bj.game.errors import BadInput
from bj.game.rules import BLACKJACK, DEALER_STANDS
from bj.game.words import squeezed

Row = tuple[str, int]  # a grid, and a total or a pair's value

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
    **{"dh": "D", "rh": "R", "uh": "R", "us": "Rs", "up": "Rp", "pn": "Pn"},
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
        return [(name, it) for it in _ENDS[name] if (it >= row if found[2] else it <= row)]
    if (found := re.fullmatch(r"(.+?)(?:-|to)(.+)", text)) and not _is_two_cards(*found.groups()):
        name, first = _row(found[1], grid)
        last = _row(found[2], name)[1]
        return [(name, it) for it in _ENDS[name] if min(first, last) <= it <= max(first, last)]
    return [_row(text, grid)]


def mark_in(text: str, cell: Cell) -> str | None:
    """Like `Ds`, for `ds`, `D/S` or `double down/stand`."""
    word = _bare(text)
    letters = "".join(_PLAYS.get(part, part) for part in re.split("/|,?(?:or)?else", word))
    mark = _LOCAL_MARKS.get((cell[0], word)) or _MARKS.get(letters)
    made = cell[0] == "hard" and cell[1] >= DEALER_STANDS
    return "Rs" if mark == "R" and made and word != "r" and len(letters) == 1 else mark


def _is_two_cards(first: str, second: str) -> bool:
    """`A-7` and `8-8` are, where `5-8` is a run of totals."""
    return first == second or (first == "a" and upcard_in(second) is not None)


def _row(text: str, grid: str | None) -> Row:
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
