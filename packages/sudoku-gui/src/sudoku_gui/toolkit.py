"""Starts Tk, or says in one line why it cannot."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from sudoku_core import SudokuError
from sudoku_gui.look.desktop import declare_dpi_awareness

if TYPE_CHECKING:
    from tkinter import Tk

_INSTEAD = "or play in the terminal with `sudoku play`"


def start_tk() -> Tk:
    """Return the root window."""
    try:
        import tkinter
    except ImportError:
        advice = "install it (python3-tk on Debian and Ubuntu, python-tk with Homebrew)"
        raise SudokuError(f"this Python has no Tk: {advice}, {_INSTEAD}") from None
    declare_dpi_awareness()
    try:
        return tkinter.Tk(className="sudoku")
    except tkinter.TclError as error:
        cause = str(error).splitlines()[0]
        advice = "run it on a desktop"
        raise SudokuError(f"cannot open a window ({cause}): {advice}, {_INSTEAD}") from None


def alert(text: str) -> None:
    """Show a text in the system's own message box, for a program that has no console."""
    if sys.platform == "win32":  # this one needs no Tk, whose absence may be the news
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Sudoku", 0)
    else:
        with suppress(SudokuError):
            root = start_tk()
            root.withdraw()
            root.tk.call("tk_messageBox", "-title", "Sudoku", "-message", text)
