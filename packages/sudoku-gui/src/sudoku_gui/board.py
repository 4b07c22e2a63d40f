"""The board widget. It shows a scene, and paints again only what has changed.

Tk is quick and sharp with text and upright rectangles, but does not smooth anything else, and is
slow with transparency. So what has curves is rendered once by resvg. Wherever that shows, all the
layers are blended into opaque tiles, and a key blends only the tiles that it changes. The text
stands over the tiles.
"""

from __future__ import annotations

import io
import tkinter as tk
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, product, takewhile
from math import ceil, dist, floor
from typing import Any, NamedTuple, Self

import attrs

from sudoku_core import Cell, Grid
from sudoku_core.board.figures import DIGIT_WIDTH, Dot, Label, Point, Text, towards
from sudoku_core.drawing import INKS, Inks, Picture, Scene, draw, note_place, paint, sketch
from sudoku_core.drawing.painter import Box, Drawn, extent, is_square
from sudoku_gui.theme import Theme

_Pixel = tuple[int, int]
_Box = tuple[tuple[int, int, int, int], str]  # its edges and its colour
_Coat = bytes | tuple[_Box, ...]  # a tile's pixels in RGBA, or boxes from its corner

_SMALL = 0.25  # cells
_PALE = 90  # the distance in RGB from the paper, within which a disc's edge is hard to make out
_SAMPLE = 100  # pixels; the size of the type in which a digit's width is measured
_LEAST_TILE = 32  # pixels
_KEPT_PIXELS = 8_000_000  # in the tiles that are kept for the next time
_UNPAINTED: list[int] = []


class BoardCanvas(tk.Canvas):
    """A board that `is_sketch` is one for a list, with no digits or coordinates."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, side: int = 240, is_sketch: bool = False
    ) -> None:
        super().__init__(parent, width=theme.px(side), height=theme.px(side), highlightthickness=0)
        self._theme, self._draw = theme, sketch if is_sketch else draw
        self._items: dict[_Part, list[int]] = {}  # from the bottom up
        self._pen: _Pen | None = None
        self.scene = Scene.of_grid(Grid.empty())
        self.at = Viewport(0, 0, 1)
        theme.follow(self, self._restyle)
        self.bind("<Configure>", lambda _: self.show(self.scene))

    def show(self, scene: Scene) -> Self:
        self.scene, before = scene, self.at
        if (width := self.winfo_width()) > 1:  # else it is not laid out, and <Configure> will come
            self.picture = picture = self._draw(scene)
            self.at = Viewport.fitting(picture.bounds, width, self.winfo_height())
            inks = INKS["light"] if picture.needs_white else self._theme.inks
            if self._pen is None or self.at != before or self._pen.inks is not inks:
                self.delete("all")
                self._items, self._pen = {}, _Pen(self, self._theme, self.at, inks)
            self._paint(self._pen, self._pen.parts(picture))
        return self

    def cell_at(self, x: float, y: float) -> Cell | None:
        """Return the cell at a place, which is in cells from the board's top left corner."""
        cell = Cell(floor(y), floor(x))
        return cell if self.scene.shape.holds(cell) else None

    def note_at(self, cell: Cell, x: float, y: float) -> int:
        """Return the digit whose place is nearest. Where places move, only notes have one."""
        shape, notes = self.scene.shape, self.scene[cell].notes
        digits = sorted(notes) if notes and shape.size > 9 else shape.digits
        return min(digits, key=lambda digit: dist(note_place(self.scene, cell, digit), (x, y)))

    def _restyle(self) -> None:
        self.configure(background=self._theme.colour("window"))
        self._pen = None
        self.show(self.scene)

    def _paint(self, pen: _Pen, parts: list[_Part]) -> None:
        # Whole dicts and sets are compared, since they keep their hashes, and hashing is slow.
        old, wanted = self._items, dict.fromkeys(parts, _UNPAINTED)
        self.delete(*(item for part in set(old).difference(wanted) for item in old.pop(part)))
        self._items = wanted | old
        fresh: list[int] = []  # items that lie on top, and belong under the next one that stays
        for part, items in self._items.items():
            if items is _UNPAINTED:
                self._items[part] = pen.paint(part)
                fresh += self._items[part]
            elif items and fresh:
                for item in fresh:
                    self.tag_lower(item, items[0])
                fresh = []


class Viewport(NamedTuple):
    """The board's top left corner and a cell's side. They are whole pixels, to keep lines sharp."""

    left: int
    top: int
    cell: int

    @classmethod
    def fitting(cls, bounds: Box, width: int, height: int) -> Viewport:
        """Centre the largest picture that fits."""
        cell = max(2, int(min((width - 2) / bounds.width, (height - 2) / bounds.height)))
        x, y = bounds.middle
        return cls(round(width / 2 - x * cell), round(height / 2 - y * cell), cell)

    def pixel(self, point: Sequence[float]) -> tuple[int, int]:
        return self.left + round(point[0] * self.cell), self.top + round(point[1] * self.cell)

    def box(self, cell: Cell) -> tuple[int, int, int, int]:
        return *self.pixel((cell.col, cell.row)), *self.pixel((cell.col + 1, cell.row + 1))

    def place(self, x: int, y: int) -> Point:
        """Return the point at a pixel, in cells from the board's top left corner."""
        return (x - self.left) / self.cell, (y - self.top) / self.cell


