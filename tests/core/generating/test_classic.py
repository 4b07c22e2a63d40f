import datetime
from statistics import median

import pytest

from sudoku_core import (
    GenerationError,
    GridError,
    OptionError,
    Puzzle,
    Shape,
    count_solutions,
    daily,
    explain,
    generate,
    rate,
)
from sudoku_core.generating import (
    METHODS,
    SYMMETRIES,
    Recipe,
    difficulties,
    generate_many,
    parse_seed,
    practice_step,
    techniques,
)
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.logic import DIFFICULTIES, TECHNIQUES
from sudoku_core.rules import with_prose

IMAGES = {
    "none": lambda rows: rows,
    "rotate180": lambda rows: [row[::-1] for row in rows[::-1]],
    "rotate90": lambda rows: [list(col) for col in zip(*rows[::-1], strict=True)],
    "mirror": lambda rows: [row[::-1] for row in rows],
    "flip": lambda rows: rows[::-1],
    "diagonal": lambda rows: [list(col) for col in zip(*rows, strict=True)],
}


def keeps(puzzle, symmetry):
    pattern = [[bool(digit) for digit in row] for row in puzzle.givens.rows]
    return IMAGES[symmetry](pattern) == pattern


def newspaper(seed, difficulty=None, **options):
    return generate(seed, style="newspaper", difficulty=difficulty, **options)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("method", METHODS)
def test_puzzles_have_the_size_and_the_symmetry_asked_for(method, symmetry):
    for size in (4, 6, 9):
        puzzle = generate(size, shape=size, method=method, symmetry=symmetry)
        assert puzzle.shape == Shape.of_size(size)
        assert keeps(puzzle, symmetry)
        assert not puzzle.givens.is_full()
    puzzle = generate(1, method=method, symmetry=symmetry, difficulty="easy")
    assert keeps(puzzle, symmetry)
    assert 34 <= puzzle.givens.filled <= 37


@pytest.mark.parametrize("size", [4, 6, 9])
def test_removing_leaves_no_given_to_spare(size):
    for givens in (puzzle.givens for puzzle in generate_many(5, 1, shape=size)):
        cells = [cell for cell in givens.shape.cells if givens[cell]]
        assert all(count_solutions(givens.place(*cell, 0)) == 2 for cell in cells)


def test_every_4x4_grid_can_come():
    assert len({puzzle.solution for puzzle in generate_many(2500, 1, shape=4)}) == 288


@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_minimal_puzzle_has_the_level_asked_for(size):
    levels = difficulties(size)
    puzzles = generate_many(1, 1, shape=size, difficulty=levels, style="minimal")
    assert tuple(rate(puzzle).difficulty for puzzle in puzzles) == levels


def test_a_level_brings_the_newspaper_style_with_or_without_a_seed():
    assert generate(1, difficulty="Hard") == newspaper(1, "hard")
    assert 34 <= generate(difficulty="easy").givens.filled <= 37
    assert (Recipe().style, Recipe(difficulty="easy").style) == ("minimal", "newspaper")


def test_the_style_s_symmetry_gives_way_to_what_was_asked_for():
    assert generate(1, shape=6, difficulty="easy", givens=13).givens.filled == 13
    steps = explain(generate(1, technique="jellyfish", difficulty="hard"))
    assert "jellyfish" in {step.technique for step in steps}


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
    for seed in range(1 if level in ("expert", "extreme") else 2):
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


def test_a_technique_sets_the_level():
    assert rate(newspaper(1, technique="xy-wing")).hardest == "xy-wing"


def test_one_seed_gives_each_level_its_own_solution():
    for seed in range(4):
        assert len({newspaper(seed, level).solution for level in difficulties()[:4]}) == 4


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
    assert keeps(puzzle, "rotate180")


@pytest.mark.parametrize("technique", SPECIMENS)
def test_every_specimen_needs_its_technique(technique):
    if TECHNIQUES[technique].rated:
        assert {rate(line).hardest for line in SPECIMENS[technique]} == {technique}
    else:  # which only hints use, and which is slow to find
        steps = explain(SPECIMENS[technique][0], friendly=True)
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


def test_what_is_on_offer():
    assert difficulties() == difficulties(Shape()) == DIFFICULTIES
    assert {"full-house", "x-wing", "w-wing"} < set(techniques())
    assert not {"direct-claiming", "trial-and-error", "rule-of-45"} & set(techniques())


@pytest.mark.parametrize("option", ["method", "style", "symmetry", "difficulty", "technique"])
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


@pytest.mark.parametrize(
    ("word", "keyword"), [("hard", "difficulty"), ("killer", "variants"), ("x-wing", "technique")]
)
def test_a_choice_in_the_seed_s_place_says_what_to_write(word, keyword):
    with pytest.raises(OptionError, match=f"write {keyword}='{word}'"):
        generate(word)
    with pytest.raises(OptionError, match=f"write {keyword}='{word}'"):
        generate_many(2, word)
    assert generate(seed=word) == generate(seed=word)


@pytest.mark.parametrize(
    ("guess", "right"), [("size", "shape"), ("variant", "variants"), ("level", "difficulty")]
)
def test_a_guess_at_a_keyword_gets_the_right_spelling(guess, right):
    for function, words in (generate, ()), (generate_many, (1,)):
        with pytest.raises(TypeError, match=f"no argument {guess}=; write {right}="):
            function(*words, **{guess: 6})


def test_a_typed_seed_is_a_number_if_it_reads_as_one():
    assert [parse_seed(text) for text in ("7", "-07", "class 7b")] == [7, -7, "class 7b"]
    assert generate("caf\udce9") == generate("caf\udce9")
    with pytest.raises(OptionError, match="cannot be empty"):
        parse_seed("")


def test_other_seeds_and_no_seed_give_other_puzzles():
    assert len({generate(1), generate(-1), generate("1"), generate(), generate()}) == 5


def test_the_daily_puzzle_is_that_day_s_easy_one_or_medium_at_weekends():
    days = [datetime.date(2030, 1, 7 + day) for day in range(7)]
    week = [daily(day) for day in days]
    assert [rate(puzzle).difficulty for puzzle in week] == ["easy"] * 5 + ["medium"] * 2
    assert len(set(week)) == 7
    assert week[0] == daily(days[0], "easy") != daily(days[0], "medium")


def test_a_puzzle_on_another_ones_shape_does_not_take_its_solution():
    shape = Shape(solution=generate(1).solution.cells)
    assert generate(2, shape=shape).shape.solution == ()


def test_no_puzzle_is_made_for_rules_that_were_not_read():
    shape = with_prose(Shape(), "Digits a camel's move apart differ.")
    with pytest.raises(OptionError, match="could not keep rules in prose"):
        generate(1, shape=shape)
    assert generate(1, shape=shape.as_read) == generate(1)
