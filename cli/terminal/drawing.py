"""Pictures in the terminal: card faces, blocks of lines set side by side, and line charts."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import cycle, zip_longest

import wcwidth

from bj.cli.terminal.screen import (
    Screen,
    Style,
    say_verbatim,
    screen,
    styled,
)
from bj.game.cards import Card

Lines = list[str]
Points = Sequence[tuple[float, float]]

CARD_WIDTH = 7
_CORNER = 4  # columns that show of a card with another laid over it
USUAL_SIZE = (80, 24)
_GAP = "   "

width = lru_cache(1024)(wcwidth.width)  # the same few lines are measured for each layout and screen


# A top, a side and a bottom, by whether it is in letters, and whether the hand is the one to play.
_FRAMES = {
    (False, False): ("╭─────╮", "│", "╰─────╯"),
    (False, True): ("┏━━━━━┓", "┃", "┗━━━━━┛"),
    (True, False): (".-----.", "|", "'-----'"),
    (True, True): ("#=====#", "#", "#=====#"),
}


def draw_cards(
    to: Screen, cards: Sequence[Card | None], *, fanned: bool = False, active: bool = False
) -> Lines:
    """Draw cards, with None face down. In a fan, all but the last show only their left side."""
    in_letters, last = to.in_letters, len(cards) - 1
    drawn = [
        _draw_card(card, _CORNER if fanned and place < last else CARD_WIDTH, in_letters, active)
        for place, card in enumerate(cards)
    ]
    return list(map("".join, zip(*drawn, strict=True)))


def fitted_cards(
    to: Screen, cards: Sequence[Card | None], room: int, *, active: bool = False
) -> Lines:
    """Draw cards whole if they fit in `room` columns, or else fanned, or else as text."""
    for fanned in (False, True):
        block = draw_cards(to, cards, fanned=fanned, active=active)
        if block_width(block) <= room:
            return block
    return [" ".join(str(card or "??") for card in cards)]


@cache
def _draw_card(card: Card | None, columns: int, in_letters: bool, active: bool) -> tuple[str, ...]:
    if card is None:
        middle = ["/////", "/ ? /", "/////"] if in_letters else ["░░░░░"] * 3
    else:
        # A suit, because many terminals cut the playing-card symbol in half inside a frame.
        name = card.code if in_letters else card.name
        symbol = name[-1]
        middle = [
            name.ljust(5),
            f" {symbol}   " if columns < CARD_WIDTH else f"  {symbol}  ",
            name.rjust(5),
        ]
        if columns < CARD_WIDTH:
            middle[-1] = " " * 5

    top, side, bottom = _FRAMES[in_letters, active]
    right = side if columns == CARD_WIDTH else ""
    lines = [side + _inked(text[: columns - 1], card) + right for text in middle]
    return top[:columns], *lines, bottom[:columns]


def _inked(text: str, card: Card | None) -> str:
    """Colour a card's text, on white so that it reads on a light terminal and a dark one."""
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
    """Set blocks side by side, in as many rows as it takes."""
    rows: list[list[Lines]] = []
    for block in blocks:
        if (
            rows
            and sum(block_width(row) + len(_GAP) for row in rows[-1]) + block_width(block) <= room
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
    return text if width(text) <= columns else wcwidth.clip(text, 0, columns - 2).rstrip() + ".."


def show_hand(hand: Sequence[Card], value: int) -> None:
    """Show a hand of Kind Of, in its fixed wording."""
    say_verbatim(f"Hand value is: {value}")
    if screen().draws:
        say_verbatim("\n".join(["Hand is: ", *fitted_cards(screen(), hand, screen().width or 80)]))
    else:
        say_verbatim(f"Hand is: {screen().cards(hand)}")


_MARKERS = "*o+x#@"
_HEIGHT = 16
_WIDEST = 100
_ASCII_FRAME = str.maketrans("─│┌┐└┘├┤┬┴┼", "-|+++++++++")


def plot(title: str, lines: Mapping[str, Sequence[float]], *, beside_data: bool = False) -> None:
    """Plot lines that start from 0. `beside_data` draws on standard error, to keep JSON clean."""
    steps = {name: evenly_spaced(len(values), 4 * _WIDEST) for name, values in lines.items()}
    points = {
        name: [(step, values[step - 1] if step else 0) for step in steps[name]]
        for name, values in lines.items()
    }
    ticks = {tick: f"{tick:,}" for tick in evenly_spaced(max(map(len, lines.values())), 4)}
    plot_points(title, points, ticks, beside_data=beside_data)


def plot_points(
    title: str,
    lines: Mapping[str, Points],
    ticks: Mapping[int, str],
    *,
    beside_data: bool = False,
) -> None:
    """Plot lines of points, with `ticks` along the bottom. A screen reader gets words instead."""
    rows = _in_words(lines, ticks) if screen().plain else _drawn(lines, ticks)
    text = "\n".join(["", title, *rows])
    print(screen().printable(text), file=sys.stderr if beside_data else sys.stdout, flush=True)


def _in_words(lines: Mapping[str, Points], ticks: Mapping[int, str]) -> Lines:
    def height_at(tick: int, points: Points) -> float:
        return min(points, key=lambda point: abs(point[0] - tick))[1]

    return [
        f"{name}: "
        + ", ".join(
            f"{round(height_at(tick, points), 2):z,g} at {label}"
            for tick, label in ticks.items()
            if tick <= points[-1][0]
        )
        for name, points in lines.items()
    ]


def _drawn(lines: Mapping[str, Points], ticks: Mapping[int, str]) -> Lines:
    import plotext

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(max(min(shutil.get_terminal_size().columns - 1, _WIDEST), 40), _HEIGHT)
    legend = []
    for (name, points), marker in zip(lines.items(), cycle(_MARKERS), strict=False):
        plotext.plot([x for x, _ in points], [y for _, y in points], marker=marker)
        legend.append(f"{marker} {name}")
    plotext.xticks(list(ticks), list(ticks.values()))
    heights = [y for points in lines.values() for _, y in points]
    low, high = min(heights), max(heights)
    levels = sorted({low + (high - low) * quarter / 4 for quarter in range(5)})
    plotext.yticks(
        levels, [f"{round(level, 2 if high - low < 10 else 0):z,.10g}" for level in levels]
    )

    drawing = plotext.uncolorize(plotext.build())
    if screen().in_letters:
        drawing = drawing.translate(_ASCII_FRAME)
    return [*(row.rstrip() for row in drawing.splitlines()), "   ".join(legend)]


def evenly_spaced(last: int, intervals: int) -> list[int]:
    """Evenly spaced whole numbers from 0 to `last`."""
    return sorted({round(last * step / intervals) for step in range(intervals + 1)})
