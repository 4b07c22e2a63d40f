"""Choosing one of many: a puzzle of a file, a won game, a technique."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import attrs

from sudoku_core import Grid, Record, printable
from sudoku_core.drawing import Scene
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.sources import MOST_LISTED
from sudoku_gui.widgets import Table


class Picker(Dialog):
    def __init__(
        self,
        shell: Shell,
        title: str,
        columns: Sequence[tuple[str, int]],
        rows: Iterable[Sequence[object]],
    ) -> None:
        super().__init__(shell, title)
        self.say(title, "Heading.TLabel", width=640)
        self.table = Table(self.body, shell.theme, columns, lines=10)
        self.table.fill(rows)

    def offer(self, verb: str, chosen: Callable[[int], object], first: int = 0) -> None:
        number = first

        def on_select(_: object) -> None:
            nonlocal number
            number = self.table.chosen or 0

        self.table.pack(side="left", fill="both", expand=True)
        self.table.tree.bind("<<TreeviewSelect>>", on_select, add=True)
        self.table.tree.bind("<Double-Button-1>", lambda _: self.buttons[verb].invoke())
        self.open({"Cancel": None, verb: lambda: chosen(number)}, focus=self.table.tree)
        self.table.choose(first)


def pick_record(
    shell: Shell, name: str, records: list[Record], chosen: Callable[[int], object]
) -> None:
    rows = (
        (
            number,
            printable(record.error.cause if record.error else record.title),
            record.grid.filled if record.grid else "",
            record.line,
        )
        for number, record in enumerate(records[:MOST_LISTED], 1)
    )
    columns = (("No.", 50), ("Title", 240), ("Givens", 60), ("Line", 55))
    picker = Picker(shell, f"Puzzles in {name}", columns, rows)
    if len(records) > MOST_LISTED:
        more = f"These are the first {MOST_LISTED:,}. Open a later one with sudoku-gui --number."
        picker.say(more, "Faint.TLabel", width=640)
    board = BoardCanvas(picker.body, shell.theme, side=290)
    board.pack(side="right", fill="y")

    def preview(_: object) -> None:
        grid = records[picker.table.chosen or 0].grid
        scene = Scene.of_grid(grid or Grid.empty())
        board.show(scene if grid else attrs.evolve(scene, cover="Unreadable"))

    picker.table.tree.bind("<<TreeviewSelect>>", preview)
    picker.offer("Play", chosen)
