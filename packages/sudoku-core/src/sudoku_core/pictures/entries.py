"""Tells which digits a player entered, from how they look beside the givens."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

from sudoku_core.grid import Grid
from sudoku_core.pictures.digits import Cells
from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.network import SIDE, Floats
from sudoku_core.solving import count_solutions

_SAME_INK = 9.0  # a distance in Lab, with lightness at half weight
_DULL = 25  # the most colour in an ink that is meant to be black or white
_SAME_PAPER = 1.5
_SAME_WEIGHT = 0.13  # between the logarithms of two strokes' widths


def entries_seen(picture: Any, mesh: Mesh, grid: Grid, cells: Cells) -> list[int]:
    """Return the cells whose digits are a player's. The other digits have one solution."""
    digits = np.array(grid.cells)
    for givens in _likely_givens(picture, mesh, digits, cells):
        if count_solutions(grid.with_cells((digits * givens).tolist())) == 1:
            return np.flatnonzero(digits * ~givens).tolist()
    return []


def _likely_givens(picture: Any, mesh: Mesh, digits: Any, cells: Cells) -> Iterator[Any]:
    """Yield sets of cells that share a look: an ink, a weight of type, a shade, or print."""
    ink, paper, weight = _looks(picture, mesh)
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
    dull = plain & (np.hypot(ink[:, 1], ink[:, 2]) < _DULL)  # a highlight may tinge thin type
    for group in (*inks[:1], dull, *inks[1:], *bold[:1], *([shaded] if is_screen else [])):
        if np.sum(printed & ~group) >= (1 if is_screen else 3):  # a blot changes a digit's look
            yield from (group | lit, group | (lit & shaded), group)
    yield from (printed, plain)


def _is_one_digit(digits: Any) -> bool:
    return len(digits) > 1 and len(set(digits)) == 1


def _looks(picture: Any, mesh: Mesh) -> tuple[Floats, Floats, Floats]:
    """Return the colour of each cell's ink and of its paper, and the weight of its strokes."""
    side, size = 2 * SIDE, mesh.size
    flat = straightened(picture, mesh.nodes, side).astype(np.float32) / 255
    inside = flat.reshape(size, side, size, side, 3)[:, 10:-10, :, 10:-10].transpose(0, 2, 1, 3, 4)
    pixels = inside.reshape(size**2, -1, 3)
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
    apart = apart.reshape(size**2, side - 20, side - 20)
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
