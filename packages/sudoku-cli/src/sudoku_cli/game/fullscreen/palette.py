"""The colours. They are picked to stay apart on a terminal that has only 256."""

from __future__ import annotations

import os

import attrs
from rich.color import Color, blend_rgb
from textual.theme import Theme

from sudoku_core.drawing import INKS

_BRANCH_COLOURS = 6
_BANDS = ("renban", "nabner", "whispers", "entropic", "modular", "zipper", "region-sum")

# The grounds of a scene's tints, in the dark theme and in the light.
_GROUNDS = {
    "peer": ("#2e2e2e", "#eaeaea"),
    "selected": ("#2e5f87", "#afd7ff"),
    "hint-house": ("#3d3824", "#fff6d7"),
    "hint-cell": ("#75581c", "#ffdc87"),
    "target": ("#1f6a2e", "#afeeb4"),
    "same-digit": ("#264066", "#d4e4ff"),
    "spot": ("#1c5054", "#d0f6f6"),
    "pair": ("#4a2e64", "#f2d7ff"),
    "colour-1": ("#28522c", "#d0f2c8"),
    "colour-2": ("#7a4a1e", "#ffdcb4"),
    "colour-3": ("#462a78", "#d7c8ff"),
    "colour-4": ("#245458", "#b4ecf0"),
    "colour-5": ("#6e2a46", "#ffd0e4"),
    "colour-6": ("#585858", "#c6c6c6"),
}


@attrs.frozen
class _Colour:
    dark: str
    light: str

    def __get__(self, palette: Palette | None, _: type) -> str:
        return self.dark if palette and palette.dark else self.light


@attrs.frozen
class Palette:
    dark: bool

    text = _Colour("#e4e4e4", "#1c1c1c")
    muted = _Colour("#a8a8a8", "#626262")
    thin_line = _Colour("#444444", "#c6c6c6")
    thick_line = _Colour("#8a8a8a", "#626262")
    accent = _Colour("#87c3ff", "#1a5fb4")
    bad = _Colour("#ff8787", "#c01c28")
    good = _Colour("#87d787", "#1c7028")
    hint = _Colour("#ffd787", "#875f00")
    paper = _Colour("#1c1c1c", "#fafafa")
    raised = _Colour("#2e2e2e", "#eaeaea")
    selected = _Colour("#2e5f87", "#afd7ff")
    rule = _Colour("#444444", "#dadada")

    def ground(self, tint: str) -> str | None:
        """Return the colour of one of a scene's tints."""
        return _GROUNDS[tint][not self.dark] if tint in _GROUNDS else None

    def colour(self, number: int) -> str | None:
        """Return one of the player's colours, from 1."""
        return self.ground(f"colour-{number}")

    def shade(self, role: str) -> str:
        """Return the ground of a rule's cells. Lines that differ only in colour keep theirs."""
        return self._ink(role) if role in _BANDS or role.endswith("indexer") else self.rule

    def branch(self, number: int) -> str:
        """Return the ink of a chain's branch, counted from 0."""
        return self._ink(f"branch-{number % _BRANCH_COLOURS + 1}")

    def glow(self, strength: float) -> str:
        """Return the ground of a cell in the wave of a win."""
        paper, glow = (Color.parse(ink).get_truecolor() for ink in (self.paper, self._ink("glow")))
        return blend_rgb(paper, glow, round(strength, 1)).hex

    def _ink(self, role: str) -> str:
        return INKS["dark" if self.dark else "light"][role]

    @property
    def theme(self) -> Theme:
        """The colours of Textual's own widgets."""
        return Theme(
            name=f"sudoku-{'dark' if self.dark else 'light'}",
            dark=self.dark,
            primary=self.accent,
            foreground=self.text,
            background=self.paper,
            surface=self.paper,
            panel=self.raised,
            accent=self.hint,
            error=self.bad,
            variables={
                "footer-background": self.paper,
                "footer-key-foreground": self.accent,
                "footer-description-foreground": self.muted,
                "block-cursor-background": self.selected,
                "block-cursor-foreground": self.text,
                "scrollbar": self.thick_line,
                "scrollbar-background": self.paper,
            },
        )


DARK, LIGHT = Palette(dark=True), Palette(dark=False)


def palette_for(theme: str) -> Palette:
    """Return a theme's palette. `system` is dark, unless the terminal says that it is light."""
    if theme == "system":
        background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
        return LIGHT if background in ("7", "15") else DARK
    return LIGHT if theme == "light" else DARK
