"""Checks of an engine against the Python one. test_native.py also runs them under sanitizers."""

from functools import cache
from random import Random

from sudoku_core.engines.classic import PYTHON
from sudoku_core.generating.recipe import SYMMETRIES, orbits
from tests.core.solving.grids import assorted, block_of, cells_of, completes

LIMITS = (1, 2, 40)


@cache
def counted_grids():
    return [(cells, PYTHON.search(cells, max(LIMITS))[0]) for cells in assorted(seed=1, rounds=15)]


def check_search(engine):
    for cells, expected in counted_grids():
        for limit in LIMITS:
            count, solution = engine.search(cells, limit)
            assert count == min(expected, limit), (cells, limit)
            assert completes(solution, cells) if count else solution is None, cells


def check_block(engine):
    grids, expected = zip(*counted_grids(), strict=True)
    for limit in LIMITS:
        counts, lines = engine.solve_block(block_of(grids), limit)
        assert list(counts) == [min(count, limit) for count in expected]
        assert len(lines) == 82 * len(grids)
        for cells, count, line in zip(grids, counts, lines.decode().splitlines(), strict=True):
            assert completes(cells_of(line), cells) if count else cells_of(line) == cells


def check_generation(engine):
    rng = Random(2)
    for symmetry in SYMMETRIES:
        draws = [rng.random() for _ in range(81)]
        solution = PYTHON.fill(draws)
        assert engine.fill(draws) == solution
        groups = list(orbits(9, symmetry))
        rng.shuffle(groups)
        del groups[: rng.randrange(3)]
        assert engine.thin(solution, groups) == PYTHON.thin(solution, groups)
