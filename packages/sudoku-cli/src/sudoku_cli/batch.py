"""The one loop of the commands that work through puzzles, and the one exit status.

A command describes its work as a `Job`. A `Batch` reads the puzzles, and does the job for each in
order: under the time limit, on several cores if asked, and in flat memory. It reports what went
wrong, and at the end exits with the worst status.
"""

from __future__ import annotations

import signal
import sys
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from enum import Enum
from functools import partial
from itertools import chain, islice, pairwise
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import click

from sudoku_cli import inputs
from sudoku_cli.inputs import Item, complaint
from sudoku_cli.output import end_progress, progress, show_search, steps_in, warn
from sudoku_core import Grid, OptionError, Record, SudokuError, engine_name
from sudoku_core.errors import (
    GridError,
    MultipleSolutionsError,
    NoSolutionError,
    PuzzleError,
    TimeLimitError,
    UnknownVerdictError,
)
from sudoku_core.formats import Block
from sudoku_core.solving import map_in_order
from sudoku_core.watching import Progress, watching

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from sudoku_core import Puzzle
    from sudoku_core.solving.searching import Method

T = TypeVar("T")

FEW = 10  # puzzles, which need no summary
_MOST_WINDOWS_PROCESSES = 61  # a process pool there refuses more


class Failure(Enum):
    """What can be wrong with a puzzle, in the summary's words."""

    NOT_MINIMAL = "not minimal"
    NONE = "with none"
    SEVERAL = "with several"
    UNKNOWN = "not known"
    OUT_OF_TIME = "out of time"
    UNREADABLE = "unreadable"

    @classmethod
    def of(cls, error: SudokuError) -> Failure:
        """Return the failure that an error stands for."""
        kinds = {
            NoSolutionError: cls.NONE,
            MultipleSolutionsError: cls.SEVERAL,
            UnknownVerdictError: cls.UNKNOWN,
            TimeLimitError: cls.OUT_OF_TIME,
        }
        return kinds.get(type(error), cls.UNREADABLE)

    @classmethod
    def of_count(cls, solutions: int | None) -> Failure | None:
        """Return the failure that a number of solutions stands for."""
        return {None: cls.UNKNOWN, 0: cls.NONE, 1: None}.get(solutions, cls.SEVERAL)

    @property
    def status(self) -> int:
        """The exit status: 1 where the answer is bad, and 2 where there is none."""
        return 1 if self in (Failure.NOT_MINIMAL, Failure.NONE, Failure.SEVERAL) else 2


class Report(NamedTuple):
    """A message for standard error, or a failure to be counted, or both."""

    message: str = ""
    failure: Failure | None = None
    times: int = 1


class Bulk(NamedTuple, Generic[T]):
    """The answers for a block. Puzzles at the `odd` places are answered alone instead.

    `results` gives those for a run of other puzzles, from that part of the block and its slice.
    """

    results: Callable[[Block, slice], Iterable[T | Report]]
    odd: Sequence[int] = ()


class Job(Generic[T]):
    """What a command does with each puzzle. It yields results and reports, and may be pickled."""

    block_size = 16
    """How many puzzles of a list come at once: enough to hide the cost of a call."""
    is_native = False
    """Whether its time goes in the solving engines, so that threads serve as well as processes."""
    method: Method = "auto"

    def answer(self, record: Record, grid: Grid) -> Iterator[T | Report]:
        """Yield the results for one puzzle, or raise a `PuzzleError`."""
        raise NotImplementedError

    def answer_block(self, block: Block) -> Bulk[T] | None:
        """Return the answers for a whole block, or None to have each puzzle answered alone."""
        return None

    def noticed(self, record: Record) -> Iterable[Report]:
        """Tell of a caveat about how a puzzle was read."""
        return [Report(f"{record.place}: {record.notice}")]

    def failed(self, record: Record, error: SudokuError) -> Iterable[T | Report]:
        """Tell of a puzzle that is unreadable or has no answer."""
        return [Report(str(complaint(record, str(error))), Failure.of(error))]


