"""A line chart in the terminal, told apart by markers so that it needs no colour."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from itertools import cycle

from bj.cli.terminal.screen import printable, screen

_MARKERS = "*o+x#@"
_HEIGHT = 16
_WIDEST = 100
_ASCII_FRAME = str.maketrans("─│┌┐└┘├┤┬┴┼", "-|+++++++++")


def plot(title: str, lines: Mapping[str, Sequence[float]], *, beside_data: bool = False) -> None:
    """Each line starts from 0. `beside_data` draws on standard error, to keep JSON or CSV clean."""
    steps = {name: evenly_spaced(len(values), 4 * _WIDEST) for name, values in lines.items()}
    points = {
        name: [(step, values[step - 1] if step else 0) for step in steps[name]]
        for name, values in lines.items()
    }
    ticks = {tick: f"{tick:,}" for tick in evenly_spaced(max(map(len, lines.values())), 4)}
    plot_points(title, points, ticks, beside_data=beside_data)


def plot_points(
    title: str,
    lines: Mapping[str, Sequence[tuple[float, float]]],
    ticks: Mapping[int, str],
    *,
    beside_data: bool = False,
) -> None:
    """`ticks` label places along the bottom."""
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
    plotext.yticks(levels, [f"{round(it, 2 if high - low < 10 else 0):z,.10g}" for it in levels])

    drawing = plotext.uncolorize(plotext.build())
    if screen().in_letters:
        drawing = drawing.translate(_ASCII_FRAME)
    rows = ["", title, *(row.rstrip() for row in drawing.splitlines()), "   ".join(legend)]
    print(printable("\n".join(rows)), file=sys.stderr if beside_data else sys.stdout, flush=True)


def evenly_spaced(last: int, intervals: int) -> list[int]:
    """Evenly spaced whole numbers from 0 to `last`."""
    return sorted({round(last * step / intervals) for step in range(intervals + 1)})
