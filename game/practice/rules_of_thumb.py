"""Rules that a person can remember, read off the computed chart."""

from collections.abc import Mapping, Sequence
from itertools import groupby, product
from operator import itemgetter

from bj.game.cards import points_name
from bj.game.coach.chart import UPCARDS
from bj.game.hand_names import pair_name
from bj.game.rules import DEALER_STANDS
from bj.game.terms import Action
from bj.game.words import listed

_VERBS = {Action.STAND: "stand on"}


def blackjack_rule(
    grid: str, rows: Sequence[int], plays: Mapping[tuple[int, int], Action], row: int, upcard: int
) -> str:
    """The largest block of the grid that holds this cell and says the same throughout."""
    action = plays[row, upcard]
    # People keep each pair apart, and hands that may need a card apart from those that are made.
    band = [it for it in rows if grid == "soft" or (it < DEALER_STANDS) == (row < DEALER_STANDS)]
    blocks = [
        (some_rows, upcards)
        for some_rows in _runs([row] if grid == "pairs" else band, row)
        for upcards in _runs(UPCARDS, upcard)
        if all(plays[cell] is action for cell in product(some_rows, upcards))
    ]
    some_rows, upcards = max(blocks, key=lambda it: (len(it[0]) * len(it[1]), len(it[1])))
    against = "anything" if len(upcards) == len(UPCARDS) else _span(list(map(points_name, upcards)))
    return f"{_VERBS.get(action, action)} {_hands(grid, some_rows, rows)} against {against}"


def kindof_rule(plays: Mapping[int, Action], value: int, target: str) -> str:
    runs = ([it for it, _ in run] for _, run in groupby(plays.items(), itemgetter(1)))
    values = next(run for run in runs if value in run)
    verb = "deal more on" if plays[value] is Action.HIT else "stop on"
    return f"with target {target}, {verb} {_span(list(map(str, values)))}"


def _runs(line: Sequence[int], through: int) -> list[Sequence[int]]:
    place = line.index(through)
    return [
        line[start:stop] for start in range(place + 1) for stop in range(place + 1, len(line) + 1)
    ]


def _hands(grid: str, some: Sequence[int], rows: Sequence[int]) -> str:
    if grid == "pairs":
        return f"a {pair_name(some[0])}"
    totals = _span(list(map(str, some)))
    if len(some) > 1 and some[0] == rows[0] and grid == "hard":
        totals = f"{some[-1]} or less"
    elif len(some) > 1 and some[-1] == rows[-1]:
        totals = f"{some[0]} or more"
    return f"soft {totals}" if grid == "soft" else totals


def _span(words: Sequence[str]) -> str:
    return f"{words[0]} to {words[-1]}" if len(words) > 2 else listed(words, "or")
