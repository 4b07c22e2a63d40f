import datetime
from statistics import median

import pytest
from click.testing import CliRunner

from sudoku_cli.app import sudoku
from sudoku_core import GenerationError, OptionError, Puzzle, daily, explain, generate, rate
from sudoku_core.generating import SYMMETRIES, difficulties, generate_many, parse_seed
from sudoku_core.generating.symmetry import orbits


def newspaper(seed, difficulty=None, **options):
    return generate(seed, style="newspaper", difficulty=difficulty, **options)


def keeps(puzzle, symmetry):
    cells = puzzle.givens.cells
    groups = orbits(puzzle.shape, symmetry)
    return all(len({bool(cells[cell]) for cell in group}) == 1 for group in groups)


def run(*words):
    return CliRunner().invoke(sudoku, ["generate", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    ("size", "level", "fewest", "most"),
    [
        (4, "beginner", 8, 10),
        (6, "beginner", 18, 22),
        (9, "beginner", 38, 45),
        (9, "easy", 34, 37),
        *((6, level, 8, 32) for level in difficulties(6)[1:]),
        *((9, level, 24, 32) for level in difficulties(9)[2:]),
    ],
)
def test_the_newspaper_style_is_symmetric_in_its_band_and_counted(size, level, fewest, most):
    for seed in range(1 if level == "extreme" else 3):
        puzzle = newspaper(seed, level, shape=size)
        assert Puzzle(puzzle.givens).solution == puzzle.solution
        assert fewest <= puzzle.givens.filled <= most
        assert keeps(puzzle, "rotate180")
        assert rate(puzzle).difficulty == level


def test_easy_needs_singles_alone_and_under_five_minutes():
    puzzles = list(generate_many(30, 1, style="newspaper"))
    used = {step.technique for puzzle in puzzles for step in explain(puzzle, friendly=False)}
    assert used <= {"full-house", "hidden-single-box", "hidden-single-line", "naked-single"}
    assert median(rate(puzzle).expected_seconds for puzzle in puzzles) < 300
    assert puzzles[0] == newspaper(1, "easy")
    assert newspaper(1, shape=4) == newspaper(1, "beginner", shape=4)


def test_a_level_with_no_count_of_its_own_has_no_room_for_more_givens():
    puzzle = newspaper(1, "easy", shape=6, symmetry="none")
    for cell in puzzle.shape.cells:
        if not puzzle.givens[cell]:
            assert rate(puzzle.givens.place(*cell, puzzle.solution[cell])).difficulty == "beginner"


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("method", ["remove", "add"])
def test_a_chosen_symmetry_wins(symmetry, method):
    puzzle = newspaper(1, symmetry=symmetry, method=method)
    assert keeps(puzzle, symmetry)
    assert not keeps(puzzle, "rotate180") or symmetry.startswith("rotate")
    assert 34 <= puzzle.givens.filled <= 37


def test_a_technique_sets_the_level():
    assert rate(newspaper(1, technique="xy-wing")).hardest == "xy-wing"


def test_one_seed_gives_each_level_its_own_solution():
    for seed in range(4):
        assert len({newspaper(seed, level).solution for level in difficulties()[:4]}) == 4


def test_each_level_has_a_daily_puzzle():
    day = datetime.date(2030, 1, 1)
    puzzles = [daily(day, level) for level in difficulties()[:3]]
    assert [rate(puzzle).difficulty for puzzle in puzzles] == [*difficulties()[:3]]
    assert daily(day, "easy") == puzzles[1] != daily(day + datetime.timedelta(1), "easy")
    assert run("--daily", str(day), "--difficulty", "Easy").stdout == (
        run("--daily", str(day), "--style", "newspaper").stdout
    )
    assert Puzzle(run("--daily", str(day), "--difficulty", "medium").stdout) == puzzles[2]


@pytest.mark.parametrize(
    ("givens", "allowed", "options"),
    [
        (22, {22}, {}),
        (80, {80}, {"symmetry": "rotate180"}),
        ("31", {31}, {"style": "newspaper"}),
        ("28-30", {28, 29, 30}, {"difficulty": "hard"}),
        ((40, 41), {40, 41}, {"difficulty": "medium", "style": "newspaper"}),
        ((0, 24), set(range(25)), {"method": "add"}),
        (4, {4}, {"shape": 4}),
        (10, {10}, {"shape": 6, "difficulty": "easy"}),
    ],
)
def test_the_number_of_givens_is_met(givens, allowed, options):
    puzzle = generate(1, givens=givens, **options)
    assert Puzzle(puzzle.givens).givens.filled in allowed
    assert options.get("difficulty") in (None, rate(puzzle).difficulty)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"givens": 16}, "from 17 to 80"),
        ({"givens": "81-99"}, "from 17 to 80"),
        ({"givens": 30, "symmetry": "rotate90"}, "no pattern of so many"),
        ({"givens": 78, "difficulty": "easy"}, "rare or impossible"),
    ],
)
def test_an_impossible_number_is_refused(options, words):
    with pytest.raises(GenerationError, match=words):
        generate(1, **options)


@pytest.mark.parametrize("givens", ["", "many", "32-28", "1-2-3", 2.5, (), (1, 2, 3), ("a", 3)])
def test_a_malformed_number_is_refused(givens):
    with pytest.raises(OptionError, match="such as 28-32"):
        generate(1, givens=givens)


def test_a_typed_seed_is_a_number_if_it_reads_as_one():
    assert [parse_seed(text) for text in ("7", "-07", "class 7b")] == [7, -7, "class 7b"]
    result = run("--seed", "class 7b", "--style", "newspaper", "--givens", "30-33")
    assert Puzzle(result.stdout) == newspaper("class 7b", givens=(30, 33))
    assert run("--seed", "caf\udce9").exit_code == 0
    assert "cannot be empty" in run("--seed", "").stderr
