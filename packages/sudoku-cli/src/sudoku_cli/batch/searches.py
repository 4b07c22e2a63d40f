"""Long searches: their progress on the terminal, and their end when the command ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from sudoku_cli.batch.jobs import pool
from sudoku_cli.output import progress, warn
from sudoku_core import Record, engine_name
from sudoku_core.solving import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Watch:
    """Ctrl-C reaches only the main thread, so a search in another must be told to end."""

    _is_abandoned = False

    def abandon(self) -> None:
        """End every search at its next report."""
        self._is_abandoned = True

    @contextmanager
    def search(
        self, record: Record, *, is_told: bool = False, to_stdout: bool = False
    ) -> Iterator[Callable[[Progress], None]]:
        """Give the `progress` argument for one puzzle. If it `is_told`, the last count stays."""
        last = Progress(0, 0, 0)
        with progress(record.place, to_stdout=to_stdout) as show:

            def follow(done: Progress) -> None:
                nonlocal last
                if self._is_abandoned:
                    raise KeyboardInterrupt
                last = done
                found = f"solutions so far: {done.solutions:,}"
                show(f"{_work(done)}; {found}" if done.pushes else found)

            try:
                yield follow
            finally:
                if is_told:
                    warn(f"{record.place}: {_work(last)}")


def _work(done: Progress) -> str:
    return f"{done.pushes:,} pushes and {done.pops:,} pops"


@contextmanager
def watched_pool(jobs: int) -> Iterator[tuple[Executor | None, Watch]]:
    """Give the workers for searches. The C engines release the GIL, so threads do for them."""
    watch = Watch()
    # An error elsewhere in the command can leave this block open until Python waits for threads.
    click.get_current_context().call_on_close(watch.abandon)
    with pool(jobs, threads=engine_name() != "python") as executor:
        try:
            yield executor, watch
        finally:
            watch.abandon()
