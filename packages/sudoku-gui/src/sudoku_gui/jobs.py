"""Collects the results of slow work on Tk's own thread."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import TypeVar

from sudoku_core.session import Job, Workers

T = TypeVar("T")

_POLL_MS = 10


class Jobs(Workers):
    """Workers that the event loop polls while they are busy. An error is raised as Tk's are."""

    def __init__(self, root: tk.Misc) -> None:
        super().__init__()
        self._root = root
        self._is_polling = False

    def start(
        self,
        purpose: str,
        call: Callable[..., T],
        then: Callable[[T], object],
        *,
        progress: bool = False,
    ) -> Job:
        job = super().start(purpose, call, then, progress=progress)
        self._poll_soon()
        return job

    def job(self, purpose: str) -> Job:
        return self._jobs[purpose]

    def _poll_soon(self) -> None:
        if self.busy and not self._is_polling:
            self._is_polling = True
            self._root.after(_POLL_MS, self._poll)

    def _poll(self) -> None:
        self._is_polling = False
        self._poll_soon()  # first, since collecting may raise
        self.collect()
