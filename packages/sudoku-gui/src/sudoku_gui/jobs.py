"""Slow work in worker processes, with its result handed back on Tk's own thread."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import Any, TypeVar

from sudoku_core.session import Job, Workers

T = TypeVar("T")

_POLL_MS = 10


class Jobs:
    """Each job has a purpose, such as `hint`. A new job replaces an older one of its purpose."""

    def __init__(self, root: tk.Misc) -> None:
        self._root = root
        self._workers = Workers()
        self._running: dict[str, tuple[Job[Any], Callable[[Any], object]]] = {}
        self._poll_id: str | None = None

    def run(
        self,
        purpose: str,
        call: Callable[..., T],
        then: Callable[[T], object],
        progress: bool = False,
    ) -> Job[T]:
        """Run `call` elsewhere, and pass its result to `then`. Its error is raised as Tk's are."""
        self.cancel(purpose)
        job = self._workers.submit(call, progress=progress)
        self._running[purpose] = (job, then)
        self._poll_soon()
        return job

    def busy(self, purpose: str | None = None) -> bool:
        return purpose in self._running if purpose else bool(self._running)

    def cancel(self, *purposes: str) -> None:
        for purpose in purposes:
            if purpose in self._running:
                self._running.pop(purpose)[0].cancel()

    def close(self) -> None:
        self._running.clear()
        self._workers.close()

    def _poll_soon(self) -> None:
        if self._running and self._poll_id is None:
            self._poll_id = self._root.after(_POLL_MS, self._poll)

    def _poll(self) -> None:
        self._poll_id = None
        done = next((purpose for purpose, (job, _) in self._running.items() if job.done), None)
        finished = self._running.pop(done) if done else None
        self._poll_soon()
        if finished:
            job, then = finished
            then(job.result())
