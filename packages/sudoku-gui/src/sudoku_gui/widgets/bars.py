"""A few times, side by side."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Mapping

from sudoku_core import format_time
from sudoku_gui.look.theme import Theme


class TimeBars(tk.Canvas):
    """A headline over a bar for each named time. The first bar stands out."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, width=1, height=1, highlightthickness=0)
        self._theme = theme
        self._headline, self._times = "", dict[str, float]()
        self.bind("<Configure>", lambda _: self._draw())
        theme.follow(self, lambda _: self._draw())

    def show(self, headline: str, times: Mapping[str, float]) -> None:
        if (headline, times) != (self._headline, self._times):
            self._headline, self._times = headline, dict(times)
            self._draw()

    def _draw(self) -> None:
        theme, palette, px = self._theme, self._theme.palette, self._theme.px
        width, top, pitch = self.winfo_width(), px(70), px(24)
        self.configure(background=palette.window, height=top + pitch * len(self._times))
        self.delete("all")
        self.create_text(width / 2, px(30), text=self._headline, font=theme.huge, fill=palette.good)
        left, right = px(48), width - px(60)
        longest = max([1, *self._times.values()])
        for number, (name, seconds) in enumerate(self._times.items()):
            y = top + pitch * number + px(4)
            font, ink = (theme.text, palette.faint) if number else (theme.bold, palette.ink)
            end = left + max(px(3), (right - left) * seconds / longest)
            fill = palette.pressed if number else palette.good
            self.create_text(px(4), y, text=name, anchor="w", font=font, fill=ink)
            self.create_rectangle(left, y - px(6), end, y + px(6), fill=fill, width=0)
            time = format_time(seconds)
            self.create_text(width - px(4), y, text=time, anchor="e", font=font, fill=ink)
