import multiprocessing
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest

from sudoku_core import FormatError, Grid, OptionError, count_many, solve, solve_many
from sudoku_core.solving import solve_block, solve_blocks
from tests.core.solving.grids import EMPTY, REPEATED, UNIQUE

LINE = f"{UNIQUE}\n".encode()


@pytest.fixture(params=["no executor", "threads"])
def executor(request):
    with ThreadPoolExecutor(3) as pool:
        yield pool if request.param == "threads" else None


def test_counts_come_in_order(engine, executor):
    grids = [UNIQUE, REPEATED, f"{EMPTY}\r\n", Grid.parse(UNIQUE), UNIQUE.replace(".", "0")] * 20
    assert list(count_many(grids, executor=executor)) == [1, 0, 2, 1, 1] * 20


def test_solutions_come_in_order_with_none_for_a_failure(engine, executor):
    solutions = solve_many([UNIQUE, REPEATED] * 20, executor=executor)
    assert list(solutions) == [solve(UNIQUE), None] * 20


def test_sizes_may_be_mixed(engine):
    small = Grid.parse(".4.....1....42..")
    assert list(solve_many([UNIQUE, small, UNIQUE])) == [solve(UNIQUE), solve(small), solve(UNIQUE)]


def test_counts_may_exceed_a_byte(engine):
    assert list(count_many([EMPTY, UNIQUE, "." * 16], limit=300)) == [300, 1, 288]


def test_work_can_go_to_other_processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(count_many([UNIQUE, EMPTY, REPEATED], executor=pool)) == [1, 2, 0]
        assert list(solve_many([UNIQUE], executor=pool)) == [solve(UNIQUE)]
        assert list(solve_blocks([LINE], executor=pool)) == [solve_block(LINE)]


def test_an_endless_input_is_read_only_a_little_ahead(executor):
    taken = count()
    counts = count_many((REPEATED for _ in taken), executor=executor, ahead=2)
    assert next(taken) == 0
    assert list(islice(counts, 10_000)) == [0] * 10_000
    assert next(taken) <= 10_001 + 2 * 1024


def test_the_results_before_a_bad_grid_are_not_lost(executor):
    results = []
    with pytest.raises(FormatError):
        results.extend(count_many([UNIQUE] * 5 + ["no grid", UNIQUE], executor=executor))
    assert results == [1] * 5


def test_work_that_is_no_longer_wanted_is_cancelled():
    class OnlyRunsTheFirst(Executor):
        def submit(self, work, *args):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(work(*args))
            return futures[-1]

    futures = []
    results = solve_blocks([LINE] * 9, executor=OnlyRunsTheFirst(), ahead=3)
    next(results)
    results.close()
    assert [future.cancelled() for future in futures] == [False, True, True]


def test_a_block_gives_a_count_and_a_line_for_each_line(engine):
    unsolvable = f"{REPEATED.replace('.', '0', 9)}\n".encode()
    solved = f"{solve(UNIQUE).to_line()}\n".encode()
    assert solve_block(bytearray(LINE + unsolvable)) == (b"\1\0", solved + unsolvable)
    assert solve_block(b"") == (b"", b"")


@pytest.mark.parametrize(
    "bad", [LINE[1:], LINE[:-1], LINE[:-1] + b"\r", *(bytes([c]) + LINE[1:] for c in b"/: \n\xb1")]
)
def test_a_malformed_block_is_refused_with_its_line(engine, bad):
    with pytest.raises(FormatError, match="line 3: expected 81"):
        solve_block(LINE * 2 + bad)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve_blocks([], limit=256), "at most 255"),
        (lambda: count_many([], limit=0), "limit"),
        (lambda: count_many([], ahead=0), "ahead"),
        (lambda: solve_many(UNIQUE), "in a list"),
    ],
)
def test_wrong_options_are_refused_at_the_call(call, message):
    with pytest.raises(OptionError, match=message):
        call()
