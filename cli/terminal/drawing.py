"""Card faces, and blocks of lines set side by side."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from wcwidth import clip, width

from bj.cli.terminal.screen import Style, screen, styled
from bj.game.cards import Card

Lines = list[str]

CARD_WIDTH = 7
_CORNER = 4  # columns that show of a card with another laid over it
USUAL_SIZE = (80, 24)
_GAP = "   "


class _Frame(NamedTuple):
    top: str
    side: str
    bottom: str


# By whether it is in letters, and whether the hand is the one to play.
_FRAMES = {
    (False, False): _Frame("╭─────╮", "│", "╰─────╯"),
    (False, True): _Frame("┏━━━━━┓", "┃", "┗━━━━━┛"),
    (True, False): _Frame(".-----.", "|", "'-----'"),
    (True, True): _Frame("#=====#", "#", "#=====#"),
}


def draw_cards(
    cards: Sequence[Card | None], *, fanned: bool = False, active: bool = False
) -> Lines:
    """None is a card face down. In a fan, each card but the last shows only its left side."""
    frame, last = _FRAMES[screen().in_letters, active], len(cards) - 1
    drawn = [
        _draw_card(card, frame, _CORNER if fanned and place < last else CARD_WIDTH)
        for place, card in enumerate(cards)
    ]
    return list(map("".join, zip(*drawn, strict=True)))


def fitted_cards(cards: Sequence[Card | None], room: int, *, active: bool = False) -> Lines:
    """Whole if they fit in `room` columns, else fanned, else in a line of text."""
    for fanned in (False, True):
        block = draw_cards(cards, fanned=fanned, active=active)
        if block_width(block) <= room:
            return block
    return [" ".join(str(card or "??") for card in cards)]


def _draw_card(card: Card | None, frame: _Frame, columns: int) -> Lines:
    if card is None:
        middle = ["/////", "/ ? /", "/////"] if screen().in_letters else ["░░░░░"] * 3
    else:
        # A suit, because many terminals cut the playing-card symbol in half inside a frame.
        name = card.code if screen().in_letters else card.name
        symbol = name[-1]
        middle = [
            name.ljust(5),
            f" {symbol}   " if columns < CARD_WIDTH else f"  {symbol}  ",
            name.rjust(5),
        ]
        if columns < CARD_WIDTH:
            middle[-1] = " " * 5

    right = frame.side if columns == CARD_WIDTH else ""
    lines = [frame.side + _inked(text[: columns - 1], card) + right for text in middle]
    return [frame.top[:columns], *lines, frame.bottom[:columns]]


def _inked(text: str, card: Card | None) -> str:
    """On white, so that both colours of suit read on a light terminal and a dark one."""
    if card is None:
        return styled(text, Style.CYAN)
    return styled(styled(text, Style.RED if card.is_red else Style.BLACK), Style.ON_WHITE)


def block_width(block: Lines) -> int:
    return max(map(width, block))


def side_by_side(blocks: Sequence[Lines]) -> Lines:
    widths = list(map(block_width, blocks))
    return [
        _GAP.join(
            line + " " * (wide - width(line)) for line, wide in zip(lines, widths, strict=True)
        ).rstrip()
        for lines in zip_longest(*blocks, fillvalue="")
    ]


def flowed(blocks: Sequence[Lines], room: int) -> Lines:
    """Side by side, in as many rows as it takes."""
    rows: list[list[Lines]] = []
    for block in blocks:
        if (
            rows
            and sum(block_width(it) + len(_GAP) for it in rows[-1]) + block_width(block) <= room
        ):
            rows[-1].append(block)
        else:
            rows.append([block])
    return [line for row in rows for line in side_by_side(row)]


def small_grid(name: str, columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> Lines:
    """A chart's grid, narrow enough for two side by side. Its cells are two columns wide."""
    heading = " ".join([name.title().ljust(5), *(column.ljust(2) for column in columns)])
    return [
        styled(heading, Style.BOLD),
        *(" ".join([row.ljust(5), *cells]) for row, cells in rows.items()),
    ]


def shortened(text: str, columns: int) -> str:
    return text if width(text) <= columns else clip(text, 0, columns - 2).rstrip() + ".."
