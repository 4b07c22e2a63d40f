"""Paints a picture's parts as the items of a Tk canvas.

Tk is quick and sharp with text and upright rectangles, but does not smooth anything else, and is
slow with transparency. So a layer with curves is rendered once by resvg. Wherever such a layer
shows, all the layers are blended into opaque tiles, and a key blends only the tiles that it
changes. The text stands over the tiles.
"""

from __future__ import annotations

import io
import tkinter as tk
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from math import ceil, dist
from typing import Any, NamedTuple

import attrs

from sudoku_core.board.figures import Text
from sudoku_core.drawing import DIGIT_WIDTH, Dot, Inks, Label, Picture, paint
from sudoku_core.drawing.geometry import Box
from sudoku_core.drawing.painter import Drawn, extent
from sudoku_core.drawing.svg import rasterised, svg_of
from sudoku_gui.board.viewport import Viewport
from sudoku_gui.look.palette import mix
from sudoku_gui.look.theme import Theme

Point = tuple[float, float]
_Pixel = tuple[int, int]
_Box = tuple[tuple[int, int, int, int], str]  # its edges and its colour
_TileKey = tuple[_Pixel, tuple[Drawn, ...]]  # a tile, and the figures of a layer that reach it
_Coat = bytes | tuple[_Box, ...]  # a tile's pixels in RGBA, or boxes from its corner

_SMALL = 0.25  # cells
_PALE = 90  # the distance in RGB from the paper, within which a disc's edge is hard to make out
_SAMPLE = 100  # pixels; the height of the line on which a digit's width is measured
_LEAST_TILE = 32  # pixels
_KEPT_PIXELS = 8_000_000  # in the tiles that are kept for the next time


@attrs.frozen(eq=False)
class _Piece:
    """A smooth layer or a square figure, which also has `boxes`, and its coat on some `tiles`."""

    tiles: dict[_Pixel, _Coat]
    boxes: Sequence[_Box] = ()


class _Tile(NamedTuple):
    """A tile's top left pixel, and its coats from the bottom up."""

    at: _Pixel
    coats: tuple[_Coat, ...]


Part = Drawn | _Piece | _Tile
"""What a pen paints in one go. Equal parts look the same."""


