"""A hint over the board: its houses and cells, a single's sightlines, and a chain's links."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist

from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import Candidate, Link, Sightline
from sudoku_core.board.figures import (
    Arrow,
    Dot,
    Figure,
    Label,
    Line,
    Outline,
    Point,
    middle,
    towards,
)
from sudoku_core.board.squares import COLOURS
from sudoku_core.drawing.backdrop import thick_line
from sudoku_core.drawing.painter import is_square
from sudoku_core.drawing.scene import Scene
from sudoku_core.drawing.writing import FIXED_UP_TO, branch_role, note_place

_BADGE = 0.15  # how far from a candidate its arrows begin and end
_SEGMENTS = 10  # of a bowed arrow


def outlines(scene: Scene) -> Iterator[Figure]:
    """Yield the outlines of a hint's houses, groups and cells."""
    width, targets = thick_line(scene.shape), scene.targets()
    for house in scene.houses:  # A jigsaw's edges cannot be guessed, so none may be covered.
        yield Outline(house.cells, "hint-line", width, inset=width if scene.shape.regions else 0)
    groups = scene.step.groups if scene.step else ()
    for number, group in enumerate(groups):
        yield Outline(group, _group_role(number), 0.035, inset=0.04 + 0.02 * (number % 2))
    for cell in scene.cells:
        if cell not in targets and not any(cell in group for group in groups):
            yield Outline([cell], "hint-line", 0.016, inset=0.035, dashed=True)
    for cell in sorted(targets):
        yield Outline([cell], "good", 0.05, inset=0.025)


def lines(scene: Scene) -> Iterator[Figure]:
    """Yield a single's sightlines and a chain's links."""
    sightlines = scene.step.sightlines if scene.step else ()
    figures = (figure for line in sightlines for figure in _sightline(line, scene.targets()))
    yield from sorted(figures, key=is_square, reverse=True)  # which a window paints fastest
    yield from dict.fromkeys(_chain(scene))  # two links share the band of the group between them


def signs(scene: Scene) -> Iterator[Figure]:
    """Yield the crosses in the cells that are ruled out, and the letters that name the groups."""
    for line in scene.step.sightlines if scene.step else ():
        yield from _crosses(scene, line, scene.targets())
    for number, (row, col) in enumerate(map(min, scene.step.groups if scene.step else ())):
        yield Dot((col + 0.5, row), _group_role(number), 0.125)
        yield Label((col + 0.5, row), chr(ord("A") + number % 26), "paper", 0.19, bold=True)


def _group_role(number: int) -> str:
    return f"pen-{number % len(COLOURS) + 1}"


def _sightline(line: Sightline, targets: frozenset[Cell]) -> Iterator[Figure]:
    """Draw lines from a placed digit to the cells that it rules out."""
    source = middle(line.source.cell)
    ends = [middle(cell) for cell in line.cells]
    for cell, end in zip(line.cells, ends, strict=True):
        start = towards(source, end, 0.36)
        if cell in targets:  # It is this digit that the target cannot hold, so the cell stays open.
            yield Arrow([start, towards(end, source, 0.36)], "sightline", 0.045)
        elif not any(_lies_before(source, end, other) for other in ends):
            yield Line([start, end], "sightline", 0.07)


def _crosses(scene: Scene, line: Sightline, targets: frozenset[Cell]) -> Iterator[Figure]:
    for cell in line.cells:
        x, y = middle(cell)
        square, reach, digit = scene[cell], 0.13, line.source.digit
        is_packed = scene.shape.size > FIXED_UP_TO and square.notes and digit not in square.notes
        if cell in targets or square.centre or is_packed:
            continue  # it has no cross, or no free place for one
        if square.notes:  # The cross stands where the digit's note would.
            (x, y), reach = note_place(scene, cell, digit), 0.08
        for rise in (reach, -reach):
            yield Line([(x - reach, y - rise), (x + reach, y + rise)], "hint-line", 0.3 * reach)


def _lies_before(start: Point, point: Point, end: Point) -> bool:
    return point != end and dist(start, point) + dist(point, end) - dist(start, end) < 1e-9


def _chain(scene: Scene) -> Iterator[Figure]:
    followed = scene.followed()
    branches = {inference.link: branch for branch, inference in followed if inference.link}
    if scene.step and not scene.is_midway():
        branches = dict.fromkeys(scene.step.links, 0) | branches
    current = followed[-1][1] if followed and scene.inferences is not None else None
    for link, branch in branches.items():
        is_current = current is not None and link == current.link
        yield from _link(scene, link, branch_role(branch), 0.05 if is_current else 0.028)
    if current and current.candidates:
        cells = sorted({candidate.cell for candidate in current.candidates})
        yield Outline(cells, branch_role(followed[-1][0]), 0.05, inset=0.025)


def _link(scene: Scene, link: Link, role: str, width: float) -> Iterator[Figure]:
    def places(group: Iterable[Candidate]) -> list[Point]:
        return [note_place(scene, candidate.cell, candidate.digit) for candidate in sorted(group)]

    starts, ends = places(link.start), places(link.end)
    for group in (starts, ends):
        if len(group) > 1:  # One band holds the candidates that count as one.
            yield Line(group, f"~{role}*0.25", 2.4 * _BADGE)
    # Two groups may share a candidate, and an arrow needs two places.
    if couples := [(start, end) for start, end in product(starts, ends) if start != end]:
        start, end = min(couples, key=lambda couple: dist(*couple))
        yield Arrow(_bowed(start, end), role, width, dashed=not link.strong)


def _bowed(start: Point, end: Point) -> list[Point]:
    """Return a curve that misses the candidates in line with its ends, and shows between two."""
    length = dist(start, end)
    bow = (0.5 if length < 0.6 else 0.33) / length
    control = (
        (start[0] + end[0]) / 2 + (end[1] - start[1]) * bow,
        (start[1] + end[1]) / 2 - (end[0] - start[0]) * bow,
    )
    a, b, c = (
        complex(*point)
        for point in (towards(start, control, _BADGE), control, towards(end, control, _BADGE))
    )
    shares = (step / _SEGMENTS for step in range(_SEGMENTS + 1))
    curve = ((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c for t in shares)
    return [(point.real, point.imag) for point in curve]
