"""Each search in C returns exactly what its definition in Python does."""

import os
import subprocess
import sys
from random import Random

import pytest

from sudoku_core import Grid, generate, rate
from sudoku_core.logic import Board
from sudoku_core.logic.board import marks_of
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.twins import DEFINITIONS, NATIVE
from sudoku_core.logic.techniques.locked import _crossings
from tests.core.logic.test_steps import example, open_candidates
from tests.core.logic.test_variants import BOARDS
from tests.core.logic.variants import variant
from tests.native import run_sanitized

pytestmark = pytest.mark.skipif(not NATIVE, reason="the C searches are not built")

BOTH = (False, True)
ARGUMENTS = {
    "options_of": [()],
    "looks_in": [()],
    "scan": [(rungs, 0.5) for rungs in range(4)],
    "naked_sets": [(2,), (3,), (4,)],
    "hidden_sets": [(2,), (3,), (4,)],
    "fish_sets": [(2,), (3,), (4,)],
    "wing_sets": [(4,), (5,), (6,)],
    "digit_chains": [(2, 2, True), (3, 3, True), (4, 6, False)],
    "alternating_paths": [(True, 2, False), (False, 2, True), (False, 4, True)],
    "refutations": [(one_digit,) for one_digit in BOTH],
    "agreements": [(in_cells,) for in_cells in BOTH],
}


def boards():
    """Yield hard positions, variants with some candidates gone, and boards with mistakes."""
    rng = Random(1)
    yield Board.from_grid(Grid.empty(generate(1, shape=4).shape))
    yield Board.from_grid(generate(1).solution)
    for technique in ("xy-chain", "nishio", "dynamic-forcing-chain"):
        board = example(technique)[1].board
        yield board
        yield board.without(c for c in open_candidates(board) if rng.random() < 0.2)
    for size, *kinds in BOARDS:
        board, solution = variant(1, size, *kinds, share=0.25 if size < 10 else 0.45)
        false = [c for c in open_candidates(board) if solution[c.cell] != c.digit]
        yield board.without(c for c in false if rng.random() < 0.3)


def test_the_searches_agree():
    fruitful = set()
    for marks in map(marks_of, boards()):
        crossings = [(own,) for from_line in BOTH for own in _crossings(marks.geo, from_line)]
        for name, calls in {**ARGUMENTS, "locks": crossings}.items():
            for arguments in calls:
                found = getattr(NATIVE, name)(marks, *arguments)
                assert found == DEFINITIONS[name](marks, *arguments), (name, arguments)
                fruitful |= {name} if found else set()
    assert fruitful == set(DEFINITIONS) - {"tight_sets"}


def test_the_tight_sets_agree():
    rng = Random(1)
    for _ in range(300):
        masks = tuple(rng.getrandbits(8) & rng.getrandbits(8) for _ in range(rng.randint(0, 12)))
        arguments = masks, rng.randint(1, 8), rng.randint(0, 1)
        assert NATIVE.tight_sets(*arguments) == DEFINITIONS["tight_sets"](*arguments)


def test_a_candidate_beyond_the_board_is_refused():
    geo = Marks.of_grid(Grid.empty()).geo
    with pytest.raises(ValueError, match="beyond the board"):
        NATIVE.options_of(Marks(geo, 1 << 729, 0))


def test_an_install_with_no_compiler_rates_alike():
    puzzles = [example(name)[0] for name in ("xy-chain", "nishio", "dynamic-forcing-chain")]
    script = "import sys, sudoku_core; print([sudoku_core.rate(line) for line in sys.argv[1:]])"
    command = [sys.executable, "-c", script, *(puzzle.givens.to_line() for puzzle in puzzles)]
    output = subprocess.check_output(command, env={**os.environ, "SUDOKU_PURE": "1"}, text=True)
    assert output.strip() == str([rate(puzzle) for puzzle in puzzles])


RUN_ON_BUILD = """
import sys
sys.path.insert(0, sys.argv[1])
import _native
sys.modules["sudoku_core.logic.searches._native"] = _native
from tests.core.logic import test_twins
assert test_twins.NATIVE is _native
test_twins.test_the_searches_agree()
test_twins.test_the_tight_sets_agree()
"""


@pytest.mark.slow
def test_the_searches_are_right_under_the_sanitizers(tmp_path):
    run_sanitized(RUN_ON_BUILD, tmp_path, "logic", "_native", ["-DSUDOKU_PLAIN_C"])
