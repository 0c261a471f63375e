"""A line chart in the terminal, told apart by markers so that it needs no colour."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from itertools import cycle

import plotext

from bj.cli.terminal.screen import has_unicode, printable

_MARKERS = "*o+x#@"
_HEIGHT = 16
_WIDEST = 100
_ASCII_FRAME = str.maketrans("─│┌┐└┘├┤┬┴┼", "-|+++++++++")


def plot(title: str, lines: Mapping[str, Sequence[float]], *, beside_data: bool = False) -> None:
    """Each line starts from 0. `beside_data` draws on standard error, to keep JSON or CSV clean."""
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(max(width, 40), _HEIGHT)
    legend = []
    for (name, values), marker in zip(lines.items(), cycle(_MARKERS), strict=False):
        steps = _spread(len(values), 4 * width)
        heights = [values[step - 1] if step else 0 for step in steps]
        figure.draw(figure.signal(steps, heights, marker=marker).lines())
        legend.append(f"{marker} {name}")
    ticks = _spread(max(map(len, lines.values())), 4)
    figure.ruler("x").ticks(ticks, [f"{tick:,}" for tick in ticks])

    drawing = figure.build().string(colorless=True)
    if not has_unicode():
        drawing = drawing.translate(_ASCII_FRAME)
    rows = ["", title, *(row.rstrip() for row in drawing.splitlines()), "   ".join(legend)]
    print(printable("\n".join(rows)), file=sys.stderr if beside_data else sys.stdout, flush=True)


def _spread(last: int, intervals: int) -> list[int]:
    """Evenly spaced whole numbers from 0 to `last`."""
    return sorted({round(last * step / intervals) for step in range(intervals + 1)})
