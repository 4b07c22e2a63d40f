"""The general engines, against brute force and against each other."""

from collections import Counter

import pytest

from sudoku_core import Grid, Shape, rules
from sudoku_core.engines import general as solver
from sudoku_core.engines.general import Solver
from sudoku_core.engines.general_python import PythonEngine
from sudoku_core.engines.model import Model
from tests.core.solving import variants
from tests.core.solving.variants import MAKERS, killer, random_grid


@pytest.fixture
def in_c():
    pytest.importorskip("sudoku_core.engines._general", exc_type=ImportError)
    return solver.native_engine


@pytest.fixture(params=["c", "python"])
def general(request):
    return request.getfixturevalue("in_c") if request.param == "c" else PythonEngine


@pytest.fixture
def short_stages(monkeypatch):
    """Even small searches reach the derived constraints and the probes."""
    monkeypatch.setattr(solver, "_PLAIN_WORK", 5)
    monkeypatch.setattr(solver, "_LOCAL_WORK", 15)


def test_every_rule_has_random_puzzles():
    kinds = {name: own for name, own in vars(rules).items() if isinstance(own, type)}
    classes = {name for name, own in kinds.items() if hasattr(own, "figures")}
    assert classes - {"Rule", "Prose", "Drawing", "Fog", "Unread"} <= set(MAKERS)


def test_every_rule_gives_the_solutions_of_brute_force(general):
    verdicts = Counter(
        min(variants.check_against_brute_force(general, random_grid(name, seed, size)), 2)
        for name in MAKERS
        for seed, size in enumerate([4, 6])
    )
    assert min(verdicts[count] for count in range(3)) >= 5


@pytest.mark.usefixtures("short_stages")
def test_derived_sums_lose_no_solution(general):
    counts = {variants.check_against_brute_force(general, killer(seed, 4, 4)) for seed in range(15)}
    assert {0, 1, 2} <= counts


def test_merged_diagonals_lose_no_solution(general):
    shape, merged = Shape.of_size(6), 0
    for seed in range(6):
        full = Grid(Solver(shape).fill(seed).solution, shape)
        clues = [
            rules.LittleKiller(
                (-1, col - 1), sum(full[at, col + at] for at in range(6 - col)), "DR"
            )
            for col in range(4)
        ]
        grid = Grid([*bytes(12), *full.cells[12:18], *bytes(6), *full.cells[24:]], shape)
        grid = Grid(grid.cells, Shape.of_size(6, rules=clues))
        assert variants.check_against_brute_force(general, grid)
        model = Model(grid.shape, grid.shape.constraints)
        merged += len(model.with_merged_sums().equations) - len(model.equations)
    assert merged


@pytest.mark.usefixtures("short_stages")
def test_both_engines_take_the_same_steps(in_c):
    for seed, name in enumerate(MAKERS):
        shape = random_grid(name, seed, 6).shape
        variants.check_same_steps(in_c, Grid.empty(shape), 25)
    jigsaws = (variants.Chance(seed, 6).regions() for seed in range(2))
    for regions in jigsaws:
        variants.check_same_steps(in_c, Grid.empty(Shape.of_size(6, regions=regions)), 300)
    for size, work in [(6, 300), (9, 120), (12, 25), (16, 10)]:
        variants.check_same_steps(in_c, killer(1, size, 5), work)


def test_both_engines_take_the_same_steps_in_a_long_search(in_c):
    grid = Grid.empty(Shape.of_size(6, rules=killer(1, 6, 4).shape.rules[:2]))
    outcomes = [
        Solver(grid.shape, own).count(grid.cells, 600, work=10**6) for own in (in_c, PythonEngine)
    ]
    assert outcomes[0] == outcomes[1]
    assert outcomes[0].work > 1000


@pytest.mark.usefixtures("short_stages")
def test_a_killer_s_count_is_the_same_with_and_without_a_cap_on_work(in_c):
    """With none, the C engine may search in lanes."""
    assert {0, 1, 2, 40} <= variants.check_uncapped(in_c, range(29))


@pytest.mark.parametrize("size", [4, 5, 9, 11, 12, 16])
def test_a_seed_gives_a_full_grid_of_any_size(in_c, size):
    shape = Shape.of_size(size, rules=[rules.Diagonal()])
    first, again, other = (Solver(shape, in_c).fill(seed).solution for seed in (1, 1, 2))
    assert Grid(first, shape).is_solved()
    assert first == again != other


def test_a_cap_on_work_leaves_a_question_unsettled(general):
    outcome = Solver(Shape(), general).count(bytes(81), 10**6, work=50)
    assert not outcome.is_settled
    assert 50 <= outcome.work < 50 + 81


def test_a_windoku_has_its_five_hidden_houses():
    corners = [(1, 1), (1, 5), (5, 1), (5, 5)]
    windows = [[(row + at // 3, col + at % 3) for at in range(9)] for row, col in corners]
    asked = Solver(Shape(rules=map(rules.ExtraRegion, windows)))
    assert len(asked._local_model.houses) == 27 + 4 + 5


def test_like_digits_are_ruled_out_together_and_no_solution_is_lost(general, monkeypatch):
    """Without that, an impossible jigsaw is refuted again for every order of its digits."""
    monkeypatch.setattr(solver, "_PLAIN_WORK", 1)
    monkeypatch.setattr(solver, "_LOCAL_WORK", 1)
    counts = set()
    for seed in range(12):
        shape = Shape.of_size(4, regions=variants.Chance(seed, 4).regions())
        counts.add(variants.check_against_brute_force(general, Grid.empty(shape)))
    assert 0 in counts
    assert len(counts) > 2
    # Two rows swap their first cells, which would have to hold the same digit.
    regions = [row for row in range(7) for _ in range(7)]
    regions[0], regions[7] = regions[7], regions[0]
    outcome = Solver(Shape.of_size(7, regions=regions), general).count(bytes(49), work=500)
    assert (outcome.solutions, outcome.is_settled) == (0, True)
