"""Slow work, and what runs it for a desk."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from enum import StrEnum
from typing import Any


class Task(StrEnum):
    """Slow work, by what is said while it runs. A new task replaces one of its kind."""

    PUZZLE = "Making a puzzle…"
    READING = "Reading the puzzle…"
    HINT = "Looking for a hint…"
    STEPS = "Working out the steps…"
    REVIEW = "Reviewing the game…"
    RATING = "Rating the puzzle…"


class AtOnce:
    """Stands in for `Workers`: each call runs as it is started, inside `around(purpose)`."""

    busy: tuple[str, ...] = ()

    def __init__(
        self, around: Callable[[str], AbstractContextManager[object]] = nullcontext
    ) -> None:
        self._around = around

    def start(self, purpose: str, call: Callable[[], Any], then: Callable[[Any], object]) -> None:
        """Make a call, and pass its result to `then`."""
        with self._around(purpose):
            found = call()
        then(found)

    def collect(self) -> bool:
        """Say that no result is waiting."""
        return False

    def cancel(self, *purposes: str) -> None:
        """Do nothing, since no call outlasts its start."""

    def close(self) -> None:
        """Do nothing, since there is no process to stop."""
