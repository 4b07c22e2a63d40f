"""Processes for slow work. A busy thread would stall a window, and could not be stopped."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from sudoku_core.errors import SudokuError

T = TypeVar("T")

_POLL_SECONDS = 0.01
# The child looks for modules where its parent does.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Job:
    """A call that runs in another process. `progress` is the last share that it reported."""

    def __init__(self, worker: _Worker, then: Callable[[Any], object]) -> None:
        self._worker, self._then = worker, then
        self._outcome: tuple[str, Any] | None = None
        self.progress = 0.0

    @property
    def done(self) -> bool:
        """Whether the call has ended, or was stopped."""
        return self._outcome is not None


class Workers:
    """Runs slow calls in processes, which end with this one.

    Each job has a purpose, such as `hint`. A new job replaces an older one of its purpose. Given
    an event loop's way to make a call `after` some seconds, they `collect` by themselves.
    """

    def __init__(self, after: Callable[[float, Callable[[], None]], object] | None = None) -> None:
        self._after, self._is_polling = after, False
        self._workers: list[_Worker] = []
        self._jobs: dict[str, Job] = {}

    @property
    def busy(self) -> tuple[str, ...]:
        """The purposes of the jobs that are yet to be collected."""
        return tuple(self._jobs)

    def start(
        self,
        purpose: str,
        call: Callable[..., T],
        then: Callable[[T], object],
        *,
        progress: bool = False,
    ) -> Job:
        """Start a picklable call, whose result `collect` will pass to `then`.

        With `progress`, the call is given a function of that name, for its share from 0 to 1.
        """
        request = pickle.dumps((call, progress))
        self.cancel(purpose)
        self._workers = [worker for worker in self._workers if worker.alive]
        worker = next((worker for worker in self._workers if worker.idle), None)
        if worker is None:
            self._workers.append(worker := _Worker())
        job = self._jobs[purpose] = Job(worker, then)
        worker.take(job, request)
        self._poll_soon()
        return job

    def job(self, purpose: str) -> Job:
        """Return the job for one of the `busy` purposes."""
        return self._jobs[purpose]

    def collect(self) -> bool:
        """Hand on one finished job's result, or raise its error. Say whether there was one."""
        for purpose, job in self._jobs.items():
            if job._outcome:
                del self._jobs[purpose]
                kind, value = job._outcome
                if kind == "raised":
                    raise value
                job._then(value)
                return True
        return False

    def cancel(self, *purposes: str) -> None:
        """Stop the jobs of some purposes at once, and drop their results."""
        for purpose in purposes:
            if (job := self._jobs.pop(purpose, None)) and not job.done:
                job._worker.stop()

    def close(self) -> None:
        """Stop every job and process."""
        self._jobs.clear()
        while self._workers:
            self._workers.pop().stop()

    def _poll_soon(self) -> None:
        if self._after and self._jobs and not self._is_polling:
            self._is_polling = True
            self._after(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._is_polling = False
        self._poll_soon()  # first, since collecting may raise
        self.collect()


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
        self._requests: queue.SimpleQueue[tuple[Job, bytes] | None] = queue.SimpleQueue()
        self._job: Job | None = None
        self.alive = True
        threading.Thread(target=self._talk, daemon=True).start()

    @property
    def idle(self) -> bool:
        return self._job is None or self._job.done

    def take(self, job: Job, request: bytes) -> None:
        self._job = job
        self._requests.put((job, request))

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
    calls, replies = _taken_over(sys.stdin, "rb"), _taken_over(sys.stdout, "wb")
    requests: queue.SimpleQueue[tuple[Callable[..., object], bool]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, requests), daemon=True).start()

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    def report(share: float) -> None:
        reply("progress", share)

    while True:
        call, reports = requests.get()
        try:
            reply("returned", call(progress=report) if reports else call())
        except Exception as error:
            reply("raised", error)


def _taken_over(stream: IO[str], mode: str) -> IO[bytes]:
    """Return a standard stream's pipe, and leave the null device in its place.

    A library may print. On Windows one that inspects standard input as it loads, as NumPy does,
    would wait for ever while `_listen` reads from there.
    """
    pipe = os.fdopen(os.dup(stream.fileno()), mode)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, stream.fileno())
    os.close(null)
    return pipe


def _listen(pipe: IO[bytes], requests: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)  # the pipe closes when the parent ends, even by a kill
