"""Rules are guessed from what a setter draws and says, and only when that is safe."""

import json
from itertools import product

import pytest

from sudoku_core import FormatError, Grid, Shape, rules
from sudoku_core.guessing import guesses
from sudoku_core.solving.verdict import all_solutions, judge
from tests.core.links.published import SOLUTION, grid_of, pad, parsed_once, shape_of
from tests.support import shared_data

# 1 2 3 | 4 5 6
# 4 5 6 | 1 2 3
# 2 3 1 | 5 6 4
# 5 6 4 | 2 3 1
# 3 1 2 | 6 4 5
# 6 4 5 | 3 1 2


def line(colour, *cells, thickness=10):
    return {
        "wayPoints": [[r - 0.5, c - 0.5] for r, c in cells],
        "color": colour,
        "thickness": thickness,
    }


def disc(row, col, size=0.8, fill="#ffffff", **keys):
    looks = {"backgroundColor": fill, "borderColor": "#000000", "rounded": True}
    return {"center": [row - 0.5, col - 0.5], "width": size, "height": size, **looks, **keys}


def text(row, col, words, **keys):
    return {"center": [row - 0.5, col - 0.5], "text": words, **keys}


def guessed(words, solution=SOLUTION, **drawings):
    shapes = guesses(shape_of(pad(rules=words, solution=solution, **drawings)))
    return {rule for shape in shapes for rule in shape.as_read.rules}


CAGE = {"cages": [{"cells": [[0, 0], [0, 1]], "value": 3}]}
CASES = {
    "Digits in cages sum to the clue, and may not repeat.": (CAGE, [rules.Cage("r1c1 r1c2", 3)]),
    "Digits in cages sum to the clue, and may repeat.": (CAGE, [rules.SumCage("r1c1 r1c2", 3)]),
    "Cages show their sums. Digits may repeat in a cage.": (CAGE, [rules.SumCage("r1c1 r1c2", 3)]),
    "Cages show their sums. Digits may repeat on arrows.": (CAGE, [rules.Cage("r1c1 r1c2", 3)]),
    "Black dots join digits in a 1:3 ratio. White dots join digits that differ by 3.": (
        {"overlays": [disc(5, 1.5, 0.3, "#000000"), disc(1.5, 1, 0.3)]},
        [rules.Ratio("r5c1 r5c2", 3), rules.Difference("r1c1 r2c1", 3)],
    ),
    "Adjacent digits on a line are consecutive.": (
        {"lines": [line("#eb7532", (1, 1), (1, 3))]},
        [rules.Difference("r1c1 r1c2"), rules.Difference("r1c2 r1c3")],
    ),
    "Digits increase from the bulb.": (
        {
            "lines": [line("#ccc", (1, 3), (1, 1)), line("#ccc", (1, 2), (2, 2))],
            "underlays": [disc(1, 1, fill="#cccccc")],
        },
        [rules.Thermometer("r1c1 r1c2 r1c3"), rules.Thermometer("r1c1 r1c2 r2c2")],
    ),
    "Digits on an arrow sum to its pill.": (
        {
            "arrows": [line("#aaa", (1.3, 2), (2, 2), (2, 3), (2, 4))],
            "overlays": [disc(1, 1.5, width=1.8)],
        },
        [rules.Arrow("r1c2 r2c2 r2c3 r2c4", "r1c1 r1c2")],
    ),
    "Purple lines hold consecutive digits.\nWhispers:\nOn green, digits differ by at least 2.": (
        {
            "lines": [
                line("#d23be7", (1, 1), (1, 2)),
                line("#d23be7", (1, 3), (1, 2)),
                line("#a3e048", (5, 1), (6, 1)),
            ]
        },
        [rules.Renban("r1c1 r1c2 r1c3"), rules.Whispers("r5c1 r6c1", 2)],
    ),
    "Digits on a line lie between those in its circles.": (
        {"lines": [line("#999", (1, 1.4), (1, 3.6))], "overlays": [disc(1, 1), disc(1, 4)]},
        [rules.Between("r1c1 r1c2 r1c3 r1c4")],
    ),
    "White dots are consecutive, and black dots are in a 1:2 ratio. Not all dots are given.": (
        {"overlays": [disc(1, 2.5, 0.3), disc(1, 1.5, 0.3, "#000000")]},
        [rules.Difference("r1c2 r1c3"), rules.Ratio("r1c1 r1c2")],
    ),
    "A V sums to five. An inequality sign points to the smaller digit.": (
        {"overlays": [text(1, 2.5, "V"), text(1.5, 1, "<", angle=90)]},
        [rules.XV("r1c2 r1c3", 5), rules.Inequality("r1c1 r2c1")],
    ),
    "Digits in a circle must appear in the surrounding cells.": (
        {"overlays": [disc(1.5, 1.5, 0.7, text="1 2"), text(1.7, 1.5, "5")]},
        [rules.Quadruple("r1c1 r1c2 r2c1 r2c2", [1, 2, 5])],
    ),
    "Clues with arrows give the sum of the diagonal. Other clues are sandwich sums.": (
        {
            "arrows": [line("#000", (0.3, 2.7), (0.5, 2.5))],
            "overlays": [text(0, 3, 6), text(1, 0, 14)],
        },
        [rules.LittleKiller("r0c3", 6, "DL"), rules.Sandwich("r1c0", 14)],
    ),
    "The cages are clones.": (
        {"cages": [{"cells": [[0, 0], [0, 1]]}, {"cells": [[1, 3], [1, 4]]}]},
        [rules.Clone("r1c1 r1c2", "r2c4 r2c5")],
    ),
    "Grey circles are odd.": ({"underlays": [disc(1, 1, fill="#ccc")]}, [rules.Odd("r1c1")]),
}


