"""Draws a scene. Whatever a colour says, a sign or the weight of the type says too."""

from __future__ import annotations

from collections.abc import Iterator

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.board.cells import Writer
from sudoku_cli.game.fullscreen.board.lattice import lattice_of
from sudoku_cli.game.fullscreen.board.measure import Measure
from sudoku_cli.game.fullscreen.lines import Line, styled
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core import Cell
from sudoku_core.drawing import Scene
from sudoku_core.play import COLOURS, Mark, Square

_TARGET, _REASON, _START, _LINK = "▼▽◆►"
SIGNS = {
    _TARGET: "The hint fills the cell below",
    _REASON: "The hint or the message speaks of the cell below",
    _START: "A chain starts in the cell below",
    _LINK: "The link that you are reading ends there",
}


def draw(scene: Scene, measure: Measure, palette: Palette, mono: bool = False) -> list[Line]:
    """Return a scene's lines. With `mono` there are no colours to lean on."""
    if scene.cover:
        return _curtain(scene.cover, measure, palette)
    lattice, tints = lattice_of(measure, palette, mono), scene.tints()
    writer, signs = (
        Writer(scene, measure, palette, mono, lattice.blank),
        dict(_signs(scene, palette)),
    )
    page = [[Segment(" ")] * measure.width for _ in range(measure.height)]
    for (y, x), glyph in lattice.glyphs.items():
        page[y][x] = glyph
    for square in scene.squares:
        cell = square.cell
        y, x = measure.tops[cell.row], measure.lefts[cell.col]
        tint = tints.get(cell, "")
        if tint == "peer" and lattice.shades:  # it would be taken for a rule
            tint = ""
        ground = palette.ground(tint) or lattice.shades.get(cell)
        if cell in scene.glow:
            ground = palette.glow(scene.glow[cell])
        under = Style(bgcolor=ground, underline=(cell in signs and not measure.ruled) or None)
        over = _cursor(scene, square, palette, mono)
        rows = writer.rows(square, lattice.brackets.get(cell, ""), tint not in ("", "peer"))
        for down, row in enumerate(rows):
            page[y + down][x : x + len(row)] = styled(row, under, over)
        if measure.ruled:
            _sign(page[y - 1], x, measure.cell_width, square, signs.get(cell), palette)
    if measure.numbered:
        _number(page, measure, scene.cursor, palette)
    return [list(Segment.simplify(line)) for line in page]


def miniature(scene: Scene, width: int, height: int, palette: Palette) -> list[Line]:
    """Return a small picture of a scene, or nothing if there is no room for one."""
    shape = scene.shape
    cells = [(3, True)] * (not shape.is_classic) + [(2 if shape.size < 10 else 3, False)]
    for across, ruled in cells:
        measure = Measure(shape, across, 1, ruled, numbered=False)
        if measure.width <= width and measure.height <= height:
            return draw(scene, measure, palette)
    return []


def _cursor(scene: Scene, square: Square, palette: Palette, mono: bool) -> Style | None:
    """Return the style that overrides a cell's own, if it has the cursor."""
    if mono and square.cell in scene.selected:
        return Style(reverse=True)
    if square.cell != scene.cursor:
        return None
    if square.note_marks or square.note_colours or (scene.step and square.noted):
        return None if square.note_colours else Style(bgcolor=palette.selected)  # inks must show
    ink = palette.bad if square.mark in (Mark.CONFLICT, Mark.WRONG) else palette.accent
    return Style(color=ink, bgcolor=palette.paper, reverse=True)


def _signs(scene: Scene, palette: Palette) -> Iterator[tuple[Cell, Segment]]:
    """Yield the signs over cells. A later one replaces an earlier."""
    emphases, sightlines = scene.emphases(), scene.step.sightlines if scene.step else ()
    sources = (line.source.cell for line in sightlines)
    for cell in (*scene.named, *scene.cells, *sources, *(c.cell for c in emphases)):
        yield cell, Segment(_REASON, Style(color=palette.hint))
    for candidate, emphasis in emphases.items():
        if emphasis.start:
            yield candidate.cell, Segment(_START, Style(color=palette.branch(emphasis.branch)))
    for branch, inference in scene.followed()[-1:] if scene.inferences else ():
        for candidate in inference.candidates:
            yield candidate.cell, Segment(_LINK, Style(color=palette.branch(branch)))
    for cell in scene.targets():
        yield cell, Segment(_TARGET, Style(color=palette.good))


def _sign(
    line: Line, x: int, width: int, square: Square, sign: Segment | None, palette: Palette
) -> None:
    """Put a cell's sign and its colour's letter on the line above it, clear of a rule's marks."""
    places = (x + width // 2, *range(x + width - 1, x - 1, -1))
    free = [at for at in dict.fromkeys(places) if line[at].text in " ─━╍"]
    if sign and free:
        line[free.pop(0)] = sign
    if square.colour and free:
        line[min(free)] = Segment(COLOURS[square.colour - 1], Style(color=palette.muted))


def _number(page: list[Line], measure: Measure, cursor: Cell | None, palette: Palette) -> None:
    """Number the rows and the columns. Those of the cursor stand out."""
    for at in range(measure.shape.size):
        text = str(at + 1)
        places = (
            (measure.tops[at] + (measure.cell_height - 1) // 2, measure.lefts[0] - 2 - len(text)),
            (0, measure.lefts[at] + (measure.cell_width - len(text)) // 2),
        )
        for axis, (y, x) in enumerate(places):
            own = cursor is not None and cursor[axis] == at
            style = Style(color=palette.accent if own else palette.muted, bold=own)
            page[y][x : x + len(text)] = [Segment(glyph, style) for glyph in text]


def _curtain(text: str, measure: Measure, palette: Palette) -> list[Line]:
    margin, ink = " " * (measure.lefts[0] - 1), Style(color=palette.thick_line)
    width, height = measure.width - len(margin) - 2, measure.height - measure.tops[0] - 1
    inside = (text[:width] if y == height // 2 else "" for y in range(height))
    return [
        *[[]] * (measure.tops[0] - 1),
        [Segment(f"{margin}┏{'━' * width}┓", ink)],
        *(
            [Segment(f"{margin}┃", ink), Segment(t.center(width)), Segment("┃", ink)]
            for t in inside
        ),
        [Segment(f"{margin}┗{'━' * width}┛", ink)],
    ]
