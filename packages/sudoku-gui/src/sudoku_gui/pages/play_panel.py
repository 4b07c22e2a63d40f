"""The panel beside the board in a game: clock, score, pad, buttons and messages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from tkinter import ttk

from sudoku_core import format_time
from sudoku_core.play import Pen, View
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.widgets import Actions, Choice, DigitPad, Prose, button_row, enable, set_text

_HINT_BUTTON = {0: "Hint", 1: "Why?", 2: "Make the move", 3: "Next hint"}
_LONGEST_TITLE = 26


class PlayPanel:
    def __init__(self, page: BoardPage, actions: Actions, press: Callable[[int], object]) -> None:
        shell, panel, px = page.shell, page.panel, page.px
        self._shell, theme = shell, shell.theme

        head = ttk.Frame(panel, padding=(px(2), 0, px(2), px(6)))
        head.pack(fill="x")
        self.title = ttk.Label(head, style="Heading.TLabel")
        self.subtitle = ttk.Label(head, style="Faint.TLabel")
        self.clock = ttk.Label(head, style="Clock.TLabel")
        self.score = ttk.Label(head, style="Faint.TLabel")
        self.title.grid(row=0, column=0, sticky="w")
        self.clock.grid(row=0, column=1, sticky="e")
        self.subtitle.grid(row=1, column=0, sticky="w", columnspan=2)
        self.score.grid(row=2, column=0, sticky="w", columnspan=2)
        head.columnconfigure(0, weight=1)

        self.mode = ttk.Button(
            panel, style="Flat.TButton", takefocus=False, command=actions["Feedback"]
        )
        self.mode.pack(side="bottom", fill="x", pady=(px(4), 0))
        self.prose = Prose(panel, theme)
        self.prose.pack(side="bottom", fill="both", expand=True, padx=px(2), pady=(px(6), 0))

        self._controls = ttk.Frame(panel)
        pens = {pen: pen.capitalize() for pen in Pen}
        self.pen = Choice(self._controls, theme, pens, Pen.DIGIT, page.refresh, flat=True)
        self.pad = DigitPad(self._controls, theme, press)

        def row(parent: ttk.Frame, *labels: str) -> ttk.Frame:
            own = {label: actions[label] for label in labels}
            frame, buttons = button_row(parent, theme, own, accent="New game")
            self.buttons |= buttons
            return frame

        self.buttons: dict[str, ttk.Button] = {}
        edit_row = row(self._controls, "Undo", "Redo", "Erase")
        help_row = row(self._controls, "Pause", "Hint")
        help_row.columnconfigure(1, weight=2)
        for widget in (self.pen, self.pad, edit_row, help_row):
            widget.pack(fill="x")
        self._after = row(panel, "Review", "New game")

    def show(self, view: View | None, remark: str, summary: tuple[str, ...]) -> None:
        playing = view is not None and not view.solved
        self._swap(self._controls if playing else self._after)
        enable(self.buttons["Review"], view is not None)
        set_text(self.mode, f"Feedback: {view.feedback if view else self._shell.settings.feedback}")
        if view is None:
            set_text(self.title, "Sudoku")
            self.prose.show(("Start a new game, or open a puzzle from the Game menu.", "faint"))
            return

        set_text(self.title, view.kind)
        self._show_line(self.subtitle, _subtitle(view))
        self._show_line(self.score, _score(view) if self._shell.settings.show_score else "")
        self.show_clock(view)
        if view.solved:
            self.prose.show(*_result(view), *((line, "faint") for line in summary))
            return

        if self.pen.value == Pen.COLOUR:
            self.pad.show_colours()
        else:
            self.pad.show_digits(view.shape.digits, None if view.paused else view.remaining)
        usable = {"Undo": view.can_undo, "Redo": view.can_redo}
        for name in ("Undo", "Redo", "Erase", "Hint"):
            enable(self.buttons[name], usable.get(name, not view.paused))
        set_text(self.buttons["Pause"], "Resume" if view.paused else "Pause")
        set_text(self.buttons["Hint"], _HINT_BUTTON[view.hint.stage if view.hint else 0])
        if view.hint and not remark:
            self.prose.show((f"Hint, stage {view.hint.stage} of 3", "bold"), view.hint.text)
        else:
            mode = f"{view.feedback}: {view.feedback_description}"
            self.prose.show(remark or view.message, (mode, "faint"))

    def show_clock(self, view: View) -> None:
        set_text(self.clock, format_time(view.seconds) if self._shell.settings.show_clock else "")

    def _swap(self, shown: ttk.Frame) -> None:
        if not shown.winfo_manager():
            self._controls.pack_forget()
            self._after.pack_forget()
            shown.pack(fill="x", before=self.prose)

    def _show_line(self, label: ttk.Label, text: str) -> None:
        set_text(label, text)
        if bool(text) != bool(label.winfo_manager()):
            label.grid() if text else label.grid_remove()


def _subtitle(view: View) -> str:
    title = view.title
    if len(title) > _LONGEST_TITLE:
        title = f"{title[: _LONGEST_TITLE - 10]}…{title[-9:]}"
    return " · ".join(filter(None, (title, f"attempt {view.attempt}" * (view.attempt > 1))))


def _score(view: View) -> str:
    if view.score is None:
        return ""
    return f"Score {view.score.total:,}{' (provisional)' * view.provisional}"


def _result(view: View) -> Iterator[str | tuple[str, str]]:
    yield ("✓ Solved!", "triumph")
    if view.score:
        yield from (f"{name}\t{points:+,}" for name, points in view.score.parts)
        yield (f"Score\t{view.score.total:,}", "bold")
    if view.attempt > 1:
        yield ("Only a puzzle's first attempt ranks in the history.", "faint")
