"""The colours. They are picked to stay apart on a terminal that has only 256."""

from __future__ import annotations

import os

import attrs
from textual.theme import Theme


@attrs.frozen(kw_only=True)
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
    colours: tuple[str, ...]

    def ground(self, tint: str) -> str | None:
        """Return the colour of one of a scene's tints."""
        return {
            "peer": self.raised,
            "selected": self.selected,
            "hint-house": self.hint_house,
            **dict.fromkeys(("same-digit", "spot", "pair"), self.same_digit),
            **dict.fromkeys(("hint-cell", "target"), self.hint_cell),
            **{f"colour-{number}": colour for number, colour in enumerate(self.colours, 1)},
        }.get(tint)

    @property
    def theme(self) -> Theme:
        """The same colours for Textual's own widgets."""
        return Theme(
            name=f"sudoku-{'dark' if self.dark else 'light'}",
            dark=self.dark,
            primary=self.accent,
            foreground=self.text,
            background=self.paper,
            surface=self.raised,
            panel=self.raised,
            variables={
                "block-cursor-background": self.accent,
                "block-cursor-foreground": self.paper,
                "scrollbar": self.thick_line,
                "scrollbar-background": self.raised,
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
    colours=("#642a2e", "#7a4a1e", "#28522c", "#245458", "#2a2e6a", "#582a5c"),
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
    colours=("#ffd0d0", "#ffdcb4", "#d0f2c8", "#c4f0f0", "#d4d4ff", "#f2d0f2"),
)


def palette_for(theme: str) -> Palette:
    """Return a theme's palette. `system` is dark, unless the terminal says that it is light."""
    if theme == "system":
        background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
        return LIGHT if background in ("7", "15") else DARK
    return LIGHT if theme == "light" else DARK
