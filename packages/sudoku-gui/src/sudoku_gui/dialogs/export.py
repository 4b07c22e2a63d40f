"""Writes the puzzle to a file, in any of the core's formats or as a picture."""

from __future__ import annotations

from pathlib import Path

from sudoku_core import Record, printable, write
from sudoku_core.formats import FORMATS
from sudoku_core.printing import to_svg
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.picker import Picker
from sudoku_gui.shell import Shell

_PICTURE = ("svg", ".svg", "a picture of the puzzle")


def show(shell: Shell) -> None:
    view = shell.desk.view
    usable = (kind for kind in FORMATS.values() if view.shape.size in kind.sizes)
    kinds = [*((kind.name, kind.suffix, kind.description) for kind in usable), _PICTURE]

    def export(number: int) -> None:
        name, suffix, _ = kinds[number]
        path = files.ask_save(shell, "Export the puzzle", f"puzzle{suffix}", [(name, f"*{suffix}")])
        if not path:
            return
        if kinds[number] == _PICTURE:
            Path(path).write_text(to_svg(view.givens), encoding="utf-8")
        else:
            write([Record(view.givens, title=view.title)], path, name)
        shell.banner.offer(f"The puzzle is in {printable(path)}.")

    columns = (("Format", 110), ("Suffix", 110), ("Holds", 400))
    Picker(shell, "Export the puzzle", columns, kinds).offer("Choose a file…", export)
