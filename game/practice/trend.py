"""Whether a player is improving: the later half of their record against the earlier."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from math import sqrt
from statistics import fmean

from bj.game.coach.review import ORDINARY_Z

ENOUGH_TO_TELL = 100  # rounds or answers, before no change can be called no change

_FEWEST = 40


class Trend(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    SAME = "same"
    UNKNOWN = "unknown"


def trend_of(
    at_tables: Iterable[Sequence[float]], drilled: Sequence[tuple[object, float]]
) -> Trend:
    """`at_tables` has each round's cost of mistakes, for each table apart. `drilled` has each
    answer's topic, and 1 for a miss. All are oldest first.
    """
    at_tables, misses = list(at_tables), [miss for _, miss in drilled]
    by_topic: dict[object, list[float]] = {}
    for topic, miss in drilled:
        by_topic.setdefault(topic, []).append(miss)
    in_drills = _rise([misses])
    # The drill moves on to what is hard. So a change counts only if the same hands show it too.
    if in_drills and in_drills * (_rise(by_topic.values()) or 0) <= 0:
        in_drills = 0.0
    found = [it for it in (_rise(at_tables), in_drills) if it is not None]
    if found and abs(rise := sum(found) / sqrt(len(found))) > ORDINARY_Z:
        return Trend.WORSE if rise > 0 else Trend.BETTER
    enough = found and sum(map(len, at_tables)) + len(misses) >= ENOUGH_TO_TELL
    return Trend.SAME if enough else Trend.UNKNOWN


def _rise(series: Iterable[Sequence[float]]) -> float | None:
    """In deviations of what a shuffle of each series would give. None with too little to go on."""
    rise, variance, length = 0.0, 0.0, 0
    for values in series:
        if half := len(values) // 2:
            compared = [*values[:half], *values[-half:]]
            mean = fmean(compared)
            rise += sum(values[-half:]) - sum(values[:half])
            variance += sum([(it - mean) ** 2 for it in compared]) * 2 * half / (2 * half - 1)
            length += 2 * half
    if length < _FEWEST:
        return None
    return rise / sqrt(variance) if variance > 1e-18 else 0.0
