import io
import os
import subprocess
import sys
import time
from functools import partial

import pytest

from sudoku_core import NoSolutionError, Puzzle, SudokuError
from sudoku_core.printing import write_pdf
from sudoku_core.session import Workers
from tests.playing import SMALL


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


def outcome(job):
    deadline = time.monotonic() + 60
    while not job.done and time.monotonic() < deadline:
        time.sleep(0.005)
    return job.result()


def test_a_job_runs_in_another_process_which_is_used_again(workers):
    first = outcome(workers.submit(os.getpid))
    assert os.getpid() != first == outcome(workers.submit(os.getpid))


def test_a_jobs_error_comes_back(workers):
    with pytest.raises(NoSolutionError, match="repeated"):
        outcome(workers.submit(partial(Puzzle, "11" + "." * 14)))


def test_a_job_reports_progress(workers):
    job = workers.submit(partial(write_pdf, [SMALL], io.BytesIO()), progress=True)
    outcome(job)
    assert job.progress == (1,)


def test_a_slow_job_holds_up_no_other_and_can_be_cancelled(workers):
    slow = workers.submit(partial(time.sleep, 600))
    assert outcome(workers.submit(partial(pow, 2, 5))) == 32
    slow.cancel()
    with pytest.raises(SudokuError, match="stopped"):
        outcome(slow)


def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    lock = tmp_path / "lock"
    hold = (
        f"import fcntl,time; f=open({str(lock)!r},'w'); fcntl.flock(f,2); f.write('x'); f.flush()"
    )
    script = (
        "import functools, time; from sudoku_core.session import Workers; w = Workers();"
        f"w.submit(functools.partial(exec, {hold + '; time.sleep(90)'!r}, {{}})); time.sleep(90)"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        while parent.poll() is None and not (lock.exists() and lock.read_text()):
            time.sleep(0.01)
        parent.kill()
    deadline, released = time.monotonic() + 20, False
    with lock.open() as file:
        while not released and time.monotonic() < deadline:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                released = True
            except BlockingIOError:
                time.sleep(0.01)
    assert released
