"""The colours of the light and the dark theme. Those of the board are the core's."""

from __future__ import annotations

import attrs

from sudoku_core.drawing import INKS, Inks
from sudoku_core.play import COLOURS


@attrs.frozen
class _Like:
    """A colour that widgets share with a role on the board."""

    role: str

    def __get__(self, palette: Palette | None, _: type) -> str:
        return palette.board[self.role] if palette else self.role


@attrs.frozen(kw_only=True)
class Palette:
    board: Inks
    window: str
    button: str
    hover: str
    pressed: str
    disabled: str
    on_accent: str

    card = _Like("paper")
    ink = _Like("given")
    faint = _Like("coordinate")
    accent = _Like("entry")
    thin_line = _Like("thin-line")
    selected = _Like("selected")
    bad = _Like("bad")
    good = _Like("good")
    hint_line = _Like("hint-line")

    @property
    def colours(self) -> tuple[str, ...]:
        """The colours that a player gives to cells."""
        return tuple(self.board[f"colour-{number}"] for number in range(1, len(COLOURS) + 1))


LIGHT = Palette(
    board=INKS["light"],
    window="#f5f5f4",
    button="#e7e8ea",
    hover="#dcdee2",
    pressed="#cdd1d7",
    disabled="#a3a8b0",
    on_accent="#ffffff",
)
DARK = Palette(
    board=INKS["dark"],
    window="#1d2026",
    button="#333842",
    hover="#3e4450",
    pressed="#4a5160",
    disabled="#676e7a",
    on_accent="#12233d",
)


def mix(under: str, over: str, share: float) -> str:
    """Return the colour that `share` of `over` makes on `under`."""
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
