"""Filling the HTML templates, and drawing their charts. Escaping is on, so a name is only text."""

import re
from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bj.cli.terminal.drawing import evenly_spaced
from bj.cli.terminal.wording import (
    GAME_NAMES,
    NOTHING,
    chips_and_rebuys,
    grouped,
    percentage,
    signed,
    won_or_lost,
)
from bj.db.recording.entries import read_cards
from bj.game.days import night_of
from bj.game.words import SHORT_ID, plural


def _whole_dates(text: str) -> Markup:
    """The text, with each date kept on one line."""
    return Markup(re.sub(r"\d{4}-\d\d-\d\d", r"<time>\g<0></time>", str(escape(text))))


def templates_of(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, **values: object) -> str:
    environment = templates_of("bj.cli.report")
    environment.filters.update(
        percentage=percentage,
        plural=plural,
        signed=lambda number: NOTHING if number is None else signed(number),
        won_or_lost=won_or_lost,
        chips_and_rebuys=chips_and_rebuys,
        cards=read_cards,
        night=night_of,
        whole_dates=_whole_dates,
        game_name=GAME_NAMES.get,
        short_id=lambda round_id: round_id[:SHORT_ID],
    )
    return environment.get_template(template).render(**values)


WIDTH, HEIGHT = 340, 130
_LEFT, _TOP, _BOTTOM, _RIGHT = 44, 8, 20, 8


class LineChart(NamedTuple):
    lines: list[str]  # the `points` of a polyline for each series
    levels: list[tuple[float, str]]  # the height and label of each grid line
    left: int = _LEFT
    right: int = WIDTH - _RIGHT
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(series: Sequence[Sequence[float]], most_points: int = 200) -> LineChart:
    """Series of one length, on a scale that includes zero."""
    low, high = min(0, *map(min, series)), max(0, *map(max, series))
    low, high = floor(low), max(ceil(high), floor(low) + 1)
    last = len(series[0]) - 1

    def y(value: float) -> float:
        return round(_TOP + (high - value) / (high - low) * (HEIGHT - _TOP - _BOTTOM), 1)

    def x(step: int) -> float:
        return round(_LEFT + step / max(last, 1) * (WIDTH - _LEFT - _RIGHT), 1)

    steps = evenly_spaced(last, most_points)
    crowded = (high - low) / 8  # a label this near to zero would overlap zero's
    levels = [0, *(level for level in (low, high) if abs(level) > crowded)]
    return LineChart(
        [" ".join(f"{x(step)},{y(values[step])}" for step in steps) for values in series],
        [(y(level), signed(level) if low < 0 else grouped(level)) for level in levels],
    )
