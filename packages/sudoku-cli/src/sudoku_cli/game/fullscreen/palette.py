"""The colours. They are picked to stay apart on a terminal that has only 256."""

from __future__ import annotations

import os
from functools import cache
from typing import Any, NamedTuple

from rich.color import Color, blend_rgb
from rich.style import Style
from textual.theme import Theme

from sudoku_core.drawing import INKS

# By role, in the dark theme and in the light: the inks, and then the grounds of a scene's tints.
COLOURS = {
    "text": ("#e4e4e4", "#1c1c1c"),
    "faint": ("#a8a8a8", "#626262"),
    "thin": ("#444444", "#c6c6c6"),
    "thick": ("#8a8a8a", "#626262"),
    "accent": ("#87c3ff", "#1a5fb4"),
    "bad": ("#ff8787", "#c01c28"),
    "good": ("#87d787", "#1c7028"),
    "hint": ("#ffd787", "#875f00"),
    "paper": ("#1c1c1c", "#fafafa"),
    "rule": ("#444444", "#dadada"),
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


class Palette(NamedTuple):
    """A theme. If it is `mono`, the terminal shows none of its colours."""

    dark: bool
    mono: bool = False

    @classmethod
    def named(cls, theme: str) -> Palette:
        """Return a theme's palette. `system` is dark, unless the terminal says that it is light."""
        says_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
        is_dark = theme == "dark" or (theme == "system" and not says_light)
        return cls(is_dark, bool(os.environ.get("NO_COLOR")))

    def colour(self, role: str) -> str:
        """Return the colour of one of our roles or the drawing's. `#rrggbb` stands for itself."""
        if role in COLOURS:
            return COLOURS[role][not self.dark]
        return INKS["dark" if self.dark else "light"][role] if role[:1].isalpha() else role

    @cache  # noqa: B019 - there are four palettes, and a style costs more than drawing a cell
    def __call__(self, ink: str = "", ground: str = "", **type: Any) -> Style:
        """Return the style for an ink on a ground, each by its role, and a type such as `bold`."""
        return Style(color=self.colour(ink) or None, bgcolor=self.colour(ground) or None, **type)

    def glow(self, strength: float) -> str:
        """Return the ground of a cell in the wave of a win."""
        paper, glow = (Color.parse(self.colour(role)).get_truecolor() for role in ("paper", "glow"))
        return blend_rgb(paper, glow, round(strength, 1)).hex

    @property
    def theme(self) -> Theme:
        """The colours of Textual's own widgets."""
        roles = {"primary": "accent", "foreground": "text", "accent": "hint", "error": "bad"}
        roles |= {"background": "paper", "surface": "paper", "panel": "peer"}
        details = {"scrollbar": "thick", "scrollbar-background": "paper"}
        details |= {"block-cursor-background": "selected", "block-cursor-foreground": "text"}
        colours: dict[str, Any] = {name: self.colour(role) for name, role in roles.items()}
        variables = {name: self.colour(role) for name, role in details.items()}
        return Theme(f"sudoku-{self.dark}", dark=self.dark, variables=variables, **colours)
