"""A won game played back on a slider, with where the time went and what was open."""

from __future__ import annotations

import tkinter as tk
from bisect import bisect_right
from functools import partial
from tkinter import ttk

from sudoku_core import Session, Shape, format_time
from sudoku_core.desk import Paragraph
from sudoku_core.drawing import Scene
from sudoku_core.play import Review, review
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import ButtonRow

_HOW = Paragraph(
    "Left and Right step through the game; Up and Down jump between long pauses (bars) and "
    "mistakes (crosses). At the end, each cell shows how long it took.",
    "faint",
)


class ReviewPage(BoardPage):
    review: Review
    _shape: Shape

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

    def load(self, found: Review, shape: Shape) -> None:
        self.review, self._shape = found, shape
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
        if frame is found.frames[-1]:
            longest = max(seconds for _, seconds in found.waits) or 1
            heat = {cell: seconds / longest for cell, seconds in found.waits}
            times = {cell: format_time(seconds) for cell, seconds in found.waits}
            slips = frozenset(entry.cell for entry in found.mistakes)
            self.board.show(
                Scene(
                    shape=self._shape, squares=frame.squares, heat=heat, captions=times, named=slips
                )
            )
            self.prose.show(*found.summary, _HOW)
            return
        selected = frozenset([frame.cell] if frame.cell else [])
        scene = Scene(
            shape=self._shape, squares=frame.squares, selected=selected, cursor=frame.cell
        )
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
        shell.show(ReviewPage).load(session.review(found), session.game.puzzle.shape)

    wait_for(shell, "Reviewing…", partial(review, session.game), load)
