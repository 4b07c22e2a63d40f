"""Writes the puzzle to a file, in any of the core's formats or as a picture."""

from __future__ import annotations

from pathlib import Path

from sudoku_core import Record, printable, write
from sudoku_core.formats import ALL_FORMATS
from sudoku_core.printing import to_png, to_svg
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.picker import Picker
from sudoku_gui.shell import Shell

_PICTURES = (
    ("svg", ".svg", "a picture that stays sharp at any size"),
    ("png", ".png", "a picture for a document or a message"),
)


def show(shell: Shell) -> None:
    view = shell.desk.view
    usable = (kind for kind in ALL_FORMATS.values() if kind.holds(view.givens))
    kinds = [*((kind.name, kind.suffix, kind.description) for kind in usable), *_PICTURES]

    def export(number: int) -> None:
        name, suffix, _ = kinds[number]
        path = files.ask_save(shell, "Export the puzzle", f"puzzle{suffix}", [(name, f"*{suffix}")])
        if not path:
            return
        if name == "svg":
            Path(path).write_text(to_svg(view.givens), encoding="utf-8")
        elif name == "png":
            Path(path).write_bytes(to_png(view.givens))
        else:
            write([Record(view.givens, title=view.title)], path, name)
        shell.banner.offer(f"The puzzle is in {printable(path)}.")

    columns = (("Format", 110), ("Suffix", 110), ("Holds", 400))
    Picker(shell, "Export the puzzle", columns, kinds).offer("Choose a file…", export)
