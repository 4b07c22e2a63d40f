"""An f-puzzles object keeps all that it says, and ours show every rule in SudokuPad."""

import json

import pytest

from sudoku_core import FormatError, Grid, Shape, links, rules
from sudoku_core.board.figures import Border, Patch, Path, Text
from sudoku_core.rules.tools import tools
from tests.core.links.published import SOLUTION, figures_of, fpuzzles, pad, shape_of

PLACES = {
    "cell": "r2c2",
    "cells": "r2c2 r2c3",
    "path": "r2c2 r2c3 r3c4",
    "edge": "r2c2 r2c3",
    "corner": "r1c1 r1c2 r2c1 r2c2",
    "outside": "r0c2",
    "switch": "",
}
TYPED = {"number": "5", "digits": "12", "cells": "r5c2 r5c3", "groups": "123 456", "clue": "21"}
DRAWN_THERE = {
    *("odd", "even", "maximum", "minimum", "killercage", "extraregion", "difference", "ratio"),
    *("xv", "quadruple", "clone", "thermometer", "palindrome", "betweenline", "arrow"),
    *("littlekillersum", "sandwichsum", "diagonal-", "line", "cage", "circle", "rectangle", "text"),
}


def example(tool):
    typed = {
        v.name: v.parse(TYPED.get(v.kind) or TYPED[v.name]) for v in tool.values if v.is_needed
    }
    return tool.make(PLACES[tool.gesture], **typed)


def written(shape):
    return json.loads(links.to_fpuzzles_json(shape, [0] * shape.size**2))


@pytest.mark.parametrize("name", tools())
def test_every_rule_reads_back_from_our_link_and_shows_in_sudokupad(name):
    shape = Shape(2, 3, rules=[rule := example(tools()[name])])
    assert links.read_link(links.to_sudokupad_link(shape, [0] * 36, "T")) == (shape, (0,) * 36, "T")
    assert bool(DRAWN_THERE & written(shape).keys()) == any(rule.figures(shape))
    assert rule.description in written(shape)["ruleset"]


def test_rules_are_written_under_the_keys_that_f_puzzles_and_its_solver_know():
    keys = written(Shape(2, 3, rules=map(example, tools().values()))).keys()
    assert keys >= DRAWN_THERE | {
        *("columnindexer", "rowindexer", "boxindexer", "slowthermometer", "renban", "whispers"),
        *("regionsumline", "entropicline", "modularline", "nabner", "doublearrow", "zipperline"),
        *("lockout", "xsum", "skyscraper", "antiknight", "antiking", "disjointgroups", "negative"),
    }


def test_a_line_that_sudokupad_lacks_is_drawn_through_its_cells():
    [line] = written(Shape(rules=[rules.Renban("r1c1 r1c2 r2c3")]))["line"]
    assert line["lines"] == [["R1C1", "R1C2", "R2C3"]]


def test_the_setter_prose_drawings_fog_and_solution_go_both_ways():
    about = {"author": "Ann", "ruleset": "Grey is odd.", "solution": list(map(int, SOLUTION))}
    circle = {"cells": ["R1C1", "R1C2"], "width": 0.4, "height": 0.4, "baseC": "#ff0000"}
    shape = shape_of(fpuzzles(**about, circle=[circle], fogofwar=["R1C1"]))
    again = written(shape)
    assert about.items() <= again.items()
    assert circle.items() <= again["circle"][0].items()
    assert again["foglight"] == ["R1C1", "R1C2", "R2C1", "R2C2"]
    assert shape_of(again) == shape


@pytest.mark.parametrize("fog", [rules.Fog(), rules.Fog("r1c1", [("r1c1 r1c2", "r6c6")])])
def test_fog_with_no_light_or_with_triggers_reads_back(fog):
    assert shape_of(written(Shape(2, 3, rules=[fog]))).rules == (fog,)