@pytest.mark.parametrize("solution", [SOLUTION, ""], ids=["solved", "unsolved"])
@pytest.mark.parametrize("words", CASES)
def test_a_usual_rule_is_read_from_its_drawing_and_its_words(words, solution):
    drawings, meant = CASES[words]
    assert guessed(f"Normal sudoku rules apply. {words}", solution, **drawings) == set(meant)


def test_a_159_puzzle_is_read_from_its_words():
    words = "Digits in columns 1, 5 and 9 indicate the column of that digit in the row."
    [shape] = guesses(rules.with_prose(Shape(), words))
    assert shape.as_read.rules == (rules.ColumnIndexer(product(range(9), (0, 4, 8))),)


def test_a_magic_square_is_read_from_the_box_that_is_named():
    solved = next(all_solutions(Grid("." * 27 + "...816......357......492..." + "." * 27)))
    stated = rules.with_prose(Shape(), "The central box is a magic square.")
    [shape] = guesses(stated.credited(solution=solved.cells))
    assert len(shape.as_read.rules) == 8
    assert rules.SumCage("r4c4 r5c5 r6c6", 15) in shape.as_read.rules


def test_a_rule_is_not_guessed_unless_the_setter_states_it():
    assert not guessed("Each cage holds a prime.", **CAGE)


def test_one_mark_that_the_solution_breaks_drops_its_whole_kind():
    cages = [*CAGE["cages"], {"cells": [[1, 0], [1, 1]], "value": 10}]
    assert not guessed("Cages show their sums.", cages=cages)


def test_a_line_that_keeps_another_colours_rule_by_chance_does_not_get_it():
    lines = [line("#d23be7", (1, 1), (1, 3)), line("#eb7532", (2, 1), (2, 2))]
    words = "Purple lines are renbans. Orange lines are secret."
    assert guessed(words, lines=lines) == {rules.Renban("r1c1 r1c2 r1c3")}


@pytest.mark.parametrize(
    ("words", "more"),
    [
        ("Cages show their sums, but one lies.", {}),
        ("Cages show their sums. The first digit in a cage counts twice.", {}),
        ("Digits in a cage do not sum to its clue.", {}),
        ("Cages show their sums.", {"underlays": [disc(3, 3, fill="#ff0000")]}),
    ],
)
def test_with_no_solution_any_word_or_figure_that_is_left_over_ends_the_guess(words, more):
    assert not guessed(words, "", **CAGE, **more)


def test_a_region_sum_line_may_branch_but_only_a_solution_tells_that_from_two_lines():
    words = "Box borders divide a blue line into segments with the same sum."
    lines = [line("#2ecbff", (1, 3), (1, 4), (2, 5)), line("#2ecbff", (1, 4), (2, 4))]
    assert not guessed(words, lines=lines)  # 3 is not 4 + 2 + 1
    lines = [line("#2ecbff", (2, 3), (2, 4), (2, 5), (2, 6)), line("#2ecbff", (2, 5), (3, 5))]
    sums = [set(map(str, rule.cells)) for rule in guessed(words, lines=lines)]
    assert sorted(map(sorted, sums)) == [
        ["r2c3", "r2c4", "r2c5", "r2c6"],
        ["r2c4", "r2c5", "r2c6", "r3c5"],
    ]
    assert not guessed(words, "", lines=lines)


def test_a_rule_for_the_whole_board_needs_no_drawing():
    assert guessed("Adjacent digits do not sum to 5 or 10.", "") == {
        rules.AllSums(5),
        rules.AllSums(10),
    }


def test_a_guess_decides_the_verdict_only_if_it_leaves_the_setters_solution_alone():
    givens = SOLUTION.replace("1", ".").replace("2", ".")
    cages = [{"cells": [[row, col]], "value": 1} for row, col in [(0, 0), (1, 3), (2, 2), (3, 5)]]
    grid = grid_of(pad(givens, "Cages show their sums.", cages=cages))
    solution = judge(grid).solution
    assert (judge(grid).solutions, solution.to_line()) == (1, SOLUTION)
    assert [rule.name for rule in solution.shape.shown_rules] == ["drawing", "prose"]
    assert judge(grid_of(pad(rules="Cages show their sums.", cages=cages))).solutions is None


def test_no_published_puzzle_gets_a_false_answer_when_its_solution_is_withheld():
    answered = 0
    for own in map(json.loads, (shared_data("published") / "sudokupad.jsonl").open()):
        try:
            grid = parsed_once(own["text"])
        except FormatError:
            continue
        if solution := grid.shape.solution:
            for shape in guesses(grid.shape.credited(solution=())):
                assert Grid(solution, shape).is_solved(), own["title"]
                answered += 1
    assert answered >= 30
