"""The embedded typefaces: what they can print, and how text is fitted and set in them.

ReportLab sets letters one after another from left to right, so a script that needs more than that
is refused as any missing character is.
"""

from __future__ import annotations

import hashlib
import io
import struct
import unicodedata
from collections.abc import Iterator
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sudoku_core.drawing.painter import Box
from sudoku_core.drawing.svg import bundled_font
from sudoku_core.errors import PrintError
from sudoku_core.text import printable

if TYPE_CHECKING:  # ReportLab is an extra, which only a PDF needs.
    from reportlab.pdfgen.canvas import Canvas

_MISSING = "\N{WHITE SQUARE}"  # stands for a character that no font has
_ALWAYS = "".join(map(chr, range(32, 127))) + "…©·\N{EN DASH}"
_SHAPED = (range(0x590, 0x10A0), range(0x1700, 0x1AB0), range(0xFB1D, 0xFE00))
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
_ABOVE = 230  # Unicode's combining class for a mark over its letter
_EM = 1000


class Font:
    """One weight of a TrueType typeface."""

    def __init__(self, data: bytes) -> None:
        from reportlab.pdfbase import pdfmetrics, ttfonts

        self.name = hashlib.sha256(data).hexdigest()[:12]
        self._font = ttfonts.TTFont(self.name, io.BytesIO(data))
        pdfmetrics.registerFont(self._font)
        self._face = self._font.face
        self.digit_height = self._bounds("1").top

    def lacks(self, text: str) -> str:
        """Return words that name the first character that cannot be printed, or ""."""
        char = next((char for char in _one_line(text) if not self._form_of(char)), "")
        name = char and f"{char!r} (U+{ord(char):04X} {unicodedata.name(char, 'unnamed')})"
        if char and _is_shaped(char):
            return f"{name} is of a script that cannot be set, since it joins or runs leftwards"
        return name and f"the font has no {name}; name a font that has it"

    def typeset(self, text: str) -> str:
        """Return any text as one line that this font can print."""
        if text.isascii() and text.isalnum():  # as nearly all that a grid says is
            return text
        return "".join(self._form_of(char) or _MISSING for char in _one_line(text))

    def _form_of(self, char: str) -> str:
        # The second form turns a full-width digit, say, into a plain one.
        forms = (char, unicodedata.normalize("NFKC", char))
        return next((f for f in forms if all(self._face.charToGlyph.get(ord(c)) for c in f)), "")

    def width(self, text: str, size: float) -> float:
        return float(self._font.stringWidth(text, size))

    def wrap(self, text: str, room: float, size: float) -> list[str]:
        """Return a paragraph's lines. A closing mark may hang past the `room`."""
        from reportlab.lib.textsplit import wordSplit

        return [line.strip() for _, line in wordSplit(self.typeset(text), room, self.name, size)]

    def fit(
        self, text: str, room: float, largest: float, smallest: float
    ) -> tuple[list[str], float]:
        """Return one or two lines, and a type size, that fit `room`: shrink, wrap, then cut."""
        if self.width(text := self.typeset(text), smallest) <= room:
            return [text], min(largest, room / (self.width(text, 1) or 1))
        lines = self.wrap(text[:500], room - smallest, smallest)
        return [*lines[:1], "".join(lines[1:2]) + "…" * (len(lines) > 2)], smallest

    def draw(self, canvas: Canvas, x: float, y: float, text: str, size: float) -> None:
        """Set a line from its left end.

        ReportLab does not position an accent that has no composed form, such as the stress mark
        on a Russian vowel, so each is centred on its letter here, and lifted clear of it.
        """
        line = canvas.beginText(x, y)
        line.setFont(self.name, size)
        start, letter, top = 0, " ", 0.0
        for at, char in enumerate("" if text.isascii() else text):
            if not unicodedata.combining(char):
                letter, top = char, self._bounds(char).top
                continue
            line.textOut(text[start:at])
            start = at + 1
            pen = x + self.width(text[:at], size)
            base, mark = self._bounds(letter), self._bounds(char)
            shift = base.middle[0] - mark.middle[0] - self.width(letter, 1)
            above = unicodedata.combining(char) == _ABOVE
            lift = max(top + 0.05 - mark.bottom, 0) if above else 0
            top = max(top, mark.top + lift)
            line.setTextOrigin(pen + shift * size, y + lift * size)
            line.textOut(char)
            line.setTextOrigin(pen, y)
        line.textOut(text[start:])
        canvas.drawText(line)

    def _bounds(self, char: str) -> Box:
        """Return a glyph's ink, as shares of the type size, upwards from the baseline."""
        face = self._face
        glyph = face.charToGlyph.get(ord(char), 0)
        start, end = face.glyphPos[glyph : glyph + 2]
        # A TrueType glyph starts with its number of contours and then its box. A space has none.
        box = face.get_chunk(face.get_table_pos("glyf")[0] + start + 2, 8) if start < end else b""
        edges = struct.unpack(">4h", box or bytes(8))
        left, bottom, right, top = (edge / face.unitsPerEm for edge in edges)
        return Box(left, top, right, bottom)


