"""Every rule is told with its cells, a plugin's too."""

import json
from types import SimpleNamespace

import attrs
import pytest

from sudoku_core import Shape
from sudoku_core.desk import rules_in_full
from sudoku_core.rules import Sandwich, Sum, Thermometer
from sudoku_core.rules.data import shape_from_data, shape_to_data


@attrs.frozen
class Three:
    name = "three"
    description = "Joined cells add up to 3."
    cells: tuple[tuple[int, int], ...]

    def constraints(self, shape):
        return [Sum(self.cells, 3, "the joined cells must add up to 3")]

    def figures(self, shape):
        return []

    def caveat(self, shape):
        return "Other cells may do so too."


def told(shape):
    return [words.text for words in rules_in_full(SimpleNamespace(shape=shape, unchecked=""))]


@pytest.mark.parametrize("stored", [False, True])
def test_the_rules_name_its_cells_and_give_its_caveat(stored):
    shape = Shape.of_size(4, rules=[Three(((1, 0), (1, 1)))])
    if stored:
        shape = shape_from_data(json.loads(json.dumps(shape_to_data(shape))))
    assert told(shape)[1:] == [
        "Joined cells add up to 3.",
        "Other cells may do so too.",
        "The joined cells must add up to 3. Its cells are r2c1 r2c2.",
    ]


def test_the_rules_name_a_lines_cells_in_order_and_no_cell_off_the_board():
    shape = Shape(2, 2, rules=[Thermometer("r2c2 r2c1 r1c1"), Sandwich("r0c3", 5)])
    sandwich, thermometer = told(shape)[-2:]
    assert thermometer.endswith("Its cells are r2c2 r2c1 r1c1.")
    assert sandwich == "Column 3 must add up to 5 between its 1 and its 4."
