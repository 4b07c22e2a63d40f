"""Typing in a puzzle from paper, with a verdict after every key."""

from __future__ import annotations

from functools import partial

import attrs

from sudoku_core import (
    SIZES,
    Cell,
    Diagnosis,
    Grid,
    Puzzle,
    Record,
    Shape,
    count_solutions,
    diagnose,
)
from sudoku_core.desk import Paragraph, Selection
from sudoku_core.drawing import Scene
from sudoku_gui import sources
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.keys import Key
from sudoku_gui.pages.board_page import BoardPage
from sudoku_gui.pages.pointer import follow_pointer
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Actions, ButtonRow, Choice, DigitPad, enable

_HOW = Paragraph(
    "Type the puzzle row by row, with 0 or Space for a blank. Backspace goes back, "
    "S changes the size, and Enter plays.",
    "faint",
)


class EditorPage(BoardPage):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Type in a puzzle")
        theme = shell.theme
        self.history = [Grid.empty()]
        self.diagnosis: Diagnosis | None = None
        self.selection = Selection(self.typed.shape)
        follow_pointer(self.board, self._click)
        sizes = {side: f"{side}x{side}" for side in SIZES}
        self._size = Choice(self.panel, theme, sizes, 9, self._clear, flat=True)
        self._pad = DigitPad(self.panel, theme, self._type)
        edits: Actions = {"Undo": self._undo, "Blank": partial(self._type, 0), "Clear": self._clear}
        for widget in (self._size, self._pad, ButtonRow(self.panel, theme, edits)):
            widget.pack(fill="x")
        actions = {"Back": self.back, "Play": self._play}
        row = ButtonRow(self.panel, theme, actions, accent="Play")
        self.buttons = row.buttons
        row.pack(side="bottom", fill="x")
        self.pack_prose()
        self._changed()

    @property
    def typed(self) -> Grid:
        return self.history[-1]

    def edit(self, grid: Grid) -> None:
        if grid != self.typed:
            self.history.append(grid)
            self._changed()

    def on_key(self, key: Key) -> bool:
        if key.digit is not None or key.name in ("Space", "."):
            self._type(key.digit or 0)
        elif key.name in ("Delete", "BackSpace"):
            if key.name == "BackSpace" and not self.typed[self.selection.cursor]:
                self.selection.advance(-1)
            self.edit(self.typed.place(*self.selection.cursor, 0))
        elif key.chord == "Ctrl+V":
            read = partial(sources.records, self.shell.clipboard(), 1)
            wait_for(self.shell, "Reading…", read, self._pasted)
        elif action := {"Return": self._play, "Ctrl+Z": self._undo, "S": self._size.step}.get(
            key.chord
        ):
            action()
        elif key.arrow:
            self.selection.step(*key.arrow)
        else:
            return super().on_key(key)
        self._draw()
        return True

    def _click(self, cell: Cell, _: int) -> None:
        self.selection.select(cell)
        self._draw()

    def _type(self, digit: int) -> None:
        if digit <= self.typed.shape.size:
            self.edit(self.typed.place(*self.selection.cursor, digit))
            self.selection.advance(1)
            self._draw()

    def _clear(self) -> None:
        self.selection.select(Cell(0, 0))
        self.edit(Grid.empty(Shape.of_size(self._size.value)))

    def _undo(self) -> None:
        if len(self.history) > 1:
            self.history.pop()
            self._changed()

    def _pasted(self, records: list[Record]) -> None:
        if records[0].error:
            raise records[0].error
        self.edit(records[0].grid or self.typed)

    def _play(self) -> None:
        # Proven here and now, since Enter may come before the worker's verdict on the last key.
        if count_solutions(self.typed) == 1:
            self.shell.desk.begin(Puzzle(self.typed), "Typed in", keep=True)

    def _changed(self) -> None:
        shape = self.typed.shape
        if shape != self.selection.shape:
            self.selection = Selection(shape)
        self._size.set(shape.size)
        self._pad.show_digits(shape)
        self._diagnose()
        self._draw()

    def _diagnose(self) -> None:
        """Ask about the latest grid. Keys typed meanwhile are caught up with in one go."""
        if "diagnose" not in self.shell.jobs.busy:
            self.shell.jobs.start("diagnose", partial(diagnose, self.typed), self._diagnosed)

    def _diagnosed(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis
        if diagnosis.grid != self.typed:
            self._diagnose()
        self._draw()

    def _draw(self) -> None:
        grid, found = self.typed, self.diagnosis
        current = found if found and found.grid == grid and grid.filled else None
        # Half a puzzle always has many solutions, so where they differ is not marked until the
        # last row is reached.
        telling = current and (current.solutions == 0 or any(grid.rows[-1]))
        scene = Scene.of_grid(grid, current.cells if current and telling else ())
        self.board.show(
            attrs.evolve(scene, selected=self.selection.cells, cursor=self.selection.cursor)
        )
        enable(self.buttons["Play"], current is not None and current.solutions == 1)
        if current:
            details = current.details if telling else ()
            self.prose.show(Paragraph(current.verdict, "bold"), *details, _HOW)
        elif not grid.filled:
            self.prose.show(_HOW)


def type_in(shell: Shell, grid: Grid | None = None) -> None:
    """Turn to the editor, with a grid to mend or else with what was typed before."""
    editor = shell.show(EditorPage)
    editor.edit(grid or editor.typed)
