"""The system's dialogs for choosing a file."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sudoku_gui.app import App


def ask_open(app: App) -> str:
    from tkinter import filedialog

    _prepare(app)
    recent = app.settings.recent_files
    folder = Path(recent[0]).parent if recent else None
    title = "Open a puzzle file"
    return filedialog.askopenfilename(parent=app.root, title=title, initialdir=folder) or ""


def ask_save(app: App, title: str, name: str, kinds: Sequence[tuple[str, str]]) -> str:
    from tkinter import filedialog

    _prepare(app)
    path = filedialog.asksaveasfilename(
        parent=app.root,
        title=title,
        initialfile=name,
        filetypes=kinds,
        defaultextension=Path(name).suffix,
    )
    return path or ""


def _prepare(app: App) -> None:
    """Mend Tk's own dialog, which Linux gets: it lists dot files, on white in any theme."""
    root, card = app.root, app.theme.palette.card
    with suppress(tk.TclError):
        root.tk.call("destroy", ".__tk_filedialog")  # it would keep an earlier theme's ink
        paint = f"catch {{%W.contents.icons.cHull.canvas configure -background {card}}}"
        root.tk.call("bind", "TkFDialog", "<Map>", paint)
        root.tk.call("auto_load", "::tk::dialog::file::")
        root.setvar("::tk::dialog::file::showHiddenBtn", "1")
        root.setvar("::tk::dialog::file::showHiddenVar", "0")
