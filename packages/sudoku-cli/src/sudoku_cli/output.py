"""Results go to standard output, and messages and progress to standard error."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, TextIO, TypeVar

from sudoku_core import format_time, printable
from sudoku_core.text import counted
from sudoku_core.watching import Progress, watching

if TYPE_CHECKING:
    import rich.progress

T = TypeVar("T")

_DELAY = 0.5  # seconds; quick work shows no bar, and does not wait for Rich to load
_INTERVAL = 0.1
_LONGEST_LABEL = 30


class _Task:
    def __init__(self, label: str, total: int | None) -> None:
        self.label = printable(label)[-_LONGEST_LABEL:]
        self.total = total
        self.done = 0
        self.started = time.monotonic()

    def show(self, done: int) -> None:
        self.done = done


class _Bar:
    """The terminal's one line of progress, which shows the innermost task.

    A thread draws it, so it moves through work that reports nothing. It makes way for other text,
    and comes back after a silence: results that scroll by are their own sign of progress.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.search: Progress | None = None
        self.tasks: list[_Task] = []
        self._shown: tuple[rich.progress.Progress, _Task] | None = None
        self._due = 0.0

    @contextmanager
    def showing(self, task: _Task) -> Iterator[None]:
        with self.lock:
            self.tasks.append(task)
            if len(self.tasks) == 1:
                self.erase()
                threading.Thread(target=self._run, daemon=True).start()
        try:
            yield
        finally:
            with self.lock:
                self.tasks.remove(task)
                if not self.tasks:
                    self.erase()
                    self.search = None

    def erase(self) -> None:
        if self._shown:
            self._shown[0].stop()
        self._shown, self._due = None, time.monotonic() + _DELAY

    def _run(self) -> None:
        while self.tasks:
            time.sleep(_INTERVAL)
            with self.lock:
                if self.tasks and time.monotonic() > self._due:
                    self._draw(self.tasks[-1])

    def _draw(self, task: _Task) -> None:
        if not self._shown or self._shown[1] is not task:
            if self._shown:
                self._shown[0].stop()
            self._shown = _started(task), task
        bar = self._shown[0]
        words = [format_time(time.monotonic() - task.started)]
        if search := self.search:
            words += [steps_in(search)] if search.pushes else []
            words += [counted(search.solutions, "solution")] if search.solutions else []
        elif task.done and not task.total:
            words += [f"{task.done:,}"]
        bar.update(bar.task_ids[0], completed=task.done, words="  ".join(words), refresh=True)


def _started(task: _Task) -> rich.progress.Progress:
    from rich import progress as columns
    from rich.console import Console

    console = Console(stderr=True)
    console.width -= len("^C ")  # which would push the line down, and leave it standing
    bar = columns.Progress(
        columns.TextColumn("{task.description}", markup=False),
        columns.BarColumn(20),
        columns.TaskProgressColumn(),
        columns.TextColumn("{task.fields[words]}", markup=False),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.disable = not bar.console.is_interactive
    bar.add_task(task.label, total=task.total, words="")
    bar.start()
    bar.console.show_cursor()  # a signal would leave it hidden
    return bar


_bar = _Bar()


def aside(stream: TextIO) -> AbstractContextManager[object]:
    """Keep the bar from being drawn while a `with` block uses a stream, or waits for it."""
    with _bar.lock:
        if _bar.tasks and stream.isatty():
            _bar.erase()
    return _bar.lock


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
    task = _Task(label, total)
    with _bar.showing(task) if sys.stderr.isatty() else nullcontext():
        yield task.show


def counting(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield the items, with the `progress` of taking them."""
    with progress(label, total) as show:
        for done, item in enumerate(items, 1):
            show(done)
            yield item


@contextmanager
def searching(label: str, seconds: float | None) -> Iterator[None]:
    """Show the progress of the searches in a block, and end them after `seconds`."""
    with progress(label), watching(seconds, show_search):
        yield


def show_search(done: Progress | None) -> None:
    """Put how far a search is beside the bar, or with None take it away."""
    _bar.search = done


def steps_in(done: Progress) -> str:
    """Return the work of a search in words."""
    return f"{done.pushes:,} pushes and {done.pops:,} pops"
