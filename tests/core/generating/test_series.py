import pickle
from concurrent.futures import Executor, Future
from itertools import islice

import pytest

from sudoku_core import GenerationError, generate
from sudoku_core.generating import generate_many
from sudoku_core.solving import canonical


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
    {"variants": "killer", "shape": 4},
    {"shape": 4, "distinct": True},
]


@pytest.mark.parametrize("request_", SHARED, ids=str)
def test_workers_share_the_work_and_change_no_puzzle(request_):
    executor = Elsewhere()
    alone = list(generate_many(8, 5, **request_))
    assert list(generate_many(8, 5, executor=executor, **request_)) == alone
    assert executor.tasks > 1
    assert len(set(alone)) == 8


@pytest.mark.parametrize(
    "request_", [{"method": "add"}, {"difficulty": "hard"}, {"technique": "pointing"}], ids=str
)
def test_a_series_that_cannot_be_shared_is_the_same_too(request_):
    alone = list(generate_many(2, 5, **request_))
    assert list(generate_many(2, 5, executor=Elsewhere(), **request_)) == alone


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


def test_inequivalent_puzzles_are_not_each_other_in_disguise():
    def kinds(**request):
        return len({canonical(made.givens) for made in generate_many(10, 1, shape=4, **request)})

    assert kinds(distinct=True) < kinds(inequivalent=True) == 10
    with pytest.raises(GenerationError, match="found only"):
        list(generate_many(100, 1, shape=4, inequivalent=True))
