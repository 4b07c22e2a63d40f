"""Colours, fonts, sizes and ttk styles. Sizes follow the measured font, as `tk scaling` can lie."""

from __future__ import annotations

import math
import tkinter as tk
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from tkinter import font as tkfont
from tkinter import ttk
from typing import Any

from sudoku_core.drawing import INKS
from sudoku_core.play import COLOURS

Font = tuple[str, int, str]

_POINTS = 10
_LINE_AT_96_DPI = 17  # pixels

# The window's own colours, light and dark. Any other name is a role on the board.
_COLOURS = {
    "window": ("#f5f5f4", "#1d2026"),
    "button": ("#e7e8ea", "#333842"),
    "hover": ("#dcdee2", "#3e4450"),
    "pressed": ("#cdd1d7", "#4a5160"),
    "disabled": ("#a3a8b0", "#676e7a"),
    "accent-hover": ("#1f53a6", "#9dc2fc"),
    "on-accent": ("#ffffff", "#12233d"),
}
_ROLES = {"card": "paper", "ink": "given", "faint": "coordinate", "accent": "entry"}

# The rounded face of each style: its fill and any ring, by state. The first state that fits counts.
_TOUCHED = {
    "selected focus": "selected ink",
    "selected": "selected accent",
    "pressed": "pressed",
    "focus": "button accent",
    "active !disabled": "hover",
}
_FACES = {
    "TButton": {**_TOUCHED, "": "button"},
    "Flat.TButton": {**_TOUCHED, "": "window"},
    "Accent.TButton": {
        "disabled": "button",
        "focus": "accent ink",
        "active": "accent-hover",
        "": "accent",
    },
    "Won.TButton": {"selected": "colour-1 accent", "": "colour-1"},
    "Begun.TButton": {"selected": "colour-2 accent", "": "colour-2"},
    **{
        f"{colour}.Pad.TButton": {"selected": f"{colour} accent", "pressed": "pressed", "": colour}
        for colour in (f"colour-{number}" for number, _ in enumerate(COLOURS, 1))
    },
    "Card.TFrame": {"": "card"},
    "TEntry": {"focus": "card accent", "": "card thin-line"},
}
_INSIDE = {"TButton": "Label.label", "TFrame": "Frame.padding", "TEntry": "Entry.textarea"}


