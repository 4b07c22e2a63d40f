"""The clipboard. Tk copies and pastes text, and a worker fetches what Tk cannot: see `fetching`."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from sudoku_core import Grid, Record
from sudoku_core.formats import to_text

if TYPE_CHECKING:
    import tkinter as tk

PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/bmp", "image/tiff")
FILES_TYPE, TEXT_TYPE = "text/uri-list", "UTF8_STRING"


def copy(root: tk.Misc, puzzle: Grid | Record, format: str | None = None) -> None:
    """Copy a puzzle in a format: by default as a line if that can hold it, and else as a link."""
    text = to_text(puzzle, format).strip()
    root.clipboard_clear()
    root.clipboard_append(text)


def text(root: tk.Misc) -> bytes:
    """Return the clipboard's text, or nothing if it may hold something better."""
    from tkinter import TclError

    with suppress(TclError):
        is_x11 = root.tk.call("tk", "windowingsystem") == "x11"
        offered = set(root.clipboard_get(type="TARGETS").split() if is_x11 else ())
        has_picture = not offered.isdisjoint(PICTURE_TYPES)
        if FILES_TYPE not in offered and (TEXT_TYPE in offered or not has_picture):
            held = root.clipboard_get()
            # A spreadsheet offers a picture of its cells too, and a browser a picture's address.
            if not has_picture or len(held.split()) > 1:
                return held.encode(errors="replace")
    return b""
