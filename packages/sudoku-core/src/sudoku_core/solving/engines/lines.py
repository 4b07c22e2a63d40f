"""Grids as bare lines of text, the form in which long lists reach the engines."""

from __future__ import annotations

import re

from sudoku_core.errors import FormatError

LINE = 82
"""The bytes of one 9x9 line, with its newline."""

TO_DIGITS = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
TO_LINES = bytes.maketrans(bytes(range(10)), b".123456789")  # 10 stays a newline
BARE_LINE = re.compile(r"[.0-9]{81}\r?\n?")
_LINES = re.compile(rb"(?:[.0-9]{81}\n)*+")


def count_good_lines(block: bytes) -> int:
    """Return how many lines at the start of a block are 81 digits or dots and a newline."""
    match = _LINES.match(block)
    return match.end() // LINE if match else 0


def checked_block(block: bytes) -> bytes:
    """Return a block as `bytes`, or raise an error that names its first bad line."""
    if not isinstance(block, bytes | bytearray | memoryview):
        raise FormatError(f"a block is bytes, not {type(block).__name__}")
    block = bytes(block)
    if (good := count_good_lines(block)) * LINE != len(block):
        raise FormatError("expected 81 digits or dots and then a newline", "block", good + 1)
    return block
