"""The game. It hands keys and clicks to the desk, and paints the desk's scene and words."""

from __future__ import annotations

import math
import tkinter as tk
from functools import cached_property, partial
from tkinter import ttk

from sudoku_core import format_time
from sudoku_core.desk import (
    COMMANDS,
    PENS,
    Desk,
    Paragraph,
    Walk,
    caption_of,
    heading_of,
    hint_label,
    rules_of,
    scene_of,
    suggestions,
    words_of,
)
from sudoku_core.play import Pen
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage, follow_pointer
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import (
    Action,
    ButtonRow,
    Choice,
    DigitPad,
    Prose,
    Table,
    TimeBars,
    enable,
    select,
    set_text,
    show_packed,
)

_FRAME_MS, _CAPTION_MS = 16, 150
_LINE, _LONG_RULES = 32, 500  # in letters
_MORE = "More ▾"
_MORE_COMMANDS = (
    ("check-cell", "check", "reveal"),
    ("redo", "fill", "checkpoint", "return", "rewind"),
    ("more-tools", "digit-first", "modes"),
    ("rules", "help", "keys"),
)
_TIPS = (
    "hold Shift while you type a digit to make a note.",
    "right-click in a cell to note the digit whose place that is.",
    "double-click a cell with one note to enter it.",
    "drag across several cells to note a digit in all of them.",
    "right-click a digit on the pad to see where it can go.",
    "press C before a guess, and Shift+C to come back.",
    "there is a daily puzzle at every level. Ctrl+D opens the calendar.",
    "press K for a list of every key.",
)
_CHAIN = "On the board a disc is true, a ring is false, and a double ring is where a branch starts."


