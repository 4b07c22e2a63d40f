"""The editor's board and panel. What keys and clicks do is the core's `Editor`."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from tkinter import ttk
from typing import Any

import attrs

from sudoku_core import SIZES, Grid, Puzzle, Record, Shape, SudokuError, printable, sentence
from sudoku_core.desk import Draft, Judge, Paragraph, draft_scene, draft_words
from sudoku_core.desk.editing.editor import DIGITS, REGIONS, Editor, all_tools
from sudoku_core.desk.editing.judge import PATIENCE
from sudoku_core.logic import explain
from sudoku_core.pictures import Scan
from sudoku_core.play import OutsideHelp
from sudoku_core.rules.tools import Tool
from sudoku_core.solving.verdict import judge as verdict_on
from sudoku_core.storage import Summary
from sudoku_gui import clipboard
from sudoku_gui.dialogs import export
from sudoku_gui.dialogs.base import ask, wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.editor import dialogs
from sudoku_gui.pages.editor.picture import PictureCanvas
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import (
    Action,
    Actions,
    ButtonRow,
    Choice,
    DigitPad,
    enable,
    set_text,
    show_packed,
)

_FIRST_TOOLS = ("digits", "cage", "regions", "thermometer", "arrow", "difference")
_KEPT_TOOLS = 3  # the others make way for those that are taken up

# How to use a tool, by its name or else by its gesture.
_HOW = {
    "digits": "Type the digits row by row, with 0 or Space for a blank. Tab takes the next tool, "
    "R lists all the rules, and Enter plays.",
    "regions": "Drag over a region, or go over it with Shift and the arrows and press Space. "
    "A drag from a region adds to it, and a right click frees a cell.",
    "fog": "Drag over the cells that are lit at the start. Do this last: fog hides all the rest.",
    "cell": "Click a cell, or press Space on it.",
    "cells": "Drag over the cells, or go over them with Shift and the arrows. "
    "A drag from a group adds to it, and a right click frees a cell.",
    "path": "Drag along the line, or go along it with Shift and the arrows. "
    "A drag from its end makes it longer or shorter.",
    "edge": "Click between two cells, or cross there with Shift and an arrow.",
    "corner": "Click a corner, or move there with the arrows.",
    "outside": "Click a place round the grid, or move there with the arrows.",
    "switch": "Click the board or press Space to turn this rule on or off.",
}
_SETTING = (
    "Click a cell and type a given, or take a rule and draw it: “Rules…” lists them all. "
    "Small digits will show what each cell can still be."
)
_CHECKING = (
    "Type over a wrong digit. M or a right click makes a digit your own entry, or a given again. "
    "Draw any rules over the picture or the board. Enter plays."
)
_DOUBTING = "Type the right digit, or 0 for a blank. N says that the marked cell is right as it is."


def type_in(shell: Shell, *states: Draft) -> None:
    """Turn to the editor, with some states of a draft or else with what was typed before."""
    page = shell.made(EditorPage)
    if states and states[-1].scan:
        page.judge.full = False  # a photo's solver does not want its answer
    elif not (states or page.judge.full):
        draft = page.editor.draft  # which may have been typed in, and be in play
        states = (Draft(),) if _holds_game(shell, draft) or page.games_in(draft) else ()
    _show(shell, *states)


def set_puzzle(shell: Shell) -> None:
    shell.made(EditorPage).judge.full = True
    _show(shell)


def edit_game(shell: Shell) -> None:
    """Edit the game in play: in the draft that it came from, if that is at hand."""
    page, view = shell.made(EditorPage), shell.desk.view
    givens = shell.desk.session.game.puzzle.givens
    is_at_hand = page.judge.givens == givens and not page.editor.draft.scan
    _show(shell, *([] if is_at_hand else [Draft.of(givens, title=view.title)]))


def _show(shell: Shell, *states: Draft) -> None:
    page = shell.made(EditorPage)

    def show() -> None:
        if states:  # before the page shows, or it would start on the old draft's verdict
            page.editor.load(*states)
        shell.show(EditorPage).refresh()

    draft = states[-1] if states else page.editor.draft
    if _holds_game(shell, draft):
        shell.desk.give_away("Open the game in the editor?", show)
    elif any(game.sets_a_time for game in page.games_in(draft)):
        text = "You have an unfinished game of it, which will then count as helped."
        ways = {"Cancel": None, "New draft": partial(_show, shell, Draft()), "Yes": show}
        ask(shell, "Open this puzzle in the editor?", (text,), ways)
    else:
        show()


def _holds_game(shell: Shell, draft: Draft) -> bool:
    desk = shell.desk
    return not (desk.empty or desk.view.solved) and draft.tells(desk.session.game.puzzle)


class EditorPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Type in a puzzle")
        theme, panel = shell.theme, self.panel
        self.editor = editor = Editor()
        if stored := shell.settings.draft:  # where a store of version 2 has its one draft
            shell.store.save_draft(editor.draft.key, stored)
            shell.lobby.remember(draft="")
        for key, stored in list(shell.store.drafts().items())[:1]:
            editor.load(*Editor.states(stored, key))
        self.judge = Judge(shell.jobs, self.refresh)
        self._kept = editor.draft  # the one in the store
        self._scan: Scan | None = None  # the one whose notice is showing
        self._told: set[Grid] = set()  # the solutions that have shown
        self._puzzles: dict[str, Puzzle] = {}  # of stored games, which are slow to load
        self._is_dragging = False
        self.picture = PictureCanvas(self.board, theme)
        self._follow_pointer(self.board)
        self._follow_pointer(self.picture)

        self._tool_box = ttk.Frame(panel)
        self._lay_out_tools([all_tools()[name] for name in _FIRST_TOOLS])
        about = {
            "Rules…": self._choose_tool,
            "Size…": self._ask_size,
            "Title…": self._describe,
            "Drafts…": self._choose_draft,
        }
        self._pad = DigitPad(panel, theme, partial(self._do, editor.type))
        self._pad.is_low = True
        rows = (ButtonRow(panel, theme) for _ in range(4))
        self._values, self._edits, self._views, self._unread = rows
        for widget in (self._tool_box, ButtonRow(panel, theme, about), self._values, self._edits):
            widget.pack(fill="x")
        actions = {"Back": self.back, "Share…": self._share, "Play": self._play}
        row = ButtonRow(panel, theme, actions, accent="Play")
        self.buttons = row.buttons
        row.pack(side="bottom", fill="x")
        self._views.pack(side="bottom", fill="x")
        self._unread.pack(side="bottom", fill="x")
        self.pack_prose()
        self.commands = {
            "undo": partial(self._do, editor.undo),
            "redo": partial(self._do, editor.redo),
            "copy": self._copy,
            "copy-link": partial(self._copy_link, "sudokupad"),
            "export": partial(self._with_record, export.show),
            "print": partial(self._with_record, export.Sheets),
        }

    def on_show(self) -> None:
        self._count_as_help()
        self.refresh()

    def on_hide(self) -> None:
        self.judge.rest()
        self._scan = None

    def on_key(self, key: Key) -> bool:
        editor, value = self.editor, self.editor.value
        number = None if key.control else key.number(self._pad_shape().size)
        if number is not None and key.alt:
            for chosen in editor.tool.values[number - 1 : number]:
                editor.choose(chosen)
        elif number is not None:
            (editor.type if number > 9 else editor.type_figure)(number)
        elif key.arrow:
            editor.step(*key.arrow, extend=key.shift, hover=key.control)
        elif value and value.kind == "text" and len(key.chord) == 1:
            editor.write(key.name.replace(",", " "))
        elif action := self._shortcuts().get(key.chord):
            action()
        elif key.name != "Escape" or not editor.cancel():
            return super().on_key(key)
        self.refresh()
        return True

    def refresh(self) -> None:
        if self.shell.page is not self:
            return
        editor, judge, draft = self.editor, self.judge, self.editor.draft
        editor.stays = judge.full
        if judge.follow(draft):
            self.after(round(1000 * PATIENCE) + 1, self.refresh)
            self._count_as_help()
        if judge.candidates and judge.puzzle:
            self._count_as_seen(judge.puzzle)
        letters = self.shell.settings.colour_letters
        self.board.show(attrs.evolve(draft_scene(editor, judge), colour_help=letters))
        self._show_picture()
        advice = self._advice()
        self.prose.show(*draft_words(editor, judge), *(Paragraph(own, "faint") for own in advice))
        self._show_buttons()
        if draft is not self._kept and not self._is_dragging:
            self._kept = draft
            self.update_idletasks()  # the change shows before the disk is waited for
            self.shell.store.save_draft(draft.key, editor.stored())

    def _shortcuts(self) -> dict[str, Action]:
        editor = self.editor
        is_drawing = editor.tool is not DIGITS and len(editor.cells) > 1
        return {
            **dict.fromkeys(("Space", "Shift+Space", "."), editor.space),
            "Ctrl+Space": lambda: editor.extend(editor.cursor),
            "Return": editor.space if is_drawing and editor.tool.gesture == "cells" else self._play,
            "Delete": editor.erase,
            "BackSpace": editor.back,
            "Tab": self._tool.step,
            "Shift+Tab": partial(self._tool.step, -1),
            "R": self._choose_tool,
            "S": self._next_size,
            "Shift+S": self._ask_size,
            "T": self._describe,
            "O": self._choose_draft,
            "V": self._flip_candidates,
            "W": self._show_path,
            "X": editor.flip_diagonals,
            "M": editor.flip_entries,
            "N": editor.accept,
            "Shift+N": editor.clear,
            "Shift+Delete": self._drop_fixed_rules,
            "Ctrl+Shift+L": self._share,
        }

    def _follow_pointer(self, canvas: tk.Canvas) -> None:
        """Bind the mouse on the board, or on the picture, whose cells lie as the board's do."""
        editor = self.editor

        def on(call: Callable[[float, float], object], is_down: bool, event: tk.Event[Any]) -> None:
            self.focus_set()
            self._is_dragging = is_down
            self._do(call, *self.board.at.place(event.x, event.y))

        command = "Command" if canvas.tk.call("tk", "windowingsystem") == "aqua" else "Control"
        for held in ("Shift", command):
            canvas.bind(f"<{held}-Button-1>", partial(on, partial(editor.drag, jump=True), True))
        canvas.bind("<Button-1>", partial(on, editor.press, True))
        canvas.bind("<B1-Motion>", partial(on, editor.drag, True))
        canvas.bind("<ButtonRelease-1>", partial(on, lambda *_: editor.release(), False))
        canvas.bind("<<ContextMenu>>", partial(on, editor.drop, False))

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        action(*arguments)
        self.refresh()

    # The editor can tell a game's answer

    def games_in(self, draft: Draft) -> list[Summary]:
        """Return the unaided, unfinished games of which a draft has the clues."""
        store, games = self.shell.store, []
        with suppress(SudokuError):
            variant = draft.shape().variant
            alike = (own for own in store.unfinished() if own.variant == variant and not own.helped)
            for game in (own for own in alike if draft.has_most_of(own.givens)):
                if game.uid not in self._puzzles:
                    self._puzzles[game.uid] = store.load(game.id).game.puzzle
                games += [game] * draft.tells(self._puzzles[game.uid])
        return games

    def _count_as_seen(self, puzzle: Puzzle) -> None:
        """Store an unlisted attempt, so that no later game of the puzzle is a first one."""
        if puzzle.is_proven and puzzle.solution not in self._told:
            self._told.add(puzzle.solution)
            self.shell.lobby.begin(puzzle).play(OutsideHelp())

    def _count_as_help(self) -> None:
        if _holds_game(self.shell, self.editor.draft):
            self.shell.desk.set_paused(False)  # a pause must hide the board that is in play
            self.shell.desk.session.play(OutsideHelp())
        for game in self.games_in(self.editor.draft):
            self.shell.lobby.resume(game.id).play(OutsideHelp())

    # The panel

    def _lay_out_tools(self, tools: list[Tool]) -> None:
        for old in self._tool_box.winfo_children():
            old.destroy()
        titles = {t: printable(t.title if len(t.title) < 15 else f"{t.title[:12]}…") for t in tools}
        self._tool: Choice[Tool] = Choice(
            self._tool_box,
            self.shell.theme,
            titles,
            tools[0],
            lambda: self._do(self.editor.use, self._tool.value),
            flat=True,
            across=_KEPT_TOOLS,
        )
        self._tool.columnconfigure("all", uniform="")  # a long name needs more than its share
        self._tool.pack(fill="x")

    def _show_buttons(self) -> None:
        editor, judge, draft = self.editor, self.judge, self.editor.draft
        if editor.tool not in (tools := list(self._tool.buttons)):
            self._lay_out_tools([*tools[:_KEPT_TOOLS], editor.tool, *tools[_KEPT_TOOLS:-1]])
        self._tool.set(editor.tool)
        self._pad.show_digits(self._pad_shape())
        is_typing = editor.tool in (DIGITS, REGIONS) or bool(editor.value)
        show_packed(self._pad, is_typing, fill="x", before=self._values)
        self._show(self._values, self._tool_actions())
        self._show(self._edits, {"Undo": editor.undo, "Redo": editor.redo, "Remove": editor.erase})
        flip = f"{'Hide' if judge.full else 'Show'} candidates"
        self._show(self._views, {flip: self._flip_candidates, "Solving path": self._show_path})
        enable(self._views.buttons["Solving path"], self._has_path())
        drop = {"Drop the drawings and unread parts": self._drop_fixed_rules}
        self._show(self._unread, drop if draft.fixed_rules else {})
        enable(self._edits.buttons["Undo"], editor.can_undo)
        enable(self._edits.buttons["Redo"], editor.can_redo)
        enable(self.buttons["Share…"], judge.givens is not None)
        is_late = judge.answers.get("verdict", True) is None
        enable(self.buttons["Play"], is_late or judge.puzzle is not None)

    def _tool_actions(self) -> Actions:
        editor, draft = self.editor, self.editor.draft
        if editor.tool is REGIONS:
            return {"Boxes": lambda: editor.change(editor.draft.boxed())}
        actions: dict[str, Action] = {}
        if editor.tool is DIGITS:
            actions["Blank"] = editor.space
            if draft.scan or draft.entries:
                actions["Mine or given"] = editor.flip_entries
            if draft.doubtful:
                actions["It is right"] = editor.accept
            else:
                actions["New draft"] = editor.clear
        elif editor.value and editor.value.kind in ("number", "text"):
            actions["0"] = partial(editor.type, 0)
        for value in (value for value in editor.tool.values if value is not editor.value):
            label = f"{value.name}…"
            if value.kind == "choice":
                choice = value.spell(editor.values[value.name])
                label = choice if len(choice) > 5 else f"{value.name}: {choice}"
            actions[label[:1].upper() + label[1:]] = partial(editor.choose, value)
        return actions

    def _show(self, row: ButtonRow, actions: Actions) -> None:
        row.show({label: partial(self._do, action) for label, action in actions.items()})

    def _advice(self) -> Iterator[str]:
        """Yield what to do next, how the tool is used, and what the picked rule means."""
        editor, is_large = self.editor, self._pad_shape().size > 9
        tool, value, draft = editor.tool, editor.value, editor.draft
        if value and value.kind == "cells":
            yield f"Now go over the cells of its {value.name}. By keys, press Space after them."
        elif draft.scan and tool is DIGITS:
            yield _DOUBTING if draft.doubtful else _CHECKING
        elif self.judge.full and tool is DIGITS:
            yield _SETTING
        else:
            yield _HOW.get(tool.name) or _HOW[tool.gesture]
            if value:
                yield f"Then type its {value.name}{'' if value.is_needed else ', if it has one'}."
        if is_large:
            yield "A to G give 10 to 16." + " So do two figures; Space ends a 1." * (not value)
        if editor.picked:
            yield printable(editor.picked.description)

    def _show_picture(self) -> None:
        draft = self.editor.draft
        if draft.scan is not self._scan:
            self._scan, notice = draft.scan, draft.scan.notice if draft.scan else ""
            self.shell.banner.offer(notice and sentence(notice))
        job = "Set a puzzle" if self.judge.full else "Type in a puzzle"
        set_text(
            self.heading, "Check the picture" if draft.scan else printable(draft.title)[:60] or job
        )
        self.picture.show(self.editor)
        self.show_beside(self.picture, draft.scan is not None)

    def _pad_shape(self) -> Shape:
        value = self.editor.value
        return Shape() if value and value.kind != "digits" else self.editor.draft.board

    # Commands

    def _choose_tool(self) -> None:
        dialogs.choose_tool(self.shell, self.editor, self.refresh)

    def _next_size(self) -> None:
        larger = (side for side in SIZES if side > self.editor.draft.board.size)
        self.editor.resize(next(larger, SIZES[0]))

    def _ask_size(self) -> None:
        dialogs.ask_size(self.shell, self.editor, self.refresh)

    def _describe(self) -> None:
        dialogs.describe(self.shell, self.editor, self.refresh)

    def _choose_draft(self) -> None:
        dialogs.choose_draft(self.shell, self.editor.draft.key, partial(_show, self.shell))

    def _flip_candidates(self) -> None:
        self.judge.full = not self.judge.full

    def _drop_fixed_rules(self) -> None:
        """Drop what no tool can change. Rules that were guessed from a drawing take its place."""
        draft, puzzle = self.editor.draft, self.judge.puzzle
        guessed = (r for r in puzzle.shape.as_read.rules if r not in draft.rules) if puzzle else ()
        self.editor.change(draft.with_rules(*guessed, gone=draft.fixed_rules))

    def _has_path(self) -> bool:
        puzzle = self.judge.puzzle
        return bool(puzzle and puzzle.is_proven and not self.editor.draft.fog)

    def _show_path(self) -> None:
        if self._has_path() and (puzzle := self.judge.puzzle):
            self._count_as_seen(puzzle)
            call = partial(explain, puzzle, friendly=True)
            wait_for(self.shell, "Solving…", call, partial(dialogs.show_path, self.shell))

    def _share(self) -> None:
        ways: dict[str, Action | None] = {
            "Cancel": None,
            "PDF…": self.commands["print"],
            "Picture or file…": self.commands["export"],
            "f-puzzles link": partial(self._copy_link, "link"),
            "SudokuPad link": self.commands["copy-link"],
        }
        text = "A link holds the whole puzzle, with its solution if it has exactly one."
        ask(self.shell, "Share the puzzle", (text,), ways)

    def _copy(self) -> None:
        record = Record(self.editor.draft.givens(), title=self.editor.draft.title)
        self.shell.banner.offer(clipboard.copy(self.shell.root, record))

    def _copy_link(self, format: str) -> None:
        def copy(shell: Shell, record: Record) -> None:
            shell.banner.offer(clipboard.copy(shell.root, record, format))

        self._with_record(copy)

    def _with_record(self, then: Callable[[Shell, Record], object]) -> None:
        """Pass on the draft with its solution, for which the verdict may have to be waited for."""

        def share() -> None:
            grid, puzzle = self.editor.draft.givens(), self.judge.puzzle
            if puzzle and puzzle.is_proven:
                grid = Grid(grid.cells, puzzle.shape.credited(solution=puzzle.solution.cells))
            then(self.shell, Record(grid, title=self.editor.draft.title))

        if "verdict" in self.judge.answers:
            share()
        else:
            self._once_judged(share)

    def _once_judged(self, then: Action) -> None:
        givens = self.judge.givens

        def judged(verdict: object) -> None:
            assert givens
            self.judge.take(givens, "verdict", verdict)
            then()

        if givens and not self.judge.verdict:
            wait_for(self.shell, "Proving the puzzle…", partial(verdict_on, givens), judged)
        else:
            then()

    def _play(self) -> None:
        def begin() -> None:
            draft, desk = self.editor.draft, self.shell.desk
            if puzzle := self.judge.puzzle:
                entries = draft.position(puzzle.shape) if draft.entries else None
                desk.begin(puzzle, draft.title or "Typed in", keep=True, entries=entries)

        self._once_judged(begin)
