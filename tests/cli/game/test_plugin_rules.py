"""A plugin's rule is told as a built-in one is, in a fresh game and in a stored one."""

import json

import attrs
import pytest

from sudoku_cli.game import wording
from sudoku_core import Shape
from sudoku_core.rules import Sum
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


@pytest.mark.parametrize("stored", [False, True])
def test_the_rules_name_its_cells_and_give_its_caveat(stored):
    shape = Shape.of_size(4, rules=[Three(((1, 0), (1, 1)))])
    if stored:
        shape = shape_from_data(json.loads(json.dumps(shape_to_data(shape))))
    assert wording.rules(shape)[1:] == [
        "Joined cells add up to 3.",
        "Other cells may do so too.",
        "The joined cells must add up to 3. Its cells are r2c1 r2c2.",
    ]
