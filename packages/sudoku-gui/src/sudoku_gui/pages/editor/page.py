"""The editor's board and panel. What keys and clicks do is the core's `Editor`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sudoku_core import SIZES, Cell, GridError, Record, Shape, sentence
from sudoku_core.desk import (
    Draft,
    Editor,
    Judge,
    Paragraph,
    Tool,
    Verdict,
    draft_scene,
    draft_words,
)
from sudoku_core.pictures import Scan
from sudoku_gui import clipboard
from sudoku_gui.dialogs import export
from sudoku_gui.dialogs.form import Form
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.editor.advice import advice
from sudoku_gui.pages.editor.picture import PictureCanvas
from sudoku_gui.pages.pointer import follow_pointer
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action, Actions, ButtonRow, Choice, DigitPad, enable, set_text

_OTHER = 0  # the choice of a size that has no button
_SIDES = range(4, 17)


class EditorPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        self.editor = editor = Editor(Draft.from_text(shell.settings.draft))
        self._kept = editor.draft  # the one in the store
        self._scan: Scan | None = None  # the one whose notice is showing
        super().__init__(shell, "Type in a puzzle")
        theme, panel = shell.theme, self.panel
        self.judge = Judge(shell.jobs, self.refresh)
        self.picture = PictureCanvas(self.board, theme)
        follow_pointer(
            self.board,
            self._pointed(editor.click),
            extend=self._pointed(editor.drag),
            right=self._pointed(editor.drop),
        )
        sizes = {**{side: f"{side}x{side}" for side in SIZES}, _OTHER: "Other…"}
        self._size = Choice(panel, theme, sizes, 9, self._choose_size, flat=True)
        tools = {tool: tool.value for tool in Tool}
        self._tool = Choice(panel, theme, tools, Tool.DIGITS, self._choose_tool, flat=True)
        self._tool.columnconfigure("all", uniform="")  # the longest name needs more than its share
        self._pad = DigitPad(panel, theme, partial(self._do, editor.type))
        self._edits, self._checks = ButtonRow(panel, theme), ButtonRow(panel, theme)
        for widget in (self._size, self._tool, self._pad, self._edits, self._checks):
            widget.pack(fill="x")
        actions = {"Back": self.back, "Copy link": self._copy_link, "Play": self._play}
        row = ButtonRow(panel, theme, actions, accent="Play")
        self.buttons = row.buttons
        row.pack(side="bottom", fill="x")
        self.pack_prose()

    def on_show(self) -> None:
        self.refresh()

    def on_hide(self) -> None:
        self.judge.rest()
        self._scan = None

    def on_key(self, key: Key) -> bool:
        editor = self.editor
        number = None if key.control or key.alt else key.number(self._pad_shape().size)
        if number is not None:
            editor.type(number)
        elif key.arrow:
            editor.step(*key.arrow, extend=key.shift)
        elif action := self._shortcuts().get(key.chord):
            action()
        else:
            return super().on_key(key)
        self.refresh()
        return True

    def refresh(self) -> None:
        if self.shell.page is not self:
            return
        editor, judge, draft = self.editor, self.judge, self.editor.draft
        judge.follow(draft)
        if draft is not self._kept:
            self._kept = draft
            with suppress(GridError):  # a rule has lost its regions; the draft before stays stored
                self.shell.lobby.remember(draft="" if draft.is_blank else draft.to_text())
        self.board.show(draft_scene(editor, judge))
        self._show_picture()
        self.prose.show(*draft_words(editor, judge), Paragraph(advice(editor), "faint"))
        size = draft.board.size
        self._size.set(size if size in SIZES else _OTHER)
        self._size.buttons[_OTHER].configure(text="Other…" if size in SIZES else f"{draft.board}…")
        self._tool.set(editor.tool)
        self._pad.show_digits(self._pad_shape())
        for button in self._pad.buttons.values():
            enable(button, editor.tool is not Tool.DIAGONALS)
        self._show(self._edits, {"Undo": editor.undo, "Redo": editor.redo, **self._tool_actions()})
        self._show(self._checks, self._check_actions())
        enable(self._edits.buttons["Undo"], editor.can_undo)
        enable(self._edits.buttons["Redo"], editor.can_redo)
        enable(self.buttons["Copy link"], judge.givens is not None)
        enable(self.buttons["Play"], bool(judge.verdict and judge.verdict.solutions in (1, None)))

    def _shortcuts(self) -> dict[str, Action]:
        editor = self.editor
        is_choosing = editor.tool is not Tool.DIGITS and len(editor.selection.cells) > 1
        return {
            **dict.fromkeys(("Space", "Shift+Space", "."), editor.skip),
            **dict.fromkeys(("Ctrl+Y", "Ctrl+Shift+Z"), editor.redo),
            **dict.fromkeys(("Shift+Tab", "Shift+ISO_Left_Tab"), partial(self._tool.step, -1)),
            "Return": editor.skip if is_choosing else self._play,
            "Delete": editor.erase,
            "BackSpace": editor.back,
            "Tab": self._tool.step,
            "S": self._next_size,
            "Shift+S": self._ask_size,
            "X": partial(editor.flip_diagonals, False, True),
            "M": editor.flip_entries,
            "N": editor.accept,
            "Ctrl+Z": editor.undo,
            "Ctrl+C": partial(self._copy_link, None),
            "Ctrl+L": self._copy_link,
            "Ctrl+S": self._export,
        }

    def _tool_actions(self) -> Actions:
        editor = self.editor
        actions: dict[Tool, Actions] = {
            Tool.DIGITS: {"Blank": editor.skip, "Clear": editor.clear},
            Tool.CAGES: {"0": partial(editor.type, 0), "Remove": editor.erase},
            Tool.REGIONS: {"Boxes": editor.use_boxes, "Remove": editor.erase},
            Tool.DIAGONALS: {
                "Falling": partial(editor.flip_diagonals, False),
                "Rising": partial(editor.flip_diagonals, True),
            },
        }
        return actions[editor.tool]

    def _check_actions(self) -> Actions:
        editor, actions = self.editor, {}
        if editor.draft.scan or editor.draft.entries:
            actions["Mine or given"] = editor.flip_entries
        if editor.draft.doubtful:
            actions["It is right"] = editor.accept
        return actions

    def _show(self, row: ButtonRow, actions: Actions) -> None:
        row.show({label: partial(self._do, action) for label, action in actions.items()})

    def _show_picture(self) -> None:
        draft = self.editor.draft
        if draft.scan is not self._scan:
            self._scan, notice = draft.scan, draft.scan.notice if draft.scan else ""
            self.shell.banner.offer(notice and sentence(notice))
        set_text(self.heading, "Check the picture" if draft.scan else "Type in a puzzle")
        self.picture.show(draft, self.editor.selection)
        self.show_beside(self.picture, draft.scan is not None)

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        action(*arguments)
        self.refresh()

    def _pointed(self, action: Callable[[Cell], object]) -> Callable[[Cell, int], None]:
        return lambda cell, _: self._do(action, cell)

    def _pad_shape(self) -> Shape:
        return Shape() if self.editor.tool is Tool.CAGES else self.editor.draft.board

    def _choose_tool(self) -> None:
        self._do(self.editor.use, self._tool.value)

    def _choose_size(self) -> None:
        if self._size.value == _OTHER:
            self._ask_size()
        else:
            self._do(self.editor.resize, self._size.value)

    def _next_size(self) -> None:
        larger = (side for side in SIZES if side > self.editor.draft.board.size)
        self.editor.resize(next(larger, SIZES[0]))

    def _ask_size(self) -> None:
        form, side = Form(self.shell, "Size of the board"), self.editor.draft.board.size
        size = form.choice("Side", {own: f"{own}x{own}" for own in _SIDES}, side, across=5)
        form.say("A side of 5, 7, 11 or 13 has no boxes: draw its regions.", "Faint.TLabel")
        form.open(
            {"Cancel": self.refresh, "OK": lambda: self._do(self.editor.resize, size.value)},
            focus=size.buttons[side],
        )

    def _record(self) -> Record:
        return Record(self.editor.draft.givens(), title=self.editor.draft.title)

    def _copy_link(self, format: str | None = "link") -> None:
        clipboard.copy(self.shell.root, self._record(), format)
        self.shell.banner.offer("Copied.")

    def _export(self) -> None:
        export.show(self.shell, self._record())

    def _play(self) -> None:
        """Play the puzzle. Enter may come before the verdict, which is then waited for."""
        if count := self.judge.full_count():
            wait_for(self.shell, "Proving the puzzle…", count, self._counted)
        else:
            self._begin()

    def _counted(self, verdict: Verdict) -> None:
        self.judge.take(verdict)
        self._begin()

    def _begin(self) -> None:
        draft, verdict = self.editor.draft, self.judge.verdict
        if verdict and verdict.puzzle:
            entries = draft.position(verdict.puzzle.shape) if draft.entries else None
            title = draft.title or "Typed in"
            self.shell.desk.begin(verdict.puzzle, title, keep=True, entries=entries)
            self.shell.lobby.remember(draft="")  # the game has it
