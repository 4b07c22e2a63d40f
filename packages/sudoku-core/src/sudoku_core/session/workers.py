"""Processes for slow work. A busy thread would stall a window, and could not be stopped."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Generic, TypeVar

from sudoku_core.errors import SudokuError

T = TypeVar("T")

# The child looks for modules where its parent does.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Job(Generic[T]):
    """A call that runs in another process. Poll `done`; `progress` holds its last report."""

    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._outcome: tuple[str, Any] | None = None
        self.progress: tuple[Any, ...] = ()

    @property
    def done(self) -> bool:
        """Whether `result` is ready."""
        return self._outcome is not None

    def result(self) -> T:
        """Return what the call returned, or raise what it raised."""
        if self._outcome is None:
            raise SudokuError("the job is not done")
        kind, value = self._outcome
        if kind == "raised":
            raise value
        result: T = value
        return result

    def cancel(self) -> None:
        """Stop the call at once."""
        if not self.done:
            self._stop()


class Workers:
    """Runs each job in an idle process, or in a new one. They end with this process."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []

    def submit(self, call: Callable[..., T], *, progress: bool = False) -> Job[T]:
        """Start a picklable call. With `progress`, it is given a function of that name."""
        self._workers = [worker for worker in self._workers if worker.alive]
        worker = next((worker for worker in self._workers if worker.idle), None)
        if worker is None:
            self._workers.append(worker := _Worker())
        return worker.start(call, progress)

    def close(self) -> None:
        """Stop every job."""
        while self._workers:
            self._workers.pop().stop()


class _Worker:
    def __init__(self) -> None:
        import subprocess

        self._process = subprocess.Popen(
            [sys.executable, "-c", _CHILD, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the parent to handle
        )
        self._requests: queue.SimpleQueue[tuple[Job[Any], bytes] | None] = queue.SimpleQueue()
        self._job: Job[Any] | None = None
        self.alive = True
        threading.Thread(target=self._talk, daemon=True).start()

    @property
    def idle(self) -> bool:
        return self._job is None or self._job.done

    def start(self, call: Callable[..., T], progress: bool) -> Job[T]:
        request = pickle.dumps((call, progress))
        job: Job[T] = Job(self.stop)
        self._job = job
        self._requests.put((job, request))
        return job

    def stop(self) -> None:
        self.alive = False
        self._process.kill()
        self._requests.put(None)

    def _talk(self) -> None:
        """Wait on the pipes, so that the caller's thread never does."""
        with suppress(OSError), self._process as process:
            assert process.stdin
            assert process.stdout
            while request := self._requests.get():
                job, call = request
                try:
                    process.stdin.write(call)
                    process.stdin.flush()
                    while (reply := pickle.load(process.stdout))[0] == "progress":
                        job.progress = reply[1]
                except (OSError, EOFError, pickle.UnpicklingError):
                    self.stop()
                    reply = ("raised", SudokuError("the worker process was stopped"))
                job._outcome = reply


def serve() -> None:
    """Answer the parent's calls, one at a time."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: queue.SimpleQueue[tuple[Callable[..., object], bool]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests), daemon=True).start()

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    def report(*progress: object) -> None:
        reply("progress", progress)

    while True:
        call, reports = requests.get()
        try:
            reply("returned", call(progress=report) if reports else call())
        except Exception as error:
            reply("raised", error)


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)  # the pipe closes when the parent ends, even by a kill