class PlayPage(BoardPage):
    """Under its head the panel has the pad, a list of steps or a win's times, and then words.

    With a setter's rules the pad stands at the foot instead, and the rules take all the room that
    the words leave.
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        desk = self._desk = shell.desk
        theme, panel = shell.theme, self.panel
        follow_pointer(
            self.board,
            lambda cell, _: desk.click(cell),
            extend=lambda cell, _: desk.click(cell, extend=True),
            double=lambda cell, _: desk.double_click(cell),
            right=desk.right_click,
        )
        self._follow_pen()
        self.head = _Head(panel, shell)
        self.head.pack(fill="x")
        self._foot, self._suggested = ButtonRow(panel, theme), ButtonRow(panel, theme)
        self._foot.pack(side="bottom", fill="x")
        self._suggested.pack(side="bottom", fill="x")

        self.tools = _Tools(panel, shell)
        self._listed: Walk | None = None
        self._offer = _Offer(panel, shell)
        self._arranged: tuple[list[tk.Widget], bool] = ([], False)
        self._is_animating = False

    # Most games begin without these parts, so the launch does not wait for them.

    @cached_property
    def rules(self) -> Prose:
        rules = Prose(self.panel, self.shell.theme, font=self.shell.theme.text)
        link = ttk.Label(rules, text="Read them whole (L)", style="Card.Link.TLabel")
        link.configure(cursor="hand2", padding=(self.px(6), self.px(2)))
        link.bind("<Button-1>", lambda _: self.shell.actions["rules"]())
        rules.on_overflow = partial(show_packed, link, side="bottom", anchor="e", before=rules.text)
        return rules

    @cached_property
    def steps(self) -> Table:
        steps = Table(self.panel, self.shell.theme, (("Technique", 180), ("Result", 85)), lines=5)
        steps.on_click(self._desk.turn_to)
        return steps

    @cached_property
    def times(self) -> TimeBars:
        return TimeBars(self.panel, self.shell.theme)

    def refresh(self) -> None:
        self._paint_board()
        desk, study = self._desk, self._desk.study if self._desk.visible else None
        in_play = not (desk.empty or desk.view.solved or study)
        prose = "" if desk.empty else desk.view.shape.prose
        has_rules = desk.writable and bool(prose) and not desk.hint_drawn
        words = [*words_of(desk, rules=not has_rules), Paragraph(_advice(desk), "faint")]
        letters = sum(len(paragraph.text) + _LINE // 2 for paragraph in words if paragraph.text)

        self.head.show()
        self.widen(len(prose) > _LONG_RULES)
        self.prose.set_lines(min(math.ceil(letters / _LINE), 5) if has_rules else 1)
        show_packed(self._offer, bool(desk.waiting), fill="x", before=self.head)
        parts: list[tk.Widget] = []
        if desk.waiting:
            self._offer.show()
        if in_play:
            parts.append(self.tools)
            self.tools.show()
        if study:
            parts.append(self.steps)
            self._show_study(study)
        if result := desk.result:
            parts.append(self.times)
            others = {"Par": result.par_seconds, "Best": result.best_seconds}
            known = {name: seconds for name, seconds in others.items() if seconds}
            self.times.show("Solved!", {"You": result.seconds, **known})
            words = [paragraph for paragraph in words if paragraph.style != "triumph"]
        if letters or not has_rules:
            parts.append(self.prose)
        if has_rules:
            parts.append(self.rules)
            self.rules.show(*rules_of(desk.view))
        self._arrange(parts, upwards=bool(prose) and in_play)
        self.prose.show(*words)
        self._show_buttons()

    def _arrange(self, parts: list[tk.Widget], upwards: bool) -> None:
        """Stack the panel's parts from its head or from its foot. The last takes what is left."""
        if (parts, upwards) == self._arranged:
            return
        for part in self._arranged[0]:
            part.pack_forget()
        self._arranged = parts, upwards
        for part in parts:
            part.pack(side="bottom" if upwards else "top", fill="both", expand=part is parts[-1])
            if isinstance(part, Prose):
                part.pack_configure(padx=self.px(2), pady=self.px(4))

    def on_hide(self) -> None:
        if not self.shell.closed:
            self._desk.set_away(True)

    def on_show(self) -> None:
        self._desk.set_away(False)
        self.refresh()

    def back(self) -> None:
        self.shell.banner.dismiss()
        self._desk.escape()

    def on_key(self, key: Key) -> bool:
        desk = self._desk
        if key.arrow and desk.visible:
            desk.step(*key.arrow, extend=key.shift)
        elif key.digit is not None:
            desk.type_digit(key.digit, _pen_held(key))
        elif desk.writes(key.name) and not (key.control or key.alt):
            desk.type_letter(key.name, None if desk.pen is Pen.LETTER else _pen_held(key))
        else:
            return super().on_key(key)
        return True

    def _follow_pen(self) -> None:
        """While the pen draws lines, take the mouse before the board's own bindings have it."""
        desk, board, tag = self._desk, self.board, f"pen{self}"

        def draw(event: tk.Event[tk.Misc]) -> str | None:
            if desk.pen is not Pen.LINE or not desk.writable:
                return None
            desk.draw_to(*board.at.place(event.x, event.y))
            return "break"

        board.bindtags((tag, *board.bindtags()))
        board.bind_class(tag, "<Button-1>", draw)
        board.bind_class(tag, "<B1-Motion>", draw)
        board.bind_class(tag, "<ButtonRelease-1>", lambda _: desk.lift_pen())

    def _paint_board(self, is_frame: bool = False) -> None:
        """Paint the board, and during a win's animation ask for its next frame."""
        goes_on = self._desk.celebration is not None
        self.board.show(scene_of(self._desk))
        if is_frame or not self._is_animating:
            self._is_animating = goes_on
            if goes_on:
                self.after(_FRAME_MS, self._paint_board, True)

    def _show_study(self, study: Walk) -> None:
        if study is not self._listed:
            self._listed = study
            self.steps.fill(row[1:] for row in study.contents())  # the words give its number
        self.steps.choose(study.index)

    def _show_buttons(self) -> None:
        desk, actions = self._desk, self.shell.actions
        suggested = {COMMANDS[name].label: actions[name] for name in suggestions(desk)}
        foot: dict[str, Action] = {"New game": actions["new-game"]}
        if desk.empty:
            accent = "New game"
        elif desk.view.solved:
            foot["Review"] = actions["review"]
            suggested[accent := "Next puzzle (Enter)"] = actions["next-game"]
        elif desk.study and desk.visible:
            foot = {(accent := "Back to the game"): desk.escape}
        else:
            name, accent = "resume" if desk.view.paused else "pause", "Resume"
            foot |= {COMMANDS[name].label: actions[name], _MORE: self._drop_more}
        self._suggested.show(suggested, accent)
        self._foot.show(foot, accent)

    def _drop_more(self) -> None:
        self.shell.drop_menu(self._foot.buttons[_MORE], _MORE_COMMANDS)