def test_drawings_that_f_puzzles_cannot_hold_read_back_exactly_and_have_a_likeness():
    shape = shape_of(pad(arrows=[{"wayPoints": [[0.7, 0.2], [2, 3]], "color": "#f00"}]))
    assert shape_of(written(shape)) == shape
    assert len(written(shape)["circle"]) == 3  # a shaft and two wings


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ({"successMessage": "Well done", "metadata": {"source": "x"}, "tags": ["easy"]}, []),
        ({"ruleset": "Normal sudoku rules apply.", "size": "6"}, []),
        ({"regionsum": [{"lines": [["R1C3", "R1C4"]]}]}, [rules.RegionSum("r1c3 r1c4")]),
        ({"killercage": [{"cells": ["R1C1"], "value": 3.0}]}, [rules.Cage("r1c1", 3)]),
        ({"quadruple": [{"cells": ["R1C1"], "values": ["2"]}]}, [rules.Quadruple("r1c1", [2])]),
        ({"thermometer": [{"cells": ["R1C1", "R1C2"]}]}, [rules.Thermometer("r1c1 r1c2")]),
        ({"variant": "anti-king"}, [rules.AntiKing()]),
    ],
)
def test_what_real_links_add_or_spell_otherwise_is_read(keys, found):
    assert shape_of(fpuzzles(**keys)) == Shape(2, 3, rules=found)


@pytest.mark.parametrize(
    "keys",
    [
        {"antiqueen": True},
        {"sweeper": [{"cell": "R1C1"}]},
        {"negative": ["foo"]},
        {"sandwichsum": [{"cell": "R0C1", "value": "?"}]},
    ],
)
def test_a_rule_that_is_not_known_is_unread_and_written_back(keys):
    shape = shape_of(fpuzzles(**keys))
    assert f"`{next(iter(keys))}`" in shape.unread
    assert keys.items() <= written(shape).items()
    assert shape_of(written(shape)) == shape


def test_a_line_along_a_rule_is_its_look_and_leaves_nothing_unread():
    line = {"lines": [["R1C1", "R1C2"]]}
    shape = shape_of(fpuzzles(renban=[line], line=[{**line, "outlineC": "#ff8800"}]))
    assert ([rule.name for rule in shape.shown_rules], shape.unread) == (["drawing"], ())


def test_shades_labels_and_metadata_in_cages_are_told_apart():
    grid = [[{"c": "#a8a8a8"}, *[{}] * 5], *[[{}] * 6] * 5]
    cages = [{"cells": ["R1C1"], "value": f"solution: {SOLUTION}"}]
    data = fpuzzles(grid=grid, cage=cages, killercage=[{"cells": ["R2C2"], "value": "<9"}])
    assert list(map(type, figures_of(data))) == [Patch, Border]
    assert Grid(shape_of(data).solution).to_line() == SOLUTION


def test_text_and_lines_have_the_size_that_sudokupad_gives_them():
    text = {"cells": ["R1C1", "R2C1"], "value": ">", "size": 0.5, "angle": 90}
    assert figures_of(
        fpuzzles(text=[text], line=[{"lines": [["R1C1", "R1C2"]], "width": 0.5}])
    ) == [
        Path([(0.5, 0.5), (1.5, 0.5)], width=0.25),
        Text((0.5, 1), ">", size=0.25, angle=90),
    ]


def test_a_full_grid_of_entries_is_the_solution_and_no_puzzle():
    rows = [[{"value": int(digit)} for digit in SOLUTION[at : at + 6]] for at in range(0, 36, 6)]
    shape, cells, _ = links.read_data(fpuzzles(grid=rows))
    assert (any(cells), Grid(shape.solution).to_line()) == (False, SOLUTION)


def test_another_programs_save_with_the_same_keys_is_left_to_others():
    assert links.read_data(fpuzzles(grid=[[{"value": 1, "fixed": True}] * 6] * 6)) is None
    assert links.read_data(fpuzzles(grid=[[{"value": 1}, *[{"value": 0}] * 5]] * 6)) is None


def test_a_rule_off_the_board_is_refused_with_its_place():
    with pytest.raises(FormatError, match="r7c1 is outside the 6x6 grid"):
        shape_of(fpuzzles(odd=[{"cell": "R7C1"}]))
