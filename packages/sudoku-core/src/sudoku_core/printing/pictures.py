"""One grid or one step as a picture of its own, in SVG or PNG."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, NamedTuple

import attrs

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.board.figures import Label
from sudoku_core.board.shape import Shape
from sudoku_core.errors import PrintError
from sudoku_core.printing.extra import require_extra

if TYPE_CHECKING:  # The drawing loads late, so that the commands' help does not wait for it.
    from sudoku_core.drawing import Inks, Picture
    from sudoku_core.logic import Step

_GRID_SCALE = 0.6  # with no candidates to read, a smaller picture will do
_WIDTHS = range(64, 6001)  # pixels
_LETTERS_A_LINE = 66


class _Drawn(NamedTuple):
    picture: Picture
    inks: Inks
    description: str
    scale: float


def to_svg(subject: GridLike | Step, *, coordinates: bool = True, rules: bool = True) -> str:
    """Return a picture of a grid, of a puzzle's givens, or of a step on the board before it.

    A grid is in black and white, and a step is drawn as the window draws it. `coordinates` numbers
    the rows and columns, and `rules` writes a variant's rules under it.
    """
    from sudoku_core.printing.svg import svg_of

    return svg_of(*_drawn(subject, coordinates, rules))


def to_png(
    subject: GridLike | Step, *, width: int = 1500, coordinates: bool = False, rules: bool = True
) -> bytes:
    """Return the picture that `to_svg` gives as a PNG file, `width` pixels wide at 300 DPI."""
    if width not in _WIDTHS:
        raise PrintError(f"a PNG is {_WIDTHS[0]} to {_WIDTHS[-1]:,} pixels wide, not {width!r:.20}")
    require_extra("a PNG", "PIL")
    from sudoku_core.printing.png import png_of

    drawn = _drawn(subject, coordinates, rules)
    return png_of(drawn.picture, drawn.inks, int(width))


def rules_line(shape: Shape) -> str:
    """Return the rules to print beside a puzzle: nothing for one that any solver knows."""
    is_plain = not shape.rules and not shape.regions and shape.box_rows > 1
    return "" if is_plain else " ".join(shape.sentences)


def _drawn(subject: GridLike | Step, coordinates: bool, rules: bool) -> _Drawn:
    from sudoku_core.drawing import INKS, Scene, draw
    from sudoku_core.logic import Board, Step

    if isinstance(subject, Step):
        board = subject.board
        scene = Scene.of_grid(board.grid).with_step(subject)
        if board != Board.from_grid(board.grid):  # the step may rest on earlier eliminations
            scene = scene.with_candidates(board)
        scene = attrs.evolve(scene, placed=frozenset(subject.placements))
        inks, description, scale = INKS["light"], subject.text, 1.0
    else:
        grid = as_grid(subject)
        scene, inks, scale = Scene.of_grid(grid), INKS["print"], _GRID_SCALE
        name = " ".join(filter(None, (str(grid.shape), grid.shape.variant, "Sudoku")))
        description = f"{name}: {grid.to_line()}"
    picture = draw(scene, coordinates=coordinates)
    return _Drawn(_over(picture, rules_line(scene.shape) * rules), inks, description, scale)


def _over(picture: Picture, text: str) -> Picture:
    """Return a picture with some lines of text under it."""
    bounds, lines = picture.bounds, textwrap.wrap(text, _LETTERS_A_LINE)
    if not lines:
        return picture
    x, size = (bounds.left + bounds.right) / 2, bounds.width / 36
    labels = (
        Label((x, bounds.bottom + 1.35 * size * number), line, "clue", size)
        for number, line in enumerate(lines, 1)
    )
    bottom = bounds.bottom + 1.35 * size * (len(lines) + 0.7)
    figures = (*picture.figures, *labels)
    return attrs.evolve(picture, figures=figures, bounds=bounds._replace(bottom=bottom))
