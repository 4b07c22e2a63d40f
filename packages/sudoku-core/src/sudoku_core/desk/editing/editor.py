"""What keys and clicks do to a draft, by the tool in hand."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.editing.draft import Draft, reach
from sudoku_core.desk.selection import Selection
from sudoku_core.rules import Cage


class Tool(StrEnum):
    """The part of a puzzle that an `Editor` is changing."""

    DIGITS = "Digits"
    CAGES = "Cages"
    REGIONS = "Regions"
    DIAGONALS = "Diagonals"


class Editor:
    """A `draft`, with a `selection`, a `tool`, and every earlier draft to go back to.

    A stroke is a drag, or a run of steps that extend the selection. It is undone in one go, and so
    is a sum of several figures.
    """

    def __init__(self, draft: Draft | None = None) -> None:
        self.draft = draft or Draft(board=Shape())
        self.selection = Selection(self.draft.board)
        self.tool = Tool.DIGITS
        self._past: list[tuple[Draft, Cell]] = []
        self._future: list[tuple[Draft, Cell]] = []
        self._shelf: dict[int, Draft] = {}  # what was typed in the other sizes
        self._is_midway = False  # through a stroke or a sum

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back."""
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        """Whether there is a change that was taken back."""
        return bool(self._future)

    def undo(self) -> None:
        """Take back the last change."""
        self._travel(self._past, self._future)

    def redo(self) -> None:
        """Make the change that was last taken back."""
        self._travel(self._future, self._past)

    def change(self, draft: Draft) -> None:
        """Replace the draft, in a step that can be undone."""
        self._is_midway = False
        self._go_on(draft)
        self._is_midway = False

    def load(self, draft: Draft) -> None:
        """Turn to another puzzle, at its first doubtful cell. Undo brings this one back."""
        self._shelf[self.draft.board.size] = self.draft
        self.change(draft)
        self.tool = Tool.DIGITS
        self._place(min(draft.doubtful, default=Cell(0, 0)))

    def resize(self, size: int) -> None:
        """Turn to a board of another side, with whatever was typed on it before."""
        if size != self.draft.board.size:
            tool = self.tool
            self.load(self._shelf.get(size) or Draft(board=Shape.of_size(size)))
            self.tool = tool

    def clear(self) -> None:
        """Begin again on an empty board of the same side."""
        self.load(Draft(board=Shape.of_size(self.draft.board.size)))

    def use(self, tool: Tool) -> None:
        """Take up a tool, at the first cell that it has yet to fill."""
        self.tool = tool
        if tool in (Tool.CAGES, Tool.REGIONS):
            self._to_first_free()
        else:
            self._place(Cell(0, 0))

    def click(self, cell: Cell) -> None:
        """Select a cell. With the tool for diagonals, this adds or removes those through it."""
        self._place(cell)
        if self.tool is Tool.DIAGONALS:
            self._flip_at_cursor()

    def drag(self, cell: Cell) -> None:
        """Add a cell to the selection. With the tool for regions, it joins the cursor's region."""
        start, draft = self.selection.cursor, self.draft
        self.selection.select(cell, extend=True)
        if self.tool is not Tool.REGIONS:
            self._is_midway = False
            return
        unused = (label for label in draft.board.digits if label not in draft.regions.values())
        if label := draft.regions.get(start) or next(unused, 0):
            self._go_on(draft.with_label(self.selection.cells, label))

    def drop(self, cell: Cell) -> None:
        """Do a right click's work: take a cell out of its region or cage, or flip an entry."""
        others = self.selection.cells - {cell}
        if self.tool is Tool.CAGES and others and cell in self.selection.cells:
            self._place(min(others))
            self.selection.spread(others)
            return
        self._place(cell)
        if self.tool is Tool.DIGITS:
            self.flip_entries()
        else:
            self.erase()

    def step(self, down: int, right: int, extend: bool = False) -> None:
        """Move the cursor. With `extend` it drags, and stops at the edge."""
        size, (row, col) = self.draft.board.size, self.selection.cursor
        cell = Cell((row + down) % size, (col + right) % size)
        if not extend:
            self._place(cell)
        elif cell == (row + down, col + right):
            self.drag(cell)

    def type(self, number: int) -> None:
        """Write a digit, a region's number or a figure of a sum, and move on. 0 is a blank."""
        draft, cells = self.draft, self.selection.cells
        if self.tool is Tool.CAGES:
            self._type_sum(number)
        elif self.tool is not Tool.DIAGONALS and number <= draft.board.size:
            write = draft.with_label if self.tool is Tool.REGIONS else draft.with_digit
            self.change(write(cells, number))
            if self.tool is Tool.DIGITS and draft.doubtful & cells:
                self.accept()
            else:
                self.selection.advance(1)

    def skip(self) -> None:
        """Do the space bar's work: leave a blank, or finish a cage or a region and move on."""
        if self.tool is Tool.DIGITS:
            self.type(0)
        elif self.tool is Tool.DIAGONALS:
            self._flip_at_cursor()
        else:
            cells = self.selection.cells
            if self.tool is Tool.CAGES and len(cells) > 1 and not self._cage():
                self.change(self.draft.with_cage(cells, None))
            self._to_first_free()

    def erase(self) -> None:
        """Take away whatever the tool writes, in the selected cells."""
        draft, cells = self.draft, self.selection.cells
        if self.tool is Tool.DIGITS:
            self.change(draft.with_digit(cells, 0))
        elif self.tool is Tool.CAGES:
            self.change(draft.without_cages(cells))
        elif self.tool is Tool.REGIONS:
            self.change(draft.with_label(cells, 0))

    def back(self) -> None:
        """Erase, or go back and erase where there is nothing. A cage stays selected to retype."""
        draft = self.draft
        if self.tool is Tool.CAGES:
            if cage := self._cage() or next(reversed(draft.cages), None):
                self._place(cage.cells[0])
                self.selection.spread(cage.cells)
        elif self.selection.cursor not in (
            draft.digits if self.tool is Tool.DIGITS else draft.labels or draft.regions
        ):
            self.selection.advance(-1)
        self.erase()

    def use_boxes(self) -> None:
        """Give up the irregular regions."""
        self.change(self.draft.boxed())

    def flip_diagonals(self, *rising: bool) -> None:
        """Add some diagonals, or take them away if they are all there."""
        self.change(self.draft.with_diagonals_flipped(*rising))

    def flip_entries(self) -> None:
        """Make the selected digits a player's entries, or givens again."""
        self.change(self.draft.with_entries_flipped(self.selection.cells))

    def accept(self) -> None:
        """Say that the selected cells were read rightly, and go to the next doubtful one."""
        self.change(self.draft.checked(self.selection.cells))
        self._place(min(self.draft.doubtful, default=self.selection.cursor))

    def _cage(self) -> Cage | None:
        """Return the cage that is selected, as a whole or by one of its cells."""
        cells = self.selection.cells
        around = (cage for cage in self.draft.cages if cells.issubset(cage.cells))
        return next((cage for cage in around if len(cells) in (1, len(cage.cells))), None)

    def _type_sum(self, figure: int) -> None:
        """Add a figure to a cage's sum, and move on once no other figure could follow."""
        cage = self._cage()
        cells = cage.cells if cage else self.selection.cells
        total = 10 * (cage.total or 0) + figure if cage and self._is_midway else figure
        if not total:
            return
        self._go_on(self.draft.with_cage(cells, total))
        self._is_midway = True
        sums = reach(len(cells), self.draft.board.size)
        if 10 * total >= sums.stop and (total in sums or total >= 10):
            self._to_first_free()

    def _flip_at_cursor(self) -> None:
        (row, col), last = self.selection.cursor, self.draft.board.size - 1
        through = [rising for rising in (False, True) if row == (last - col if rising else col)]
        if through:
            self.flip_diagonals(*through)

    def _to_first_free(self) -> None:
        draft = self.draft
        caged = (cell for cage in draft.cages for cell in cage.cells)
        taken: Iterable[Cell] = caged if self.tool is Tool.CAGES else draft.regions
        self._place(min(set(draft.board.cells).difference(taken), default=self.selection.cursor))

    def _place(self, cell: Cell) -> None:
        self._is_midway = False
        self.selection.shape = self.draft.board
        self.selection.select(cell)

    def _go_on(self, draft: Draft) -> None:
        """Replace the draft, as a part of the stroke or the sum that is under way."""
        if draft != self.draft:
            if not self._is_midway:
                self._past.append((self.draft, self.selection.cursor))
            self.draft, self._future, self._is_midway = draft, [], True

    def _travel(self, source: list[tuple[Draft, Cell]], target: list[tuple[Draft, Cell]]) -> None:
        if source:
            target.append((self.draft, self.selection.cursor))
            self._shelf[self.draft.board.size] = self.draft
            self.draft, cursor = source.pop()
            self._place(cursor)
