"""SudokuPad's data: its grid, its drawings and its fog."""

import pytest

from sudoku_core import FormatError, Shape, links, rules
from sudoku_core.board.figures import Border, Patch, Path, Text
from tests.core.links.published import BOXES, SOLUTION, figures_of, pad, shape_of


def canvas(side, regions, **keys):
    return {"cells": [[{} for _ in range(side)] for _ in range(side)], "regions": regions} | keys


def shifted(by):
    return [[[row + by, col + by] for row, col in box] for box in BOXES]


def test_shorthand_has_short_keys_bare_colours_and_empty_slots():
    shape, cells, title = links.read_text(
        r"""{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,{v:4}]],ca:[{v:'title:  It\'s "on", t:f'},,"""
        r"{v:'rules: One.'},{v:'rules: Two.'}],u:[{ct:[0.5,1],w:0.3,h:0.3,r:t,c1:#0,c2:000000}]}"
    )
    assert (cells[0], cells[15], title, shape.prose) == (1, 4, """It's "on", t:f""", "One.\nTwo.")
    assert shape.rules[0].drawn == (Patch((1, 0.5), 0.3, 0.3, "#000000", "", 1 / 32, 0.15),)


def test_the_data_names_no_rule_so_even_a_classic_counts_as_drawn():
    shape = shape_of(pad(rules="Normal sudoku rules apply."))
    assert (shape.unread, shape.variant, shape.as_read) == (("drawings",), "", Shape(2, 3))


def test_drawings_keep_their_colours_layers_and_turns():
    data = pad(
        overlays=[{"center": [1, 2], "text": 7, "fontSize": 28, "angle": 45, "color": "#f00"}],
        underlays=[{"center": [0.5, 0.5], "width": 1, "height": 1, "backgroundColor": "#34BBE6"}],
        lines=[{"wayPoints": [[0, 1], [2, 3]], "color": "rgba(0, 0, 255, .2)", "thickness": 16}],
        cages=[{"cells": [[0, 0]], "value": 9}, {"cells": [[1, 1]], "hidden": True}, {}],
    )
    assert figures_of(data) == [
        Patch((0.5, 0.5), 1, 1, "#34bbe680", "", 1 / 32),
        Path([(1, 0), (3, 2)], "#0000ff33", 0.25),
        Border([(0, 0)], "9"),
        Text((2, 1), "7", "#ff0000", 0.5, 45),
    ]


def test_of_a_setters_svg_only_numbers_and_colours_are_kept():
    line = {"d": "M 0 0 Q 64 128 128 0", "color": 'url(#x)"/><script>', "onload": "alert(1)"}
    [path] = figures_of(pad(lines=[line, {"d": "<svg>", "color": "#000"}]))
    assert (path.role, path.points[4], path.points[-1]) == ("#808080", (1, 1), (2, 0))


def test_clues_in_a_ring_stand_outside_the_grid():
    solution = "." * 8 + "".join(f".{SOLUTION[at : at + 6]}." for at in range(0, 36, 6)) + "." * 8
    data = canvas(8, shifted(1), metadata={"solution": solution})
    data["cells"][0][1]["value"], data["cells"][1][1]["value"] = 5, 1
    shape, cells, _ = links.read_data(data)
    assert (shape.size, cells[0], "".join(map(str, shape.solution))) == (6, 1, SOLUTION)
    assert [(figure.at, figure.text) for figure in figures_of(data)[28:]] == [((0.5, -0.5), "5")]


@pytest.mark.parametrize(
    "keys",
    [
        {"foglight": [[0, 0], [0, 1]]},
        {"cages": [{"cells": [[0, 0], [0, 1]], "value": "FOGLIGHT"}]},
        {"cages": [{"value": "foglight: r1c1r1c2"}]},
    ],
)
def test_fog_is_read_in_each_spelling_and_its_cage_is_not_drawn(keys):
    assert rules.Fog("r1c1 r1c2") in shape_of(pad(**keys)).rules
    assert not figures_of(pad(**keys))


def test_a_trigger_needs_all_its_cells_and_replaces_the_usual_light():
    trigger = {"type": "cellvalue", "cell": "r1c1r1c2"}
    effect = {"type": "foglight", "cells": "r6c5r6c6"}
    shape = shape_of(pad(foglight=[[0, 0]], triggereffect=[{"trigger": trigger, "effect": effect}]))
    assert len(shape.fogged([(0, 0)])) == 35
    assert set(shape.cells) - shape.fogged([(0, 0), (0, 1)]) == {(0, 0), (0, 1), (5, 4), (5, 5)}


def test_a_hidden_group_binds_and_is_not_drawn():
    shape = shape_of(pad(cages=[{"cells": [[0, 0], [2, 1]], "hidden": True, "unique": True}]))
    assert shape.as_read.rules == (rules.ExtraRegion("r1c1 r3c2"),)
    assert [rule.name for rule in shape.shown_rules] == ["drawing"]


def test_boxes_in_which_the_solution_repeats_are_only_drawn():
    latin = "".join("123456"[at:] + "123456"[:at] for at in range(6))
    assert shape_of(pad(solution=latin)).as_read.variant == "latin"
    assert len(figures_of(pad(solution=latin))) == 6


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (canvas(12, shifted(0) + shifted(6)), "several grids"),
        (canvas(8, shifted(1), foglight=[[1, 1]]), "fog over a ring"),
        (canvas(11, []), "regions do not fill"),
        (canvas(20, []), "20x20 grids are not supported"),
        (pad(cells=[[{}] * 7] * 5, regions=[]), "5 rows and 7 columns"),
        (pad(solution=SOLUTION.replace("6", "0")), "other digits than 1 to 6"),
        (pad(givens="9" + "." * 35), "other digits than 1 to 6"),
        (pad(solution="1" * 36), "repeat in a row"),
    ],
)
def test_a_board_that_we_cannot_hold_is_refused_by_its_kind(data, kind):
    with pytest.raises(FormatError, match=kind):
        links.read_data(data)


def test_another_programs_save_with_cells_is_left_to_others():
    assert links.read_data({"cells": [[{"value": 1, "given": False}] * 4] * 4, "cages": []}) is None
