"""A picture of the whole table, folded until it fits the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bj.cli.terminal.drawing import (
    CARD_WIDTH,
    USUAL_SIZE,
    Lines,
    block_width,
    draw_cards,
    fitted_cards,
    flowed,
    shortened,
    side_by_side,
)
from bj.cli.terminal.screen import Style, printable, screen, styled, wrapped
from bj.cli.terminal.wording import total_name
from bj.game.cards import Card
from bj.game.events import HandView
from bj.game.rules import BLACKJACK

_PROMPT_LINES = 4  # to leave for the blank lines and a question that may wrap
_NAME_COLUMNS = 17


class Spot(NamedTuple):
    """A hand on the table, with a `remark` like its bet or its result, and perhaps an `aside`."""

    hand: HandView
    name: str
    remark: str
    active: bool = False
    aside: str = ""


def draw_table(dealer: Sequence[Card | None], spots: Sequence[Spot]) -> str:
    """For a decision."""
    columns, lines = screen().size or USUAL_SIZE
    top = _dealer(dealer, "", columns)
    layouts = ([*top, *hands] for hands in _ever_smaller(spots, columns))
    return _first_to_fit(layouts, lines - _PROMPT_LINES)


def draw_showdown(dealer: Sequence[Card], result: str, spots: Sequence[Spot], reserve: int) -> str:
    """The dealer's hand and every result, with `reserve` lines of the screen left under them."""
    columns, lines = screen().size or USUAL_SIZE
    drawn = _dealer(dealer, result, columns)
    in_words = wrapped(f"Dealer: {_cards(dealer)}  {result}").split("\n")
    each_in_a_line = [_result_in_words(it) for it in spots]
    briefly = [[_result_briefly(it)] for it in spots]
    layouts = [
        *([*drawn, *hands] for hands in _with_cards(spots, columns)),
        *(
            [*top, *each_in_a_line]
            for top in (drawn, in_words)
            if block_width(each_in_a_line) <= columns
        ),
        *([*top, *flowed(briefly, columns)] for top in (drawn, in_words)),
    ]
    return _first_to_fit(layouts, lines - reserve)


def _first_to_fit(layouts: Iterable[Lines], room: int) -> str:
    """Or else the last."""
    for layout in layouts:
        if len(layout) <= room:
            break
    return "\n".join(layout)


def _dealer(cards: Sequence[Card | None], result: str, columns: int) -> Lines:
    label = ["", "Dealer", result]
    return side_by_side([label, fitted_cards(cards, columns - block_width(label) - 3)])


def _with_cards(spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """Whole cards in one row, then fans, then fans in several rows."""
    # With room kept for a third card, a hit doesn't push the later seats along.
    for most_whole, least_width in ((3, 3 * CARD_WIDTH + 3), (BLACKJACK, 0), (3, 0), (2, 0)):
        blocks = [_drawn(it, room, len(it.hand.cards) > most_whole) for it in spots]
        blocks = [[top.ljust(least_width), *rest] for top, *rest in blocks]
        if block_width(row := side_by_side(blocks)) <= room:
            yield row
    yield flowed([_drawn(it, room, fanned=True) for it in spots], room)


def _ever_smaller(spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """In the end only the hand to play has its cards drawn, and the rest are in words."""
    yield from _with_cards(spots, room)
    active = [line for it in spots if it.active for line in _drawn(it, room, fanned=True)]
    for with_cards in (True, False):
        others = [[_in_words(it, with_cards)] for it in spots if not it.active]
        if all(block_width(it) <= room for it in others):
            yield [*flowed(others, room), *active]


def _drawn(spot: Spot, room: int, fanned: bool) -> Lines:
    cards = draw_cards(spot.hand.cards, fanned=fanned, active=spot.active)
    if block_width(cards) > room:
        cards = fitted_cards(spot.hand.cards, room, active=spot.active)
    title = _title(spot)
    if spot.active:
        title = styled(f"{'>' if screen().in_letters else '▶'} {title} ", Style.REVERSE)
    score = f"{styled(_total(spot), Style.BOLD)}  {spot.remark}".rstrip()
    return [*cards, title, score, *([spot.aside] if spot.aside else [])]


def _in_words(spot: Spot, with_cards: bool) -> str:
    if not with_cards:
        return f"{_title(spot, _NAME_COLUMNS // 2)}: {_total(spot)}"
    return f"{_title(spot)}: {_cards(spot.hand.cards)} ({_total(spot)})"


def _result_in_words(spot: Spot) -> str:
    return ", ".join(filter(None, [f"{_in_words(spot, True)} {spot.remark}", spot.aside]))


def _result_briefly(spot: Spot) -> str:
    title = _title(spot, _NAME_COLUMNS // 3)
    return ", ".join(filter(None, [f"{title}: {spot.hand.total} {spot.remark}", spot.aside]))


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(card.code if screen().in_letters else card.name for card in cards)


def _title(spot: Spot, columns: int = _NAME_COLUMNS) -> str:
    hand, name = spot.hand, shortened(printable(spot.name), columns)
    return f"{name} {hand.number}/{hand.of}" if hand.of > 1 else name


def _total(spot: Spot) -> str:
    return total_name(spot.hand.total, spot.hand.soft)
