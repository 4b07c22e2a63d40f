"""Small puzzles in the three programs' data, and a solved grid to draw true clues on."""

import json
from functools import cache

from sudoku_core import Grid, links
from sudoku_core.links.lzstring import compress

SOLUTION = "123456456123231564564231312645645312"
BOXES = [[[r, c] for r in range(6) for c in range(6) if r // 2 * 2 + c // 3 == b] for b in range(6)]

parsed_once = cache(Grid.parse)  # for the shared links, which two tests read


def pad(givens="." * 36, rules="", solution=SOLUTION, **keys):
    cells = [{"value": int(digit)} if digit != "." else {} for digit in givens]
    rows = [cells[at : at + 6] for at in range(0, 36, 6)]
    return {
        "cells": rows,
        "regions": BOXES,
        "metadata": {"rules": rules, "solution": solution},
    } | keys


def maker(*constraints, size=6, **keys):
    regions = [r // 2 * 2 + c // 3 for r in range(6) for c in range(6)]
    parts = [{"type": 0}, {"type": 1, "regions": regions}, *constraints]
    puzzle = {"size": size, "cells": [{}] * size**2, "constraints": parts} | keys
    return {"formatVersion": "1.5.0", "puzzle": puzzle}


def fpuzzles(**keys):
    return {"size": 6, "grid": [[{}] * 6] * 6} | keys


def packed(data):
    return compress(json.dumps(data))


def shape_of(data):
    return links.read_data(data).shape


def grid_of(data):
    shape, cells, _ = links.read_data(data)
    return Grid(cells, shape)


def figures_of(data):
    return [
        figure for rule in shape_of(data).rules if rule.name == "drawing" for figure in rule.drawn
    ]
