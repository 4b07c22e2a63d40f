"""What can be asked of the solving functions beyond a count, and of what."""

import json
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import pytest

from sudoku_core import (
    Grid,
    GridError,
    OptionError,
    Puzzle,
    Shape,
    count_many,
    count_solutions,
    diagnose,
    rules,
    solve,
    solve_many,
)
from sudoku_core.solving import (
    TimeLimitError,
    all_solutions,
    count_and_solve,
    engine_name,
    is_minimal,
    map_in_order,
    trace,
)
from sudoku_core.watching import watching
from tests.core.solving.variants import MAKERS, brute_force, killer, random_grid
from tests.support import shared_data

ONE, SOLVED = ".4.....1....42..", "1432234131244213"
EMPTY = Grid.empty(Shape.of_size(4))
CROSSED = Grid.empty(Shape.of_size(4, rules=[rules.Diagonal(), rules.Diagonal(rising=True)]))
METHODS = ["auto", "stack"]


def test_the_stack_method_honours_every_rule():
    for name in MAKERS:
        grid = random_grid(name, 2, 6 if name == "Entropic" else 4)
        found = islice(all_solutions(grid, method="stack"), 5)
        assert [bytes(own.cells) for own in found] == sorted(brute_force(grid))[:5]


def test_a_trace_tells_each_push_and_pop():
    assert list(map(str, trace("14322341312442.."))) == [
        "push the puzzle, stack of 1",
        "pop the puzzle, stack of 0",
        "push r4c3=1, stack of 1",
        "pop r4c3=1, stack of 0",
        "push r4c4=3, stack of 1",
        "pop r4c4=3, stack of 0",
        "solution r4c4=3, stack of 0",
    ]
    actions, told = [event.action for event in trace(ONE)], []
    count_solutions(ONE, method="stack", progress=told.append)
    assert "dead end" in actions
    assert told[-1] == (actions.count("push"), actions.count("pop"), 1)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_batches_keep_each_grid_s_shape(pool):
    grids = [CROSSED, EMPTY, Grid.empty(Shape.of_size(5)), CROSSED.place(0, 0, 1).place(3, 3, 1)]
    with pool(2) as executor:
        assert list(count_many(grids * 2, 300, executor=executor)) == [48, 288, 300, 0] * 2
        solved = list(solve_many(grids, executor=executor))
    assert [own and (own.shape, own.is_solved()) for own in solved] == [
        *((grid.shape, True) for grid in grids[:3]),
        None,
    ]


def test_results_before_a_failure_still_come():
    with ThreadPoolExecutor(2) as executor:
        results = map_in_order(int, [*"12345", "x", "7"], executor)
        assert list(islice(results, 5)) == [1, 2, 3, 4, 5]
        with pytest.raises(ValueError, match="'x'"):
            next(results)


@pytest.mark.parametrize("method", METHODS)
def test_candidates_narrow_the_count(method):
    def count(*first):
        return count_solutions(EMPTY, 999, method=method, candidates=[*first, *[None] * 14])

    assert [count({1, 2}, None), count([1], [2]), count([], None)] == [144, 24, 0]


@pytest.mark.parametrize("candidates", [[None], [[5]] * 16, [1] * 16, 7])
def test_bad_candidates_are_refused(candidates):
    with pytest.raises(GridError, match="candidates"):
        count_solutions(EMPTY, candidates=candidates)


@pytest.mark.parametrize("shape", [Shape(), Shape(rules=[rules.Diagonal()])])
def test_an_endless_count_reports_and_runs_out_of_time(engine, shape):
    told = []
    with pytest.raises(TimeLimitError, match=r"0\.02 s"):
        count_solutions(Grid.empty(shape), 10**18, seconds=0.02, progress=told.append)
    assert told


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), "1"])
def test_a_bad_time_limit_is_refused(seconds):
    with pytest.raises(OptionError, match="time limit"):
        solve(ONE, seconds=seconds)


def test_solutions_come_lazily():
    first = list(islice(all_solutions(Grid.empty()), 50))
    assert len(set(first)) == 50
    assert all(grid.is_solved() for grid in first)


def test_every_kind_of_argument_serves():
    numpy = pytest.importorskip("numpy")
    rows = Grid.parse(ONE).rows
    kinds = [Puzzle(ONE), ONE, [list(row) for row in rows], numpy.array(rows)]
    for grid in kinds:
        assert count_and_solve(grid, numpy.int64(2)) == (1, Grid.parse(SOLVED))
        assert [solve(grid)] == list(all_solutions(grid))
        assert (is_minimal(grid), diagnose(grid).solutions) == (True, 1)
    assert list(count_many(kinds, numpy.uint8(2), ahead=numpy.int32(2))) == [1] * 4
    assert list(count_many(numpy.array([rows, rows]))) == [1, 1]


def test_a_limit_holds_for_any_work_inside_its_block():
    told = []
    with pytest.raises(TimeLimitError, match=r"0\.03 s"), watching(0.03, told.append):
        count_solutions(Grid.empty(), 10**18, seconds=60)
    assert told
    with pytest.raises(TimeLimitError), watching(1e-9):
        diagnose("12343412.1.3.3.1", seconds=60)
    assert count_solutions(CROSSED) == 2


def test_a_listing_keeps_its_limit_to_itself():
    solutions = all_solutions(Grid.empty(), seconds=0.05)
    with pytest.raises(TimeLimitError):
        sum(1 for _ in solutions)
    assert count_solutions(CROSSED, 99) == 48


def test_a_killer_s_wrong_sum_is_found():
    cages = list(killer(1, 6, 3).shape.rules)
    cages[4] = rules.Cage(cages[4].cells, cages[4].total + 1)
    found = diagnose(Grid.empty(Shape.of_size(6, rules=cages)), seconds=60)
    assert (found.solutions, cages[4] in found.suspects) == (0, True)
    assert "add up to 127, but the digits of a full grid add up to 126" in str(found)
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_diagnosis_names_a_broken_rule_and_its_repair():
    grid = Grid(Grid.parse(ONE).cells, Shape.of_size(4, rules=[rules.Odd("r1c1")])).place(0, 0, 2)
    found = diagnose(grid, seconds=60)
    assert found.details[0] == "The 2 in r1c1 breaks a rule: r1c1 must be odd."
    assert (found.cells, set(found.repairs)) == (((0, 0),), {((0, 0), 0), ((0, 0), 1)})


def test_a_diagnosis_of_a_variant_stays_within_its_rules():
    found = diagnose(CROSSED, seconds=60)
    assert [(grid.shape, grid.is_solved()) for grid in found.alternatives] == [
        (CROSSED.shape, True)
    ] * 2
    assert "needs at least" not in str(found)


def test_a_diagnosis_with_no_time_says_less():
    found = diagnose(Grid.empty(Shape.of_size(16)), seconds=0)
    assert (found.solutions, found.is_complete, found.alternatives) == (2, False, ())


@pytest.mark.slow
def test_the_shared_variants_get_their_verdicts_and_solutions():
    if engine_name() == "python":
        pytest.skip("some would take minutes")
    for path in sorted(shared_data("variants").glob("*.jsonl")):
        for record in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            # The cosmetic ones have rules in prose. The benchmark checks the slow ones.
            is_slow = "iss" in record and (record.get("iss_ms") or 1000) > 300
            if path.stem != "cosmetic" and not is_slow:
                count, solution = count_and_solve(record["text"])
                assert count == record["solutions"], record["id"]
                assert count != 1 or list(solution.cells) == record["solution"], record["id"]
