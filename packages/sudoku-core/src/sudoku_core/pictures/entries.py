"""Tells a player's digits from the givens by their look: their ink, weight or shade."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any

import cv2
import numpy as np

from sudoku_core.grid import Grid
from sudoku_core.pictures.digits import Cells, cells_under
from sudoku_core.pictures.mesh import Floats, Mesh
from sudoku_core.pictures.settling import clashing, without
from sudoku_core.solving import count_solutions, solve

_SAME_INK = 9.0  # a distance in Lab, with lightness at half weight
_DULL = 25  # the most colour in an ink that is meant to be black or white
_SAME_PAPER = 1.5
_MOST_PAINTED = 6
_SAME_WEIGHT = 0.13  # between the logarithms of two strokes' widths

_Looks = tuple[Floats, Floats, Floats]


def entries_seen(looks: _Looks, grid: Grid, cells: Cells) -> list[int]:
    """Return the cells whose digits are a player's."""
    digits, solutions = np.array(grid.cells), count_solutions(grid)
    # Near the end of a game, its entries alone may have one solution, but they are too many.
    most = 0.6 if grid.filled > 0.9 * len(digits) else 1
    likely = _likely_givens(looks, digits, cells, is_sound=solutions == 1)
    readings = [grid.with_cells((digits * own).tolist()) for own in likely if own.mean() <= most]
    puzzles: Iterator[Grid] = (own for own in readings if count_solutions(own) == 1)
    if cells.is_clean and not solutions:  # a slip shows that a player has been here
        # Not every app's puzzle has one solution.
        loose = (own for own in readings if own.filled > len(digits) / 5 and count_solutions(own))
        puzzles = chain(puzzles, _with_painted(readings, grid), loose)
    return np.flatnonzero(digits != next(puzzles, grid).cells).tolist()


def leans_on_entries(looks: _Looks, grid: Grid) -> bool:
    """Say whether a screen's puzzle has one solution only thanks to digits in quite another ink."""
    digits = np.array(grid.cells)
    givens = max(_groups(digits > 0, looks[0], 3 * _SAME_INK), key=np.sum)
    is_mixed = len(set(digits[~givens]) - {0}) > 1 and not grid.is_full()
    return is_mixed and count_solutions(grid.with_cells((digits * givens).tolist())) > 1


def _with_painted(readings: list[Grid], grid: Grid) -> Iterator[Grid]:
    """Apps paint both digits of a clash alike. Put back those that can only be givens."""
    for reading in dict.fromkeys(readings):
        painted = [cell for cell in clashing(grid) if not reading.cells[cell]][:_MOST_PAINTED]
        entries = {cell for cell, own in enumerate(reading.cells) if not own} - set(painted)
        choices = (own for count in range(len(painted)) for own in combinations(painted, count))
        tries = (without(grid, [*entries, *choice]) for choice in choices)
        puzzles = [own for own in tries if count_solutions(own) == 1]
        if len({solve(own) for own in puzzles}) == 1:
            yield puzzles[0]


def _likely_givens(looks: _Looks, digits: Any, cells: Cells, is_sound: bool) -> Iterator[Any]:
    """Yield sets of cells that share a look: an ink, a weight of type, a shade, or print."""
    ink, paper, weight = looks
    filled = digits > 0
    printed = filled & (cells.handwritten < 0.9)
    if np.sum(filled & ~printed) < 3:  # a blot can make one printed digit look written
        printed = filled
    is_dark = ink[:, 0] < paper[:, 0]
    inverted = printed & (is_dark != (np.sum(is_dark & filled) > filled.sum() / 2))
    plain = printed & ~inverted  # a highlight hides its digit's own ink

    inks = _groups(plain, ink, _SAME_INK)
    inks.sort(key=lambda group: _unlike_print(ink[group], paper[group]))
    # Apps light up one digit wherever it stands, and a given that clashes.
    lit = np.any([inverted, *(group for group in inks if _is_one_digit(digits[group]))], axis=0)
    bold = sorted(_groups(plain, weight, _SAME_WEIGHT), key=lambda group: -weight[group].mean())
    gaps = np.linalg.norm(paper[:, None] - paper[~filled], axis=-1).min(axis=1, initial=np.inf)
    shaded = filled & (gaps > _SAME_PAPER)
    # On paper, the light changes every cell's shade.
    is_screen = np.sum(filled & ~shaded) and np.median(gaps[filled & ~shaded]) < 0.05
    shades = [shaded] if is_screen else []
    if cells.is_clean and not is_sound:  # otherwise a highlight would part the givens
        shades += sorted(_groups(shaded, paper, _SAME_PAPER), key=lambda group: -group.sum())[:1]
    dull = plain & (np.hypot(ink[:, 1], ink[:, 2]) < _DULL)  # a highlight may tinge thin type
    for group in (*inks[:1], dull, *inks[1:], *bold[:1], *shades):
        rest = digits[printed & ~group]  # a blot changes a digit's look, and so may its shape
        if len(rest) >= (1 if is_screen else 3) and not (is_sound and _is_one_digit(rest)):
            yield from (group | lit, group | (lit & shaded), group)
    yield from (printed, plain)


def _is_one_digit(digits: Any) -> bool:
    return len(digits) > 1 and len(set(digits)) == 1


def looks_of(picture: Any, mesh: Mesh) -> _Looks:
    """Return the colour of each cell's ink and of its paper, and the weight of its strokes."""
    inside = cells_under(picture, mesh)[:, 10:-10, 10:-10].astype(np.float32) / 255
    pixels = inside.reshape(len(inside), -1, 3)
    paper = np.median(pixels[:, ::5], axis=1)
    marks = pixels - paper[:, None]
    apart = 50 * np.linalg.norm(marks, axis=-1)
    # The hue comes from the whole digit, in which the coloured fringes of a screen's type cancel.
    hue = (marks * (apart > 0.2 * apart.max(axis=1, keepdims=True))[..., None]).sum(axis=1)
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-6
    strength = np.quantile(np.einsum("cpk,ck->cp", marks, hue), 0.995, axis=1)
    both = np.array([paper + hue * strength[:, None], paper], np.float32).clip(0, 1)
    ink, paper = cv2.cvtColor(both, cv2.COLOR_RGB2Lab) * np.array([0.5, 1, 1], np.float32)
    # A stroke's width is its area over half of its outline.
    apart = apart.reshape(inside.shape[:3])
    outline = np.hypot(*np.gradient(apart, axis=(1, 2))).sum(axis=(1, 2))
    return ink, paper, np.log((apart.sum(axis=(1, 2)) + 1) / (outline + 1))[:, None]


def _groups(cells: Any, looks: Floats, step: float) -> list[Any]:
    """Group cells whose looks are joined by small steps, as light changes across a photo."""
    near = (np.linalg.norm(looks[:, None] - looks, axis=-1) < step) & cells
    group = np.arange(len(cells))
    for own in np.flatnonzero(cells):
        group[np.isin(group, group[near[own]])] = group[own]
    return [group == number for number in np.unique(group[cells])]


def _unlike_print(ink: Floats, paper: Floats) -> float:
    """Givens are usually in the ink with the least colour and the most contrast."""
    return float(np.mean(np.hypot(ink[:, 1], ink[:, 2]) - abs(ink[:, 0] - paper[:, 0])))
