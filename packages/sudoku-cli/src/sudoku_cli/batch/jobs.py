"""`--jobs`: the option, and the workers that it asks for."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_WINDOWS_PROCESSES = 61  # a process pool there refuses more

jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Use N processor cores. The output keeps its order.",
)


@contextmanager
def pool(jobs: int, *, threads: bool = False) -> Iterator[Executor | None]:
    """Give an executor of `jobs` processes, or None for one job. Waiting work ends with it.

    Ask for `threads` where the work releases the GIL.
    """
    if jobs == 1:
        yield None
        return
    executor = _threads(jobs) if threads else _processes(jobs)
    try:
        yield executor
    except BaseException:
        # After Ctrl-C nobody wants the running work, and it may take minutes. Python has a public
        # way to end it only from 3.14.
        for process in list((getattr(executor, "_processes", None) or {}).values()):
            process.terminate()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


def _threads(jobs: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(jobs)


def _processes(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    workers = min(jobs, _MOST_WINDOWS_PROCESSES) if sys.platform == "win32" else jobs
    # Ctrl-C reaches the whole group, and only this process should answer it.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(workers, initializer=signal.signal, initargs=deaf)
