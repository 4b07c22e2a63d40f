"""The system's dialogs for choosing a file."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sudoku_gui.shell import Shell


def ask_open(
    shell: Shell, title: str = "Open a puzzle file", kinds: Sequence[tuple[str, str]] = ()
) -> str:
    from tkinter import filedialog

    _prepare(shell)
    recent = shell.settings.recent_files
    folder = Path(recent[0]).parent if recent else None
    path = filedialog.askopenfilename(
        parent=shell.root,
        title=title,
        initialdir=folder,
        filetypes=[*kinds, ("All files", "*")],  # the content tells the format
    )
    return path or ""


def ask_save(shell: Shell, title: str, name: str, kinds: Sequence[tuple[str, str]]) -> str:
    from tkinter import filedialog

    _prepare(shell)
    path = filedialog.asksaveasfilename(
        parent=shell.root,
        title=title,
        initialfile=name,
        filetypes=kinds,
        defaultextension=Path(name).suffix,
    )
    return path or ""


def _prepare(shell: Shell) -> None:
    """Mend Tk's own dialog, which Linux gets: it lists dot files, on white in any theme."""
    root, card = shell.root, shell.theme.palette.card
    with suppress(tk.TclError):
        root.tk.call("destroy", ".__tk_filedialog")  # it would keep an earlier theme's ink
        paint = f"catch {{%W.contents.icons.cHull.canvas configure -background {card}}}"
        root.tk.call("bind", "TkFDialog", "<Map>", paint)
        root.tk.call("auto_load", "::tk::dialog::file::")
        root.setvar("::tk::dialog::file::showHiddenBtn", "1")
        root.setvar("::tk::dialog::file::showHiddenVar", "0")
