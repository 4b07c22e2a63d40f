"""Results, which go to standard output, and messages and progress, which go to standard error."""

from __future__ import annotations

import json
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TYPE_CHECKING, TextIO, TypeVar

import attrs

from sudoku_core import FormatError, format_time, formats, printable
from sudoku_core.text import counted
from sudoku_core.watching import Progress

if TYPE_CHECKING:
    from sudoku_core import Grid, Record
    from sudoku_core.formats import Block

T = TypeVar("T")

VERDICTS = ("no solution", "one solution", "more than one solution")

_DELAY = 0.5  # seconds; quick work shows no bar, and does not wait for Rich to load
_LONGEST_LABEL = 30
_THREE_DIGITS = [f"{number:03}" for number in range(1000)]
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
            time.sleep(_DELAY / 5)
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


def steps_in(done: Progress) -> str:
    """Return the work of a search in words."""
    return f"{done.pushes:,} pushes and {done.pops:,} pops"


def label(record: Record) -> str:
    """Return a record's place and title, fit for a terminal."""
    return printable(record.place + (f" ({record.title})" if record.title else ""))


def complaint(record: Record, cause: object = "no puzzle found") -> FormatError:
    """Return a record's own error, or else a `cause`, with the record's place and title."""
    error = record.error or record.fault(str(cause))
    title = f" ({record.title})" if record.title else ""
    return FormatError(f"{error.cause}{title}", error.source, error.line)


def json_line(record: Record, grid: Grid, fields: dict[str, object]) -> str:
    """Return a line of JSON about a puzzle, which reads back as that puzzle."""
    line, word = grid.to_line(), formats.to_word(grid)
    origin = {"source": record.source, "line": record.line}
    extras = {"title": record.title, "notice": record.notice, "variant": grid.shape.variant}
    extras["link"] = "" if word == line else word
    given = {name: text for name, text in extras.items() if text}
    return f"{json.dumps({'puzzle': line, **fields, **origin, **(given | fields)})}\n"


# A block gets the same lines as its puzzles would alone. To format even each line's number would
# take a good part of the engine's time, so its text is joined from columns of ready-made pieces.


def block_text(
    block: Block, answers: Sequence[T], words: Callable[[T], str], *, title_after: bool
) -> str:
    """Return `list.txt, line 3: words` for each puzzle, with its title before or after them."""
    numbers = _numbers(block, f"{printable(block.source)}, line ")
    titles = block.titles
    if not any(titles):
        return _joined(*numbers, _each(answers, lambda own: f": {words(own)}\n"))
    if not "".join(titles).isprintable():
        titles = list(map(printable, titles))
    if title_after and all(titles):  # the usual data set, with no Python for each line
        verdicts = _each(answers, lambda own: f": {words(own)} (")
        return _joined(*numbers, verdicts, titles, [")\n"] * len(block))
    about = [title and f" ({title})" for title in titles]
    verdicts = _each(answers, lambda own: f": {words(own)}")
    middle = (verdicts, about) if title_after else (about, verdicts)
    return _joined(*numbers, *middle, ["\n"] * len(block))


def block_json(block: Block, answers: Sequence[T], fields: Callable[[T], dict[str, object]]) -> str:
    """Return what `json_line` does for each puzzle."""

    def middle(answer: T) -> str:
        return f'", {json.dumps({**fields(answer), "source": block.source})[1:-1]}, "line": '

    puzzles, size = block.data.decode().split(), len(block)
    starts, ends = ['{"puzzle": "'] * size, ["}\n"] * size
    if any(block.titles):
        quoted = json.encoder.encode_basestring_ascii
        ends = [f', "title": {quoted(title)}}}\n' if title else "}\n" for title in block.titles]
    return _joined(starts, puzzles, _each(answers, middle), *_numbers(block, ""), ends)


def _each(answers: Sequence[T], spell: Callable[[T], str]) -> list[str]:
    if answers.count(answers[0]) == len(answers):
        return [spell(answers[0])] * len(answers)
    return list(map({answer: spell(answer) for answer in set(answers)}.__getitem__, answers))


def _numbers(block: Block, start: str) -> tuple[list[str], list[str]]:
    """Return each line's number in two columns: `start` and its thousands, and the rest."""
    thousands: list[str] = []
    rests: list[str] = []
    while len(rests) < len(block):
        high, low = divmod(block.line + len(rests), 1000)
        own = _THREE_DIGITS[low : low + len(block) - len(rests)]
        own = own if high else [number.lstrip("0") for number in own]
        thousands += [f"{start}{high or ''}"] * len(own)
        rests += own
    return thousands, rests


def _joined(*columns: Sequence[str]) -> str:
    pieces = [""] * sum(map(len, columns))
    for at, column in enumerate(columns):
        pieces[at :: len(columns)] = column
    return "".join(pieces)
