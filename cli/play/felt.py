"""A picture of the whole table, folded until it fits the terminal."""

import shutil
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bj.cli.terminal.drawing import (
    CARD_WIDTH,
    Lines,
    block_width,
    draw_cards,
    fitted_cards,
    flowed,
    shortened,
    side_by_side,
)
from bj.cli.terminal.screen import CardFaces, Style, printable, styled
from bj.cli.terminal.wording import total_name
from bj.game.cards import Card
from bj.game.events import HandView
from bj.game.rules import BLACKJACK

_PROMPT_LINES = 4  # to leave for the blank lines and a question that may wrap
_NAME_COLUMNS = 17


class Spot(NamedTuple):
    """A hand on the table, with a `remark` like its bet or its result."""

    hand: HandView
    name: str
    remark: str
    active: bool = False


def draw_table(
    dealer: Sequence[Card | None], dealer_total: str, spots: Sequence[Spot], faces: CardFaces
) -> str:
    columns, lines = shutil.get_terminal_size()
    label = ["", "Dealer", dealer_total]
    top = side_by_side([label, fitted_cards(dealer, faces, columns - len("Dealer   soft"))])
    for hands in _ever_smaller(spots, faces, columns):
        if len(top) + len(hands) <= lines - _PROMPT_LINES:
            break
    return "\n".join([*top, *hands])


def _ever_smaller(spots: Sequence[Spot], faces: CardFaces, room: int) -> Iterator[Lines]:
    """Whole cards in one row; fans; then cards for the hand to play, and words for the rest."""
    # With room kept for a third card, a hit doesn't push the later seats along.
    for most_whole, least_width in ((3, 3 * CARD_WIDTH + 3), (BLACKJACK, 0), (3, 0), (2, 0)):
        blocks = [_drawn(it, faces, room, len(it.hand.cards) > most_whole) for it in spots]
        blocks = [[top.ljust(least_width), *rest] for top, *rest in blocks]
        if block_width(row := side_by_side(blocks)) <= room:
            yield row
    yield flowed([_drawn(it, faces, room, fanned=True) for it in spots], room)
    active = [line for it in spots if it.active for line in _drawn(it, faces, room, fanned=True)]
    for with_cards in (True, False):
        others = [[_in_words(it, faces, with_cards)] for it in spots if not it.active]
        if all(block_width(it) <= room for it in others):
            yield [*flowed(others, room), *active]


def _drawn(spot: Spot, faces: CardFaces, room: int, fanned: bool) -> Lines:
    cards = draw_cards(spot.hand.cards, faces, fanned=fanned, active=spot.active)
    if block_width(cards) > room:
        cards = fitted_cards(spot.hand.cards, faces, room, active=spot.active)
    title = _title(spot)
    if spot.active:
        title = styled(f"{'>' if faces.in_letters else '▶'} {title} ", Style.REVERSE)
    return [*cards, title, f"{styled(_total(spot), Style.BOLD)}  {spot.remark}".rstrip()]


def _in_words(spot: Spot, faces: CardFaces, with_cards: bool) -> str:
    if not with_cards:
        return f"{_title(spot, _NAME_COLUMNS // 2)}: {_total(spot)}"
    cards = " ".join(card.code if faces.in_letters else card.name for card in spot.hand.cards)
    return f"{_title(spot)}: {cards} ({_total(spot)})"


def _title(spot: Spot, columns: int = _NAME_COLUMNS) -> str:
    hand, name = spot.hand, shortened(printable(spot.name), columns)
    return f"{name} {hand.number}/{hand.of}" if hand.of > 1 else name


def _total(spot: Spot) -> str:
    return total_name(spot.hand.total, spot.hand.soft)
