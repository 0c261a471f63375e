"""The clock of a hosted evening."""

import time
from collections.abc import Callable

USUAL_SECONDS = 45
WARNING_SECONDS = 15
TICK = 0.1  # seconds between looks at the clock


class Clock:
    """It stands still while the host's `bj` is stopped or blocked.

    Everyone has `limit` seconds for an answer, or as long as they like if that is 0. Answers go by
    `playing_time`, which also stands still in a pause.
    """

    def __init__(self, limit: int | None, read: Callable[[], float] = time.monotonic) -> None:
        self.limit = USUAL_SECONDS if limit is None else limit
        self.now = self.playing_time = 0.0
        self.is_paused = False
        self._read, self._last_reading = read, read()

    def tick(self) -> None:
        before, self._last_reading = self._last_reading, self._read()
        passed = min(self._last_reading - before, 2 * TICK)
        self.now += passed
        self.playing_time += 0 if self.is_paused else passed
