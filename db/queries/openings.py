"""A hand's first two cards, by name: `hard 16`, `soft 18`, `pair of 8s`, `natural`, `target 20`."""

from itertools import product

from sqlalchemy import ColumnElement, String, case, cast, func, select
from sqlalchemy.orm import aliased

from bj.db.models import HandRow, RoundRow
from bj.game.cards import ACE, TEN
from bj.game.errors import BadInput, quoted
from bj.game.hand import count
from bj.game.hand_names import pair_name
from bj.game.record import LOWER_BOUNDS
from bj.game.rules import BLACKJACK
from bj.game.terms import Action, Game

_VALUES = dict(zip("A23456789", range(ACE, TEN), strict=True)) | dict.fromkeys("TJQK", TEN)


def _opening() -> ColumnElement[str]:
    """`A 7` for two cards, `8` for any hand of a split, and `20` for Kind Of's target."""
    cards = func.replace(HandRow.cards, "10", "T")
    first, second = (func.substr(cards, place, 1, type_=String) for place in (1, len("AS ") + 1))
    was_split = (HandRow.number > 1) | HandRow.actions.startswith(Action.SPLIT.value)
    its_round = aliased(RoundRow)
    target = select(cast(its_round.target, String)).where(its_round.id == HandRow.round_id)
    return case(
        (HandRow.game == Game.KINDOF, target.scalar_subquery()),
        (was_split, first),
        else_=first + " " + second,
    )


def _name(first: int, second: int) -> str:
    total, soft = count((first, second))
    if first == second:
        return pair_name(first)
    return "natural" if total == BLACKJACK else f"{'soft' if soft else 'hard'} {total}"


OPENING = _opening()
OPENING_NAMES = {
    **{f"{a} {b}": _name(_VALUES[a], _VALUES[b]) for a, b in product(_VALUES, repeat=2)},
    **{letter: pair_name(points) for letter, points in _VALUES.items()},
    **{str(lower): f"target {lower}" for lower in LOWER_BOUNDS},
}
# As a chart is read.
OPENINGS_IN_ORDER = [
    *(f"hard {total}" for total in range(5, 20)),
    *(f"soft {total}" for total in range(13, 21)),
    *map(pair_name, (*range(2, TEN + 1), ACE)),
    "natural",
    *(f"target {lower}" for lower in LOWER_BOUNDS),
]


def opened_with(text: str) -> ColumnElement[bool]:
    name = " ".join(text.lower().split())
    name = "natural" if name == "blackjack" else f"hard {name}" if name.isdigit() else name
    if name not in OPENINGS_IN_ORDER:
        raise BadInput(
            f"no hand starts as {quoted(text)}: write hard 5 to 19, soft 13 to 20, "
            '"pair of 8s", "pair of aces", natural, or "target 20"'
        )
    return OPENING.in_([key for key, it in OPENING_NAMES.items() if it == name])
