"""The colour of each role: in a light window, in a dark one, and on paper in black and white."""

from __future__ import annotations

import re
from collections.abc import Mapping

_COLOURS = {
    # The board and its writing
    "paper": ("#ffffff", "#272b33", "#ffffff"),
    "thin-line": ("#d3d7de", "#3f4551", "#707070"),
    "thin-line-over": ("#1f253048", "#1f253048", "#00000090"),  # a setter's colours
    "thick-line": ("#414a59", "#8791a1", "#000000"),
    "coordinate": ("#59616e", "#aab2bf", "#4d4d4d"),
    "given": ("#1f2530", "#e9ecf1", "#000000"),
    "entry": ("#1f5fc4", "#8ab8ff", "#000000"),
    "note": ("#505865", "#b6bdc9", "#333333"),
    "ghost": ("#a3a8b0", "#737b88", "#999999"),
    "bad": ("#b81d2c", "#ff9aa0", "#000000"),
    "good": ("#17703b", "#77d69a", "#000000"),
    # Highlights
    "selection": ("#1f5fc4", "#8ab8ff", "#000000"),
    "selected": ("#cfe0fb", "#2f4568", "#dedede"),
    "peer": ("#eff3f9", "#2e343f", "#f4f4f4"),
    "same-digit": ("#d9e5f8", "#33425c", "#e6e6e6"),
    "bright-note": ("#c3d8f8", "#34507d", "#dedede"),
    "spot": ("#e3f4f6", "#273c43", "#eeeeee"),
    "pair": ("#f3e9fc", "#3a324b", "#eeeeee"),
    "bad-cell": ("#fde3e4", "#512c33", "#dedede"),
    "heat": ("#ffd9ae", "#573b1d", "#dedede"),
    "fog": ("#b4b8bf", "#14161b", "#bfbfbf"),
    "glow": ("#9be3b0", "#2f7449", "#dedede"),
    "colour-1": ("#c4ecc8", "#27492f", "#dedede"),
    "colour-2": ("#ffd9ae", "#573b1d", "#dedede"),
    "colour-3": ("#e2d0f7", "#453463", "#dedede"),
    "colour-4": ("#b5e8ee", "#1d4850", "#dedede"),
    "colour-5": ("#fbcfe3", "#582c43", "#dedede"),
    "colour-6": ("#dddddd", "#45474b", "#dedede"),
    "pen-1": ("#23923f", "#62cf7f", "#4d4d4d"),
    "pen-2": ("#e07800", "#ffab4d", "#4d4d4d"),
    "pen-3": ("#8d4fd6", "#c19bf5", "#4d4d4d"),
    "pen-4": ("#0f93a3", "#5fd4e0", "#4d4d4d"),
    "pen-5": ("#d93f88", "#ff8fc2", "#4d4d4d"),
    "pen-6": ("#6b7078", "#a9aeb6", "#4d4d4d"),
    # Proofs
    "hint-house": ("#fdf7df", "#38372e", "#f4f4f4"),
    "hint-cell": ("#fbe9a7", "#514822", "#e6e6e6"),
    "hint-line": ("#a87a00", "#d9b23f", "#4d4d4d"),
    "sightline": ("#ecc655", "#9c8133", "#b3b3b3"),
    "target": ("#cdf0d6", "#24503a", "#d6d6d6"),
    "pattern": ("#1f5fc4", "#8ab8ff", "#000000"),
    "branch-1": ("#7b2fb5", "#d3a4ff", "#000000"),
    "branch-2": ("#00717d", "#5fd4e0", "#000000"),
    "branch-3": ("#a84f00", "#ffb469", "#000000"),
    "branch-4": ("#1f4fd0", "#93b4ff", "#000000"),
    "branch-5": ("#b01878", "#ff9ad5", "#000000"),
    "branch-6": ("#5d6600", "#c9d65c", "#000000"),
    # Rules. What lies under digits is pale. A role that is not listed is drawn as `rule`.
    "rule": ("#59616e", "#aab2bf", "#333333"),
    "clue": ("#1f2530", "#e9ecf1", "#000000"),
    "sum": ("#1f2530", "#e9ecf1", "#000000"),
    "letter": ("#1f2530", "#e9ecf1", "#000000"),
    "letter-disc": ("#ffffff", "#272b33", "#ffffff"),
    "cage": ("#59616e", "#9aa3b1", "#000000"),
    "shade": ("#e9ebee", "#383e48", "#e3e3e3"),
    "shade-edge": ("#b4b9c2", "#616978", "#8c8c8c"),
    "parity": ("#d2d5db", "#4b525f", "#cfcfcf"),
    "thermometer": ("#d2d5db", "#4b525f", "#cfcfcf"),
    "arrow": ("#9ba2ad", "#788191", "#808080"),
    "diagonal": ("#9cc3ea", "#466a93", "#a6a6a6"),
    "white-dot": ("#ffffff", "#f2f4f7", "#ffffff"),
    "black-dot": ("#1f2530", "#050608", "#000000"),
    "dot-edge": ("#1f2530", "#aab2bf", "#000000"),
    "palindrome": ("#d2d5db", "#4b525f", "#cfcfcf"),
    "renban": ("#ecc0f2", "#683d73", "#cfcfcf"),
    "nabner": ("#f3dc82", "#665a22", "#cfcfcf"),
    "whispers": ("#a9e6ac", "#2c6338", "#cfcfcf"),
    "entropic": ("#ffcdb0", "#77492f", "#cfcfcf"),
    "modular": ("#9fe0d8", "#21615c", "#cfcfcf"),
    "zipper": ("#d3cdfb", "#4e4787", "#cfcfcf"),
    "region-sum": ("#b0d6fb", "#2c5583", "#cfcfcf"),
    "parity-line": ("#f9b9b9", "#7d3539", "#cfcfcf"),
    "lockout": ("#a5d8f3", "#2f6687", "#a6a6a6"),
    "sequence": ("#dcc3a5", "#69533a", "#cfcfcf"),
    "sum-line": ("#ced49a", "#565c2a", "#cfcfcf"),
    "same-difference": ("#9ceaf0", "#1e666d", "#cfcfcf"),
    "group-line": ("#ffc982", "#7d5317", "#cfcfcf"),
    "between": ("#a9b6d6", "#66759b", "#a6a6a6"),
    "double-arrow": ("#e5a5a5", "#9a5c60", "#a6a6a6"),
    "column-indexer": ("#fbe2e0", "#463036", "#e3e3e3"),
    "row-indexer": ("#dcecfb", "#2b3b50", "#e3e3e3"),
    "box-indexer": ("#dff3df", "#2b4135", "#e3e3e3"),
}
_LITERAL = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")


