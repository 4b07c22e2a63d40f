"""Writes the puzzle to a file, in any of the core's formats or as a picture."""

from __future__ import annotations

from pathlib import Path

from sudoku_core import Record, printable, write
from sudoku_core.formats import ALL_FORMATS
from sudoku_core.printing import to_png, to_svg
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.picker import Picker
from sudoku_gui.printing import save
from sudoku_gui.shell import Shell

_PICTURES = (
    ("svg", ".svg", "a picture that stays sharp at any size"),
    ("png", ".png", "a picture for a document or a message"),
)


def show(shell: Shell, given: Record | None = None) -> None:
    """Offer every format that can hold a puzzle, by default the one in play."""
    record = given or Record(shell.desk.view.givens, title=shell.desk.view.title)
    grid = record.grid
    assert grid
    usable = (kind for kind in ALL_FORMATS.values() if kind.holds(grid))
    kinds = [*((kind.name, kind.suffix, kind.description) for kind in usable), *_PICTURES]

    def export(number: int) -> None:
        name, suffix, _ = kinds[number]
        path = files.ask_save(shell, "Export the puzzle", f"puzzle{suffix}", [(name, f"*{suffix}")])
        if not path:
            return
        if name == "svg":
            save(to_svg(grid).encode(), Path(path))
        elif name == "png":
            save(to_png(grid), Path(path))
        else:
            write([record], path, name)
        shell.banner.offer(f"The puzzle is in {printable(path)}.")

    columns = (("Format", 110), ("Suffix", 110), ("Holds", 400))
    Picker(shell, "Export the puzzle", columns, kinds).offer("Choose a file…", export)
