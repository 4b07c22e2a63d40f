"""What the board shows of a desk: the game or a study, with the highlights and any proof."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.desk.desk import Desk
from sudoku_core.desk.hand import Hand
from sudoku_core.drawing import Scene
from sudoku_core.grid import Grid
from sudoku_core.play import Square
from sudoku_core.storage import Settings


def scene_of(desk: Desk) -> Scene:
    """Return the board to paint for a desk."""
    if desk.empty:
        return attrs.evolve(Scene.of_grid(Grid.empty()), cover=" ")
    view = desk.view
    scene = Scene(shape=view.shape, squares=view.squares, cover="Paused" if view.paused else "")
    if view.paused or view.solved:
        return scene
    if desk.study:
        step = desk.study.step
        squares = tuple(Square(s.cell, step.board.grid[s.cell], s.given) for s in view.squares)
        scene = attrs.evolve(scene, squares=squares).with_candidates(step.board, step)
        return desk.study.drawn_on(scene)

    hint = desk.hint_drawn
    if hint:
        scene = attrs.evolve(scene, houses=hint.houses, cells=hint.cells)
    if desk.walk:
        scene = desk.walk.drawn_on(scene)
    elif not desk.remarks:  # a proof marks its own cells
        scene = attrs.evolve(scene, named=view.named)
    scene = highlighted(scene, desk.hand, desk.lobby.choices, lambda: view.candidates)
    if hint and hint.stage < 3:  # what follows the cursor would be taken for a part of the hint
        return attrs.evolve(scene, peers=frozenset(), digit=desk.hand.digit)
    return scene


def highlighted(
    scene: Scene,
    hand: Hand,
    settings: Settings,
    candidates: Callable[[], Mapping[Cell, frozenset[int]]] = dict,
) -> Scene:
    """Return a scene with a hand's selection, and the highlights that the settings allow.

    Where every empty cell has notes, the highlights go by them. Otherwise they go by `candidates`,
    which is slow on a variant, and so is called only if it is needed.
    """
    cursor, selected = hand.selection.cursor, hand.selection.cells
    digits = {square.digit for square in scene.squares if square.cell in selected}
    followed = digits.pop() if len(digits) == 1 and settings.highlight_digit else 0
    crossed = settings.highlight_houses and len(selected) == 1 and not hand.digit
    # In digit-first entry a digit is always chosen, and showing its places would spoil the game.
    filtering = hand.digit and not settings.digit_first
    left: Mapping[Cell, frozenset[int]] = {}
    if filtering or settings.highlight_pairs:
        left = {square.cell: square.noted for square in scene.squares if not square.digit}
        left = left if all(left.values()) else candidates()
    pairs = (cell for cell in left if settings.highlight_pairs and len(left[cell]) == 2)
    return attrs.evolve(
        scene,
        cursor=cursor,
        selected=selected,
        digit=hand.digit or followed,
        peers=frozenset(scene.shape.peers(*cursor) if crossed else ()),
        spots=frozenset(cell for cell in left if filtering and hand.digit in left[cell]),
        pairs=frozenset(pairs),
    )