class Batch:
    """The puzzles of one command, and what has become of them. Use it in a `with` statement.

    `files` are the FILE arguments, or None if the command reads nothing. Other keywords are those
    of `read_records`.
    """

    def __init__(
        self,
        files: Sequence[str] | None,
        *,
        time_limit: float | None = None,
        jobs: int = 1,
        **reading: Any,
    ) -> None:
        self.as_read = bool(reading.get("as_read"))
        self.count = 0
        self.failures: Counter[Failure] = Counter()
        self._files, self._jobs, self._reading = files, jobs, reading
        self._worker = _Worker(time_limit)
        self._cleanup = ExitStack()
        self._items: Iterator[Item] = iter(())
        self._read_ahead: deque[Item] = deque()

    def __enter__(self) -> Batch:
        self.check_output(*inputs.files_of(sys.stdout, sys.stderr))
        return self

    def __exit__(self, *error: Any) -> None:
        self._worker.is_abandoned = True
        end_progress()
        self._cleanup.__exit__(*error)
        if not error[0]:
            raise click.exceptions.Exit(self.status)

    @property
    def status(self) -> int:
        """The exit status so far."""
        return max((failure.status for failure in +self.failures), default=0)

    @property
    def has_results(self) -> bool:
        """Whether some puzzle did not fail."""
        return self.count > self.failures.total()

    def has_few(self) -> bool:
        """Say whether there are at most `FEW` puzzles. It reads ahead as far as that takes."""
        while self.count <= FEW and (item := next(self._items, None)) is not None:
            self._read_ahead.append(item)
        return self.count <= FEW

    def summary(self) -> str:
        """Return what became of the puzzles, in a line."""
        counts = {"with one solution": self.count - self.failures.total()}
        counts |= {failure.value: self.failures[failure] for failure in Failure}
        parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
        return f"{self.count:,} puzzles: {parts}"

    def check_output(self, *targets: str | int) -> None:
        """Refuse files to be written, by path or by descriptor, if one of them is also read."""
        if self._files is None or not targets:
            return
        from sudoku_core.files import first_among

        sources: list[str | int] = [file for file in self._files if file != "-"]
        sources += inputs.files_of(sys.stdin) if "-" in (self._files or "-") else []
        if (target := first_among(targets, sources)) is not None:
            name = "the output" if isinstance(target, int) else target
            raise OptionError(f"{name} is also the input; write to another file")

    def read(self, job: Job[T]) -> Iterator[Item]:
        """Yield the puzzles of the files, with lists in blocks that suit a job."""
        size = min(job.block_size, 16) if engine_name() == "python" else job.block_size
        size = size if self._jobs == 1 else max(size // 8, 1)  # so that all workers get some
        return inputs.items(self._files or (), size, **self._reading)

    def executor(self, *, threads: bool = False) -> Executor | None:
        """Return workers that end with the batch, or None if one core is to be used."""
        if self._jobs == 1:
            return None
        from concurrent.futures import ThreadPoolExecutor

        return self._cleanup.enter_context(
            (ThreadPoolExecutor if threads else _processes)(self._jobs)
        )

    def run(self, job: Job[T], items: Iterable[Item] | None = None) -> Iterator[T]:
        """Yield a job's results for the puzzles of the files, or for other items."""
        return self._cleanup.enter_context(closing(self._run(job, items)))

    def proven(self, most: int) -> Iterator[tuple[Record, Puzzle]]:
        """Yield each puzzle that has one solution, or has rules that were not read.

        More than `most` are refused, before any is searched.
        """
        job = _Prove()
        records = list(islice(inputs.records_in(self.read(job)), most + 1))
        if len(records) > most:
            raise OptionError(f"this takes at most {most:,} puzzles; give them in parts")
        return self.run(job, records)

    def _run(self, job: Job[T], items: Iterable[Item] | None) -> Generator[T]:
        self._items = self._counted(self.read(job) if items is None else items)
        answers: Iterable[Iterable[T | Report]]
        if executor := self.executor(threads=job.is_native and engine_name() != "python"):
            work = partial(self._worker.all_results, job)
            answers = map_in_order(work, iter(self._next, None), executor, 4 * self._jobs, chunk=1)
        else:
            answers = (self._worker.results(job, item) for item in iter(self._next, None))
        with progress("Working"):
            for result in chain.from_iterable(answers):
                if not isinstance(result, Report):
                    yield result
                    continue
                if result.message:
                    warn(result.message)
                if result.failure:
                    self.failures[result.failure] += result.times

    def _next(self) -> Item | None:
        return self._read_ahead.popleft() if self._read_ahead else next(self._items, None)

    def _counted(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self.count += len(item) if isinstance(item, Block) else 1
            yield item


class _Worker:
    """Does a job for one item, in any thread or process."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds
        self.is_abandoned = False  # Ctrl-C reaches only the main thread, so the others are told

    def all_results(self, job: Job[T], item: Item) -> list[T | Report]:
        return list(self.results(job, item))

    def results(self, job: Job[T], item: Item) -> Iterator[T | Report]:
        if not isinstance(item, Block) or (bulk := job.answer_block(item)) is None:
            yield from self._each_alone(job, item)
            return
        for place in around(bulk.odd, len(item)):
            if isinstance(place, int):
                yield from self._each_alone(job, item.part(place, place + 1))
            else:
                yield from bulk.results(
                    item.part(place.start, place.stop) if bulk.odd else item, place
                )

    def _each_alone(self, job: Job[T], item: Item) -> Iterator[T | Report]:
        for record in inputs.records_in([item]):
            if (grid := record.position) is None:
                yield from job.failed(record, complaint(record))
            else:
                yield from job.noticed(record) if record.notice else ()
                yield from self._answer(job, record, grid)

    def _answer(self, job: Job[T], record: Record, grid: Grid) -> Iterator[T | Report]:
        furthest = Progress(0, 0, 0)

        def follow(done: Progress) -> None:
            nonlocal furthest
            if self.is_abandoned:
                raise KeyboardInterrupt
            furthest = max(furthest, done)
            show_search(done)

        watcher, results = watching(self._seconds, follow), job.answer(record, grid)
        try:
            while True:
                with watcher:  # which must not hold for whoever takes the results
                    result = next(results, None)
                if result is None:
                    break
                yield result
        except (PuzzleError, GridError, TimeLimitError) as error:
            yield from job.failed(record, error)
        show_search(None)
        if job.method == "stack":
            yield Report(f"{record.place}: {steps_in(furthest)}")


class _Prove(Job["tuple[Record, Puzzle]"]):
    def answer(self, record: Record, grid: Grid) -> Iterator[tuple[Record, Puzzle]]:
        from sudoku_core import Puzzle

        yield record, Puzzle.as_published(grid)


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


def failing(counts: bytes) -> list[int]:
    """Return the places of a block's puzzles that do not have exactly one solution."""
    is_mixed = counts.count(1) < len(counts)
    return [at for at, count in enumerate(counts) if count != 1] if is_mixed else []


def failures_in(counts: bytes) -> list[Report]:
    """Return the reports that count such puzzles, with no message."""
    none, one = counts.count(0), counts.count(1)
    return [Report("", Failure.NONE, none), Report("", Failure.SEVERAL, len(counts) - none - one)]


def around(places: Sequence[int], size: int) -> Iterator[int | slice]:
    """Yield some places in a block, and a slice for each run between them, all in order."""
    for before, after in pairwise([-1, *places, size]):
        if after > before + 1:
            yield slice(before + 1, after)
        if after < size:
            yield after
