"""The player's record: standings, streaks, and a plot of progress."""

from __future__ import annotations

import datetime
import math
import tkinter as tk
from collections import Counter
from tkinter import ttk
from typing import Literal

from sudoku_core import printable
from sudoku_core.storage import History
from sudoku_gui.dialogs.picker import Picker
from sudoku_gui.keys import Key
from sudoku_gui.pages.review import open_review
from sudoku_gui.shell import Page, Shell
from sudoku_gui.widgets import Choice, Table, enable

_WIDTHS = (108, 114, 108, 36, 66, 82, 72, 88)
_ALL = "*"
_MOST_KINDS = 5
_POINTS = 60
_REVIEWABLE = 500


class HistoryPage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        px = self.px
        self.history = self._whole = History(())
        self._kinds: Choice[str] | None = None
        self.configure(padding=(px(18), px(14)))
        self.headline = ttk.Label(self, style="Heading.TLabel")
        self.headline.pack(anchor="w")
        note = "First attempts only. Typical is the median. A best time took no help."
        ttk.Label(self, text=note, style="Faint.TLabel").pack(anchor="w", pady=px(4))
        row = ttk.Frame(self)
        row.pack(side="bottom", fill="x", pady=(px(8), 0))
        ttk.Button(row, text="Back", command=self.back).pack(side="right")
        self._review = ttk.Button(row, text="Review a game…", command=self._choose_game)
        self._review.pack(side="right", padx=px(6))
        headings = self.history.table()[0]
        self.table = Table(self, shell.theme, list(zip(headings, _WIDTHS, strict=True)), lines=5)
        self.table.pack(fill="x")
        caption = "Time as a share of par, game by game. Lower is quicker."
        ttk.Label(self, text=caption, style="Faint.TLabel").pack(anchor="w", pady=(px(10), px(4)))
        self.plot = tk.Canvas(self, height=px(100), highlightthickness=0)
        self.plot.pack(fill="both", expand=True)
        self.plot.bind("<Configure>", lambda _: self._draw_plot())
        shell.theme.follow(self, lambda _: self._draw_plot())

    def on_show(self) -> None:
        self._whole = self.shell.lobby.store.history()
        self.headline.configure(text=self._whole.headline(datetime.date.today()))
        if self._kinds:
            self._kinds.destroy()
        # Par means something else in each variant, so each has its own table and plot.
        played = Counter(win.variant for win in self._whole.wins).most_common(_MOST_KINDS)
        kinds = {name: printable(name).capitalize() or "Classic" for name, _ in played}
        self._kinds = None
        if len(kinds) > 1:
            kinds[_ALL] = "All"
            first = next(iter(kinds))
            self._kinds = Choice(self, self.shell.theme, kinds, first, self._fill, flat=True)
            self._kinds.pack(before=self.table, fill="x", pady=(0, self.px(4)))
        self._fill()

    def _fill(self) -> None:
        kind = self._kinds.value if self._kinds else _ALL
        self.history = History(
            tuple(win for win in self._whole.wins if kind in (win.variant, _ALL))
        )
        self.table.fill(self.history.table(self.shell.lobby.titles)[1:])
        enable(self._review, bool(self.history.wins))
        self._draw_plot()

    def on_key(self, key: Key) -> bool:
        if key.name == "Return" and isinstance(focused := self.focus_get(), ttk.Button):
            focused.invoke()
            return True
        if self._kinds and key.name in ("Left", "Right"):
            self._kinds.step(1 if key.name == "Right" else -1)
            return True
        return super().on_key(key)

    def _choose_game(self) -> None:
        shell, wins = self.shell, self.history.wins[: -_REVIEWABLE - 1 : -1]

        def chosen(number: int) -> None:
            open_review(shell, shell.lobby.resume(wins[number].id))

        rows = ([win] for win in wins)
        Picker(shell, "Won games", [("The latest first", 480)], rows).offer("Review", chosen)

    def _draw_plot(self) -> None:
        plot, theme, px = self.plot, self.shell.theme, self.px
        palette, points = theme.palette, self.history.progress(_POINTS)
        plot.configure(background=palette.card)
        plot.delete("all")
        left, right = px(58), plot.winfo_width() - px(24)
        top, bottom = px(16), plot.winfo_height() - px(30)

        def label(
            x: float, y: float, text: object, anchor: Literal["center", "e", "nw", "ne"]
        ) -> None:
            plot.create_text(
                x, y, text=str(text), anchor=anchor, fill=palette.faint, font=theme.small
            )

        if not points:
            label((left + right) / 2, (top + bottom) / 2, "Win a game to begin the plot.", "center")
            return
        most = math.ceil(max(1.01, *(share for _, share in points)) * 2) / 2

        def height(share: float) -> float:
            return bottom - (bottom - top) * share / most

        for share, text in ((0, "0%"), (1, "par"), (most, f"{most:.0%}")):
            plot.create_line(left, height(share), right, height(share), fill=palette.thin_line)
            label(left - px(8), height(share), text, "e")
        label(left, bottom + px(8), points[0][0], "nw")
        label(right, bottom + px(8), points[-1][0], "ne")
        pitch = (right - left) / len(points)
        line = [(left + pitch * (n + 0.5), height(share)) for n, (_, share) in enumerate(points)]
        if len(line) > 1:
            plot.create_line(line, fill=palette.accent, width=px(2))
        for x, y in line:
            dot = (x - px(3), y - px(3), x + px(3), y + px(3))
            plot.create_oval(dot, fill=palette.accent, outline=palette.accent, tags="point")


def show(shell: Shell) -> None:
    shell.show(HistoryPage)
