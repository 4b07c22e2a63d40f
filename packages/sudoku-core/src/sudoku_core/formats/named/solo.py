"""The game IDs and saved games of Solo, from Simon Tatham's Portable Puzzle Collection."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from sudoku_core import rules
from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import Rule, Shape, unsupported
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.named.killer import cages
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid
from sudoku_core.text import counted

_PARAMETERS = re.compile(r"(\d\d?)(?:x(\d\d?))?(.*)")
_ID = re.compile(r"(?<![^\W_])(\d\d?(?:x\d\d?|j)[a-z\d]*)([:#])([\w,]+)")
_FIELD = re.compile(r"(\w+) *:\d+:(.*)")
_MOVE = re.compile(r"R(\d\d?),(\d\d?),(\d\d?)")


def read_id(spot: Spot) -> Iterator[Found]:
    """Yield the puzzle of `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`, alone or in a link."""
    start = max(spot.match.start() - 3, 0)
    if not (match := _ID.search(unquote(spot.text[start : start + 5000]))) or match.start() > 3:
        return
    parameters, mark, description = match.groups()
    if mark == "#" and (description.isdigit() or "solo" in spot.text[: start + 3]):
        raise FormatError(
            "this is a Solo seed, which holds no puzzle; use the game's ID, with a colon"
        )
    # A title such as `9x9:easy`, or cells after a size, is none.
    if (
        mark == ":"
        and re.search(r"_|\d[a-z]\d", description)
        and not re.search(r"\d{4}", description)
    ):
        yield Found(_grid(parameters, description.rstrip(",")), tie=Tie.APART)


def read_save(spot: Spot) -> Iterator[Found]:
    """Yield the puzzle of a saved game, with the digits that its moves have entered."""
    lines = [
        (field[1], field[2])
        for field in takewhile(bool, map(_FIELD.match, spot.cursor.ahead()))
        if field
    ]
    spot.cursor.skip_lines(len(lines))
    fields = dict(lines)
    if fields.get("GAME") != "Solo":
        raise FormatError(f"this is a saved game of {fields.get('GAME', '')[:20]!r}, not of Solo")
    if "DESC" not in fields:
        raise FormatError("the saved game is cut short: it has no DESC line")
    grid = _grid(fields.get("CPARAMS") or fields.get("PARAMS", ""), fields["DESC"])
    moves = [(key, value) for key, value in lines if key in ("MOVE", "SOLVE", "RESTART")]
    made = fields.get("STATEPOS", "")  # the moves after it were undone
    placed = grid
    for key, value in moves[: int(made[:9]) - 1 if made.isdecimal() else None]:
        if key == "RESTART":
            placed = grid
        elif move := _MOVE.fullmatch(value):
            placed = placed.place(int(move[2]), int(move[1]), int(move[3]))
    yield Found(grid, placed=placed)


def _grid(parameters: str, description: str) -> Grid:
    if not (match := _PARAMETERS.fullmatch(parameters)):
        raise FormatError(f"{parameters[:20]!r} is not one of Solo's sizes")
    flags = re.sub("d[a-z]", "", match[3])  # without the difficulty, which may be `dk`
    high = int(match[1])
    wide = int(match[2] or (1 if "j" in flags else high))
    size = high * wide
    if not 4 <= size <= LARGEST:
        raise FormatError(unsupported(size))
    is_jigsaw = "j" in flags or wide == 1
    names = ["givens", *["regions"] * is_jigsaw, *["cages", "sums"] * ("k" in flags)]
    texts = description.strip().split(",")
    if len(texts) != len(names):
        found = counted(len(texts), "part")
        raise FormatError(f"the Solo ID has {found}, expected {len(names)}: {', '.join(names)}")
    parts = dict(zip(names, texts, strict=True))
    extra: list[Rule] = [rules.Diagonal(rising=way) for way in (False, True) if "x" in flags]
    if "cages" in parts:
        labels, sums = _areas(parts["cages"], size), _numbers(parts["sums"], size)
        totals = {label: total for label, total in zip(labels, sums, strict=True) if total}
        extra += cages(labels, totals)
    regions = _areas(parts["regions"], size) if is_jigsaw else None
    return Grid(_numbers(parts["givens"], size), Shape(high, wide, regions=regions, rules=extra))


def _numbers(text: str, size: int) -> list[int]:
    """Return a number for each cell. A letter is a run of 1 to 26 blanks."""
    numbers: list[int] = []
    for word in re.findall(r"[0-9]{1,3}|[^_]", text):
        if not re.fullmatch("[0-9]+|[a-z]", word):
            raise FormatError(f"{word!r} is not part of a Solo ID")
        numbers += [int(word)] if word.isdigit() else [0] * (ord(word) - ord("a") + 1)
    if len(numbers) != size**2:
        raise FormatError(f"the Solo ID has {counted(len(numbers), 'cell')}, expected {size**2}")
    return numbers


def _areas(text: str, size: int) -> list[int]:
    """Return a label for each cell, from the walls between cells."""
    lines, steps = range(size), range(size - 1)
    edges = [(row * size + col, row * size + col + 1) for row in lines for col in steps]
    edges += [(row * size + col, (row + 1) * size + col) for col in lines for row in steps]
    # Solo writes `z` for 25 open edges and reads it as 26, so the length must tell.
    readings = (_walls(text, run) for run in (25, 26))
    walls = next((own for own in readings if len(own) == len(edges) + 1), None)
    if walls is None:
        raise FormatError(f"the walls in the Solo ID do not fit a {size}x{size} grid")
    labels = list(range(size**2))
    for (one, other), is_wall in zip(edges, walls, strict=False):
        if not is_wall and (old := labels[other]) != labels[one]:
            labels = [labels[one] if label == old else label for label in labels]
    return labels


def _walls(text: str, long_run: int) -> list[bool]:
    walls: list[bool] = []
    for letter in text:
        if letter not in "_abcdefghijklmnopqrstuvwxyz":
            raise FormatError(f"{letter!r} is not part of the walls in a Solo ID")
        open_edges = 0 if letter == "_" else ord(letter) - ord("a") + 1
        walls += [False] * long_run if letter == "z" else [False] * open_edges + [True]
    return walls
