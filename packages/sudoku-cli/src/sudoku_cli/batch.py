"""How commands read their FILE arguments, the one loop over the puzzles, and the exit status.

A command describes its work as a `Job`. A `Batch` reads the puzzles, and does the job for each in
order: under the time limit, on several cores if asked, and in flat memory. It reports what went
wrong, and at the end exits with the worst status.
"""

from __future__ import annotations

import io
import os
import signal
import stat
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from enum import Enum
from functools import partial, wraps
from inspect import cleandoc
from itertools import chain, pairwise
from typing import IO, TYPE_CHECKING, Any, BinaryIO, Generic, Literal, NamedTuple, TypeVar

import click

from sudoku_cli import options
from sudoku_cli.output import BAR, aside, complaint, counting, progress, steps_in, warn
from sudoku_core import Grid, Record, SudokuError, engine_name, errors, links
from sudoku_core.formats import Block, is_puzzle_text, read_blocks, records_in, with_maps
from sudoku_core.solving import map_in_order
from sudoku_core.watching import Progress, watching

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Item = Record | Block

ARGUMENT, STANDARD_INPUT = "argument", "stdin"  # the sources that are no files
FEW = 10  # puzzles, which need no summary
_MOST_WINDOWS_PROCESSES = 61  # a process pool there refuses more
_ABOUT_FILES = "FILE is a file, a folder, a puzzle or its link, or - or nothing for standard input."


class Failure(Enum):
    """What can be wrong with a puzzle, in the summary's words."""

    NOT_MINIMAL = "not minimal"
    NONE = "with none"
    SEVERAL = "with several"
    UNKNOWN = "not known"
    OUT_OF_TIME = "out of time"
    UNREADABLE = "unreadable"


_BAD_ANSWERS = (Failure.NOT_MINIMAL, Failure.NONE, Failure.SEVERAL)  # the others are no answers
_FAILURES: dict[type, Failure] = {
    errors.NoSolutionError: Failure.NONE,
    errors.MultipleSolutionsError: Failure.SEVERAL,
    errors.UnknownVerdictError: Failure.UNKNOWN,
    errors.TimeLimitError: Failure.OUT_OF_TIME,
}


class Report(NamedTuple):
    """A message for standard error, or a failure to be counted, or both."""

    message: str = ""
    failure: Failure | None = None
    times: int = 1


class Job(Generic[T]):
    """What a command does with each puzzle. It yields results and reports, and may be pickled."""

    block_size = 16
    """How many puzzles of a list come at once: enough to hide the cost of a call."""
    is_native = False
    """Whether its time goes in the solving engines, so that threads serve as well as processes."""
    unspoken: tuple[Failure, ...] = ()
    """The failures that are counted, but get no message each."""
    tells_notices = True
    """Whether a caveat about how a puzzle was read gets a message."""
    method: Literal["auto", "stack"] = "auto"
    seconds: float | None = None
    is_abandoned = False  # Ctrl-C reaches only the main thread, so the others are told

    def answer(self, record: Record, grid: Grid) -> Iterator[T | Report]:
        """Yield the results for one puzzle, or raise a `PuzzleError`."""
        raise NotImplementedError

    def answer_block(self, block: Block) -> Iterable[T | Report]:
        """Return the results for a block: the same as if each puzzle were answered alone."""
        return self.each_alone(block)

    def failed(self, record: Record, error: SudokuError) -> Iterable[T | Report]:
        """Tell of a puzzle that is unreadable or has no answer."""
        failure = _FAILURES.get(type(error), Failure.UNREADABLE)
        return [Report("" if failure in self.unspoken else str(complaint(record, error)), failure)]

    def results(self, item: Item) -> Iterable[T | Report]:
        if isinstance(item, Block) and self.block_size > 1:
            return self.answer_block(item)
        return self.each_alone(item)

    def all_results(self, item: Item) -> list[T | Report]:
        return list(self.results(item))

    def apart(
        self, block: Block, odd: Sequence[int], run: Callable[[Block, slice], Iterable[T | Report]]
    ) -> Iterator[T | Report]:
        """Answer the `odd` puzzles alone, and each `run` between them at once."""
        for at in around(odd, len(block)):
            if isinstance(at, int):
                yield from self.each_alone(block.part(at, at + 1))
            else:
                yield from run(block.part(at.start, at.stop) if odd else block, at)

    def failures_in(self, counts: bytes) -> Iterator[Report]:
        """Count, with no message, the puzzles of a block that have no solution or several."""
        yield Report("", Failure.NONE, counts.count(0))
        yield Report("", Failure.SEVERAL, len(counts) - counts.count(0) - counts.count(1))

    def each_alone(self, item: Item) -> Iterator[T | Report]:
        furthest = Progress(0, 0, 0)

        def follow(done: Progress) -> None:
            nonlocal furthest
            if self.is_abandoned:
                raise KeyboardInterrupt
            furthest, BAR.search = max(furthest, done), done

        for record in records_in([item]):
            if (grid := record.position) is None:
                yield from self.failed(record, record.error or SudokuError("no puzzle found"))
                continue
            if record.notice and self.tells_notices:
                yield Report(f"{record.place}: {record.notice}")
            furthest, watcher = Progress(0, 0, 0), watching(self.seconds, follow)
            try:
                yield from iter(partial(_next_under, watcher, self.answer(record, grid)), None)
            except (errors.PuzzleError, errors.GridError, errors.TimeLimitError) as error:
                yield from self.failed(record, error)
            BAR.search = None
            if self.method == "stack":
                yield Report(f"{record.place}: {steps_in(furthest)}")


