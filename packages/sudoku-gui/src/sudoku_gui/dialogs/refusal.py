"""Dialogs about one puzzle of a file: why it is no puzzle, and whether to keep its marks."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from sudoku_core import Diagnosis, Record, printable, sentence
from sudoku_core.desk import picture_of_record
from sudoku_core.drawing import Scene
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


def refuse(shell: Shell, record: Record, mend: Action, diagnosis: Diagnosis) -> None:
    scene = Scene.of_grid(diagnosis.grid, diagnosis.cells)
    dialog = _about(shell, record, scene, diagnosis.verdict, *diagnosis.details)
    dialog.open({"Close": None, "Mend it": mend})


def ask_about_marks(shell: Shell, record: Record, play: Callable[[Record], object]) -> None:
    held = [("entries", record.entries), ("pencil marks", record.candidates)]
    text = f"This puzzle comes with {' and '.join(name for name, own in held if own)}."
    dialog = _about(shell, record, picture_of_record(record), "Go on from this position?", text)
    bare = attrs.evolve(record, entries=None, candidates=())
    dialog.open({"Cancel": None, "Start afresh": lambda: play(bare), "Go on": lambda: play(record)})


def _about(shell: Shell, record: Record, scene: Scene, heading: str, *texts: str) -> Dialog:
    dialog = Dialog(shell, heading.rstrip("."))
    board = BoardCanvas(dialog.body, shell.theme, side=330)
    board.pack(side="left", padx=(0, dialog.px(10)))
    board.show(scene)
    dialog.say(heading, "Heading.TLabel", width=340)
    dialog.say(printable(record.place), "Faint.TLabel", width=340)
    for text in filter(None, (*texts, record.notice and sentence(record.notice))):
        dialog.say(text, width=340)
    return dialog
