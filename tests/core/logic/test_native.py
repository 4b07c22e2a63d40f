"""The searches in C give the steps that those in Python do."""

import pickle

import pytest

from sudoku_core import Shape, generate
from sudoku_core.logic import find_steps, rate
from sudoku_core.logic.geometry import NATIVE, geometry
from tests.core.logic.test_nested import nested_steps
from tests.core.logic.test_steps import example
from tests.core.logic.variants import variant
from tests.native import run_python, run_sanitized

pytestmark = pytest.mark.skipif(not NATIVE, reason="the C searches are not built")

SEARCHED = [
    *("x-chain", "wxyz-wing", "aligned-pair-exclusion", "aligned-triple-exclusion", "xy-chain"),
    *("alternating-chain", "nishio", "cell-forcing-chain", "region-forcing-chain"),
    *("dynamic-forcing-chain", "rule-clash", "short-rule-chain", "rule-forcing-chain"),
]


def outcomes(puzzles, boards):
    """Return some ratings, and the first steps of each search on some boards."""
    steps = [
        [step.text for step, _ in zip(find_steps(board, name), range(3), strict=False)]
        for board in boards
        for name in SEARCHED
    ]
    return [list(map(rate, puzzles)), steps]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    rare = ("swordfish", "empty-rectangle", "unique-loop", "naked-quad", "jellyfish", "hidden-quad")
    puzzles = [example(name)[0] for name in rare] + [generate(1, shape=6)]
    puzzles += [p for p in map(generate, range(25)) if rate(p).rating < 7.5]
    boards = [example("cell-forcing-chain")[1].board]
    boards += [variant(1, 6, "killer", "jigsaw")[0], variant(2, 6, "lines")[0]]
    path = tmp_path_factory.mktemp("logic") / "cases.pickle"
    nested = [step for step in nested_steps() if step.technique.startswith("nested")][-1]
    path.write_bytes(pickle.dumps((puzzles, boards, outcomes(puzzles, boards), nested)))
    return path


COMPARE = """
import pathlib, pickle
from tests.core.logic.test_native import find_steps, outcomes, rate
puzzles, boards, expected, nested = pickle.loads(pathlib.Path({path!r}).read_bytes())
for ours, theirs in zip(outcomes(puzzles, boards), expected):
    for one, other in zip(ours, theirs, strict=True):
        assert one == other, (one, other)
"""

USE_THE_BUILD = """
import sys
sys.path.insert(0, sys.argv[1])
import _native
sys.modules["sudoku_core.logic._native"] = _native
"""


def test_an_install_with_no_compiler_agrees_and_invents_no_rating(cases):
    assert any(texts for texts in pickle.loads(cases.read_bytes())[2][1])
    script = COMPARE.format(path=str(cases)) + "print(rate(nested.board).text)"
    assert run_python("-c", script, SUDOKU_PURE="1")[0] == "over 9.3"


@pytest.mark.slow
def test_the_searches_are_right_under_the_sanitizers(cases, tmp_path):
    script = USE_THE_BUILD + COMPARE.format(path=str(cases))
    script += "print(next(find_steps(nested.board, nested.technique)).technique)"
    output = run_sanitized(script, tmp_path, "logic", "_native", ["-DSUDOKU_PLAIN_C"])
    assert output == "nested-forcing-chain"


def test_a_candidate_beyond_the_board_is_refused():
    with pytest.raises(ValueError, match="beyond the board"):
        NATIVE.position(geometry(Shape()).native, 1 << 729)
