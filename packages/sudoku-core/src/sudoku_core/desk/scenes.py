"""What the board shows of a desk: the game or a study, with the highlights and any proof."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.desk import Desk
from sudoku_core.desk.selection import Selection
from sudoku_core.drawing import Scene, glow
from sudoku_core.play import Square, View
from sudoku_core.storage import Settings


def scene_of(desk: Desk) -> Scene:
    """Return the board to paint for a desk."""
    if desk.empty:
        return covered(" ")
    view, settings = desk.view, desk.settings
    names_cells = bool(desk.study or desk.hint_drawn or view.named)
    scene = attrs.evolve(
        view_scene(view),
        coordinates=settings.show_coordinates or (names_cells and not view.solved),
        colour_help=settings.colour_letters,
    )
    if (progress := desk.celebration) is not None:
        return attrs.evolve(scene, glow=glow(scene.shape, desk.selection.cursor, progress))
    if view.paused or view.solved:
        return scene
    if desk.study:
        step = desk.study.step
        squares = tuple(Square(s.cell, step.board.grid[s.cell], s.given) for s in view.squares)
        scene = attrs.evolve(scene, squares=squares)
        earlier = desk.study.steps[: desk.study.index]
        if any(own.eliminations for own in earlier):  # until then, a single needs no notes
            scene = scene.with_candidates(step.board, step)
        return desk.study.drawn_on(scene)

    hint = desk.hint_drawn
    if hint:
        scene = attrs.evolve(scene, houses=hint.houses, cells=hint.cells)
    if desk.walk:
        scene = desk.walk.drawn_on(scene)
    elif not desk.remarks:  # a proof marks its own cells
        scene = attrs.evolve(scene, named=view.named)
    scene = highlighted(scene, desk.selection, desk.digit, settings, lambda: view.candidates)
    if hint and hint.stage < 3:  # what follows the cursor would be taken for a part of the hint
        return attrs.evolve(scene, peers=frozenset(), digit=desk.digit)
    return scene


def view_scene(view: View) -> Scene:
    """Return a game as its player sees it, with no highlight."""
    scene = Scene(shape=view.shape, squares=view.squares, fog=view.fog, lines=view.lines)
    return attrs.evolve(scene, crosses=view.crosses, cover="Paused" if view.paused else "")


def covered(text: str) -> Scene:
    """Return an empty board under some words."""
    shape = Shape()
    return Scene(shape=shape, squares=tuple(map(Square, shape.cells)), cover=text)


def highlighted(
    scene: Scene,
    selection: Selection,
    digit: int,
    settings: Settings,
    candidates: Callable[[], Mapping[Cell, frozenset[int]]] = dict,
) -> Scene:
    """Return a scene with a selection, a chosen digit, and the highlights that the settings allow.

    Where every empty cell has notes, the highlights go by them. Otherwise they go by `candidates`,
    which is slow on a variant, and so is called only if it is needed.
    """
    cursor, selected = selection.cursor, selection.cells
    digits = {square.digit for square in scene.squares if square.cell in selected}
    followed = digits.pop() if len(digits) == 1 and settings.highlight_digit else 0
    crossed = settings.highlight_houses and len(selected) == 1 and not digit
    # In digit-first entry a digit is always chosen, and showing its places would spoil the game.
    filtering = digit and not settings.digit_first
    left: Mapping[Cell, frozenset[int]] = {}
    if filtering or settings.highlight_pairs:
        left = {square.cell: square.noted for square in scene.squares if not square.digit}
        left = left if all(left.values()) else candidates()
    pairs = (cell for cell in left if settings.highlight_pairs and len(left[cell]) == 2)
    return attrs.evolve(
        scene,
        cursor=cursor,
        selected=selected,
        digit=digit or followed,
        peers=_peers(scene.shape, cursor) if crossed else frozenset(),
        spots=frozenset(cell for cell in left if filtering and digit in left[cell]),
        pairs=frozenset(pairs),
    )


def _peers(shape: Shape, cell: Cell) -> frozenset[Cell]:
    if shape.has_fog:  # the other peers would trace a cage or a line through the fog
        return frozenset(peer for house in shape.houses_of(*cell) for peer in house.cells) - {cell}
    return frozenset(shape.peers(*cell))
