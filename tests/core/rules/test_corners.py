"""Rules in the odd places: lines that cross themselves, groups too large, and missing marks."""

import numpy as np
import pytest

from sudoku_core import Grid, GridError, Shape, count_solutions
from sudoku_core.rules import (
    XV,
    AllRatios,
    AllXV,
    Arrow,
    Cage,
    Difference,
    NonConsecutive,
    Pairs,
    Ratio,
    Sum,
)


def small(*rules):
    return Grid.empty(Shape(2, 2, rules=rules))


def test_a_cell_that_an_arrow_crosses_twice_counts_twice():
    grid = small(Arrow("r1c1 r2c2 r3c3 r2c2")).place(1, 1, 1).place(2, 2, 2)
    assert grid.candidates(0, 0) == {4}


def test_a_cell_paired_with_itself_keeps_only_digits_that_pair_with_themselves():
    (constraint,) = Pairs.each([["r1c1", "r1c1"]], 4, lambda a, b: a + b == 4, "words")
    assert constraint.digits == {2}


def test_a_cage_with_more_cells_than_digits_is_broken_while_empty():
    (violation,) = small(Cage("r1c1 r1c2 r1c3 r1c4 r2c1")).violations()
    assert violation.text.startswith("no digits can keep a rule")


def test_all_xv_spares_the_marked_neighbours():
    marked = small(AllXV(), XV("r1c1 r1c2", 5)).place(0, 0, 1)
    assert marked.candidates(0, 1) == {4}
    assert 4 not in marked.candidates(1, 0)


@pytest.mark.parametrize(
    ("mark", "negative"),
    [
        (Difference("r1c1 r1c2"), NonConsecutive()),
        (Ratio("r1c1 r1c2"), AllRatios()),
        (XV("r1c1 r1c2", 5), AllXV()),
    ],
)
def test_the_sentences_say_when_marks_may_be_missing(mark, negative):
    assert small(mark).shape.sentences[-1].startswith("Not every possible")
    assert "Not every" not in " ".join(small(mark, negative).shape.sentences)


def test_the_sentences_speak_of_numbered_dots_only_where_there_are_some():
    assert "number" not in " ".join(small(Difference("r1c1 r1c2")).shape.sentences)
    assert "number" in " ".join(small(Ratio("r1c1 r1c2", 3)).shape.sentences)


def test_a_sum_takes_numpy_integers():
    own = Sum("r1c1 r1c2", np.int64(3), "words", np.array([1, 2]))
    assert repr(own) == repr(Sum("r1c1 r1c2", 3, "words", [1, 2]))
    with pytest.raises(GridError, match="whole numbers"):
        Sum("r1c1 r1c2", 3.5, "words")


@pytest.mark.parametrize(
    "make", [list, np.array, lambda rows: ["".join(map(str, r)) for r in rows]]
)
def test_a_region_map_may_come_in_rows(make):
    rows = [[0, 0, 0, 1], [0, 1, 1, 1], [2, 2, 2, 3], [2, 3, 3, 3]]
    assert Shape.of_size(4, regions=make(rows)) == Shape.of_size(4, regions="0001 0111 2223 2333")


@pytest.mark.parametrize("size", [5, 9, 13, 16])
def test_the_engine_lets_the_highest_digit_stand_at_a_dot(size):
    grid = Grid.empty(Shape.of_size(size, rules=[Difference("r1c1 r1c2")])).place(0, 0, size)
    assert count_solutions(grid, limit=1) == 1
