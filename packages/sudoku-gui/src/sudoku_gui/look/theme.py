"""Fonts, sizes and ttk styles. Sizes follow the measured font, since `tk scaling` can lie."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from tkinter import font as tkfont
from tkinter import ttk
from typing import Any

from sudoku_gui.look.palette import LIGHT, Palette, mix
from sudoku_gui.look.pictures import rounded

_POINTS = 10
_LINE_AT_96_DPI = 17  # pixels


class Theme:
    """The look of one Tk root."""

    def __init__(self, root: tk.Tk, palette: Palette = LIGHT) -> None:
        self._root = root
        on_x11 = root.tk.call("tk", "windowingsystem") == "x11"
        for name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkHeadingFont"):
            font = tkfont.nametofont(name, root)
            if on_x11 or font.actual("size") < _POINTS:  # Windows has 9; a larger choice is kept
                font.configure(size=_POINTS)
        usual = tkfont.nametofont("TkDefaultFont", root)
        self._family, self._points = usual.actual("family"), usual.actual("size")
        self._scale = max(1.0, usual.metrics("linespace") / _LINE_AT_96_DPI)
        self._zoom = 1.0
        self._zooming: list[tuple[tkfont.Font, float]] = []
        self.tiny = self._text_font(0.8)
        self.small = self._text_font(0.9)
        self.small_bold = self._text_font(0.9, bold=True)
        self.text = self._text_font(1)
        self.bold = self._text_font(1, bold=True)
        self.heading = self._text_font(1.3, bold=True)
        self.clock = self._text_font(1.3)
        self.large = self._text_font(1.7)
        self.huge = self._text_font(2.6, bold=True)
        self.reading = self._text_font(1.1)
        self.reading_bold = self._text_font(1.1, bold=True)
        self.link = self._text_font(1)
        self.link.configure(underline=True)
        self._stretch = self._font(-100).metrics("linespace") / 100
        self._fitted: dict[tuple[int, bool], tkfont.Font] = {}
        self._images: dict[str, tk.PhotoImage] = {}
        self._followers: list[tuple[tk.Misc, Callable[[Palette], object]]] = []
        self._style = ttk.Style(root)
        self._style.theme_use("clam")
        self.use(palette)
        self._lay_out()

    def px(self, pixels: float) -> int:
        """Scale a length that is right at 96 DPI in a window of the usual size."""
        return round(pixels * self._scale * self._zoom)

    @property
    def cramped(self) -> bool:
        """Whether the window is so small that its text has shrunk."""
        return self._zoom < 1

    def zoom(self, factor: float) -> None:
        """Make text and lengths so many times their usual size."""
        if factor != self._zoom:
            self._zoom = factor
            for font, share in self._zooming:
                font.configure(size=int(self._points * share * factor + 0.05))
            self._restyle()

    def fitted(self, height: float, bold: bool = False) -> tkfont.Font:
        """Return a font whose lines are `height` real pixels high."""
        key = (max(1, round(height / self._stretch)), bold)
        if key not in self._fitted:
            self._fitted[key] = self._font(-key[0], bold)
        return self._fitted[key]

    def follow(self, widget: tk.Misc, paint: Callable[[Palette], object]) -> None:
        """Call `paint` now, and at each change of palette or zoom while `widget` exists."""
        self._followers.append((widget, paint))
        paint(self.palette)

    def use(self, palette: Palette) -> None:
        """Change the colours of everything."""
        self.palette = palette
        self._paint_pictures(palette)
        self._root.configure(background=palette.window)
        for name, colour in (("background", palette.window), ("foreground", palette.ink)):
            self._root.option_add(f"*Menu.{name}", colour)
            self._root.option_add(f"*TkFDialog*{name}", colour)
        self._restyle()

    def _restyle(self) -> None:
        self._paint_styles(self.palette)
        self._followers = [pair for pair in self._followers if pair[0].winfo_exists()]
        for _, paint in self._followers:
            paint(self.palette)

    def _text_font(self, share: float, bold: bool = False) -> tkfont.Font:
        font = self._font(round(self._points * share), bold)
        self._zooming.append((font, share))
        return font

    def _font(self, size: int, bold: bool = False) -> tkfont.Font:
        weight: Any = "bold" if bold else "normal"
        return tkfont.Font(self._root, family=self._family, size=size, weight=weight)

    def _paint_pictures(self, p: Palette) -> None:
        faces = {
            "button": (p.button, ""),
            "hover": (p.hover, ""),
            "pressed": (p.pressed, ""),
            "focus": (p.button, p.accent),
            "flat": (p.window, ""),
            "chosen": (p.selected, p.accent),
            "chosen-focus": (p.selected, p.ink),
            "accent": (p.accent, ""),
            "accent-hover": (mix(p.accent, p.ink, 0.2), ""),
            "accent-focus": (p.accent, p.ink),
            "card": (p.card, ""),
            "field": (p.card, p.thin_line),
            "field-focus": (p.card, p.accent),
            **{f"colour{n}": (colour, "") for n, colour in enumerate(p.colours)},
            **{f"colour{n}-focus": (colour, p.accent) for n, colour in enumerate(p.colours)},
            "tile-focus": (p.window, p.accent),
            "tile-keys": (p.window, p.faint),
        }
        for name, (fill, edge) in faces.items():
            ring = round(self._scale * (2 if name.endswith("focus") else 1))
            side, radius = round(self._scale * 96), round(self._scale * 6)
            # Large, since ttk tiles the middle of a picture one copy at a time.
            data = rounded(side, radius, fill, p.window, edge, ring)
            if name not in self._images:
                self._images[name] = tk.PhotoImage(master=self._root)
            self._images[name].configure(data=data, format="PPM")

    def _face(self, style: str, inner: list[Any], normal: str, *states: tuple[str, ...]) -> None:
        images: list[Any] = [(*state[:-1], self._images[state[-1]]) for state in states]
        element = f"{style}.face"
        size: Any = {"border": self.px(6), "padding": 0, "width": 1, "height": 1, "sticky": "nsew"}
        self._style.element_create(element, "image", self._images[normal], *images, **size)
        padded: Any = [("Label.padding", {"sticky": "nsew", "children": inner})]
        self._style.layout(style, [(element, {"sticky": "nsew", "children": padded})])

    def _lay_out(self) -> None:
        label: list[Any] = [("Label.label", {"sticky": "nsew"})]
        touch = (("pressed", "pressed"), ("focus", "focus"), ("active", "!disabled", "hover"))
        chosen = (("selected", "focus", "chosen-focus"), ("selected", "chosen"))
        self._face("TButton", label, "button", chosen[1], *touch)
        self._face("Flat.TButton", label, "flat", *touch)
        self._face("Unused.TButton", label, "flat")
        self._face("Toolbutton", label, "button", *chosen, *touch)
        self._face("Flat.Toolbutton", label, "flat", *chosen, *touch)
        accent = (("disabled", "button"), ("focus", "accent-focus"), ("active", "accent-hover"))
        self._face("Accent.TButton", label, "accent", *accent)
        for number in range(len(self.palette.colours)):
            states = (("selected", f"colour{number}-focus"), touch[0])
            for kind in ("TButton", "Pad.TButton"):
                self._face(f"Colour{number}.{kind}", label, f"colour{number}", *states)
        frame: list[Any] = [("Frame.padding", {"sticky": "nsew"})]
        self._face(
            "Tile.TFrame", frame, "flat", ("selected", "tile-focus"), ("alternate", "tile-keys")
        )
        self._face("Card.TFrame", frame, "card")
        field: list[Any] = [("Entry.textarea", {"sticky": "nsew"})]
        self._face("TEntry", field, "field", ("focus", "field-focus"))
        self._style.layout("Treeview", [("Treeview.treearea", {"sticky": "nsew"})])
        for way, sticky in (("Vertical", "ns"), ("Horizontal", "ew")):
            thumb: list[Any] = [(f"{way}.Scrollbar.thumb", {"sticky": "nsew"})]
            trough: Any = {"sticky": sticky, "children": thumb}
            self._style.layout(f"{way}.TScrollbar", [(f"{way}.Scrollbar.trough", trough)])

    def _paint_styles(self, p: Palette) -> None:
        px, configure, by_state = self.px, self._style.configure, self._style.map
        configure(
            ".",
            background=p.window,
            foreground=p.ink,
            font=self.text,
            bordercolor=p.window,
            lightcolor=p.window,
            darkcolor=p.window,
            troughcolor=p.window,
            fieldbackground=p.card,
            insertcolor=p.ink,
            arrowcolor=p.ink,
            selectbackground=p.selected,
            selectforeground=p.ink,
        )
        by_state(".", background=[], foreground=[("disabled", p.disabled)])
        for button in ("TButton", "Toolbutton"):
            configure(button, padding=(px(12), px(7)), anchor="center", width=0)
            inks = [("disabled", p.disabled), ("selected", p.accent)]
            by_state(button, background=[], foreground=inks)
        for row in ("Row.TButton", "Row.Accent.TButton"):
            configure(row, padding=(0, px(7)))
        configure("Flat.Toolbutton", padding=(px(2), px(6)))
        configure("Accent.TButton", foreground=p.on_accent)
        configure("Flat.TButton", foreground=p.faint, font=self.small, padding=(px(4), px(4)))
        configure("Pad.TButton", font=self.large, padding=0)
        configure("Counted.Pad.TButton", padding=(0, 0, 0, px(13)))
        configure("Spent.Counted.Pad.TButton", foreground=p.disabled)
        configure("Faint.TLabel", foreground=p.faint, font=self.small)
        configure("Count.TLabel", foreground=p.faint, font=self.tiny, background=p.button)
        by_state("Count.TLabel", background=[("selected", p.selected), ("active", p.hover)])
        configure("Link.TLabel", foreground=p.accent, font=self.link)
        configure("Card.Link.TLabel", background=p.card)
        configure("Bad.TLabel", foreground=p.bad, font=self.small_bold)
        configure("Name.TLabel", font=self.small_bold)
        configure("Bold.TLabel", font=self.bold)
        configure("Heading.TLabel", font=self.heading)
        configure("Clock.TLabel", font=self.clock)
        configure("TEntry", padding=px(7))
        configure("Treeview", background=p.card, font=self.text, rowheight=px(26))
        by_state(
            "Treeview", background=[("selected", p.selected)], foreground=[("selected", p.ink)]
        )
        configure("Heading", background=p.card, foreground=p.faint, font=self.small, relief="flat")
        configure("Heading", padding=(px(3), px(5)))
        thumb = {"background": p.pressed, "lightcolor": p.pressed, "darkcolor": p.pressed}
        configure("TScrollbar", gripcount=0, arrowsize=px(9), **thumb)
        hidden = [("disabled", p.window)]
        by_state("TScrollbar", background=hidden, lightcolor=hidden, darkcolor=hidden)
        bar = {"background": p.accent, "lightcolor": p.accent, "darkcolor": p.accent}
        configure("TProgressbar", troughcolor=p.button, **bar)
        configure("TScale", troughcolor=p.button, gripcount=0, arrowsize=px(14), **bar)
        configure("TScale", sliderlength=px(18))
