"""The game. It hands keys and clicks to the desk, and paints the desk's scene and words."""

from __future__ import annotations

import math
import tkinter as tk
from functools import cached_property, partial
from string import ascii_uppercase
from tkinter import ttk

from sudoku_core import Cell, format_time
from sudoku_core.desk import COMMANDS, PENS, Desk, Paragraph, Walk, caption_of, scene_of
from sudoku_core.desk.selection import way
from sudoku_core.desk.showing import heading_of, hint_label, rules_of, suggestions, words_of
from sudoku_core.play import COLOURS, Pen
from sudoku_gui.keys import ARROWS, Key
from sudoku_gui.shell import BoardPage, Part, Shell
from sudoku_gui.widgets import Button, Chart, Label, Pad, Prose, Table, on

_FRAME_MS, _CAPTION_MS = 16, 150
_LINE, _LONG_RULES = 32, 500  # in letters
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
        head = self._head = ttk.Frame(self.panel)
        self.title, self.clock = Label(head, "Heading", wraps=True), Label(head, "Clock")
        self.about = Label(head, "Faint", wraps=True)
        self.score = Label(head, "Link", cursor="hand2")
        for row, (left, right) in enumerate([(self.title, self.clock), (self.about, self.score)]):
            left.grid(row=row, column=0, sticky="new")
            right.grid(row=row, column=1, sticky="ne")
        head.columnconfigure(0, weight=1)
        on(self.score, "<Button-1>", lambda: desk.visible and shell.actions["score"]())
        self._status = Label(self.panel, "Name", anchor="e")
        self._offered = Label(self.panel, "Faint", " ", True, anchor="center", justify="center")
        self._offered.configure(padding=(0, 0, 0, self.px(12)))
        self._pens, self._foot = self.buttons(), self.buttons()
        self.pad = Pad(self.panel, self.theme, shell.refresh)
        self.pad.press, self.pad.choose = desk.press, desk.choose_digit
        self._times = Chart(self.panel, self.theme, self._draw_times)
        self._listed: Walk | None = None
        self._pointed: Cell | None = None
        self._is_animating = False

    # Most games begin without these parts, so the launch does not wait for them.

    @cached_property
    def _rules(self) -> Prose:
        rules = Prose(self.panel, self.theme, large=1)
        rules.link = Label(rules, "Card.Link", "Read them whole (L)", cursor="hand2")
        on(rules.link, "<Button-1>", self.shell.actions["rules"])
        return rules

    @cached_property
    def _steps(self) -> Table:
        def click(event: tk.Event[ttk.Treeview]) -> str:
            if row := steps.tree.identify_row(event.y):
                self._desk.turn_to(steps.tree.index(row))
            return "break"  # so the keyboard stays with the board

        steps = Table(self.panel, self.theme, ("Technique", "Result"), lines=5)
        steps.tree.configure(takefocus=False)
        steps.tree.bind("<Button-1>", click)
        return steps

    def on_hide(self) -> None:
        self._desk.set_away(True)

    def on_show(self) -> None:
        self._desk.set_away(False)

    def back(self) -> None:
        self.shell.banner.dismiss()
        self._desk.escape()

    def on_key(self, key: Key) -> bool:
        desk = self._desk
        if key.name in ARROWS and desk.visible:
            desk.step(*ARROWS[key.name], extend=key.shift)
        elif key.digit is not None:
            desk.type_digit(key.digit, _pen_held(key))
        elif desk.writes(key.name) and not (key.control or key.alt):
            desk.type_letter(key.name, None if desk.pen is Pen.LETTER else _pen_held(key))
        else:
            return super().on_key(key)
        return True

    def on_pointer(self, gesture: str, x: float, y: float) -> None:
        desk, cell = self._desk, self.board.cell_at(x, y)
        last, self._pointed = self._pointed, cell
        if gesture == "release":
            desk.lift_pen()
        elif desk.pen is Pen.LINE and desk.writable and gesture != "right":
            desk.draw_to(x, y)
        elif cell and gesture == "right":
            desk.right_click(cell, self.board.note_at(cell, x, y))
        elif cell and gesture == "double":
            desk.double_click(cell)
        elif cell and gesture == "drag":
            for each in way(last, cell) if last else [cell]:
                desk.click(each, extend=True)
        elif cell:
            desk.click(cell, extend=gesture == "extend")

    def refresh(self) -> None:
        self._paint_board()
        desk, study = self._desk, self._desk.study if self._desk.visible else None
        in_play = not (desk.empty or desk.view.solved or study)
        prose = "" if desk.empty else desk.view.shape.prose
        has_rules = desk.writable and bool(prose) and not desk.walk
        said = (*words_of(desk, rules=not has_rules), Paragraph(_advice(desk), "faint"))
        words = [own for own in said if own.text and not (desk.result and own.style == "triumph")]
        lines = math.ceil(sum(len(own.text) + _LINE // 2 for own in words) / _LINE)
        self.prose.show(*words, lines=min(lines, 5) if has_rules else 1)
        self.make_room(is_wide=len(prose) > _LONG_RULES)

        tools = self._tools() if in_play else [self._study(study)] if study else []
        if desk.result:
            tools.append(self._times.show())
        if has_rules:
            middle = [self._rules.show(*rules_of(desk.view)), self.prose if words else None, *tools]
        else:
            middle = [self.prose, *tools] if prose and in_play else [*tools, self.prose]
        grows = self._rules if has_rules else self.prose
        self.stack(*self._offer(), *self._heading(), *middle, *self._ending(), grows=grows)

    def show_clock(self) -> None:
        shown = not self._desk.empty and self._desk.settings.show_clock
        self.clock.show(format_time(self._desk.view.seconds) if shown else "")

    def _paint_board(self, is_frame: bool = False) -> None:
        """Paint the board, and during a win's animation ask for its next frame."""
        goes_on = self._desk.celebration is not None
        self.board.show(scene_of(self._desk))
        if is_frame or not self._is_animating:
            self._is_animating = goes_on
            if goes_on:
                self.after(_FRAME_MS, self._paint_board, True)

    # The parts of the panel, from the top

    def _button(self, name: str, label: str = "", style: str = "Row") -> Button:
        action = self.shell.actions[name] if COMMANDS[name].possible(self._desk) else None
        return Button(label or COMMANDS[name].label, action, style)

    def _offer(self) -> list[Part]:
        """Offer the latest unfinished game."""
        if not (games := self._desk.waiting):
            return []
        buttons = [Button("Continue (Enter)", self.shell.actions["continue"], "Row.Accent")]
        if len(games) > 1:
            buttons.append(self._button("unfinished", f"See all {len(games):,}…"))
        # A variant's name loads the rules, which can wait until the board is painted.
        self.after(_CAPTION_MS, lambda: self._offered.show(" · ".join(caption_of(games[0]))))
        return [buttons, self._offered]

    def _heading(self) -> list[Part]:
        desk = self._desk
        view = None if desk.empty else desk.view
        title, about = heading_of(view) if view else ("Sudoku", "")
        points = view.score_text if view and desk.settings.show_score else ""
        self.title.show(desk.study.title if desk.study else title)
        self.about.show(about)
        self.score.show(f"Score {points}" if points else "")
        self.show_clock()
        return [self._head, self._status.show((view.status or "Lost" * view.lost) if view else "")]

    def _tools(self) -> list[Part]:
        """Return the pad and a row of buttons, and above them the pens once they are wanted."""
        desk, view, pad = self._desk, self._desk.view, self.pad
        has_pens = desk.all_tools or desk.pen not in (Pen.DIGIT, Pen.NOTE)
        notes = self._button("notes-pen", "Notes")._replace(chosen=desk.pen is Pen.NOTE)
        row = [self._button("undo"), self._button("redo") if has_pens else notes]
        row += self._button("erase"), self._button("hint", hint_label(view))
        if desk.reading and desk.walk and desk.walk.links:
            return [row]  # a chain's long words take the pad's room, until a cell is selected
        pad.is_low, size, faces = bool(view.shape.prose), view.shape.size, []
        if desk.pen in (Pen.COLOUR, Pen.LINE):
            chosen = desk.colour if desk.pen is Pen.LINE or desk.settings.digit_first else 0
            for number, letter in enumerate(COLOURS, 1):
                faces.append(Button(letter, None, f"colour-{number}.Pad", number == chosen))
        elif desk.pen is Pen.LETTER:
            faces = [Button(letter, style="Pad") for letter in ascii_uppercase[:size]]
        if faces:
            pad.show_instead(size, faces)
        else:
            pad.show_digits(size, desk.digit, {} if view.paused else view.remaining)
        if not has_pens:
            return [pad, row]
        return [self._pens.show_choice(PENS, desk.pen, desk.take_pen, across=4), pad, row]

    def _study(self, study: Walk) -> Part:
        if study is not self._listed:
            self._listed = study
            self._steps.show(row[1:] for row in study.contents())  # the words give its number
        self._steps.choose(study.index)
        return self._steps

    def _draw_times(self, chart: Chart) -> None:
        """Draw a win's time as a bar, over those of par and of the best time."""
        if not (result := self._desk.result):
            return
        px, font, width = self.px, self.theme.font, chart.winfo_width()
        others = {"Par": result.par_seconds, "Best": result.best_seconds}
        times = {"You": result.seconds} | {name: own for name, own in others.items() if own}
        chart.configure(height=px(70 + 24 * len(times)))
        chart.write(width / 2, px(30), "Solved!", "good", font=font(2.6, "bold"))
        for number, (name, seconds) in enumerate(times.items()):
            y, ink, bold = px(74 + 24 * number), "faint" if number else "ink", "bold" * (not number)
            length = max(px(3), (width - px(108)) * seconds / max(1, *times.values()))
            chart.write(px(2), y, name, ink, anchor="w", font=font(1, bold))
            fill = "pressed" if number else "good"
            chart.bar(px(48), y - px(6), px(48) + length, y + px(6), fill)
            chart.write(width - px(2), y, format_time(seconds), ink, anchor="e", font=font(1, bold))

    def _ending(self) -> list[Part]:
        """Return the buttons that answer the words, and those at the foot."""
        desk, button, accent = self._desk, self._button, "Row.Accent"
        suggested, foot = [*map(button, suggestions(desk))], [button("new-game", "New game")]
        if desk.empty:
            foot = [button("new-game", "New game", accent)]
        elif desk.view.solved:
            foot.append(button("review", "Review"))
            suggested.append(button("next-game", "Next puzzle (Enter)", accent))
        elif desk.study and desk.visible:
            foot = [Button("Back to the game", desk.escape, accent)]
        else:
            foot.append(button("resume", style=accent) if desk.view.paused else button("pause"))
            foot.append(Button("More ▾", partial(self.shell.drop_menu, self._foot, _MORE_COMMANDS)))
        return [suggested, self._foot.show(foot)]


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
