"""Says why a grid is no puzzle, and shows where the slip may be."""

from __future__ import annotations

from collections.abc import Callable

from sudoku_core import Diagnosis, Grid, Record, printable
from sudoku_core.drawing import Scene
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell


def refuse(
    shell: Shell, record: Record, mend: Callable[[Grid], object], diagnosis: Diagnosis
) -> None:
    dialog = Dialog(shell, diagnosis.verdict.rstrip("."))
    board = BoardCanvas(dialog.body, shell.theme, side=330)
    board.pack(side="left", padx=(0, dialog.px(10)))
    board.show(Scene.of_grid(diagnosis.grid, diagnosis.cells))
    dialog.say(diagnosis.verdict, "Heading.TLabel", width=340)
    dialog.say(printable(f"{record.source}, line {record.line}"), "Faint.TLabel", width=340)
    for text in filter(None, (*diagnosis.details, printable(record.notice))):
        dialog.say(text, width=340)
    dialog.open({"Close": None, "Mend it": lambda: mend(diagnosis.grid)})