@attrs.frozen(eq=False)
class _Piece:
    """A square figure, which has `boxes`, or some smooth ones. It has a coat on some `tiles`."""

    tiles: dict[_Pixel, _Coat]
    boxes: Sequence[_Box] = ()


_Part = Drawn | _Piece | _Pixel  # what is painted in one go; a pixel stands for its tile


class _Pen:
    """A painter for one size of cell and one palette."""

    def __init__(self, canvas: tk.Canvas, theme: Theme, at: Viewport, inks: Inks) -> None:
        self._canvas, self._theme, self._at, self.inks = canvas, theme, at, inks
        digit = theme.measure("0", (theme.family, -_SAMPLE, ""))
        self._type_size = at.cell * DIGIT_WIDTH * _SAMPLE / digit  # in pixels, for a size of 1
        self._side = at.cell * ceil(_LEAST_TILE / at.cell)
        self._pieces = lru_cache(32)(self._pieces_of)
        self._square = lru_cache(4096)(self._cut_into_boxes)
        self._blended = lru_cache(_KEPT_PIXELS // self._side**2)(self._blend)
        self._circle = lru_cache(None)(self._render_circle)
        self._coats: dict[tuple[_Pixel, tuple[Drawn, ...]], bytes] = {}  # by the figures in them
        self._photos: dict[_Pixel, tk.PhotoImage] = {}
        self._shown: dict[_Pixel, list[_Coat]] = {}
        self._items: list[int] = []
        self._tag = ""

    def parts(self, picture: Picture) -> list[_Part]:
        """Bring the tiles up to date, and return a picture's parts from the bottom up."""
        top = picture.layers[-1]
        # Tk writes best, but cannot write under anything.
        labels = [*takewhile(lambda f: isinstance(f, Label) and f.text.isascii(), reversed(top))]
        layers = *picture.layers[:-1], top[: len(top) - len(labels)]
        pieces = [piece for layer in layers for piece in self._pieces(layer, picture.bounds)]
        tiles: dict[_Pixel, list[_Coat]] = {
            tile: [] for piece in pieces if not piece.boxes for tile in piece.tiles
        }
        for piece in pieces:
            for tile in tiles.keys() & piece.tiles.keys():
                tiles[tile].append(piece.tiles[tile])
        # A tile keeps its image, since a new one costs a round trip to the X server.
        for tile, coats in tiles.items():
            if tile not in self._photos:
                self._photos[tile] = tk.PhotoImage(master=self._canvas)
            if self._shown.get(tile) != coats:
                self._photos[tile].put(self._blended(tuple(coats)))
        self._shown |= tiles
        squares = (piece for piece in pieces if piece.boxes)
        return [*squares, *sorted(tiles), *reversed(labels), *picture.writing]

    def paint(self, part: _Part) -> list[int]:
        """Paint a part over all others, and return its items. A figure's have its role as a tag."""
        self._items, self._tag = [], getattr(part, "role", "ground")
        if isinstance(part, tuple):
            self._create("image", [part], image=self._photos[part], anchor="nw")
        elif isinstance(part, _Piece):
            for box, colour in part.boxes:
                self._create("rectangle", [box], fill=self._opaque(colour), width=0)
        else:
            paint(part, self, self.inks)
        return self._items

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._create("polygon", list(map(self._at.pixel, corners)), fill=colour, outline="")

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        pixels, wide = list(map(self._at.pixel, points)), max(1, round(width * self._at.cell))
        self._create("line", pixels, fill=colour, width=wide, capstyle="round")

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        x, y = self._at.pixel(at)
        pale = dist(bytes.fromhex(edge[1:]), bytes.fromhex(self.inks["paper"][1:])) < _PALE
        if inside == edge and radius <= _SMALL and pale:
            # Its steps do not show, and a picture costs a round trip to the X server at each paint.
            reach = round(radius * self._at.cell)
            self._create("oval", [(x - reach, y - reach, x + reach, y + reach)], fill=edge, width=0)
        else:
            dot = Dot((0, 0), edge, round(radius, 3), True, width, inside)
            self._create("image", [(x, y)], image=self._circle(dot))

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        font = self._theme.family, -max(1, round(size * self._type_size)), "bold" * bold
        self._create("text", [self._at.pixel(at)], text=text, font=font, fill=self._opaque(colour))

    def _opaque(self, colour: str) -> str:
        return self.inks[f"{colour[:7]}*{int(colour[7:], 16) / 255:.3f}"] if colour[7:] else colour

    def _create(self, kind: str, pixels: Sequence[Sequence[int]], **options: Any) -> None:
        # Straight to Tcl: tkinter's `create_text` and the like take twice as long.
        words: list[object] = ["create", kind, *chain(*pixels), "-tags", (self._tag,)]
        for name, value in options.items():
            words += f"-{name}", value
        self._items.append(int(self._canvas.tk.call(str(self._canvas), *words)))

    def _tiles_under(self, left: int, top: int, right: int, bottom: int) -> list[_Pixel]:
        side = self._side
        left, top = left - (left - self._at.left) % side, top - (top - self._at.top) % side
        return list(product(range(left, right, side), range(top, bottom, side)))

    def _pieces_of(self, layer: tuple[Drawn, ...], bounds: Box) -> list[_Piece]:
        squares = list(map(self._square, takewhile(is_square, layer)))
        rest = layer[len(squares) :]
        return [*squares, self._render(rest, bounds)] if rest else squares

    def _cut_into_boxes(self, figure: Drawn) -> _Piece:
        cutter = _BoxCutter(self._at)
        paint(figure, cutter, self.inks)  # type: ignore[arg-type]
        tiles: dict[_Pixel, tuple[_Box, ...]] = {}
        for (left, top, right, bottom), colour in cutter.boxes:
            for x, y in self._tiles_under(left, top, right, bottom):
                far = min(right - x, self._side), min(bottom - y, self._side)
                box = max(left - x, 0), max(top - y, 0), *far
                tiles[x, y] = (*tiles.get((x, y), ()), (box, colour))
        return _Piece(dict(tiles), cutter.boxes)

    def _png(self, figures: Sequence[Drawn], pixels: Sequence[int]) -> bytes:
        """Render a box that is given in pixels from the board's corner."""
        from sudoku_core.drawing.svg import rasterised, svg_of

        bounds = Box(*(edge / self._at.cell for edge in pixels))
        return rasterised(svg_of(figures, bounds, self.inks, self._at.cell))

    def _render_circle(self, dot: Dot) -> tk.PhotoImage:
        reach = int(dot.radius * self._at.cell) + 1
        png = self._png([dot], (-reach, -reach, reach, reach))
        return tk.PhotoImage(master=self._canvas, data=png)

    def _render(self, figures: tuple[Drawn, ...], bounds: Box) -> _Piece:
        """Render those tiles of some smooth figures that were not rendered before."""
        from PIL import Image  # A classic game needs no Pillow, and opens sooner without it.

        at, side = self._at, self._side
        reaching: dict[_Pixel, tuple[Drawn, ...]] = {}
        for figure in figures:
            if box := extent(figure):
                is_text = isinstance(figure, Label | Text)  # whose width is only a guess
                box = box.grown(0.1 + 0.4 * min(box.width, 5) if is_text else 0.03).common(bounds)
                for tile in self._tiles_under(*at.pixel(box[:2]), *at.pixel(box[2:])):
                    reaching[tile] = (*reaching.get(tile, ()), figure)
        if len(self._coats) * side**2 > _KEPT_PIXELS:
            self._coats.clear()
        if new := {tile: own for tile, own in reaching.items() if (tile, own) not in self._coats}:
            left, top, right, bottom = map(int, Box.holding(new))
            pixels = left - at.left, top - at.top, right + side - at.left, bottom + side - at.top
            needed = set(chain(*new.values()))
            png = self._png([figure for figure in figures if figure in needed], pixels)
            image = Image.open(io.BytesIO(png))
            for (x, y), own in new.items():
                crop = image.crop((x - left, y - top, x - left + side, y - top + side))
                self._coats[(x, y), own] = crop.tobytes() if crop.getbbox() else b""
        return _Piece({key[0]: coat for key in reaching.items() if (coat := self._coats[key])})

    def _blend(self, coats: tuple[_Coat, ...]) -> bytes:
        from PIL import Image

        image = Image.new("RGB", (self._side, self._side), self._theme.colour("window"))
        for coat in coats:
            if isinstance(coat, bytes):
                smooth = Image.frombuffer("RGBA", image.size, coat)
                image.paste(smooth, mask=smooth)
                continue
            for box, colour in coat:
                red, green, blue, *opacity = bytes.fromhex(colour[1:])
                size = box[2] - box[0], box[3] - box[1]
                mask = Image.new("L", size, opacity[0]) if opacity else None
                image.paste((red, green, blue), box, mask)
        return b"P6 %d %d 255\n" % image.size + image.tobytes()


class _BoxCutter:
    """The half of a painter that square figures need. It turns them into boxes of whole pixels."""

    def __init__(self, at: Viewport) -> None:
        self._at = at
        self.boxes: list[_Box] = []

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        box = Box.holding(corners)
        self.boxes.append(((*self._at.pixel(box[:2]), *self._at.pixel(box[2:])), colour))

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        wide = max(1, round(width * self._at.cell))
        for start, end in pairwise(points):
            # Each side begins and ends with a dash.
            count = 2 * round(dist(start, end) / (2.4 * dash)) + 1 if dash else 1
            for number in range(0, count, 2):
                lengths = (dist(start, end) * own / count for own in (number, number + 1))
                ends = (self._at.pixel(towards(start, end, length)) for length in lengths)
                left, top, right, bottom = (int(edge) - wide // 2 for edge in Box.holding(ends))
                self.boxes.append(((left, top, right + wide, bottom + wide), colour))
