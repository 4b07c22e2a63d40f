"""Boards that between them have every rule that shows."""

from sudoku_core import Shape
from sudoku_core import rules as r
from sudoku_core.drawing import Scene
from sudoku_core.play import Square
from sudoku_core.rules.tools import tools

MARKS = Shape(
    rules=[
        r.Cage("r1c1 r1c2 r2c1", 15),
        r.Cage("r1c3 r2c3 r2c2", 7),
        r.Thermometer("r3c1 r4c1 r5c2 r5c3"),
        r.SlowThermometer("r3c2 r3c3 r4c3"),
        r.Arrow("r2c4 r2c5 r3c6"),
        r.Arrow("r1c8 r2c8 r3c9", bulb="r1c7 r1c8"),
        r.Difference("r4c4 r4c5"),
        r.Ratio("r4c6 r5c6", 3),
        r.XV("r5c4 r5c5", 10),
        r.Odd("r6c1"),
        r.Even("r6c2"),
        r.Maximum("r5c8"),
        r.Minimum("r7c8"),
        r.Quadruple("r7c1 r7c2 r8c1 r8c2", [1, 2, 3, 4]),
        r.PencilMarks("r9c1", [1, 2, 5]),
        r.Clone("r7c4 r8c4", "r8c6 r9c6"),
        r.LittleKiller((-1, 2), 23, "DR"),
        r.Sandwich((3, -1), 12),
        r.XSum((9, 4), 25),
        r.Skyscraper((4, 9), 3),
    ]
)
LINES = Shape(
    rules=[
        r.Palindrome("r1c1 r1c2 r1c3 r2c4"),
        r.Renban("r2c1 r2c2 r2c3"),
        r.Nabner("r3c1 r3c2 r4c3"),
        r.Whispers("r4c1 r5c1 r6c1 r6c2 r6c3 r7c4"),
        r.Entropic("r1c5 r1c6 r1c7"),
        r.Modular("r2c5 r2c6 r3c7"),
        r.Zipper("r3c4 r4c4 r5c4"),
        r.RegionSum("r4c5 r4c6 r4c7 r4c8"),
        r.Between("r7c1 r8c1 r9c2"),
        r.DoubleArrow("r8c3 r8c4 r9c5"),
        r.Diagonal(),
        r.ExtraRegion("r6c6 r6c7 r6c8 r7c6 r7c7 r7c8 r8c6 r8c7 r8c8"),
        r.ColumnIndexer("r1c9"),
        r.RowIndexer("r2c9"),
        r.BoxIndexer("r3c9"),
    ]
)


def noted(shape, notes=None, centre=(), **rest):
    """Return a scene with the same notes in every cell: by default, all."""
    notes = frozenset(shape.digits if notes is None else notes)
    squares = tuple(Square(cell, notes=notes, centre=frozenset(centre)) for cell in shape.cells)
    return Scene(shape=shape, squares=squares, **rest)


def every_rule():
    """Return one rule of each kind that has a place on the board, all in the same place."""
    row = [(0, col) for col in range(9)]
    places = {
        "cell": row[:1],
        "cells": row[:3],
        "path": row[:3],
        "edge": row[:2],
        "corner": [*row[:2], (1, 0), (1, 1)],
        "outside": [(-1, 1)],
    }
    typed = {"number": "6", "digits": "12", "text": "123 456 789", "cells": "r5c1 r5c2 r5c3"}
    own_cells, own_words = {"extra-region": row}, {"look-and-say": {"clue": "12"}}
    made = {}
    for name, tool in tools().items():
        if tool.gesture != "switch":
            needed = {v.name: v.parse(typed[v.kind]) for v in tool.values if v.is_needed}
            cells = own_cells.get(name, places[tool.gesture])
            made[name] = tool.make(cells, **own_words.get(name, needed))
    return made
