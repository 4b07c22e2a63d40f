"""How to use the editor's tool in hand, in the window's keys."""

from __future__ import annotations

from sudoku_core.desk import Editor, Tool

_HOW = {
    Tool.DIGITS: "Type the puzzle row by row, with 0 or Space for a blank. Backspace goes back, "
    "S changes the size, and Enter plays. Tab leads to cages, regions and diagonals.",
    Tool.CAGES: "Drag over a cage, or go over it with Shift and the arrows, and type its sum. "
    "Space makes a cage with no sum, and Delete removes one.",
    Tool.REGIONS: "Drag over a region, or go over it with Shift and the arrows and press Space. "
    "A drag from a region adds to it, and a right click frees a cell. Or type each cell's region, "
    "row by row.",
    Tool.DIAGONALS: "Click a cell on a diagonal to add or remove it. X does that for both.",
}
_CHECKING = (
    "Type over a wrong digit. M or a right click makes a digit your own entry, or a given again. "
    "Enter plays."
)
_DOUBTING = "Type the right digit, or 0 for a blank. N says that the marked cell is right as it is."


def advice(editor: Editor) -> str:
    if editor.draft.scan and editor.tool is Tool.DIGITS:
        return _DOUBTING if editor.draft.doubtful else _CHECKING
    how, size = _HOW[editor.tool], editor.draft.board.size
    if size > 9 and editor.tool in (Tool.DIGITS, Tool.REGIONS):
        return f"{how} The letters from A are the numbers from 10."
    return how
