"""The colours. They are picked to stay apart on a terminal that has only 256."""

from __future__ import annotations

import os

import attrs
from rich.color import Color, blend_rgb
from textual.theme import Theme

from sudoku_core.drawing import INKS

_BRANCH_COLOURS = 6
_BANDS = ("renban", "nabner", "whispers", "entropic", "modular", "zipper", "region-sum")


@attrs.frozen(kw_only=True, cache_hash=True)
class Palette:
    """Inks, then the grounds that cells can have."""

    dark: bool
    text: str
    muted: str
    thin_line: str
    thick_line: str
    accent: str
    bad: str
    good: str
    hint: str

    paper: str
    raised: str
    same_digit: str
    selected: str
    hint_house: str
    hint_cell: str
    target: str
    pair: str
    spot: str
    rule: str
    colours: tuple[str, ...]

    def ground(self, tint: str) -> str | None:
        """Return the colour of one of a scene's tints."""
        return {
            "peer": self.raised,
            "selected": self.selected,
            "hint-house": self.hint_house,
            "hint-cell": self.hint_cell,
            "target": self.target,
            "same-digit": self.same_digit,
            "spot": self.spot,
            "pair": self.pair,
            **{f"colour-{number}": colour for number, colour in enumerate(self.colours, 1)},
        }.get(tint)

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


DARK = Palette(
    dark=True,
    text="#e4e4e4",
    muted="#a8a8a8",
    thin_line="#444444",
    thick_line="#8a8a8a",
    accent="#87c3ff",
    bad="#ff8787",
    good="#87d787",
    hint="#ffd787",
    paper="#1c1c1c",
    raised="#2e2e2e",
    same_digit="#264066",
    selected="#2e5f87",
    hint_house="#3d3824",
    hint_cell="#75581c",
    target="#1f6a2e",
    pair="#4a2e64",
    spot="#1c5054",
    rule="#444444",
    colours=("#28522c", "#7a4a1e", "#462a78", "#245458", "#6e2a46", "#585858"),
)
LIGHT = Palette(
    dark=False,
    text="#1c1c1c",
    muted="#626262",
    thin_line="#c6c6c6",
    thick_line="#626262",
    accent="#1a5fb4",
    bad="#c01c28",
    good="#1c7028",
    hint="#875f00",
    paper="#fafafa",
    raised="#eaeaea",
    same_digit="#d4e4ff",
    selected="#afd7ff",
    hint_house="#fff6d7",
    hint_cell="#ffdc87",
    target="#afeeb4",
    pair="#f2d7ff",
    spot="#d0f6f6",
    rule="#dadada",
    colours=("#d0f2c8", "#ffdcb4", "#d7c8ff", "#b4ecf0", "#ffd0e4", "#c6c6c6"),
)


def palette_for(theme: str) -> Palette:
    """Return a theme's palette. `system` is dark, unless the terminal says that it is light."""
    if theme == "system":
        background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
        return LIGHT if background in ("7", "15") else DARK
    return LIGHT if theme == "light" else DARK
