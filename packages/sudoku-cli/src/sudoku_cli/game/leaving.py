"""How a game in the terminal ends: by the player's wish, or by a request from outside."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sudoku_cli.output import warn
from sudoku_core.desk import Desk

# Windows has no SIGHUP.
_ENDINGS = [sig for sig in signal.Signals if sig.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def close(desk: Desk) -> int:
    """Store what is left to store, and return the exit status: 1, with a warning, if that fails."""
    desk.close()
    if unsaved := desk.unsaved():
        warn(unsaved)
    return 1 if unsaved else 0


def farewell(desk: Desk) -> str:
    """Say how to go on, if a saved game is there to go on with."""
    is_saved = any(map(desk.plays, desk.lobby.store.unfinished()))
    return "Saved. Go on with: sudoku play --resume" if is_saved else ""


def status_after(number: int) -> int:
    """Return the exit status that a shell gives a program which a signal ended."""
    return 128 + number


@contextmanager
def ending_with(end: Callable[[int], object]) -> Iterator[None]:
    """Call `end` with an exit status on Ctrl-C, on a request to stop, or when the terminal goes."""
    previous = {
        sig: signal.signal(sig, lambda number, _: end(status_after(number)))
        for sig in _ENDINGS
        if signal.getsignal(sig) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for sig, handler in previous.items():
            signal.signal(sig, handler)
