"""The embedded typeface: what it can print, and how text is fitted and set in it.

Noto Sans covers Latin, Greek and Cyrillic. It has no letters of the scripts that need shaping or
run from right to left, so a title in one of those is refused as any missing character is.
"""

from __future__ import annotations

import io
import struct
import unicodedata
from functools import cache
from typing import NamedTuple

import pymupdf_fonts  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sudoku_core.errors import PrintError
from sudoku_core.text import printable

LEADING = 1.35
"""The distance between the lines of a paragraph, in type sizes."""

_LONGEST = 500  # characters; more than any page has room for, so the rest need not be measured
_VARIATION_SELECTORS = range(0xFE00, 0xFE10)
_ABOVE = 230  # Unicode's combining class for a mark over its letter


class _Bounds(NamedTuple):
    """A glyph's ink, as shares of the type size."""

    left: float
    bottom: float
    right: float
    top: float


class Font:
    """One weight of the typeface."""

    def __init__(self, name: str, code: str) -> None:
        font = TTFont(name, io.BytesIO(pymupdf_fonts.myfont(code)))
        pdfmetrics.registerFont(font)
        self.name = name
        self._face = font.face
        self.digit_height = self._bounds("1").top

    def typeset(self, text: str, longest: int | None = _LONGEST) -> str:
        """Return a user's text as one line that this font can print, or raise `PrintError`."""
        line = " ".join(text.split())[:longest]
        visible = printable("".join(char for char in line if not _is_invisible(char)))
        return "".join(map(self._glyphs_for, unicodedata.normalize("NFC", visible))).strip()

    def _glyphs_for(self, char: str) -> str:
        # The second form turns a full-width digit, say, into a plain one.
        for form in (char, unicodedata.normalize("NFKC", char)):
            if all(self._face.charToGlyph.get(ord(part)) for part in form):
                return form
        name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
        raise PrintError(f"the font has no {char!r} ({name}); it covers Latin, Greek and Cyrillic")

    def width(self, text: str, size: float) -> float:
        return float(pdfmetrics.stringWidth(text, self.name, size))

    def fit(
        self, text: str, room: float, largest: float, smallest: float
    ) -> tuple[list[str], float]:
        """Return one or two lines, and a type size, that fit `room`: shrink, wrap, then cut."""
        if self.width(text, smallest) <= room:
            return [text], min(largest, room / (self.width(text, 1) or 1))
        end = self._fitting(text, room, smallest)
        if " " in text[end // 2 : end + 1]:
            end = text.rindex(" ", 0, end + 1)
        first, second = text[:end], text[end:].lstrip()
        if self.width(second, smallest) > room:
            end = self._fitting(second, room - self.width("…", smallest), smallest)
            second = second[:end].rstrip() + "…"
        return [first, second], smallest

    def wrap(self, text: str, room: float, size: float) -> list[str]:
        """Return a paragraph's lines. A word is broken only if it is longer than one."""
        lines = []
        while text:
            end = max(1, self._fitting(text, room, size))
            if end < len(text) and " " in text[: end + 1]:
                end = text.rindex(" ", 0, end + 1)
            lines.append(text[:end])
            text = text[end:].lstrip()
        return lines

    def _fitting(self, text: str, room: float, size: float) -> int:
        """Return how many of the first characters fit."""
        for count, char in enumerate(text):
            room -= self.width(char, size)
            if room < 0:
                return count
        return len(text)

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
            shift = (base.left + base.right - mark.left - mark.right) / 2 - self.width(letter, 1)
            above = unicodedata.combining(char) == _ABOVE
            lift = max(top + 0.05 - mark.bottom, 0) if above else 0
            top = max(top, mark.top + lift)
            line.setTextOrigin(pen + shift * size, y + lift * size)
            line.textOut(char)
            line.setTextOrigin(pen, y)
        line.textOut(text[start:])
        canvas.drawText(line)

    def _bounds(self, char: str) -> _Bounds:
        face = self._face
        glyph = face.charToGlyph[ord(char)]
        start, end = face.glyphPos[glyph : glyph + 2]
        if start == end:  # a space
            return _Bounds(0, 0, 0, 0)
        # A TrueType glyph starts with its number of contours and then its bounding box.
        box = struct.unpack(">4h", face.get_chunk(face.get_table_pos("glyf")[0] + start + 2, 8))
        return _Bounds(*(edge / face.unitsPerEm for edge in box))


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or ord(char) in _VARIATION_SELECTORS


@cache
def regular() -> Font:
    return Font("Sudoku-Regular", "notos")


@cache
def bold() -> Font:
    return Font("Sudoku-Bold", "notosbo")
