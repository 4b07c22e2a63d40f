"""What a source says that binds no digit: prose, drawings, fog, and parts that were not read.

They are rules so that whatever carries a shape carries them too. `seen` hides what fog covers.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import Any

import attrs

from sudoku_core.board.cell import Cell, CellsLike, as_group
from sudoku_core.board.constraints import Constraint
from sudoku_core.board.figures import Figure, SetterFigure
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import BuiltIn, KeptRule, written
from sudoku_core.text import printable

__all__ = ["Drawing", "Fog", "Prose", "Unread"]

_MOST_POINTS = 20_000
_USUAL_RULES = re.compile(
    r"(?i)(apply )?(the )?(normal|standard|classic|regular|usual) (\d+x\d+ )?(sudoku )?rules"
    r"( of sudoku)?( appl(y|ies))?"
)


class Remark(BuiltIn):
    """A rule that compiles to nothing."""

    is_remark = True
    variant = ""
    description = ""

    @property
    def unread(self) -> str:
        """What a verdict calls it, or nothing if it can hide no rule."""
        return ""

    def constraints(self, shape: Shape) -> Iterable[Constraint]:
        return ()


@attrs.frozen
class Prose(Remark):
    """Rules in the setter's own words."""

    unread = "rules in prose"

    text: str = attrs.field(validator=attrs.validators.instance_of(str))


def with_prose(shape: Shape, text: str) -> Shape:
    """Return a shape with a setter's words, unless they say no more than its own sentences."""
    rest = " ".join(text.split())
    for sentence in shape.sentences if rest else ():
        rest = rest.replace(sentence, "")
    says_more = any(map(str.isalnum, _USUAL_RULES.sub("", rest)))
    return shape.with_rules(Prose(text.strip())) if says_more else shape


def as_drawn(figures: Iterable[SetterFigure]) -> tuple[SetterFigure, ...]:
    """Return a setter's figures, or raise `GridError` as soon as they are too many."""
    drawn, points = [], 0
    for figure in figures:
        if not isinstance(figure, SetterFigure):
            raise GridError("a drawing is made of the figures Path, Patch, Text and Border")
        points += len(getattr(figure, "points", None) or getattr(figure, "cells", None) or [figure])
        if points > _MOST_POINTS:
            raise GridError(f"a puzzle's drawings can have {_MOST_POINTS:,} points at most")
        drawn.append(figure)
    return tuple(drawn)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names)))


@attrs.frozen(cache_hash=True)
class Drawing(Remark):
    """What the setter drew. It stands in for the figures of the rules named in `replaces`.

    It may state rules of its own, unless it `is_read`: known to show only rules that the shape has.
    """

    drawn: tuple[SetterFigure, ...] = attrs.field(converter=as_drawn, alias="figures")
    replaces: tuple[str, ...] = attrs.field(default=(), converter=_names)
    is_read: bool = False

    @property
    def unread(self) -> str:
        return "" if self.is_read else "drawings"

    def figures(self, shape: Shape) -> Iterable[Figure]:
        return self.drawn


def around(cells: Iterable[Cell]) -> list[Cell]:
    """Return some cells with the eight round each."""
    steps = product(cells, (-1, 0, 1), (-1, 0, 1))
    return [Cell(row + down, col + right) for (row, col), down, right in steps]


Trigger = tuple[tuple[Cell, ...], tuple[Cell, ...]]


def _triggers(triggers: Iterable[tuple[CellsLike, CellsLike]]) -> tuple[Trigger, ...]:
    return tuple(sorted((as_group(cause), as_group(effect)) for cause, effect in triggers))


@attrs.frozen
class Fog(Remark):
    """Fog hides all but the `lit` cells. A right entry clears its cell and the eight around it.

    `triggers` replace that. Each is two groups of cells: right entries in all of the first clear
    the second. An entry then clears only its own cell besides.
    """

    variant = "fog"
    description = "Fog hides part of the board, and right digits clear it."

    lit: tuple[Cell, ...] = attrs.field(default=(), converter=as_group, repr=written)
    triggers: tuple[Trigger, ...] = attrs.field(default=(), converter=_triggers)

    def hides(self, shape: Shape, right: frozenset[Cell]) -> Iterable[Cell]:
        """Return the cells that it hides once the `right` ones are entered."""
        clear = {*self.lit, *right}
        for cause, effect in self.triggers:
            if right.issuperset(cause):
                clear.update(effect)
        if not self.triggers:
            clear.update(around(right))
        return (cell for cell in shape.cells if cell not in clear)


@attrs.frozen
class Unread(Remark):
    """A part of a file that may hold a rule, and was not understood.

    `what` names it. `source` may hold it as a JSON object, so that it can be written back.
    """

    what: str = attrs.field(validator=attrs.validators.instance_of(str))
    source: str = attrs.field(default="", repr=False, validator=attrs.validators.instance_of(str))

    @property
    def unread(self) -> str:
        return printable(self.what)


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


def _lit(figures: Iterable[Figure], dark: frozenset[Cell]) -> tuple[Any, ...]:
    from sudoku_core.drawing.painter import is_lit  # only fog needs the drawing's geometry

    return tuple(figure for figure in figures if not dark or is_lit(figure, dark))
