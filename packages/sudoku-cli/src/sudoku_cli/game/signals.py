"""Requests from outside to end the game."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
_ENDINGS = [sig for sig in signal.Signals if sig.name in ("SIGINT", "SIGTERM", "SIGHUP")]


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