class CanvasPen:
    """A pen for one size of cell and one palette."""

    def __init__(self, canvas: tk.Canvas, theme: Theme, at: Viewport, inks: Inks) -> None:
        self._canvas, self._theme, self._at, self.inks = canvas, theme, at, inks
        self._line_height = at.cell * DIGIT_WIDTH * _SAMPLE / theme.fitted(_SAMPLE).measure("0")
        self._side = at.cell * ceil(_LEAST_TILE / at.cell)
        self._square = lru_cache(4096)(self._cut_into_boxes)
        self._smooth = lru_cache(8)(self._render)
        self._tile = lru_cache(_KEPT_PIXELS // self._side**2)(self._blend)
        self._circle = lru_cache(None)(self._render_circle)
        self._coats: dict[_TileKey, bytes] = {}
        self._shown: dict[_Pixel, tk.PhotoImage] = {}  # Tk forgets an image when Python does
        self._items: list[int] = []
        self._tag = ""

    def parts(self, picture: Picture, is_fogged: bool) -> list[Part]:
        """Return the parts of a picture, from the bottom up."""
        pieces: list[_Piece] = []
        labels: list[Drawn] = []
        for figures, is_square in picture.layers:
            if is_square:
                pieces += map(self._square, figures)
            else:
                piece, own = self._smooth(figures, is_fogged)
                pieces.append(piece)
                labels += own
        tiles: dict[_Pixel, list[_Coat]] = {
            tile: [] for piece in pieces if not piece.boxes for tile in piece.tiles
        }
        for piece in pieces if tiles else ():
            for tile in tiles.keys() & piece.tiles.keys():
                tiles[tile].append(piece.tiles[tile])
        blended = (_Tile(tile, tuple(tiles[tile])) for tile in sorted(tiles))
        return [*(piece for piece in pieces if piece.boxes), *blended, *labels, *picture.writing]

    def paint(self, part: Part) -> list[int]:
        """Paint a part over all others, and return its items. A figure's have its role as a tag."""
        self._items, self._tag = [], getattr(part, "role", "ground")
        if isinstance(part, _Tile):
            self._shown[part.at] = self._tile(part.coats)
            self._create("image", [part.at], image=self._shown[part.at], anchor="nw")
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

    def write(
        self, at: Point, text: str, colour: str, size: float, bold: bool, angle: float = 0.0
    ) -> None:
        font, ink = self._theme.fitted(size * self._line_height, bold), self._opaque(colour)
        self._create("text", [self._at.pixel(at)], text=text, font=font.name, fill=ink)

    def _opaque(self, colour: str) -> str:
        if len(colour) == len("#rrggbb"):
            return colour
        return mix(self.inks["paper"], colour[:7], int(colour[7:], 16) / 255)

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

    def _cut_into_boxes(self, figure: Drawn) -> _Piece:
        cutter = _BoxCutter(self._at)
        paint(figure, cutter, self.inks)
        tiles: dict[_Pixel, tuple[_Box, ...]] = {}
        for (left, top, right, bottom), colour in cutter.boxes:
            for x, y in self._tiles_under(left, top, right, bottom):
                far = min(right - x, self._side), min(bottom - y, self._side)
                box = max(left - x, 0), max(top - y, 0), *far
                tiles[x, y] = (*tiles.get((x, y), ()), (box, colour))
        return _Piece(dict(tiles), cutter.boxes)

    def _png(self, figures: Sequence[Drawn], pixels: Sequence[int]) -> bytes:
        """Render a box that is given in pixels from the board's corner."""
        bounds = Box(*(edge / self._at.cell for edge in pixels))
        return rasterised(svg_of(figures, bounds, self.inks, self._at.cell))

    def _render_circle(self, dot: Dot) -> tk.PhotoImage:
        reach = int(dot.radius * self._at.cell) + 1
        png = self._png([dot], (-reach, -reach, reach, reach))
        return tk.PhotoImage(master=self._canvas, data=png)

    def _render(self, layer: tuple[Drawn, ...], is_fogged: bool) -> tuple[_Piece, list[Drawn]]:
        """Return a layer's tiles, and the labels that Tk writes best. Fog cannot cover those."""
        labels: list[Drawn] = []
        reaching: dict[_Pixel, list[Drawn]] = {}
        for figure in layer:
            if isinstance(figure, Label) and figure.text.isascii() and not is_fogged:
                labels.append(figure)
            elif box := extent(figure):
                # The width of a text is only a guess.
                is_text = isinstance(getattr(figure, "figure", figure), Label | Text)
                box = box.grown(0.1 + 0.4 * min(box.width, 5) if is_text else 0.03)
                for tile in self._tiles_under(*self._at.pixel(box[:2]), *self._at.pixel(box[2:])):
                    reaching.setdefault(tile, []).append(figure)
        if len(self._coats) * self._side**2 > _KEPT_PIXELS:
            self._coats.clear()
        keys = [(tile, tuple(figures)) for tile, figures in reaching.items()]
        if new := [key for key in keys if key not in self._coats]:
            self._render_tiles(layer, new)
        return _Piece({key[0]: coat for key in keys if (coat := self._coats[key])}), labels

    def _render_tiles(self, layer: Sequence[Drawn], keys: Sequence[_TileKey]) -> None:
        """Render those tiles of a layer whose figures have changed."""
        from PIL import Image  # A classic game needs no Pillow, and opens sooner without it.

        at, side = self._at, self._side
        left, top, right, bottom = map(int, Box.holding(tile for tile, _ in keys))
        pixels = left - at.left, top - at.top, right + side - at.left, bottom + side - at.top
        needed = {figure for _, figures in keys for figure in figures}
        png = self._png([figure for figure in layer if figure in needed], pixels)
        image = Image.open(io.BytesIO(png)).convert("RGBA")
        for (x, y), figures in keys:
            crop = image.crop((x - left, y - top, x - left + side, y - top + side))
            self._coats[(x, y), figures] = crop.tobytes() if crop.getbbox() else b""

    def _blend(self, coats: tuple[_Coat, ...]) -> tk.PhotoImage:
        from PIL import Image

        image = Image.new("RGB", (self._side, self._side), self._theme.palette.window)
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
        data = b"P6 %d %d 255\n" % image.size + image.tobytes()
        return tk.PhotoImage(master=self._canvas, data=data, format="PPM")


class _BoxCutter:
    """A painter for square figures, which turns them into boxes of whole pixels."""

    def __init__(self, at: Viewport) -> None:
        self._at = at
        self.boxes: list[_Box] = []

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        box = Box.holding(corners)
        self.boxes.append(((*self._at.pixel(box[:2]), *self._at.pixel(box[2:])), colour))

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        wide = max(1, round(width * self._at.cell))
        for ends in pairwise(map(self._at.pixel, points)):
            left, top, right, bottom = (int(edge) - wide // 2 for edge in Box.holding(ends))
            self.boxes.append(((left, top, right + wide, bottom + wide), colour))

    def disc(self, *_: object) -> None:
        raise TypeError("a disc is not square")

    def write(self, *_: object, **__: object) -> None:
        raise TypeError("text is not square")
