"""The game's clock."""

from __future__ import annotations

from collections.abc import Callable

ASLEEP_SECONDS = 10.0
"""A longer silence between two ticks means that the machine slept or the program was stopped."""


class Stopwatch:
    """Counts seconds of play from readings of a clock."""

    def __init__(self, clock: Callable[[], float], seconds: float) -> None:
        self._clock = clock
        self._reading = clock()
        self._seconds = seconds
        self._running = False
        self.ticking = False

    def read(self) -> float:
        now = self._clock()
        passed, self._reading = now - self._reading, now
        asleep = self.ticking and passed > ASLEEP_SECONDS
        if self._running and passed > 0 and not asleep:
            self._seconds += passed
        return self._seconds

    def run(self, at_least: float) -> None:
        self._seconds, self._running = max(self.read(), at_least), True

    def stop(self, at: float) -> None:
        self._seconds, self._running = at, False
