import os
import pickle
import subprocess
import sys
from concurrent.futures import Executor, Future
from itertools import islice

import pytest

from sudoku_core import GenerationError, TimeLimitError, generate
from sudoku_core.generating import generate_many
from sudoku_core.solving import canonical
from sudoku_core.watching import watching


class Elsewhere(Executor):
    """Runs a copy of each task at once, as a worker process would later."""

    def __init__(self):
        self.tasks = 0

    def submit(self, work, /, *args):
        self.tasks += 1
        work, args = pickle.loads(pickle.dumps((work, args)))
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(work(*args))))
        return future


SHARED = [
    {},
    {"shape": 6, "symmetry": "rotate90"},
    {"style": "newspaper", "shape": 6},
    {"givens": 30},
    {"method": "add"},
    {"difficulty": "easy", "style": "minimal"},
    {"technique": "pointing"},
    {"variants": "killer", "shape": 4},
    {"shape": 4, "distinct": True},
]


@pytest.mark.parametrize("request_", SHARED, ids=str)
def test_workers_share_the_work_and_change_no_puzzle(request_):
    executor = Elsewhere()
    alone = list(generate_many(3, 5, **request_))
    assert list(generate_many(3, 5, executor=executor, **request_)) == alone
    assert executor.tasks > 1
    assert len(set(alone)) == 3


def test_with_no_seed_every_request_is_shared():
    executor = Elsewhere()
    assert len(set(generate_many(6, method="add", executor=executor))) == 6
    assert executor.tasks > 1


@pytest.mark.parametrize("request_", [{}, {"variants": "x", "shape": 6}], ids=str)
def test_a_huge_series_is_made_only_as_far_as_it_is_read(request_):
    executor = Elsewhere()
    first, _ = islice(generate_many(10**12, 1, executor=executor, **request_), 2)
    assert first == generate(1, **request_)
    assert executor.tasks < 600


def test_a_worker_s_failure_is_the_caller_s():
    request = {"variants": ("x", "anti-knight"), "shape": 4}
    with pytest.raises(GenerationError, match="no full grid"):
        list(generate_many(3, 1, executor=Elsewhere(), **request))


def test_distinct_puzzles_are_not_each_other_in_disguise_while_there_are_others():
    def forms(count, **request):
        return {canonical(made.givens) for made in generate_many(count, 1, shape=4, **request)}

    assert len(forms(20)) < len(forms(20, distinct=True)) == len(forms(20, inequivalent=True)) == 20
    assert len(set(generate_many(100, 1, shape=4, distinct=True))) == 100
    with pytest.raises(GenerationError, match="found only"):
        forms(100, inequivalent=True)


def test_several_levels_come_in_turn_each_as_it_would_alone():
    alone = [*generate_many(2, 7, difficulty="easy"), *generate_many(2, 7, difficulty="medium")]
    assert alone[0] == generate(7, difficulty="easy")
    assert list(generate_many(2, 7, difficulty=["easy", "medium"])) == alone
    assert list(generate_many(2, 7, difficulty="easy, medium")) == alone
    with pytest.raises(GenerationError, match="only as beginner"):
        generate_many(2, shape=4, difficulty="beginner,hard")


@pytest.mark.parametrize("request_", [{"difficulty": "extreme"}, {"variants": "killer"}], ids=str)
def test_a_time_limit_ends_a_search(request_):
    with pytest.raises(TimeLimitError), watching(0.01):
        list(generate_many(1000, 1, **request_))


def test_a_time_limit_holds_while_workers_are_busy():
    class Busy(Executor):
        def submit(self, *_):
            return Future()

    with pytest.raises(TimeLimitError), watching(0.01):
        next(generate_many(2, executor=Busy()))


REQUESTS = [
    {},
    {"shape": 6, "method": "add", "symmetry": "rotate90"},
    {"difficulty": "medium"},
    {"technique": "x-wing"},
    {"variants": "killer", "difficulty": "easy"},
    {"variants": "killer", "difficulty": "medium", "shape": 6},
    {"variants": ("jigsaw", "thermo"), "difficulty": "medium", "shape": 6},
    {"variants": "anti-knight", "difficulty": "easy"},
    {"shape": 12, "difficulty": "easy"},
]


def test_a_seed_gives_the_same_puzzles_in_another_process_with_no_compiled_code():
    program = f"import sudoku_core as s\nfor own in {REQUESTS}: print(repr(s.generate(1, **own)))"
    environment = os.environ | {"SUDOKU_PURE": "1", "PYTHONHASHSEED": "7"}
    lines = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert lines.splitlines() == [repr(generate(1, **request)) for request in REQUESTS]