class Theme:
    """The look of one Tk `root`. `inks` are those of the board."""

    def __init__(self, root: tk.Tk, dark: bool = False) -> None:
        self.root, self.system = root, root.tk.call("tk", "windowingsystem")
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont"):
            font = tkfont.nametofont(name, root)
            if self.system == "x11" or font.actual("size") < _POINTS:  # Windows has 9
                font.configure(size=_POINTS)
        usual = tkfont.nametofont("TkDefaultFont", root)
        self.family, self._points = usual.actual("family"), usual.actual("size")
        self._scale = max(1.0, usual.metrics("linespace") / _LINE_AT_96_DPI)
        self.zoom, self.dark = 1.0, not dark
        # The faces, by their colours and whether their ring is bold.
        self._images: dict[tuple[str, bool], Any] = defaultdict(lambda: tk.PhotoImage(master=root))
        self._followers: list[tuple[tk.Misc, Callable[[], object]]] = []
        self._style = ttk.Style(root)
        self._style.theme_use("clam")
        self._lay_out()
        self.use(dark)

    def px(self, pixels: float) -> int:
        """Scale a length that is right at 96 DPI in a window of the usual size."""
        return round(pixels * self._scale * self.zoom)

    def colour(self, name: str) -> str:
        return _COLOURS[name][self.dark] if name in _COLOURS else self.inks[_ROLES.get(name, name)]

    def font(self, share: float = 1, style: str = "") -> Font:
        """Return a font of so many times the usual size. Its style may be bold or underline."""
        return self.family, int(self._points * share * self.zoom + 0.05), style

    def measure(self, text: str, font: Font) -> int:
        return int(self.root.tk.call("font", "measure", font, text))

    def follow(self, widget: tk.Misc, paint: Callable[[], object]) -> None:
        """Call `paint` now, and at each change of colours or zoom while `widget` exists."""
        self._followers.append((widget, paint))
        paint()

    def set_zoom(self, factor: float) -> None:
        """Make text and lengths so many times their usual size."""
        if factor != self.zoom:
            self.zoom = factor
            self._restyle()

    def use(self, dark: bool) -> None:
        """Turn to the dark colours or the light ones."""
        if dark == self.dark:
            return
        self.dark, self.inks = dark, INKS["dark" if dark else "light"]
        for (names, is_bold), image in self._images.items():
            fill, *ring = map(self.colour, names.split())
            data = _rounded(self._scale, is_bold, self.colour("window"), *ring or [fill], fill)
            image.configure(data=data, format="PPM")
        self.root.configure(background=self.colour("window"))
        for option, name in (("background", "window"), ("foreground", "ink")):
            self.root.option_add(f"*Menu.{option}", self.colour(name))
            self.root.option_add(f"*TkFDialog*{option}", self.colour(name))
        self._restyle()

    def icon(self, side: int) -> tk.PhotoImage:
        """Return the program's icon: one box of a grid, with three cells filled."""
        image = tk.PhotoImage(master=self.root, width=side, height=side)
        image.put(INKS["light"]["entry"], to=(0, 0, side, side))
        gap = max(1, side // 16)
        pitch = (side - gap) // 3
        start = (side - 3 * pitch + gap) // 2
        for cell in range(9):
            x, y = start + cell % 3 * pitch, start + cell // 3 * pitch
            colour = {1: "#ffc933", 5: "#9cc2ff", 6: "#9cc2ff"}.get(cell, "#ffffff")
            image.put(colour, to=(x, y, x + pitch - gap, y + pitch - gap))
        return image

    def _lay_out(self) -> None:
        def image(state: str, names: str) -> Any:
            return self._images[names, "focus" in state or "colour" in names]

        def nest(element: str, *inner: str) -> Any:
            return [(element, {"sticky": "nsew"} | ({"children": nest(*inner)} if inner else {}))]

        style = self._style
        size: Any = {"border": self.px(6), "padding": 0, "width": 1, "height": 1, "sticky": "nsew"}
        for name, faces in _FACES.items():
            states: Any = ((*state.split(), image(state, faces[state])) for state in faces if state)
            style.element_create(f"{name}.face", "image", image("", faces[""]), *states, **size)
            style.layout(name, nest(f"{name}.face", "Label.padding", _INSIDE[name.split(".")[-1]]))
        style.layout("Treeview", nest("Treeview.treearea"))
        for way in ("Vertical", "Horizontal"):
            bar = f"{way}.Scrollbar"
            style.layout(f"{way}.TScrollbar", nest(f"{bar}.trough", f"{bar}.thumb"))

    def _restyle(self) -> None:
        px, font, colour = self.px, self.font, self.colour
        configure, by_state = self._style.configure, self._style.map
        window, card, ink, faint, accent = map(colour, ("window", "card", "ink", "faint", "accent"))
        body = ("background", "lightcolor", "darkcolor")
        configure(".", **dict.fromkeys((*body, "bordercolor", "troughcolor"), window))
        configure(".", foreground=ink, insertcolor=ink, arrowcolor=ink, selectforeground=ink)
        configure(".", font=font(), fieldbackground=card, selectbackground=colour("selected"))
        by_state(".", background=[], foreground=[("disabled", colour("disabled"))])
        configure("TButton", padding=(px(12), px(7)), anchor="center", width=0)
        inks = [("disabled", colour("disabled")), ("selected", accent)]
        by_state("TButton", background=[], foreground=inks)
        for name in ("Row", "Row.Accent", "Row.Flat"):  # their row gives them their width
            configure(f"{name}.TButton", padding=(px(2) if "Flat" in name else 0, px(7)))
        configure("Accent.TButton", foreground=colour("on-accent"))
        configure("Faint.Flat.TButton", foreground=faint, font=font(0.9), padding=px(4))
        configure("List.Flat.TButton", anchor="w", padding=(px(8), 0))
        for name in ("Bold.Flat.TButton", "Bold.List.Flat.TButton"):  # headings among buttons
            configure(name, font=font(1, "bold"), padding=(px(2), 0))
            by_state(name, foreground=[("disabled", ink)])
        configure("Tile.Flat.TButton", font=font(0.9), padding=px(4), compound="top")
        configure("Pad.TButton", font=font(1.7), padding=0)
        configure("Counted.Pad.TButton", padding=(0, 0, 0, px(13)))
        configure("Spent.Counted.Pad.TButton", foreground=colour("disabled"))
        configure("Faint.TLabel", foreground=faint, font=font(0.9))
        configure("Count.TLabel", foreground=faint, font=font(0.8), background=colour("button"))
        grounds = [("selected", colour("selected")), ("active", colour("hover"))]
        by_state("Count.TLabel", background=grounds)
        configure("Link.TLabel", foreground=accent, font=font(1, "underline"))
        configure("Card.Link.TLabel", background=card, padding=(px(6), px(2)))
        configure("Bad.TLabel", foreground=colour("bad"), font=font(0.9, "bold"))
        configure("Name.TLabel", font=font(0.9, "bold"))
        configure("Bold.TLabel", font=font(1, "bold"))
        configure("Heading.TLabel", font=font(1.3, "bold"), padding=(0, 0, 0, px(2)))
        configure("Clock.TLabel", font=font(1.3))
        configure("TEntry", padding=px(7))
        configure("Treeview", background=card, font=font(), rowheight=px(26))
        by_state("Treeview", background=grounds[:1], foreground=[("selected", ink)])
        configure("Heading", background=card, foreground=faint, font=font(0.9), relief="flat")
        configure("Heading", padding=(px(3), px(5)))
        thumb, bar = dict.fromkeys(body, colour("pressed")), dict.fromkeys(body, accent)
        configure("TScrollbar", gripcount=0, arrowsize=px(9), **thumb)
        by_state("TScrollbar", None, **{part: [("disabled", window)] for part in body})
        configure("TProgressbar", troughcolor=colour("button"), **bar)
        configure("TScale", troughcolor=colour("button"), **bar)
        configure("TScale", gripcount=0, arrowsize=px(14), sliderlength=px(18))
        self._followers = [pair for pair in self._followers if pair[0].winfo_exists()]
        for _, paint in self._followers:
            paint()


def _rounded(scale: float, is_bold: bool, *colours: str) -> bytes:
    """Return a smooth, rounded square as PPM data, given its ground, its ring and its fill."""
    # It is large, since ttk tiles the middle of a picture one copy at a time.
    radius, middle, ring = round(6 * scale), round(84 * scale), round((1 + is_bold) * scale)
    channels = list(zip(*(bytes.fromhex(colour[1:]) for colour in colours), strict=True))
    offsets = [radius - at - 0.5 for at in range(radius)] + [0]

    @cache
    def shade(depth: float) -> bytes:
        covered, filled = min(1, max(0, depth)), min(1, max(0, depth - ring))
        mixed = (out + (rim + (own - rim) * filled - out) * covered for out, rim, own in channels)
        return bytes(map(round, mixed))

    def mirrored(parts: list[bytes]) -> bytes:
        return b"".join([*parts[:-1], parts[-1] * middle, *parts[-2::-1]])

    rows = [mirrored([shade(radius + 0.5 - math.hypot(x, y)) for x in offsets]) for y in offsets]
    return b"P6 %d %d 255\n" % (2 * radius + middle, 2 * radius + middle) + mirrored(rows)
