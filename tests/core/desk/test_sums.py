"""What a variant's rules say about the selection."""

from sudoku_core import Cell, Grid, Puzzle, Shape
from sudoku_core.desk import rules_at, sums_of, words_of
from sudoku_core.rules import Cage
from tests.playing import SMALL

TOP, BELOW, BESIDE = Cell(1, 0), Cell(2, 0), Cell(1, 1)  # a 4, a 3 and a 1
SIDE = [Cell(1, 2), Cell(2, 2)]  # a 2 and a 1
RULES = [Cage([TOP, BESIDE], 5), Cage(SIDE, 3)]
CAGED = Puzzle(Grid(SMALL.givens.cells, Shape.of_size(4, rules=RULES)))


def test_a_cages_combinations_follow_what_is_entered_in_it(sit):
    desk = sit(CAGED)
    desk.select(TOP)
    assert "5 in 2 cells: 1+4 or 2+3." in [paragraph.text for paragraph in words_of(desk)]
    desk.press(3)
    assert sums_of(desk.view, [BESIDE]) == ["5 in 2 cells: 2+3."]
    desk.select(BESIDE)
    desk.press(1)
    assert "cannot be made" in sums_of(desk.view, [BESIDE])[0]


def test_a_selection_counts_whole_cages_by_their_clues(sit):
    view = sit(CAGED).view
    assert sums_of(view, [TOP, BESIDE, *SIDE, Cell(0, 0)]) == ["The 5 selected cells add up to 10."]
    assert sums_of(view, [*SIDE, BELOW]) == [
        "The 3 selected cells add up to 3, not counting 1 empty cell."
    ]
    assert sums_of(view, [TOP, BELOW]) == []


def test_a_cell_tells_its_rules_and_a_classic_board_has_none(sit):
    assert any("add up to 5" in rule for rule in rules_at(sit(CAGED).view, TOP))
    classic = sit(SMALL).view
    assert rules_at(classic, TOP) == sums_of(classic, SIDE) == []
