"""Starts Tk. That takes as long as loading the game does, so the two go on side by side."""

from __future__ import annotations

import re
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sudoku_core import SudokuError
from sudoku_gui.look.desktop import declare_dpi_awareness

if TYPE_CHECKING:
    from tkinter import Tk

_INSTEAD = "or play in the terminal with `sudoku play`"
# The first font and the first picture each wait long for the X server.
_WARM_UP = """
    font metrics TkDefaultFont
    label .warm_up -image [image create photo -width 1 -height 1]
"""


def start_tk(meanwhile: str) -> Tk:
    """Return the root window, having imported the module named `meanwhile`."""
    try:
        import tkinter
    except ImportError:
        advice = "install it (python3-tk on Debian and Ubuntu, python-tk with Homebrew)"
        raise SudokuError(f"this Python has no Tk: {advice}, {_INSTEAD}") from None
    declare_dpi_awareness()
    library = _tk_library()
    loading = threading.Thread(target=import_module, args=[meanwhile])
    try:
        root = tkinter.Tk(className="sudoku", useTk=library is None)
        loading.start()
        if library:
            # tkinter would hold the GIL while Tk starts. A call into Tcl lets go of it.
            root.tk.call("load", library, "Tk")
        root.tk.eval(_WARM_UP)
        root.loadtk()
    except tkinter.TclError as error:
        cause = str(error).splitlines()[0]
        advice = "run it on a desktop"
        raise SudokuError(f"cannot open a window ({cause}): {advice}, {_INSTEAD}") from None
    finally:
        if loading.is_alive():
            loading.join()
    return root


def _tk_library() -> str | None:
    """Return the file of the very Tk that tkinter has linked, where the system says (Linux)."""
    with suppress(OSError, UnicodeError):
        maps = Path("/proc/self/maps").read_text()
        if found := re.search(r" (/.*/libtk8\.6\.so[.\d]*)$", maps, re.MULTILINE):
            return found[1]
    return None
