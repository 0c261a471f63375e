"""Drawing a table on a terminal, folded to fit its screen."""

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
from bj.cli.terminal.screen import (
    Screen,
    Style,
    styled,
)
from bj.cli.terminal.wording import total_name
from bj.game.cards import Card
from bj.game.events import (
    HandView,
)
from bj.game.rules import BLACKJACK

_PROMPT_LINES = 4  # to leave for the blank lines and a question that may wrap
_NAME_COLUMNS = 17


class Spot(NamedTuple):
    """A hand on the table, with a `remark` like its bet or result, and perhaps a `footnote`."""

    hand: HandView
    name: str
    remark: str
    active: bool = False
    footnote: str = ""


def draw_table(
    to: Screen, dealer: Sequence[Card | None], spots: Sequence[Spot], footer: Sequence[str] = ()
) -> str:
    columns, lines = to.size or USUAL_SIZE
    top = _dealer(to, dealer, "", columns)
    layouts = ([*top, *hands, *footer] for hands in _ever_smaller(to, spots, columns))
    return _first_to_fit(layouts, lines - _PROMPT_LINES)


def draw_showdown(
    to: Screen, dealer: Sequence[Card], result: str, spots: Sequence[Spot], reserve: int
) -> str:
    """The dealer's hand and every result, with `reserve` lines of the screen left under them."""
    columns, lines = to.size or USUAL_SIZE
    drawn = _dealer(to, dealer, result, columns)
    in_words = to.wrapped(f"Dealer: {_cards(to, dealer)}  {result}").split("\n")
    each_in_a_line = [_result_in_words(to, spot) for spot in spots]
    briefly = [[_result_briefly(to, spot)] for spot in spots]
    layouts = [
        *([*drawn, *hands] for hands in _with_cards(to, spots, columns)),
        *(
            [*top, *each_in_a_line]
            for top in (drawn, in_words)
            if block_width(each_in_a_line) <= columns
        ),
        *([*top, *flowed(briefly, columns)] for top in (drawn, in_words)),
    ]
    return _first_to_fit(layouts, lines - reserve)


def _first_to_fit(layouts: Iterable[Lines], room: int) -> str:
    for layout in layouts:
        if len(layout) <= room:
            break
    return "\n".join(layout)


def _dealer(to: Screen, cards: Sequence[Card | None], result: str, columns: int) -> Lines:
    label = ["", "Dealer", result]
    return side_by_side([label, fitted_cards(to, cards, columns - block_width(label) - 3)])


def _with_cards(to: Screen, spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """Layouts of the hands: whole cards in one row, then fans, then fans in several rows."""
    whole, fans = ([_drawn(to, spot, room, fanned) for spot in spots] for fanned in (False, True))
    # With room kept for a third card, a hit doesn't push the later seats along.
    for most_whole, least_width in ((3, 3 * CARD_WIDTH + 3), (BLACKJACK, 0), (3, 0), (2, 0)):
        blocks = [
            fan if len(spot.hand.cards) > most_whole else unfanned
            for spot, unfanned, fan in zip(spots, whole, fans, strict=True)
        ]
        blocks = [[top.ljust(least_width), *rest] for top, *rest in blocks]
        if block_width(row := side_by_side(blocks)) <= room:
            yield row
    yield flowed(fans, room)


def _ever_smaller(to: Screen, spots: Sequence[Spot], room: int) -> Iterator[Lines]:
    """Layouts of the hands, down to one in which only the hand to play is drawn."""
    yield from _with_cards(to, spots, room)
    active = [line for spot in spots if spot.active for line in _drawn(to, spot, room, fanned=True)]
    for with_cards in (True, False):
        others = [[_in_words(to, spot, with_cards)] for spot in spots if not spot.active]
        if all(block_width(other) <= room for other in others):
            yield [*flowed(others, room), *active]


def _drawn(to: Screen, spot: Spot, room: int, fanned: bool) -> Lines:
    cards = draw_cards(to, spot.hand.cards, fanned=fanned, active=spot.active)
    if block_width(cards) > room:
        cards = fitted_cards(to, spot.hand.cards, room, active=spot.active)
    title = _title(to, spot)
    if spot.active:
        title = styled(f"{'>' if to.in_letters else '▶'} {title} ", Style.REVERSE)
    score = f"{styled(_total(spot), Style.BOLD)}  {spot.remark}".rstrip()
    return [*cards, title, score, *([spot.footnote] if spot.footnote else [])]


def _in_words(to: Screen, spot: Spot, with_cards: bool) -> str:
    if not with_cards:
        return f"{_title(to, spot, _NAME_COLUMNS // 2)}: {_total(spot)}"
    return f"{_title(to, spot)}: {_cards(to, spot.hand.cards)} ({_total(spot)})"


def _result_in_words(to: Screen, spot: Spot) -> str:
    return ", ".join(filter(None, [f"{_in_words(to, spot, True)} {spot.remark}", spot.footnote]))


def _result_briefly(to: Screen, spot: Spot) -> str:
    title = _title(to, spot, _NAME_COLUMNS // 3)
    return ", ".join(filter(None, [f"{title}: {spot.hand.total} {spot.remark}", spot.footnote]))


def _cards(to: Screen, cards: Iterable[Card]) -> str:
    return " ".join(map(to.short_card, cards))


def _title(to: Screen, spot: Spot, columns: int = _NAME_COLUMNS) -> str:
    hand, name = spot.hand, shortened(to.printable(spot.name), columns)
    return f"{name} {hand.number}/{hand.of}" if hand.of > 1 else name


def _total(spot: Spot) -> str:
    return total_name(spot.hand.total, spot.hand.soft)