def _next_under(watcher: watching, items: Iterator[T]) -> T | None:
    with watcher:  # which must not hold for whoever takes the item
        return next(items, None)


class Batch:
    """The puzzles of one command, and what has become of them. Use it in a `with` statement.

    `files` are the FILE arguments, or None if the command reads nothing. Other keywords are those
    of `read_records`.
    """

    def __init__(
        self, files: Sequence[str] | None, time_limit: float | None, jobs: int, **reading: Any
    ) -> None:
        self._files, self._seconds, self.jobs, self.reading = files, time_limit, jobs, reading
        self.count = 0
        self.failures: Counter[Failure] = Counter()
        self._cleanup = ExitStack()
        self._items: Iterator[Item] = iter(())
        self._read_ahead: deque[Item] = deque()

    def __enter__(self) -> Batch:
        self.check_output(*_files_of(sys.stdout, sys.stderr))
        return self

    def __exit__(self, *error: Any) -> None:
        BAR.end()
        self._cleanup.__exit__(*error)
        if not error[0]:
            raise click.exceptions.Exit(self.status)

    @property
    def status(self) -> int:
        """The exit status so far."""
        return max((1 if failure in _BAD_ANSWERS else 2 for failure in +self.failures), default=0)

    def has_few(self) -> bool:
        """Say whether there are at most `FEW` puzzles. It reads ahead as far as that takes."""
        while self.count <= FEW and (item := next(self._items, None)) is not None:
            self._read_ahead.append(item)
        return self.count <= FEW

    def check_output(self, *targets: str | int) -> None:
        """Refuse files to be written, by path or by descriptor, if one of them is also read."""
        if self._files is None or not targets:
            return
        from sudoku_core.files import first_among

        sources: list[str | int] = [file for file in self._files if file != "-"]
        sources += _files_of(sys.stdin) if "-" in (self._files or "-") else []
        if (target := first_among(targets, sources)) is not None:
            name = "the output" if isinstance(target, int) else target
            raise errors.OptionError(f"{name} is also the input; write to another file")

    def read(self, job: Job[T]) -> Iterator[Item]:
        """Yield the puzzles of the files, with lists in blocks that suit a job."""
        size = min(job.block_size, 16) if engine_name() == "python" else job.block_size
        size = size if self.jobs == 1 else max(size // 8, 1)  # so that all workers get some
        files, as_read = self._files or ["-"], self.reading.get("as_read", False)
        found = (item for file in files for item in read_file(file, size, **self.reading))
        return with_maps(found, files, as_read=as_read) if len(files) > 1 else found

    def generated(self, made: Iterator[T], total: int) -> Iterator[T]:
        """Yield new puzzles with their progress. One that passes the time limit ends them."""
        timely = iter(lambda: _next_under(watching(self._seconds), made), None)
        return counting(timely if self._seconds else made, "Generating", total)

    def executor(self, *, threads: bool = False) -> Executor | None:
        """Return workers that end with the batch, or None if one core is to be used."""
        if self.jobs == 1:
            return None
        from concurrent.futures import ThreadPoolExecutor

        workers = ThreadPoolExecutor if threads else _processes
        return self._cleanup.enter_context(workers(self.jobs))

    def run(self, job: Job[T], items: Iterable[Item] | None = None) -> Iterator[T]:
        """Yield a job's results for the puzzles of the files, or for other items."""
        job.seconds = self._seconds
        self._items = self._counted(self.read(job) if items is None else items)
        ahead = self._read_ahead
        items = iter(lambda: ahead.popleft() if ahead else next(self._items, None), None)
        answers: Iterable[Iterable[T | Report]] = map(job.results, items)
        if executor := self.executor(threads=job.is_native and engine_name() != "python"):
            self._cleanup.callback(setattr, job, "is_abandoned", True)
            answers = map_in_order(job.all_results, items, executor, 4 * self.jobs, chunk=1)
        with progress("Working"):
            for result in chain.from_iterable(answers):
                if not isinstance(result, Report):
                    yield result
                    continue
                if result.message:
                    warn(result.message)
                if result.failure:
                    self.failures[result.failure] += result.times

    def _counted(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.count += len(item) if isinstance(item, Block) else 1
            yield item


def batch_command(*parts: click.Parameter | str) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command that reads FILE. Its function is given the `Batch` and its own options."""

    def make(function: Callable[..., None]) -> click.Command:
        @wraps(function)
        def run(**given: Any) -> None:
            own = {p.name: given.pop(p.name) for p in parts if not isinstance(p, str) and p.name}
            with Batch(**given) as batch:
                function(batch, **own)

        run.__doc__ = cleandoc(run.__doc__ or "").replace("\b", f"{_ABOUT_FILES}\n\n\b", 1)
        return options.command(*parts, options.FILES, *options.READING, *options.LONG_WORK)(run)

    return make


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    """Give worker processes, and kill them at the end: work that is left may take minutes."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children

    class Pool(ProcessPoolExecutor):
        def submit(self, *arguments: Any, **named: Any) -> Any:
            future = super().submit(*arguments, **named)
            # Before Python 3.12, a pool that is killed stumbles over a cancelled task.
            future.cancel = lambda: False  # type: ignore[method-assign]
            return future

    workers = min(jobs, _MOST_WINDOWS_PROCESSES) if sys.platform == "win32" else jobs
    # Ctrl-C reaches the whole group, and only this process should answer it.
    with Pool(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
        pool.submit(int)  # Where workers are forked, that is safe only before the bar has a thread.
        handler = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            yield pool
        except BrokenExecutor:
            raise SudokuError("a worker process was ended, perhaps for lack of memory") from None
        finally:
            signal.signal(signal.SIGTERM, handler)
            for process in active_children():
                process.kill()
            with suppress(AttributeError):  # or the pool would wait for a half-sent result for ever
                pool._result_queue._writer.close()  # type: ignore[attr-defined]


def read_file(file: str, most: int, **reading: Any) -> Iterator[Item]:
    """Yield the puzzles of one FILE, with plain lines in blocks of at most `most`."""
    try:
        source, name = _source_of(file)
    except errors.FormatError as error:
        yield Record(None, errors.FormatError(error.cause, file), file)
        return
    lines = _line_count(source) if sys.stderr.isatty() else None
    found = read_blocks(source, name=name, **reading)
    # To wait for a typist, or for a program with a bar of its own, is no work of ours.
    is_waiting = name == STANDARD_INPUT and sys.stdin and not lines
    with progress(os.path.basename(name) or name, lines) as show:  # noqa: PTH119
        while True:
            with aside(sys.stdin) if is_waiting else nullcontext():
                item = next(found, None)
            if item is None:
                return
            if isinstance(item, Record):
                show(item.line - 1)
                yield item
            else:
                for start in range(0, len(item), most):
                    show(item.line + start - 1)
                    yield item.part(start, start + most) if len(item) > most else item


def _source_of(file: str) -> tuple[str | BinaryIO, str]:
    """Return what to read for a FILE argument, and its name."""
    if file == "-":
        if sys.stdin and sys.stdin.isatty():
            keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            sys.stderr.write(f"Type or paste puzzles, then press {keys}.\n")
        return sys.stdin.buffer if sys.stdin else io.BytesIO(), STANDARD_INPUT
    if "/" in file and not os.path.lexists(file) and links.short_id(file):
        with progress("Asking SudokuPad"):  # only here, and never for a link in a file
            file = links.fetch(file)
    elif not is_puzzle_text(file):
        return file, file
    return io.BytesIO(file.encode(errors="surrogateescape")), ARGUMENT


def _line_count(source: str | BinaryIO) -> int | None:
    """Estimate a file's lines from its first megabyte. Its position is far ahead of the work."""
    try:
        if not (os.path.isfile(source) if isinstance(source, str) else _files_of(source)):  # noqa: PTH113
            return None
        with open(source, "rb") if isinstance(source, str) else nullcontext(source) as stream:  # noqa: PTH123
            start, sample, end = stream.tell(), stream.read(1 << 20), stream.seek(0, os.SEEK_END)
            stream.seek(start)
    except (OSError, ValueError):
        return None
    lines = sample.count(b"\n") * (end - start) // max(len(sample), 1)
    # An archive's lines are inside its members, and a few lines may be one puzzle.
    return None if b"\0" in sample or lines < 20 else lines


def _files_of(*streams: IO[Any] | None) -> list[int]:
    """Return the descriptors of those streams that are files, and no terminals or pipes."""
    descriptors = []
    for stream in filter(None, streams):
        with suppress(OSError, ValueError):
            if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
                descriptors.append(stream.fileno())
    return descriptors


def failing(counts: bytes) -> list[int]:
    """Return the places of a block's puzzles that do not have exactly one solution."""
    is_mixed = counts.count(1) < len(counts)
    return [at for at, count in enumerate(counts) if count != 1] if is_mixed else []


def around(places: Sequence[int], size: int) -> Iterator[int | slice]:
    """Yield some places in a block, and a slice for each run between them, all in order."""
    for before, after in pairwise([-1, *places, size]):
        if after > before + 1:
            yield slice(before + 1, after)
        if after < size:
            yield after
