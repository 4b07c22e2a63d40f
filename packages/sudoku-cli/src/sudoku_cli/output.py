"""Results go to standard output, and messages and progress to standard error."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TextIO, TypeVar

import attrs

from sudoku_core import format_time, printable
from sudoku_core.text import counted
from sudoku_core.watching import Progress, watching

T = TypeVar("T")

_DELAY = 0.5  # seconds; quick work shows no bar, and does not wait for Rich to load
_INTERVAL = 0.1
_LONGEST_LABEL = 30
_ERASE_LINE = "\r\x1b[K"


@attrs.define(eq=False)
class _Task:
    label: str
    total: int | None
    done: int = 0
    started: float = attrs.field(factory=time.monotonic)


class _Bar:
    """The terminal's one line of progress, which shows the innermost task.

    A thread draws it, so it moves through work that reports nothing. It makes way for other text,
    and comes back after a silence: results that scroll by are their own sign of progress.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.search: Progress | None = None  # how far the search in hand is
        self.tasks: list[_Task] = []
        self._is_shown, self._due = False, 0.0

    def erase(self) -> None:
        if self._is_shown:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)
        self._is_shown, self._due = False, time.monotonic() + _DELAY

    def end(self) -> None:
        """Take the bar away, though an error may have left a generator in the middle of a task."""
        with self.lock:
            self.tasks, self.search = [], None
            self.erase()

    def run(self) -> None:
        while self.tasks:
            time.sleep(_INTERVAL)
            with self.lock:
                if self.tasks and time.monotonic() > self._due:
                    self._draw(self.tasks[-1])

    def _draw(self, task: _Task) -> None:
        from rich.console import Console
        from rich.progress_bar import ProgressBar
        from rich.text import Text

        if not (console := Console(stderr=True)).is_interactive:
            return
        words = [f"{min(task.done / task.total, 1):.0%}"] if task.total else []
        words += [format_time(time.monotonic() - task.started)]
        if search := self.search:
            words += [steps_in(search)] if search.pushes else []
            words += [counted(search.solutions, "solution")] if search.solutions else []
        elif task.done and not task.total:
            words += [f"{task.done:,}"]
        bar = console.render(ProgressBar(task.total, task.done, width=20))
        pieces = ((piece.text, piece.style or "") for piece in bar)
        line = Text.assemble(f"{task.label} ", *pieces, " ", "  ".join(words))
        line.truncate(console.width - len("^C "))  # which would push it down, and leave it standing
        self._is_shown = True
        sys.stderr.write(_ERASE_LINE)
        console.print(line, end="")


BAR = _Bar()


def aside(stream: TextIO) -> AbstractContextManager[object]:
    """Keep the bar from being drawn while a `with` block uses a stream, or waits for it."""
    with BAR.lock:
        if BAR.tasks and stream.isatty():
            BAR.erase()
    return BAR.lock


def say(text: str) -> None:
    """Write results, at once: another program may be waiting for them."""
    with aside(sys.stdout):
        sys.stdout.write(text)
        sys.stdout.flush()


def warn(text: object) -> None:
    """Show a message as one harmless line on standard error."""
    with aside(sys.stderr):
        sys.stdout.flush()  # keeps messages in order with results where both go to one place
        sys.stderr.write(f"sudoku: {printable(str(text))}\n")


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar on a terminal while the block lasts. Give a function to tell the amount done."""
    task = _Task(printable(label)[-_LONGEST_LABEL:], total)
    with BAR.lock:
        BAR.tasks.append(task)
        if len(BAR.tasks) == 1 and sys.stderr.isatty():
            BAR.erase()
            threading.Thread(target=BAR.run, daemon=True).start()
    try:
        yield partial(setattr, task, "done")
    finally:
        with BAR.lock:
            BAR.tasks = [own for own in BAR.tasks if own is not task]
            if not BAR.tasks:
                BAR.end()


def counting(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items, with the `progress` of taking them."""
    with progress(label, total) as show:
        for done, item in enumerate(items, 1):
            show(done)
            yield item


@contextmanager
def searching(label: str, seconds: float | None) -> Iterator[None]:
    """Show the progress of the searches in a block, and end them after `seconds`."""
    with progress(label), watching(seconds, partial(setattr, BAR, "search")):
        yield


def steps_in(done: Progress) -> str:
    """Return the work of a search in words."""
    return f"{done.pushes:,} pushes and {done.pops:,} pops"