def has_colour(role: str) -> bool:
    """Say whether a role has a colour of its own, or is drawn as any rule is."""
    return role != "rule" and bool(role in _COLOURS or _LITERAL.fullmatch(role))


class Inks:
    """A palette for figures: `inks[role]` is a colour such as `#1f5fc4`.

    Roles combine: `heat*0.4` is that much of a tint on the paper, and `shade+peer` is one tint
    laid over another. `~peer` looks the same as `peer` on the paper, but lets a drawing under it
    show: it is given with its opacity, as `#rrggbbaa`. A colour stands for itself.
    `weights` are factors that widen some roles' outlines.
    """

    def __init__(
        self, colours: Mapping[str, str], weights: Mapping[str, float] | None = None
    ) -> None:
        self._colours, self.weights = dict(colours), dict(weights or {})

    def __getitem__(self, role: str) -> str:
        if role in self._colours:
            return self._colours[role]
        if _LITERAL.fullmatch(role):
            return role
        if role.startswith("~"):  # A highlight must not hide a drawing, but a player's colour may.
            return self._translucent(self[role[1:]], 0.5 if "colour-" in role else 0.2)
        paper = bytes.fromhex(self._colours["paper"][1:])
        blend: list[float] = list(paper)
        for layer in role.split("+"):
            name, _, strength = layer.partition("*")
            unlisted = name if _LITERAL.fullmatch(name) else self._colours["rule"]
            tint = bytes.fromhex(self._colours.get(name, unlisted)[1:7])
            share = float(strength) if strength.replace(".", "", 1).isdecimal() else 1.0
            blend = [b + (t - p) * share for b, t, p in zip(blend, tint, paper, strict=True)]
        return _spelt(blend)

    __iter__ = None

    def _translucent(self, colour: str, least: float) -> str:
        pairs = list(zip(bytes.fromhex(colour[1:]), bytes.fromhex(self["paper"][1:]), strict=False))
        needed = (abs(t - p) / (p if t < p else 255 - p) for t, p in pairs if t != p)
        opacity = max([least, *needed])
        return _spelt([*(p + (t - p) / opacity for t, p in pairs), 255 * opacity])


def _spelt(channels: list[float]) -> str:
    return "#" + bytes(round(min(255, max(0, channel))) for channel in channels).hex()


_LIGHT, _DARK, _PRINT = ({role: own[at] for role, own in _COLOURS.items()} for at in range(3))

# Thin lines must be dark to print, so only their width sets the thick ones apart.
INKS = {"light": Inks(_LIGHT), "dark": Inks(_DARK), "print": Inks(_PRINT, {"thick-line": 1.5})}
"""The palettes: `light`, `dark`, and `print`, which has only black and greys."""
