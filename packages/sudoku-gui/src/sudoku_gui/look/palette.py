"""The colours of the light and the dark theme."""

from __future__ import annotations

import attrs


@attrs.frozen(kw_only=True)
class Palette:
    window: str
    card: str
    button: str
    hover: str
    pressed: str
    ink: str
    faint: str
    disabled: str
    accent: str
    on_accent: str
    thin_line: str
    thick_line: str
    house: str
    same_digit: str
    selected: str
    bad: str
    bad_cell: str
    good: str
    hint_house: str
    hint_cell: str
    hint_line: str
    link: str
    colours: tuple[str, ...]


LIGHT = Palette(
    window="#f5f5f4",
    card="#ffffff",
    button="#e7e8ea",
    hover="#dcdee2",
    pressed="#cdd1d7",
    ink="#1f2530",
    faint="#59616e",
    disabled="#a3a8b0",
    accent="#1f5fc4",
    on_accent="#ffffff",
    thin_line="#d3d7de",
    thick_line="#414a59",
    house="#eff3f9",
    same_digit="#d9e5f8",
    selected="#cfe0fb",
    bad="#b81d2c",
    bad_cell="#fde3e4",
    good="#17703b",
    hint_house="#fdf7df",
    hint_cell="#fbe9a7",
    hint_line="#a87a00",
    link="#7b2fb5",
    colours=("#c4ecc8", "#ffd9ae", "#e2d0f7", "#b5e8ee", "#fbcfe3", "#dddddd"),
)
DARK = Palette(
    window="#1d2026",
    card="#272b33",
    button="#333842",
    hover="#3e4450",
    pressed="#4a5160",
    ink="#e9ecf1",
    faint="#aab2bf",
    disabled="#676e7a",
    accent="#8ab8ff",
    on_accent="#12233d",
    thin_line="#3f4551",
    thick_line="#8791a1",
    house="#2e343f",
    same_digit="#33425c",
    selected="#2f4568",
    bad="#ff9aa0",
    bad_cell="#512c33",
    good="#77d69a",
    hint_house="#38372e",
    hint_cell="#514822",
    hint_line="#d9b23f",
    link="#d3a4ff",
    colours=("#27492f", "#573b1d", "#453463", "#1d4850", "#582c43", "#45474b"),
)


def mix(under: str, over: str, share: float) -> str:
    """Return the colour that `share` of `over` makes on `under`."""
    pairs = zip(bytes.fromhex(under[1:]), bytes.fromhex(over[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
