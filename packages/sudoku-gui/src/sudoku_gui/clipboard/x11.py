"""Reads X11's clipboard through Xlib, which is there wherever Tk runs on X11.

Tk refuses data that comes in pieces of more than 400 kB, as many a picture does, and Pillow needs
xclip or wl-paste. The exchange is that of the ICCCM, section 2: the owner writes a property of our
window, or for large data (`INCR`) writes it again each time that we have deleted it.
"""

from __future__ import annotations

import time
from collections.abc import Iterable
from ctypes import CDLL, byref, c_char_p, c_int, c_long, c_ulong, c_void_p, sizeof, string_at
from typing import Self

from sudoku_core import FormatError

_PATIENCE = 10  # seconds for each piece; an owner may first have to compress a photo
_MOST_BYTES = 400 * 10**6


class Selection:
    """A connection of its own, with a hidden window to which the clipboard's owner writes."""

    def __init__(self) -> None:
        try:
            x = self._x = CDLL("libX11.so.6")
        except OSError:
            raise FormatError("the clipboard cannot be read without libX11") from None
        x.XOpenDisplay.restype = c_void_p
        for call in (x.XDefaultRootWindow, x.XCreateSimpleWindow, x.XInternAtom):
            call.restype = c_ulong
        x.XGetSelectionOwner.restype = c_ulong
        display = self._display = c_void_p(x.XOpenDisplay(None))
        if not display:
            raise FormatError("the clipboard cannot be read: the display did not open")
        root, black = c_ulong(x.XDefaultRootWindow(display)), c_ulong(0)
        self._window = c_ulong(x.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, black, black))
        self._clipboard, self._property = self._atom("CLIPBOARD"), self._atom("SUDOKU_PASTE")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._x.XCloseDisplay(self._display)

    def offered(self, kinds: Iterable[str]) -> list[str]:
        """Return those of some kinds of data that the clipboard has."""
        if not self._x.XGetSelectionOwner(self._display, self._clipboard):
            return []
        atoms = set(memoryview(self.get("TARGETS")).cast("L"))
        return [kind for kind in kinds if self._atom(kind).value in atoms]

    def get(self, kind: str) -> bytes:
        """Return the clipboard's data of a kind that it offers."""
        request = (self._clipboard, self._atom(kind), self._property, self._window, c_ulong(0))
        self._x.XConvertSelection(self._display, *request)
        written, data = self._take()
        if written != self._atom("INCR").value:
            return data
        pieces = bytearray()
        while piece := self._take()[1]:
            pieces += piece
            if len(pieces) > _MOST_BYTES:
                raise FormatError(f"the clipboard holds more than {_MOST_BYTES // 10**6} MB")
        return bytes(pieces)

    def _atom(self, name: str) -> c_ulong:
        return c_ulong(self._x.XInternAtom(self._display, c_char_p(name.encode()), False))

    def _take(self) -> tuple[int, bytes]:
        """Wait for the property to be written, delete it, and return its type and its data."""
        kind, bits, count, rest, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_void_p()
        whole = (c_long(0), c_long(_MOST_BYTES // 4), True, c_ulong(0))  # delete it; of any type
        results = [byref(result) for result in (kind, bits, count, rest, data)]
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            self._x.XGetWindowProperty(
                self._display, self._window, self._property, *whole, *results
            )
            if kind.value:
                # Xlib widens items of 32 bits to C's long.
                width = sizeof(c_long) if bits.value == 32 else bits.value // 8
                taken = string_at(data, count.value * width)
                self._x.XFree(data)
                return kind.value, taken
            time.sleep(0.002)
        raise FormatError("the program that holds the clipboard did not answer")
