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


def finish(workers, purpose):
    deadline = time.monotonic() + 60
    while purpose in workers.busy and time.monotonic() < deadline:
        if not workers.collect():
            time.sleep(0.005)


def outcome(workers, call, **options):
    results = []
    workers.start("asked", call, results.append, **options)
    finish(workers, "asked")
    (result,) = results
    return result


def test_a_job_runs_in_another_process_which_is_used_again(workers):
    first = outcome(workers, os.getpid)
    assert os.getpid() != first == outcome(workers, os.getpid)


def test_a_job_cannot_disturb_the_pipes_through_its_standard_streams(workers):
    assert outcome(workers, partial(os.write, 1, b"a library's chatter")) == 19
    assert outcome(workers, partial(os.read, 0, 1)) == b""


def test_a_job_can_load_numpy_which_on_windows_inspects_standard_input(workers):
    assert outcome(workers, partial(eval, "int(__import__('numpy').sum([2, 3]))")) == 5


def test_a_jobs_error_comes_back(workers):
    with pytest.raises(NoSolutionError, match="repeated"):
        outcome(workers, partial(Puzzle, "11" + "." * 14))
    assert workers.busy == ()


def test_a_process_that_dies_is_reported_and_replaced(workers):
    with pytest.raises(SudokuError, match="stopped"):
        outcome(workers, partial(os._exit, 1))
    assert outcome(workers, partial(pow, 2, 5)) == 32


def test_a_job_reports_progress(workers):
    job = workers.start("print", partial(write_pdf, [SMALL], io.BytesIO()), len, progress=True)
    finish(workers, "print")
    assert job.progress == 1


def test_a_slow_job_holds_up_no_other_and_can_be_cancelled(workers):
    slow = workers.start("slow", partial(time.sleep, 600), pytest.fail)
    assert outcome(workers, partial(pow, 2, 5)) == 32
    assert (workers.busy, slow.done) == (("slow",), False)
    workers.cancel("slow")
    deadline = time.monotonic() + 60
    while not slow.done and time.monotonic() < deadline:
        time.sleep(0.005)
    assert (workers.busy, slow.done, workers.collect()) == ((), True, False)


def test_a_new_job_replaces_one_of_its_purpose(workers):
    workers.start("asked", partial(str, "the old result"), pytest.fail)
    assert outcome(workers, partial(pow, 2, 5)) == 32


def test_a_busy_worker_ends_when_its_parent_is_killed(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    lock = tmp_path / "lock"
    hold = (
        f"import fcntl,time; f=open({str(lock)!r},'w'); fcntl.flock(f,2); f.write('x'); f.flush()"
    )
    script = (
        "import functools, time; from sudoku_core.session import Workers; w = Workers();"
        f"w.start('hold', functools.partial(exec, {hold + '; time.sleep(90)'!r}, {{}}), id);"
        "time.sleep(90)"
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
