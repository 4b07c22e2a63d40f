import dataclasses
import gc
import json
import pickle
import weakref

import attrs
import pytest

from sudoku_core import Cell, Grid, GridError, Shape, rules
from sudoku_core.board.figures import Line, middle
from sudoku_core.hooks import hookimpl
from sudoku_core.rules.data import shape_from_data, shape_to_data
from sudoku_core.rules.known import built_in, rules_of

JIGSAW = "aaab accb dccb dddb"
MIXED = Shape(
    rules=[
        rules.Cage("r1c1 r1c2", 12),
        rules.Diagonal(rising=True),
        rules.Sandwich("r0c3", 0),
        rules.Arrow("r5c5 r5c6 r6c7"),
    ]
)


@pytest.mark.parametrize(("size", "box"), [(8, (2, 4)), (10, (2, 5)), (12, (3, 4)), (16, (4, 4))])
def test_a_side_has_its_squarest_box(size, box):
    shape = Shape.of_size(size)
    assert ((shape.box_rows, shape.box_cols), shape.is_classic) == (box, True)
    assert [len(house.cells) for house in shape.houses] == [size] * 3 * size


def test_a_prime_side_has_no_boxes():
    shape = Shape.of_size(7)
    assert (len(shape.houses), shape.is_classic, shape.variant) == (14, False, "latin")
    assert len(Grid.empty(shape).place(0, 0, 1).place(0, 1, 1).conflicts()) == 1


def test_regions_replace_the_boxes():
    grid = Grid.empty(Shape.of_size(4, regions=JIGSAW)).place(0, 2, 3)
    assert not grid.fits_box(1, 0, 3)
    assert grid.is_valid_move(1, 3, 3)
    assert str(grid.place(1, 0, 3).conflicts()[0]) == "3 is repeated in region 1, at r1c3 and r2c1"
    assert grid.shape.sentences == ("Fill every row, column and region with 1 to 4, each once.",)


def test_equal_boards_are_equal_however_they_were_written():
    assert Shape.of_size(4, regions="xxyy xxyy 1122 1122") == Shape.of_size(4)
    assert Shape.of_size(6, regions="aabbcc" * 3 + "ddeeff" * 3) == Shape(3, 2)
    assert Shape(rules=reversed(MIXED.rules)) == MIXED
    assert rules.Cage([(0, 1), (0, 0)], 12) == rules.Cage("r1c1, r1c2", 12)


def test_grids_with_other_rules_are_other_grids():
    assert len({Grid.empty(), Grid.empty(MIXED), Grid.empty(MIXED).place(0, 0, 0)}) == 2


def test_a_variant_is_a_value_that_prints_as_its_own_code():
    for shape in (MIXED, Shape.of_size(4, regions=JIGSAW), Shape.of_size(16)):
        grid = Grid.empty(shape).place(1, 1, 4)
        assert eval(repr(grid), {**vars(rules), "Grid": Grid, "Shape": Shape}) == grid
        assert pickle.loads(pickle.dumps(grid)) == grid
        assert shape_from_data(json.loads(json.dumps(shape_to_data(shape)))) == shape


def test_the_names_that_are_stored_stay_and_a_subclass_inherits_its_own():
    names = """
        all-ratios all-sums all-xv anti-king anti-knight arrow between box-indexer cage clone
        column-indexer counting-circles diagonal difference disjoint-groups double-arrow drawing
        entropic even extra-region fog global-entropy group-line inequality little-killer lockout
        look-and-say maximum minimum modular nabner non-consecutive numbered-room odd palindrome
        parity-line pencil-marks product prose quadruple ratio region-sum renban row-indexer
        same-difference sandwich sequence skyscraper slow-thermometer sum-cage sum-line thermometer
        unread whispers x-sum xv zipper
    """
    assert sorted(built_in()) == names.split()

    class MyCage(rules.Cage):
        pass

    assert MyCage.name == "cage"


def test_large_digits_are_letters_in_a_line():
    grid = Grid.empty(Shape.of_size(16)).place(0, 0, 10).place(0, 2, 16)
    assert grid.to_line().startswith("A.G.")
    assert Cell.parse("r10c16") == (9, 15)


def test_a_repeat_in_a_cage_or_on_a_diagonal_is_a_conflict():
    shape = Shape(rules=[rules.Cage("r3c3 r3c4 r4c4"), rules.Diagonal()])
    conflicts = Grid.empty(shape).place(2, 2, 5).place(3, 3, 5).conflicts()
    assert [(conflict.house.kind, str(conflict)) for conflict in conflicts] == [
        ("cage", "5 is repeated in the cage at r3c3, at r3c3 and r4c4"),
        ("diagonal", "5 is repeated in the falling diagonal, at r3c3 and r4c4"),
    ]


def test_a_broken_rule_says_what_is_wrong_and_where():
    grid = Grid.empty(MIXED).place(0, 0, 5).place(0, 1, 9)
    (violation,) = grid.violations()
    assert str(violation) == (
        "the 5 in r1c1 and the 9 in r1c2 break a rule: the cage at r1c1 must add up to 12"
    )
    assert (violation.cells, grid.conflicts(), grid.is_valid()) == (((0, 0), (0, 1)), (), False)


