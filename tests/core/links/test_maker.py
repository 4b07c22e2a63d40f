"""Sudoku Maker's numbered rules are ours, or else are known to be unread."""

import pytest

from sudoku_core import FormatError, Grid, links, rules
from sudoku_core.board.figures import Patch, Path
from tests.core.links.published import SOLUTION, figures_of, maker, shape_of

LINE = {"lines": [[0, 1, 7]]}
CELLS = "r1c1 r1c2 r2c2"


def clue(kind, **keys):
    return {"type": kind, "clues": [keys]}


@pytest.mark.parametrize(
    ("part", "found"),
    [
        ({"type": 11}, [rules.Diagonal(rising=True)]),
        ({"type": 13, "disabled": True}, []),
        ({"type": 16, "groups": [6, 24, 96]}, [rules.GlobalEntropy()]),
        ({"type": 100, "cells": [7]}, [rules.Even("r2c2")]),
        (clue(200, edge=13, value=2), [rules.Difference("r2c1 r2c2", 2)]),
        (clue(201, edge=7, value=2), [rules.Ratio("r1c2 r2c2")]),
        ({"type": 200, "clues": [], "negative": [1]}, [rules.NonConsecutive()]),
        ({"type": 202, "clues": [], "negative": [5]}, [rules.AllSums(5)]),
        ({"type": 300, "thermometers": [[0, 1, 7]], "slow": True}, [rules.SlowThermometer(CELLS)]),
        ({"type": 301, "cages": [{"cells": [0, 1, 7], "value": 0}]}, [rules.Cage(CELLS)]),
        ({"type": 302, "groups": [[0, 9]]}, [rules.Clone("r1c1", "r2c4")]),
        ({"type": 302, "groups": [[0, 1], [9, 10]]}, [rules.Clone("r1c1 r1c2", "r2c4 r2c5")]),
        (clue(303, corner=8, digits=[1]), [rules.Quadruple("r1c1 r1c2 r2c1 r2c2", [1])]),
        ({"type": 401, **LINE, "minDifference": 2}, [rules.Whispers(CELLS, 2)]),
        ({"type": 406, **LINE, "groups": [84, 42]}, [rules.ParityLine(CELLS)]),
        ({"type": 406, **LINE, "groups": [14, 112]}, [rules.GroupLine(CELLS, "123 456")]),
        ({"type": 407, **LINE}, [rules.Lockout(CELLS)]),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 7]]}]},
            [rules.Arrow(CELLS)],
        ),
        (clue(500, outerCell=3, value=7, diagonal=1), [rules.LittleKiller("r0c3", 7, "DL")]),
        (clue(500, outerCell=31, value=7, diagonal=-1), [rules.LittleKiller("r3c7", 7, "UL")]),
        (clue(504, outerCell=8, value=3), [rules.NumberedRoom("r1c0", 3)]),
        ({"type": 601, "cells": [0]}, [rules.ColumnIndexer("r1c1")]),
    ],
    ids=str,
)
def test_a_numbered_rule_is_read(part, found):
    assert list(shape_of(maker(part)).rules) == found


@pytest.mark.parametrize(
    ("part", "unread"),
    [
        ({"type": 1000, "definition": {"name": "Mine"}}, "the JavaScript rule 'Mine'"),
        ({"type": 777}, "Sudoku Maker's rule 777"),
        ({"type": 200, "clues": [], "negative": [3]}, "Sudoku Maker's rule 200"),
        ({"type": 400, **LINE, "solverIgnored": True}, "drawings"),
    ],
)
def test_what_we_cannot_bind_is_unread(part, unread):
    shape = shape_of(maker(part))
    assert (shape.unread, shape.as_read.rules) == ((unread,), ())


def test_a_line_keeps_the_colour_that_its_setter_calls_it_by():
    data = maker({"type": 400, **LINE, "style": {"color": "#f80", "thickness": 0.2}})
    assert figures_of(data) == [Path([(0.5, 0.5), (1.5, 0.5), (1.5, 1.5)], "#ff8800", 0.2)]
    assert ([rule.name for rule in shape_of(data).shown_rules], shape_of(data).unread) == (
        ["drawing"],
        (),
    )


def test_a_symbol_takes_its_look_by_number():
    ring = {"type": "ellipse", "rx": 0.2, "ry": 0.2, "fill": "#fff", "stroke": "#000"}
    data = maker(
        {"type": 2002, "params": [{}, ring | {"strokeWidth": 0.1}], "symbols": [[1, 2, 1]]}
    )
    assert figures_of(data) == [Patch((1, 2), 0.5, 0.5, "#fff", "#000", 0.1, 0.5, layer="over")]


def test_the_setters_entries_are_the_solution_and_only_givens_the_puzzle():
    cells = [{"value": int(digit), "given": at == 1} for at, digit in enumerate(SOLUTION)]
    shape, givens, title = links.read_data(maker(cells=cells, name="T", author="Ann"))
    assert (Grid(shape.solution).to_line(), sum(givens)) == (SOLUTION, 2)
    assert (title, shape.author) == ("T", "Ann")


def test_fog_pairs_triggers_and_effects_by_label():
    triggers = {
        "triggers": [{"label": "A", "cells": [0]}],
        "effects": [{"label": "A", "cells": [35]}],
    }
    shape = shape_of(maker({"type": 4000, "cells": [1]}, {"type": 4001, **triggers}))
    assert shape.rules == (rules.Fog("r1c2", [("r1c1", "r6c6")]),)


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"minDigit": 0, "maxDigit": 5}, "other digits"),
        ({"type": "custom", "maxDigit": 6}, "repeat"),
    ],
)
def test_a_board_that_we_cannot_hold_is_refused_by_its_kind(keys, kind):
    with pytest.raises(FormatError, match=kind):
        links.read_data(maker(**keys))
