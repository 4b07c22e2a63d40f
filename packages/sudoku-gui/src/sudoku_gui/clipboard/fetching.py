"""Fetches a picture or a copied file from the clipboard. Workers run this, so it has no Tk."""

from __future__ import annotations

import io
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sudoku_core import FormatError
from sudoku_gui.clipboard import FILES_TYPE, PICTURE_TYPES, TEXT_TYPE
from sudoku_gui.clipboard.x11 import Selection


def fetch(system: str = sys.platform) -> Path | bytes:
    """Return the file or the data on the clipboard, or raise `FormatError`."""
    if held := _by_pillow() if system in ("win32", "darwin") else _from_x11():
        return held
    raise FormatError("the clipboard holds no text and no picture")


def _from_x11() -> Path | bytes:
    with Selection() as selection:
        offered = selection.offered([FILES_TYPE, *PICTURE_TYPES, TEXT_TYPE])
        if FILES_TYPE in offered:
            offered.remove(FILES_TYPE)
            for address in map(
                urlsplit, selection.get(FILES_TYPE).decode(errors="replace").split()
            ):
                if address.scheme == "file":
                    return Path(unquote(address.path, errors="surrogateescape"))
        return selection.get(offered[0]) if offered else b""


def _by_pillow() -> Path | bytes:
    try:
        from PIL import ImageGrab
    except ImportError:
        raise FormatError(
            "the clipboard holds no text, and pasting a picture needs the `pictures` extra: "
            "install again from the project's folder, with pip install '.[pictures]'"
        ) from None
    held = ImageGrab.grabclipboard()
    if not held:
        return b""
    if isinstance(held, list):
        return Path(held[0])
    png = io.BytesIO()
    held.save(png, "PNG", compress_level=1)
    return png.getvalue()
