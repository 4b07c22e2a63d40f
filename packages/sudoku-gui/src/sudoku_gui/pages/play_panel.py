"""The panel beside the board in a game: clock, score, pad, buttons and messages."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk

from sudoku_core import Cell, format_time
from sudoku_core.desk import COMMANDS, Paragraph, Walk, suggestions, words_of
from sudoku_core.play import Pen, View
from sudoku_core.session import Result
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.help import HelpPage
from sudoku_gui.pages.play_words import advice, headings
from sudoku_gui.widgets import (
    Action,
    Actions,
    ButtonRow,
    Choice,
    DigitPad,
    Table,
    TimeBars,
    enable,
    set_text,
)

TOOLS_WANTED = "<<Tools>>"  # the menu bar has the menu of tools

_HINT_BUTTON = {0: "Hint", 1: "Why?", 2: "Do it", 3: "Next hint"}


class PlayPanel:
    """Between its head and its words it shows one face: the pad, a list of steps, or a win."""

    def __init__(self, page: BoardPage) -> None:
        shell, panel, px = page.shell, page.panel, page.px
        self._shell, self._desk, self._prose = shell, shell.desk, page.prose
        theme, desk = shell.theme, shell.desk

        self._head = head = ttk.Frame(panel, padding=(px(2), 0, px(2), px(4)))
        head.pack(fill="x")
        self.title = ttk.Label(head, style="Heading.TLabel")
        self.status = ttk.Label(head, style="Name.TLabel", padding=(px(8), 0))
        self.clock = ttk.Label(head, style="Clock.TLabel")
        self.subtitle = ttk.Label(head, style="Faint.TLabel")
        self.score = ttk.Label(head, style="Link.TLabel", cursor="hand2")
        self.score.bind("<Button-1>", lambda _: shell.later("dialogs.score:show")())
        for column, label in enumerate((self.title, self.status, self.clock)):
            label.grid(row=0, column=column, sticky="w")
        self.subtitle.grid(row=1, column=0, sticky="w", columnspan=3)
        self.score.grid(row=2, column=0, sticky="w", columnspan=3)
        head.columnconfigure(0, weight=1)

        self.mode = ttk.Button(panel, style="Flat.TButton", takefocus=False)
        self.mode.configure(command=shell.later("dialogs.modes:show"))
        self.mode.pack(side="bottom", fill="x")
        self._foot, self._suggested = ButtonRow(panel, theme), ButtonRow(panel, theme)
        self._foot.pack(side="bottom", fill="x")
        self._suggested.pack(side="bottom", fill="x")
        page.pack_prose()

        self._playing = ttk.Frame(panel)
        self._writing = ttk.Frame(self._playing)
        pens = {pen: pen.capitalize() for pen in Pen}
        self.pen = Choice(self._writing, theme, pens, Pen.DIGIT, self._take_pen, flat=True)
        self.pad = DigitPad(self._writing, theme, desk.press, desk.choose_digit)
        edits = ButtonRow(self._writing, theme, self._named("undo", "redo", "erase"))
        tools = {"Tools ▾": partial(page.event_generate, TOOLS_WANTED)}
        helps = ButtonRow(
            self._playing, theme, {**self._named("digit-first"), **tools, **self._named("hint")}
        )
        self.buttons = edits.buttons | helps.buttons
        for widget in (self.pen, self.pad, edits):
            widget.pack(fill="x")
        helps.pack(side="bottom", fill="x")
        self._reading: tuple[Walk | None, frozenset[Cell]] = (None, frozenset())

        self.steps = Table(panel, theme, (("Technique", 180), ("Result", 85)), lines=5)
        self.steps.on_click(self._turn_to)
        self._listed: Walk | None = None
        self.times = TimeBars(panel, theme)

    def show(self) -> None:
        desk = self._desk
        words = [*words_of(desk), Paragraph(advice(desk), "faint")]
        self._show_head()
        self._show_buttons()
        if desk.study and desk.visible:
            self._swap(self.steps)
            self._show_study(desk.study)
        elif desk.result and not desk.empty:
            self._swap(self.times)
            self.times.show("Solved!", _times(desk.result))
            words = [paragraph for paragraph in words if paragraph.style != "triumph"]
        elif desk.empty or desk.view.solved:
            self._swap(None)
        else:
            self._swap(self._playing)
            self._make_room()
            self._show_pad(desk.view)
        self._prose.show(*words)

    def show_clock(self) -> None:
        shown = not self._desk.empty and self._shell.settings.show_clock
        set_text(self.clock, format_time(self._desk.view.seconds) if shown else "")

    def _show_head(self) -> None:
        desk, settings = self._desk, self._shell.settings
        view = None if desk.empty else desk.view
        title, subtitle = headings(view) if view else ("Sudoku", "")
        set_text(self.title, desk.study.title if desk.study else title)
        set_text(self.status, view.status if view else "")
        style = "Bad.TLabel" if view and view.lost else "Name.TLabel"
        if self.status.cget("style") != style:
            self.status.configure(style=style)
        _show_line(self.subtitle, subtitle)
        earned = view.score_text if view and settings.show_score else ""
        _show_line(self.score, f"Score: {earned}" if earned else "")
        mode = view.feedback_title if view else desk.lobby.plugins.title(settings.feedback)
        set_text(self.mode, f"Feedback: {mode}")
        self.show_clock()

    def _show_buttons(self) -> None:
        shell, desk = self._shell, self._desk
        suggested = dict(self._named(*suggestions(desk)))
        if len(desk.waiting) > 1 and "go-on" in suggestions(desk):
            suggested[f"See all {len(desk.waiting):,}…"] = shell.later("dialogs.unfinished:show")
        foot: dict[str, Action] = {"New game": shell.later("dialogs.new_game:show")}
        accent = ""
        if desk.empty:
            accent = "New game"
        elif desk.view.solved:
            foot["Review"] = shell.later("pages.review:open_review")
            suggested[accent := "Next puzzle (Enter)"] = desk.next_game
        elif desk.study and desk.visible:
            foot = {(accent := "Back to the game"): desk.escape}
        else:
            foot["Resume" if desk.view.paused else "Pause"] = partial(COMMANDS["pause"].run, desk)
            foot["Help"] = partial(shell.show, HelpPage)
            accent = "Resume"
        self._suggested.show(suggested, accent)
        self._foot.show(foot, accent)

    def _make_room(self) -> None:
        """Fold the pad away for a chain's long words, until the player selects another cell."""
        walk, cells = self._desk.walk, self._desk.selection.cells
        if walk is not self._reading[0]:
            self._reading = (walk, cells)
        if walk and walk.links and cells is self._reading[1]:
            self._writing.pack_forget()
        elif not self._writing.winfo_manager():
            self._writing.pack(fill="x")

    def _show_pad(self, view: View) -> None:
        hand, digit_first = self._desk.hand, self._shell.settings.digit_first
        if self.pen.value != hand.pen:
            self.pen.set(hand.pen)
        if hand.pen is Pen.COLOUR:
            self.pad.show_colours(hand.colour if digit_first else 0)
        else:
            self.pad.show_digits(view.shape, None if view.paused else view.remaining, hand.digit)
        for name in ("undo", "redo", "erase", "hint"):
            enable(self.buttons[COMMANDS[name].label], COMMANDS[name].possible(self._desk))
        set_text(self.buttons["Hint"], _HINT_BUTTON[view.hint.stage if view.hint else 0])
        if self.buttons["Digit first"].instate(["selected"]) != digit_first:
            self.buttons["Digit first"].state(["selected" if digit_first else "!selected"])

    def _show_study(self, study: Walk) -> None:
        if study is not self._listed:
            self._listed = study
            self.steps.fill(row[1:] for row in study.contents())  # the words give its number
        self.steps.choose(study.index)

    def _named(self, *names: str) -> Actions:
        return {COMMANDS[name].label: partial(COMMANDS[name].run, self._desk) for name in names}

    def _take_pen(self) -> None:
        self._desk.take_pen(self.pen.value)

    def _turn_to(self, index: int) -> None:
        if self._desk.study:
            self._desk.step(index - self._desk.study.index, 0)

    def _swap(self, shown: tk.Widget | None) -> None:
        for face in (self._playing, self.steps, self.times):
            if face is not shown:
                face.pack_forget()
            elif not face.winfo_manager():
                face.pack(fill="x", after=self._head)


def _show_line(label: ttk.Label, text: str) -> None:
    set_text(label, text)
    if text and not label.winfo_manager():
        label.grid()
    elif not text:
        label.grid_remove()


def _times(result: Result) -> dict[str, float]:
    best = {} if result.best_seconds is None else {"Best": result.best_seconds}
    return {"You": result.seconds, "Par": result.par_seconds, **best}