class _Head(ttk.Frame):
    """The game's name and clock, over a line about it and the score."""

    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        px, self._desk = shell.theme.px, shell.desk
        super().__init__(parent, padding=(px(2), 0, px(2), px(6)))
        self.title = ttk.Label(self, style="Heading.TLabel")
        self.clock = ttk.Label(self, style="Clock.TLabel")
        self.about = ttk.Label(self, style="Faint.TLabel")
        self.score = ttk.Label(self, style="Link.TLabel", cursor="hand2")
        self.score.bind("<Button-1>", lambda _: self._desk.visible and shell.actions["score"]())
        self.status = ttk.Label(self, style="Name.TLabel")
        for row, (left, right) in enumerate([(self.title, self.clock), (self.about, self.score)]):
            left.grid(row=row, column=0, sticky="new")
            right.grid(row=row, column=1, sticky="ne")
            left.bind("<Configure>", lambda event: event.widget.configure(wraplength=event.width))
        self.columnconfigure(0, weight=1)

    def show(self) -> None:
        desk = self._desk
        view = None if desk.empty else desk.view
        title, about = heading_of(view) if view else ("Sudoku", "")
        set_text(self.title, desk.study.title if desk.study else title)
        set_text(self.about, about)
        points = view.score_text if view and desk.settings.show_score else ""
        set_text(self.score, f"Score {points}" if points else "")
        status = (view.status or "Lost" * view.lost) if view else ""
        if status != self.status.cget("text"):
            self.status.configure(text=status)
            if status:
                self.status.grid(row=2, columnspan=2, sticky="e")
            else:
                self.status.grid_remove()
        self.show_clock()

    def show_clock(self) -> None:
        desk = self._desk
        shown = not desk.empty and desk.settings.show_clock
        set_text(self.clock, format_time(desk.view.seconds) if shown else "")


class _Offer(ttk.Frame):
    """Offers the latest unfinished game."""

    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, padding=(0, 0, 0, shell.theme.px(14)))
        self._shell, self._desk = shell, shell.desk
        self._buttons = ButtonRow(self, shell.theme)
        self._buttons.pack(fill="x")
        self._about = ttk.Label(self, style="Faint.TLabel", anchor="center", justify="center")
        self._about.configure(wraplength=shell.theme.px(270))
        self._about.pack(fill="x")

    def show(self) -> None:
        games, accent = self._desk.waiting, "Continue (Enter)"
        actions = {accent: self._shell.actions["continue"]}
        if len(games) > 1:
            actions[f"See all {len(games):,}…"] = self._shell.actions["unfinished"]
        self._buttons.show(actions, accent)
        # A variant's name loads the rules, which can wait until the board is painted.
        self.after(_CAPTION_MS, lambda: set_text(self._about, " · ".join(caption_of(games[0]))))


class _Tools(ttk.Frame):
    """The pad and a row of buttons. The pens appear above them once they are wanted."""

    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent)
        self._shell, theme = shell, shell.theme
        desk = self._desk = shell.desk
        self.pen: Choice[Pen] = Choice(
            self,
            theme,
            PENS,
            Pen.DIGIT,
            lambda: desk.take_pen(self.pen.value),
            flat=True,
            across=4,
        )
        self.pad = DigitPad(self, theme, desk.press, desk.choose_digit)
        self._row = ButtonRow(self, theme)
        self._row.pack(fill="x")

    def show(self) -> None:
        desk, view = self._desk, self._desk.view
        # A chain's long words take the pad's room, until the player selects another cell.
        has_pad = not (desk.reading and desk.walk and desk.walk.links)
        has_pens = desk.all_tools or desk.pen not in (Pen.DIGIT, Pen.NOTE)
        show_packed(self.pad, has_pad, fill="x", before=self._row)
        show_packed(self.pen, has_pad and has_pens, fill="x", before=self.pad)
        if self.pen.value != desk.pen:
            self.pen.set(desk.pen)
        self.pad.is_low = bool(view.shape.prose)
        if desk.pen in (Pen.COLOUR, Pen.LINE):
            self.pad.show_colours(desk.colour * (desk.pen is Pen.LINE or desk.settings.digit_first))
        elif desk.pen is Pen.LETTER:
            self.pad.show_letters(view.shape)
        else:
            self.pad.show_digits(view.shape, None if view.paused else view.remaining, desk.digit)

        third = {"redo": "Redo"} if has_pens else {"notes-pen": "Notes"}
        labels = {"undo": "Undo", **third, "erase": "Erase", "hint": hint_label(view)}
        self._row.show({label: self._shell.actions[name] for name, label in labels.items()})
        for name, label in labels.items():
            enable(self._row.buttons[label], COMMANDS[name].possible(desk))
            select(self._row.buttons[label], name == "notes-pen" and desk.pen is Pen.NOTE)


def _pen_held(key: Key) -> Pen | None:
    if key.alt:
        return Pen.COLOUR
    if key.control:
        return Pen.CORNER if key.shift else Pen.CENTRE
    return Pen.NOTE if key.shift else None


def _advice(desk: Desk) -> str:
    """Say how to read a chain, or before the first move give the tip that goes with this game."""
    if desk.walk and desk.walk.links:
        return _CHAIN
    if not desk.writable or desk.view.moved or desk.view.hint:
        return ""
    if desk.welcoming or desk.waiting or not desk.view.shape.is_classic:
        return ""  # there is enough to read
    return f"Tip: {_TIPS[sum(desk.view.givens.cells) % len(_TIPS)]}"
