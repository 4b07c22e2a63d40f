"""Messages and progress, which go to standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sudoku_core import printable

T = TypeVar("T")

_DELAY = 0.5  # seconds; quick work shows no bar at all
_INTERVAL = 0.1
_BAR_WIDTH = 30


class _Bar:
    """The one line of progress on the terminal.

    click's own bar cannot wait before it first shows, nor make way for a message.
    """

    shown = False

    @classmethod
    def draw(cls, text: str) -> None:
        cls.shown = True
        sys.stderr.write(f"\r{text}\x1b[K")
        sys.stderr.flush()

    @classmethod
    def erase(cls) -> None:
        if cls.shown:
            cls.draw("")
            cls.shown = False


def warn(text: object) -> None:
    """Show a message as one harmless line on standard error."""
    _Bar.erase()
    sys.stdout.flush()  # keeps messages in order with results where both go to one place
    sys.stderr.write(f"sudoku: {printable(str(text))}\n")


@contextmanager
def progress(
    label: str, total: int | None = None, *, to_stdout: bool = True
) -> Iterator[Callable[[int | str], None]]:
    """Give a function to call with the amount done so far; a terminal shows it as a bar.

    With no `total`, the amount itself is shown, or words. Results that scroll by on the terminal
    are their own sign of progress, so the bar shows there only if `to_stdout` is false.
    """
    if not sys.stderr.isatty() or (to_stdout and sys.stdout.isatty()):
        yield lambda done: None
        return
    label = printable(label)[-30:]
    due = time.monotonic() + _DELAY

    def show(done: int | str) -> None:
        nonlocal due
        if (now := time.monotonic()) < due:
            return
        due = now + _INTERVAL
        if isinstance(done, str):
            _Bar.draw(f"{label}  {done}")
        elif total:
            share = min(done / total, 1)
            _Bar.draw(f"{label}  [{'#' * int(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:4.0%}")
        else:
            _Bar.draw(f"{label}  {done:,}")

    try:
        yield show
    finally:
        _Bar.erase()


def counting(items: Iterable[T], label: str, total: int, *, to_stdout: bool) -> Iterator[T]:
    """Yield the items, with the `progress` of taking them."""
    with progress(label, total, to_stdout=to_stdout) as show:
        for done, item in enumerate(items, 1):
            yield item
            show(done)