def test_a_rule_is_broken_once_its_blanks_cannot_mend_it():
    assert not Grid.empty(MIXED).place(0, 0, 2).is_valid()
    (violation,) = Grid.empty(Shape(rules=[rules.Cage("r1c1 r1c2", 19)])).violations()
    assert str(violation).startswith("no digits can keep a rule")


def test_a_variant_has_the_name_that_solvers_use():
    window = rules.ExtraRegion([(row, col) for row in (1, 2, 3) for col in (1, 2, 3)])
    assert Shape(rules=[window, rules.Ratio("r1c1 r1c2")]).variant == "kropki windoku"
    assert (MIXED.variant, Shape().variant) == ("arrow killer sandwich x", "")


def test_a_shapes_tables_go_when_it_does():
    shape = Shape(rules=[rules.AntiKing()])
    shape.peers(0, 0)
    alive = weakref.ref(shape)
    del shape
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Shape(rules=[rules.Cage("r1c1 r1c10", 3)]), "cage: r1c10 is outside the 9x9"),
        (lambda: Shape(rules=[rules.Maximum("r0c1")]), "r0c1 is outside"),
        (lambda: Shape(rules=[rules.Sandwich("r5c5", 3)]), "r5c5 does not look into the grid"),
        (lambda: Shape(rules=[rules.XSum("r0c0", 3)]), "r0c0 does not look into the grid"),
        (lambda: Shape(rules=[rules.LittleKiller("r0c1", 3, "UL")]), "does not look into"),
        (lambda: Shape(rules=[rules.PencilMarks("r1c1", [10])]), "are 1 to 9"),
        (lambda: Shape(rules=[rules.AntiKing]), "is not a rule"),
        (lambda: Shape(rules=[rules.Odd("r1c1")] * 2001), "2,000 rules at most"),
        (lambda: Shape(rules=[rules.AntiKnight()] * 100), "more than 20,000 constraints"),
        (lambda: Shape(4), r"write Shape.of_size\(4\)"),
        (lambda: Shape(rules=[rules.SumLine(Shape().cells * 3, 200)] * 30), "rules are too large"),
        (lambda: Shape().credited(solution=[1] * 80), "a solution has 81 digits"),
        (lambda: Shape.of_size(4, regions="aaaa abbb cccc dddd"), "r1c1 has 5 cells, expected 4"),
        (lambda: Shape.of_size(4, regions="aaaa"), "has 4 cells, expected 16"),
        (lambda: rules.Cage("r1c1 a2"), "'a2' is not a cell"),
        (lambda: rules.Cage("r1c1", "7"), "a clue is a whole number"),
        (lambda: rules.Ratio("r1c1"), "needs two"),
        (lambda: Grid([0] * 81, Shape.of_size(16)), "has 256 cells, not 81"),
        (lambda: Grid([0] * 100), "not 100"),
        (lambda: shape_from_data({"box": [3, 3]}), "cannot be read"),
    ],
)
def test_what_does_not_fit_the_board_is_refused_with_its_place(make, words):
    with pytest.raises(GridError, match=words):
        make()


@dataclasses.dataclass(frozen=True)
class Rising:
    name = "rising"
    description = "The second cell is greater."
    cells: tuple

    def constraints(self, shape):
        yield from rules.Pairs.each([self.cells], shape.size, int.__lt__, "it must rise")
        yield rules.Sum(self.cells, 7, "it must make 7")
        yield rules.Automaton.of(self.cells, shape.size, 0, max, lambda top: top < 6, "no 6")
        yield rules.Allowed(self.cells, [1, 2, 3, 4, 5], "it must be low")
        yield rules.Distinct(self.cells, "the pair")

    def figures(self, shape):
        yield Line(map(middle, self.cells))


def test_a_plugins_rule_is_stored_whole_and_opens_with_no_plugin():
    shape = Shape(rules=[Rising(((0, 0), (4, 4)))])
    data = json.loads(json.dumps(shape_to_data(shape)))
    kept = shape_from_data(data)
    assert kept.constraints == shape.constraints
    assert list(kept.rules[0].figures(kept)) == list(shape.rules[0].figures(shape))
    assert (kept.sentences, kept.variant) == (shape.sentences, "rising")
    assert shape_to_data(kept) == data
    assert Grid.empty(kept).place(0, 0, 2).candidates(4, 4) == {5}


def test_a_rule_that_raises_is_named():
    @attrs.frozen
    class Broken:
        name = "broken"

        def constraints(self, shape):
            return [1 / 0]

    with pytest.raises(GridError, match="broken: ZeroDivisionError"):
        Shape(rules=[Broken()])


def test_the_hook_takes_classes_of_rules_alone():
    def plugin(*offered):
        return type("Plugin", (), {"sudoku_rules": hookimpl(lambda self: offered)})()

    assert rules_of(plugin(Rising)) == [Rising]
    with pytest.raises(TypeError, match="returns classes"):
        rules_of(plugin(rules.AntiKing()))
    with pytest.raises(TypeError, match="needs a `name`"):
        rules_of(plugin(int))
