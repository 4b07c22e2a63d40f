"""Processes for slow work. A busy thread would stall a window, and could not be stopped."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO, TYPE_CHECKING, Any, TypeVar

from sudoku_core.errors import SudokuError

if TYPE_CHECKING:
    from subprocess import Popen

T = TypeVar("T")

_POLL_SECONDS = 0.01
# The child looks for modules where its parent does.
_CHILD = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Job:
    """A call that runs in another process. `progress` is the last share that it reported."""

    def __init__(self, process: Popen[bytes], call: bytes, then: Callable[[Any], object]) -> None:
        self._process, self._then, self.progress = process, then, 0.0
        self._outcome: tuple[str, Any] | None = None
        threading.Thread(target=self._talk, args=[call], daemon=True).start()

    @property
    def done(self) -> bool:
        """Whether the call has ended, or was stopped."""
        return self._outcome is not None

    def _talk(self, call: bytes) -> None:
        """Wait on the pipes, so that the caller's thread never does."""
        process = self._process
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            process.stdin.write(call)
            process.stdin.flush()
            while (reply := pickle.load(process.stdout))[0] == "progress":
                self.progress = reply[1]
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            reply = ("stopped", SudokuError("the worker process was stopped"))
        self._outcome = reply


class Workers:
    """Runs slow calls in processes, which end with this one.

    Each job has a purpose, such as `hint`. A new job replaces an older one of its purpose. Given
    an event loop's way to make a call `after` some seconds, they `collect` by themselves.
    """

    def __init__(self, after: Callable[[float, Callable[[], None]], object] | None = None) -> None:
        self._after, self._is_polling = after, False
        self._idle: list[Popen[bytes]] = []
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
        process = self._idle.pop() if self._idle else _spawn()
        job = self._jobs[purpose] = Job(process, request, then)
        self._poll_soon()
        return job

    def job(self, purpose: str) -> Job:
        """Return the job for one of the `busy` purposes."""
        return self._jobs[purpose]

    def collect(self) -> bool:
        """Hand on one finished job's result, or raise its error. Say whether there was one."""
        for purpose, job in self._jobs.items():
            if job._outcome:
                self.cancel(purpose)
                kind, value = job._outcome
                if kind != "returned":
                    raise value
                job._then(value)
                return True
        return False

    def cancel(self, *purposes: str) -> None:
        """Stop the jobs of some purposes at once, and drop their results."""
        for purpose in purposes:
            if job := self._jobs.pop(purpose, None):
                if job._outcome and job._outcome[0] != "stopped":
                    self._idle.append(job._process)
                else:
                    _stop(job._process)

    def close(self) -> None:
        """Stop every job and process."""
        self.cancel(*self._jobs)
        while self._idle:
            _stop(self._idle.pop())

    def _poll_soon(self) -> None:
        if self._after and self._jobs and not self._is_polling:
            self._is_polling = True
            self._after(_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._is_polling = False
        self._poll_soon()  # first, since collecting may raise
        self.collect()


def _spawn() -> Popen[bytes]:
    from subprocess import DEVNULL, PIPE, Popen  # the first screen does not wait for this

    # In a session of its own, since Ctrl-C is for the parent to handle.
    command = [sys.executable, "-c", _CHILD, *sys.path]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True)


def _stop(process: Popen[bytes]) -> None:
    def clear_away() -> None:
        with suppress(OSError), process:  # this closes its pipes, and waits for its end
            pass

    process.kill()
    threading.Thread(target=clear_away, daemon=True).start()


def serve() -> None:
    """Answer the parent's calls, one at a time."""
    calls, replies = _taken_over(sys.stdin, "rb"), _taken_over(sys.stdout, "wb")
    requests: queue.SimpleQueue[tuple[Callable[..., object], bool]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(calls))
        finally:
            os._exit(0)  # the pipe closes when the parent ends, even by a kill

    def reply(kind: str, value: object) -> None:
        replies.write(pickle.dumps((kind, value)))
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        call, reports = requests.get()
        try:
            reply("returned", call(progress=partial(reply, "progress")) if reports else call())
        except Exception as error:
            reply("raised", error)


def _taken_over(stream: IO[str], mode: str) -> IO[bytes]:
    """Return a standard stream's pipe, and leave the null device in its place.

    A library may print. On Windows one that inspects standard input as it loads, as NumPy does,
    would wait for ever while `serve` reads from there.
    """
    pipe = os.fdopen(os.dup(stream.fileno()), mode)
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, stream.fileno())
    os.close(null)
    return pipe
