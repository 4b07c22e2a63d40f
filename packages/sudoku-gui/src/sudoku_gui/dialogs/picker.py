"""Choosing one of many: a puzzle of a file, a won game, a technique."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from sudoku_core import Record, printable, sentence
from sudoku_core.desk import picture_of_record
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.sources import MOST_LISTED
from sudoku_gui.widgets import Prose, Table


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
    """Offer the puzzles of a file, each with its picture and whatever is said about it."""
    listed = records[:MOST_LISTED]
    are_scans = {bool(record.scan) for record in listed if record.grid} == {True}
    place = "Page" if are_scans else "Line"
    columns = (("No.", 45), ("Title", 200), ("Kind", 105), ("Givens", 60), (place, 50))
    rows = ((number, *_row(record, name)) for number, record in enumerate(listed, 1))
    picker = Picker(shell, f"Puzzles in {name}", columns, rows)
    if len(records) > MOST_LISTED:
        more = f"These are the first {MOST_LISTED:,}. Open a later one with sudoku-gui --number."
        picker.say(more, "Faint.TLabel", width=640)
    if unread := sum(record.grid is None for record in listed):
        picker.say(f"{unread:,} of these cannot be read.", "Faint.TLabel", width=640)
    remark = Prose(picker.body, shell.theme, lines=2)
    if any(record.error or record.notice for record in listed):
        remark.pack(side="bottom", fill="x", pady=(picker.px(8), 0))
    board = BoardCanvas(picker.body, shell.theme, side=290)
    board.pack(side="right", fill="y")

    def preview(_: object) -> None:
        record = listed[picker.table.chosen or 0]
        board.show(picture_of_record(record))
        said = record.error or record.notice
        remark.show(sentence(said) if said else "")

    picker.table.tree.bind("<<TreeviewSelect>>", preview)
    first = next((at for at, record in enumerate(listed) if record.grid), 0)
    picker.offer("Check" if are_scans else "Play", chosen, first)


def _row(record: Record, name: str) -> tuple[object, ...]:
    """Return a record's cells. In an archive or a folder, its member's name leads its title."""
    member = record.source.replace("\\", "/").rpartition(f"{name}/")
    words = (member[2] if member[1] else "", record.error.cause if record.error else record.title)
    title, grid = printable(": ".join(filter(None, words))), record.grid
    kind = f"{grid.shape} {grid.shape.variant}" if grid else ""
    line = (record.error.line or "") if record.error else record.line
    return title, kind, grid.filled if grid else "", record.scan.page if record.scan else line
