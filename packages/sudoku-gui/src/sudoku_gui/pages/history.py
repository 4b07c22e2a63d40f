"""Past games: the player's record, and a won game played back."""

from __future__ import annotations

import datetime
import math
import tkinter as tk
from bisect import bisect_right
from collections import Counter
from functools import partial
from tkinter import ttk
from typing import Literal

import attrs

from sudoku_core import Session, format_time, printable
from sudoku_core.desk import Paragraph
from sudoku_core.drawing import Scene
from sudoku_core.play import Review
from sudoku_core.rules import variant_words
from sudoku_core.storage import History
from sudoku_gui.dialogs.base import Picker, tell, wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.shell import Page, Shell
from sudoku_gui.widgets import ButtonRow, Choice, Table, enable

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
        self._review = ttk.Button(row, text="Review or delete…", command=self._choose_game)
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
        self._whole = self.shell.store.history()
        self.headline.configure(text=self._whole.headline(datetime.date.today()))
        if self._kinds:
            self._kinds.destroy()
        # Par means something else in each variant, so each has its own table and plot.
        played = Counter(win.variant for win in self._whole.wins).most_common(_MOST_KINDS)
        kinds = {name: printable(variant_words(name)) for name, _ in played}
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
        shell, games = self.shell, self.history.wins[: -_REVIEWABLE - 1 : -1]

        def chosen(number: int) -> None:
            open_review(shell, shell.lobby.resume(games[number].id))

        def delete(number: int) -> None:
            shell.store.delete_result(games[number].id)
            self.on_show()

        picker = Picker(shell, "Results", [("The latest first", 480)], ([game] for game in games))
        warning = "Its time and its score leave your history for good."
        picker.add_delete("Delete this result?", lambda at: f"{games[at]}. {warning}", delete)
        picker.offer("Review", chosen)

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


_HOW = Paragraph(
    "Left and Right step through the game; Up and Down jump between long pauses (bars) and "
    "mistakes (crosses). At the end, each cell shows how long it took.",
    "faint",
)


class ReviewPage(BoardPage):
    review: Review
    _scene: Scene  # the board as it was won

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Review")
        px = self.px
        self.frame = 0
        self._moments: list[int] = []
        strip = ttk.Frame(self, padding=(px(20), 0, px(20), px(14)))
        strip.pack(side="bottom", fill="x", before=self.board)
        self._timeline = tk.Canvas(strip, height=px(20), highlightthickness=0)
        self.slider = ttk.Scale(strip, takefocus=False, command=self._on_slide)
        self._timeline.pack(fill="x")
        self.slider.pack(fill="x")
        self._timeline.bind("<Configure>", lambda _: self._draw_timeline())
        shell.theme.follow(self, lambda _: self._draw_timeline())

        jumps = {"Earlier moment": partial(self._jump, -1), "Later moment": partial(self._jump, 1)}
        ButtonRow(self.panel, shell.theme, jumps).pack(fill="x")
        ButtonRow(self.panel, shell.theme, {"Back": self.back}).pack(side="bottom", fill="x")
        self.pack_prose()

    def load(self, found: Review, scene: Scene) -> None:
        self.review, self._scene = found, attrs.evolve(scene, lines=(), crosses=())
        last = len(found.frames) - 1
        mistakes = (self._frame_at(entry.seconds) for entry in found.mistakes)
        self._moments = sorted({*mistakes, *(stall.frame for stall in found.stalls), last})
        self.slider.configure(to=found.frames[-1].seconds)
        self.go_to(last)
        self._draw_timeline()

    def go_to(self, frame: int) -> None:
        self.frame = max(0, min(frame, len(self.review.frames) - 1))
        self.slider.configure(value=self.review.frames[self.frame].seconds)
        self._draw()

    def on_key(self, key: Key) -> bool:
        far = len(self.review.frames)
        if step := {"Left": -1, "Right": 1, "Home": -far, "End": far}.get(key.name):
            self.go_to(self.frame + step)
        elif step := {"Up": -1, "Down": 1}.get(key.name):
            self._jump(step)
        else:
            return super().on_key(key)
        return True

    def _frame_at(self, seconds: float) -> int:
        return bisect_right(self.review.frames, seconds, key=lambda frame: frame.seconds) - 1

    def _on_slide(self, seconds: str) -> None:
        # The slider's end is a rounded copy of the last move's time.
        self.frame = self._frame_at(float(seconds) + 1e-6)
        self._draw()

    def _jump(self, way: int) -> None:
        ahead = [frame for frame in self._moments[::way] if (frame - self.frame) * way > 0]
        self.go_to(ahead[0] if ahead else self.frame)

    def _draw(self) -> None:
        found, frame = self.review, self.review.frames[self.frame]
        heading = Paragraph(f"{format_time(frame.seconds)}  {frame.text}", "bold")
        scene = attrs.evolve(self._scene, squares=frame.squares)
        if frame is found.frames[-1]:
            longest = max(seconds for _, seconds in found.waits) or 1
            heat = {cell: seconds / longest for cell, seconds in found.waits}
            times = {cell: format_time(seconds) for cell, seconds in found.waits}
            slips = frozenset(entry.cell for entry in found.mistakes)
            self.board.show(attrs.evolve(scene, heat=heat, captions=times, named=slips))
            self.prose.show(*found.summary, _HOW)
            return
        selected = frozenset([frame.cell] if frame.cell else [])
        scene = attrs.evolve(scene, selected=selected, cursor=frame.cell)
        stall = next((stall for stall in found.stalls if stall.frame == self.frame), None)
        wrong = any(self._frame_at(entry.seconds) == self.frame for entry in found.mistakes)
        self.board.show(scene.with_step(stall.step) if stall else scene)
        self.prose.show(heading, "This was a mistake." * wrong, str(stall or ""), _HOW)

    def _draw_timeline(self) -> None:
        canvas, palette, px = self._timeline, self.shell.theme.palette, self.px
        canvas.configure(background=palette.window)
        canvas.delete("all")
        if not self._moments:
            return
        whole = self.review.frames[-1].seconds or 1

        def x(seconds: float) -> float:
            return px(10) + (canvas.winfo_width() - px(20)) * seconds / whole

        for stall in self.review.stalls:
            bar = (x(stall.start), px(11), x(stall.start + stall.seconds) - 1, px(17))
            canvas.create_rectangle(bar, fill=palette.hint_line, width=0)
        for entry in self.review.mistakes:
            canvas.create_text(x(entry.seconds), px(9), text="✗", fill=palette.bad)


def open_review(shell: Shell, won: Session | None = None) -> None:
    """Review a won game, by default the one on the board."""
    session = won or shell.desk.session

    def load(found: Review) -> None:
        shell.show(ReviewPage).load(session.review(found), Scene.of_view(session.view()))

    if search := session.review_search():
        wait_for(shell, "Reviewing…", search, load)
    else:
        tell(shell, "There is no review", "A review needs a puzzle whose rules are understood.")
