"""A shape as a player may know it: without its solution, and without what fog hides."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import floor
from typing import TypeVar

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Border, Figure, Outline, Tint
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.rules.data import KeptRule
from sudoku_core.rules.remarks import Drawing, Fog, Remark

_Shown = TypeVar("_Shown", bound=Figure)


def is_kept(rule: Rule, shape: Shape) -> bool:
    """Say whether the setter's solution keeps a rule. If there is none, say whether any could."""
    size, solution = shape.size, shape.solution or bytes(shape.size**2)
    return all(
        constraint.allows([solution[row * size + col] for row, col in constraint.cells], size)
        for constraint in rule.constraints(shape)
    )


def seen(shape: Shape, right: Iterable[tuple[int, int]] = ()) -> Shape:
    """Return what a player knows of a shape once they have entered the `right` cells.

    A rule that they cannot see whole binds nothing there, and keeps only its sentence and the
    figures that reach out of the fog. `fogged()` of the result is the cells that are still dark.
    Nor does a kind of rule bind if the setter's solution breaks it: their words then redefine it.
    """
    redefined = _redefined(shape, shape.solution) if shape.unread else frozenset()
    if (dark := shape.fogged(right)) or redefined:
        return _under(shape, dark, redefined).credited(shape.author, ())
    if shape.has_fog:
        shape = attrs.evolve(shape, rules=[r for r in shape.rules if not isinstance(r, Fog)])
    return shape.credited(solution=()) if shape.solution else shape


@lru_cache(maxsize=8)
def _redefined(shape: Shape, solution: tuple[int, ...]) -> frozenset[str]:
    shape = shape.credited(solution=solution)  # equal shapes may differ in it
    return frozenset(rule.name for rule in shape.rules if solution and not is_kept(rule, shape))


@lru_cache(maxsize=8)
def _under(shape: Shape, dark: frozenset[Cell], redefined: frozenset[str]) -> Shape:
    rules: list[Rule] = [Fog(cell for cell in shape.cells if cell not in dark)] if dark else []
    for rule in shape.rules:
        if isinstance(rule, Drawing):
            rules.append(attrs.evolve(rule, figures=_lit(rule.drawn, dark)))
        elif isinstance(rule, Remark):
            rules += [] if isinstance(rule, Fog) else [rule]
        elif rule.name not in redefined and _is_seen_whole(rule, shape, dark):
            rules.append(rule)
        else:
            figures, variant = _lit(rule.figures(shape), dark), getattr(rule, "variant", rule.name)
            caveat = rule.caveat(shape) if hasattr(rule, "caveat") else ""
            part = KeptRule(rule.name, (), variant, rule.description, (), figures, caveat)
            rules += [part] if part not in rules else []  # so their number tells nothing
    return attrs.evolve(shape, rules=rules)


def _is_seen_whole(rule: Rule, shape: Shape, dark: frozenset[Cell]) -> bool:
    if getattr(rule, "depends_on_others", False):
        return False
    if getattr(rule, "gesture", "") in ("switch", "outside"):
        return True
    bound = (cell for constraint in rule.constraints(shape) for cell in constraint.cells)
    return dark.isdisjoint([*getattr(rule, "cells", ()), *bound])


def _lit(figures: Iterable[_Shown], dark: frozenset[Cell]) -> tuple[_Shown, ...]:
    return tuple(figure for figure in figures if not dark.issuperset(_cells_under(figure)))


def _cells_under(figure: Figure) -> Iterable[tuple[int, int]]:
    """Return a figure's cells, or those of the rectangle that holds it."""
    if isinstance(figure, Tint | Outline | Border):
        return figure.cells
    points = figure.points if hasattr(figure, "points") else [figure.at]
    breadth = max(getattr(figure, side, 0.0) for side in ("width", "height", "size"))
    reach = min(getattr(figure, "radius", 0.0) + breadth / 2, 20) - 0.001
    cols, rows = (
        range(floor(min(along) - reach), floor(max(along) + reach) + 1)
        for along in zip(*points or [(0, 0)], strict=True)
    )
    return product(rows, cols)
