"""Filling the HTML templates, and drawing their charts. Escaping is on, so a name is only text."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bj.cli.terminal.drawing import evenly_spaced, shortened
from bj.cli.terminal.wording import (
    GAME_NAMES,
    NOTHING,
    chips_and_rebuys,
    grouped,
    luck_in_chips,
    percentage,
    share,
    signed,
    won_or_lost,
)
from bj.db.recording.entries import read_cards
from bj.game.days import night_of
from bj.game.words import plural


def _whole_dates(text: str) -> Markup:
    """The text, with each date kept on one line."""
    return Markup(re.sub(r"\d{4}-\d\d-\d\d", r"<time>\g<0></time>", str(escape(text))))


def _direction(amount: float | None) -> str:
    """The class that colours an amount."""
    return "" if not amount else "up" if amount > 0 else "down"


def templates_of(package: str) -> Environment:
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # which would take longer than it saves
    )


def render(template: str, **values: object) -> str:
    environment = templates_of("bj.cli.report")
    environment.filters.update(
        percentage=percentage,
        plural=plural,
        signed=lambda number: NOTHING if number is None else signed(number),
        direction=_direction,
        won_or_lost=won_or_lost,
        chips_and_rebuys=chips_and_rebuys,
        cards=read_cards,
        night=night_of,
        whole_dates=_whole_dates,
        game_name=GAME_NAMES.get,
        grouped=grouped,
        luck_in_chips=luck_in_chips,
        share=share,
        any_has=lambda rows, key: any(row[key] is not None for row in rows),
    )
    return environment.get_template(template).render(**values)


_WIDTH, _HEIGHT, _RACE_HEIGHT = 340, 130, 190
_LEFT, _TOP, _BOTTOM, _RIGHT = 52, 8, 20, 8
_RACE_LEFT, _ROOM_FOR_NAMES, _LONGEST_NAME, _LINE_OF_TEXT = 36, 74, 9, 13


class LineChart(NamedTuple):
    lines: list[str]  # the `points` of a polyline for each series
    ends: list[float]  # the height at which each of them ends
    levels: list[tuple[float, str]]  # the height and label of each grid line
    left: int
    right: int
    height: int
    width: int = _WIDTH


def line_chart(
    series: Sequence[Sequence[float]],
    most_points: int = 200,
    *,
    left: int = _LEFT,
    right: int = _WIDTH - _RIGHT,
    height: int = _HEIGHT,
) -> LineChart:
    """Series of one length, on a scale that includes zero."""
    low, high = min(0, *map(min, series)), max(0, *map(max, series))
    low, high = floor(low), max(ceil(high), floor(low) + 1)
    last = len(series[0]) - 1

    def y(value: float) -> float:
        return round(_TOP + (high - value) / (high - low) * (height - _TOP - _BOTTOM), 1)

    def x(step: int) -> float:
        return round(left + step / max(last, 1) * (right - left), 1)

    steps = evenly_spaced(last, most_points)
    crowded = (high - low) / 8  # a label this near to zero would overlap zero's
    levels = [0, *(level for level in (low, high) if abs(level) > crowded)]
    return LineChart(
        [" ".join(f"{x(step)},{y(values[step])}" for step in steps) for values in series],
        [y(values[-1]) for values in series],
        [(y(level), signed(level) if low < 0 else grouped(level)) for level in levels],
        left,
        right,
        height,
    )


class RaceChart(NamedTuple):
    chart: LineChart
    labels: list[tuple[str, float]]  # each line's name, and the height to write it at


def race_chart(points: Mapping[str, Sequence[int]]) -> RaceChart:
    """Everyone's running points, the leader first. Names that would overlap are moved apart."""
    right = _WIDTH - _ROOM_FOR_NAMES
    chart = line_chart([*points.values()], 100, left=_RACE_LEFT, right=right, height=_RACE_HEIGHT)
    downwards = accumulate(chart.ends, lambda above, own: max(own, above + _LINE_OF_TEXT))
    lowest = chart.height - _BOTTOM
    heights = (
        round(min(height, lowest - below * _LINE_OF_TEXT), 1)
        for height, below in zip(downwards, reversed(range(len(points))), strict=True)
    )
    names = (shortened(name, _LONGEST_NAME) for name in points)
    return RaceChart(chart, list(zip(names, heights, strict=True)))
