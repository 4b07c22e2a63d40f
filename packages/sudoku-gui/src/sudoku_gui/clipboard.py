"""The clipboard. Tk copies and pastes text, and a worker has Pillow fetch a picture."""

from __future__ import annotations

import io
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from sudoku_core import FormatError, Record
from sudoku_core.formats import to_text

if TYPE_CHECKING:  # A worker loads this module, and needs no Tk.
    import tkinter as tk


def copy(root: tk.Misc, record: Record, format: str | None = None) -> str:
    """Copy a puzzle, by default as a line or else a link, and return the news of that."""
    if not format and record.grid and record.grid.shape.as_read is not record.grid.shape:
        format = "sudokupad"  # f-puzzles would show neither its drawings nor its fog
    text = to_text(record, format).strip()
    root.clipboard_clear()
    root.clipboard_append(text)
    return "The link is copied." if "://" in text else "Copied."


def text(root: tk.Misc) -> Path | bytes:
    """Return the clipboard's text or copied file, or nothing if it may hold something better."""
    from tkinter import TclError

    with suppress(TclError):
        is_x11 = root.tk.call("tk", "windowingsystem") == "x11"
        offered = root.clipboard_get(type="TARGETS").split() if is_x11 else []
        if "text/uri-list" in offered:
            # Tk spells out, in hex, the bytes of any kind of data that it does not know as text.
            spelt = root.clipboard_get(type="text/uri-list")
            with suppress(ValueError):
                spelt = bytes(int(byte, 16) for byte in spelt.split()).decode(errors="replace")
            for address in map(urlsplit, spelt.split()):
                if address.scheme == "file":
                    return Path(unquote(address.path, errors="surrogateescape"))
        has_picture = any(kind.startswith("image/") for kind in offered)
        if "UTF8_STRING" in offered or not has_picture:
            held = root.clipboard_get()
            # A spreadsheet offers a picture of its cells too, and a browser a picture's address.
            if not has_picture or len(held.split()) > 1:
                return held.encode(errors="replace")
    return b""


def fetch() -> Path | bytes:
    """Return the picture or the file on the clipboard, or raise `FormatError`."""
    from PIL import Image, ImageGrab

    try:
        held = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise FormatError(
            "the clipboard holds no text, and pasting a picture needs the program xclip, "
            "or wl-paste on Wayland: install it, or save the picture and open the file"
        ) from None
    except (OSError, Image.DecompressionBombError) as error:
        raise FormatError(f"the clipboard's picture cannot be read: {error}") from None
    if not held:
        raise FormatError("the clipboard holds no text and no picture")
    if isinstance(held, list):
        return Path(held[0])
    png = io.BytesIO()
    held.save(png, "PNG", compress_level=1)
    return png.getvalue()