class Fonts(NamedTuple):
    """A typeface in two weights, so that `fonts[is_bold]` is one of them."""

    regular: Font
    bold: Font


@cache
def noto_sans() -> Fonts:
    """Return the usual typeface, which covers Latin, Greek and Cyrillic."""
    return Fonts(*(Font(bundled_font(code)) for code in ("notos", "notosbo")))


def fonts_for(text: str, path: str | PathLike[str] | None = None) -> Fonts:
    """Return a typeface for all that a document says, in the font at `path` where that can."""
    if path is None and not noto_sans().regular.lacks(text):
        return noto_sans()
    own = [] if path is None else [_opened(Path(path).read_bytes(), str(path))]
    line = _one_line(text)
    chars = {*_ALWAYS, _MISSING, *line, *unicodedata.normalize("NFKC", line)}
    codes = {ord(char) for char in chars if not _is_shaped(char)}
    try:
        weights = {"Regular": "notos", "Bold": "notosbo"}.items()
        return Fonts(*(Font(_merged(codes, name, _sources(own, code))) for name, code in weights))
    except Exception as error:  # fontTools reads a table only when it is needed
        raise PrintError(f"{path or 'a font'} cannot be read as a font: {error}") from None


def _sources(own: list[Any], noto: str) -> Iterator[Any]:
    """Yield the fonts in which to look for a character, the preferred one first."""
    yield from own
    yield from map(_bundled, (noto, "symbol2", "symbol1", "math"))
    yield _japanese()


@cache
def _bundled(code: str) -> Any:
    return _opened(bundled_font(code), code)


@cache
def _japanese() -> Any:
    from noto_cjk_sans_jp_regular import FONT_PATH  # type: ignore[import-untyped]

    return _opened(FONT_PATH.read_bytes(), "the Japanese font")


def _opened(data: bytes, name: str) -> Any:
    from fontTools import ttLib

    try:
        font = ttLib.TTFont(io.BytesIO(data), fontNumber=0)
    except Exception:
        raise PrintError(f"{name} is not a TrueType or OpenType font") from None
    if "OS/2" in font and font["OS/2"].fsType & 0xF == 2:
        raise PrintError(f"the licence of {name} does not let a PDF embed it")
    return font


def _merged(codes: set[int], weight: str, sources: Iterator[Any]) -> bytes:
    """Return one TrueType font of some characters, since ReportLab reads no other outlines."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    names: dict[int, str] = {}
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, {".notdef": 0}
    while codes - set(names) and (source := next(sources, None)):
        cmap, outlines = source.getBestCmap() or {}, source.getGlyphSet()
        scale = _EM / source["head"].unitsPerEm
        for code in sorted((codes - set(names)) & set(cmap)):
            recording, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
            outlines[cmap[code]].draw(recording)
            recording.replay(TransformPen(Cu2QuPen(pen, 1), (scale, 0, 0, scale, 0, 0)))
            name = names[code] = f"u{code:04X}"
            glyphs[name], widths[name] = pen.glyph(), round(outlines[cmap[code]].width * scale)
    builder = FontBuilder(_EM)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({n: (widths[n], glyph.xMin) for n, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    # ReportLab takes two fonts with one name for the same font.
    digest = hashlib.sha256(builder.font["glyf"].compile(builder.font) + repr(names).encode())
    name = f"Sudoku{digest.hexdigest()[:8]}-{weight}"
    builder.setupNameTable({"familyName": name, "styleName": weight, "psName": name})
    builder.save(file := io.BytesIO())
    return file.getvalue()


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if line.isascii():
        return printable(line)
    visible = (c for c in line if unicodedata.category(c) != "Cf")
    line = "".join(char for char in visible if ord(char) not in _VARIATION_SELECTORS)
    return unicodedata.normalize("NFC", printable(line)).strip()


def _is_shaped(char: str) -> bool:
    runs_leftwards = unicodedata.bidirectional(char) in ("R", "AL")
    return runs_leftwards or any(ord(char) in block for block in _SHAPED)
