import datetime
import os
import subprocess
import sys
from random import Random

import pytest

from sudoku_core import GenerationError, Grid, GridError, OptionError, Shape
from sudoku_core.generating import (
    METHODS,
    SYMMETRIES,
    daily,
    difficulties,
    generate,
    generate_many,
    graded,
    practice_step,
    techniques,
)
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.generating.symmetry import orbits
from sudoku_core.generating.varying import neighbour
from sudoku_core.logic import DIFFICULTIES, TECHNIQUES, explain, rate

# A change to any of these changes what users' seeds and dates mean.
PINNED = {
    "generate(1)": (
        "28..5...11...2.7.5..5.............79.62.8....8..9...6...........1..48...3.6.1.58."
    ),
    "generate(1, difficulty='beginner')": (
        "28..5...11...2.7.5..5..1.4......2.79.62.8....8..9..46..2...3....1..48...3.6.1.58."
    ),
    "generate(1, difficulty='hard')": (
        ".261.....84...6......2.3..6...35..4..3...78.1.....9.5...7..14..4......9.9.8......"
    ),
    "generate(1, difficulty='medium', shape=6, method='add')": (
        "32......1...5..2......4.....16.3...."
    ),
    "generate('class 7b', technique='x-wing')": (
        "3....2..5...4...9...5.1.7.6..1.67....3.9.......6.3.2...9...68...8....3...7..9..41"
    ),
    "daily(datetime.date(2030, 1, 1))": (
        "82.....5.4...1.3.8.6......7.5462.8.............3.4529.7......3.1.8.5...9.3.....84"
    ),
    "daily(datetime.date(2030, 1, 5))": (
        "...962..4....5..7.5..3...2...74.....38.....19.....87...5...1..3.7..9....1..586..."
    ),
}


def is_symmetric(grid, symmetry):
    groups = orbits(grid.shape, symmetry)
    return all(len({bool(grid.cells[cell]) for cell in group}) == 1 for group in groups)


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment, text=True).split()


@pytest.mark.parametrize(("size", "band"), [(s, b) for s in (4, 6, 9) for b in difficulties(s)])
def test_a_puzzle_is_in_the_band_asked_for(size, band):
    for puzzle in generate_many(1 if band == "extreme" else 3, 1, shape=size, difficulty=band):
        assert puzzle.shape.size == size
        assert rate(puzzle).difficulty == band


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_graded_puzzle_keeps_its_symmetry(method, symmetry):
    for band in ("beginner", "medium"):
        puzzle = generate(1, method=method, symmetry=symmetry, difficulty=band)
        assert is_symmetric(puzzle.givens, symmetry)
        assert rate(puzzle).difficulty == band


def test_a_neighbour_is_symmetric_and_shares_most_givens():
    puzzle, rng = generate(1, symmetry="mirror"), Random(1)
    others = [neighbour(rng, puzzle, orbits(puzzle.shape, "mirror")).givens for _ in range(10)]
    assert len(set(others)) > 5
    for other in others:
        assert is_symmetric(other, "mirror")
        shared = sum(0 < a == b for a, b in zip(other.cells, puzzle.givens.cells, strict=True))
        assert shared > puzzle.givens.filled / 2


@pytest.mark.parametrize("technique", ["full-house", "pointing", "xy-wing", "jellyfish"])
def test_a_technique_asked_for_is_the_hardest_one(technique):
    assert rate(generate(2, technique=technique)).hardest == technique


def test_an_unrated_technique_is_one_that_hints_use():
    steps = explain(generate(2, technique="w-wing"), friendly=True)
    assert max(steps, key=lambda step: step.rating).technique == "w-wing"


def test_a_technique_goes_with_a_harder_band_or_a_symmetry():
    puzzle = generate(1, technique="x-wing", difficulty="hard", symmetry="rotate180")
    assert rate(puzzle).difficulty == "hard"
    assert "x-wing" in {step.technique for step in explain(puzzle)}
    assert is_symmetric(puzzle.givens, "rotate180")


@pytest.mark.parametrize("technique", SPECIMENS)
def test_every_specimen_needs_its_technique(technique):
    for line in SPECIMENS[technique]:
        steps = explain(Grid.parse(line), friendly=True)
        assert max(steps, key=lambda step: step.rating).technique == technique


def test_practice_varies_with_the_seed():
    assert practice_step("swordfish", 1) == practice_step("swordfish", 1)
    assert len({practice_step("swordfish", seed)[1].board for seed in range(4)}) == 4


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"shape": 4, "difficulty": "expert"}, "an expert 4x4 puzzle: .* only as beginner"),
        ({"shape": 4, "technique": "x-wing"}, "only as beginner"),
        ({"shape": 6, "difficulty": "extreme"}, "hard or expert"),
        ({"technique": "x-wing", "difficulty": "easy"}, "at least medium"),
        ({"technique": "direct-claiming"}, "direct pointing"),
        ({"technique": "trial-and-error"}, "no pattern"),
    ],
)
def test_the_impossible_is_refused_before_any_search(request_, cause):
    with pytest.raises(GenerationError, match=cause):
        generate_many(5, **request_)


def test_a_fruitless_search_ends(monkeypatch):
    monkeypatch.setitem(graded._EFFORT, 6, 50)
    with pytest.raises(GenerationError, match="6x6 puzzle that needs hidden-quad in 50 tries"):
        generate(1, shape=6, technique="hidden-quad")


def test_what_is_on_offer():
    assert difficulties() == difficulties(Shape()) == DIFFICULTIES
    assert set(TECHNIQUES) - set(techniques()) == {"direct-claiming", "trial-and-error"}


@pytest.mark.parametrize("option", ["method", "symmetry", "difficulty", "technique"])
def test_an_unknown_name_lists_the_known_ones(option):
    with pytest.raises(OptionError, match=f"unknown {option} 'odd'; choose "):
        generate_many(1, **{option: "odd"})


def test_bad_numbers_are_refused():
    with pytest.raises(OptionError):
        generate_many(-1)
    with pytest.raises(OptionError):
        generate(1.5)
    with pytest.raises(GridError):
        generate(shape=17)


def test_many_puzzles_start_with_the_one_and_differ():
    puzzles = list(generate_many(4, 7, difficulty="easy"))
    assert puzzles[0] == generate(7, difficulty="easy")
    assert len(set(puzzles)) == 4


def test_other_seeds_and_no_seed_give_other_puzzles():
    assert len({generate(1), generate(-1), generate("1"), generate(), generate()}) == 5


def test_the_daily_puzzle_is_symmetric_and_harder_at_weekends():
    week = [daily(datetime.date(2030, 1, 7 + day)) for day in range(7)]
    assert [rate(puzzle).difficulty for puzzle in week] == ["easy"] * 5 + ["medium"] * 2
    assert all(is_symmetric(puzzle.givens, "rotate180") for puzzle in week)
    assert len(set(week)) == 7


@pytest.mark.parametrize("pure", ["", "1"])
def test_seeds_and_dates_mean_the_same_on_both_engines(pure):
    calls = "".join(f"\nprint({call}.givens.to_line())" for call in PINNED)
    lines = run_python(
        f"import datetime; from sudoku_core import daily, generate{calls}", SUDOKU_PURE=pure
    )
    assert dict(zip(PINNED, lines, strict=True)) == PINNED


def test_plain_generation_does_not_load_the_techniques():
    code = "import sys, sudoku_core; sudoku_core.generate(); print(*sys.modules)"
    assert "sudoku_core.logic" not in run_python(code)
