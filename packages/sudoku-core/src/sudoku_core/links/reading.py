"""From a link, a text or parsed JSON to the reader of its format."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import islice
from typing import Any, cast
from urllib.parse import unquote

from sudoku_core.errors import FormatError, GridError
from sudoku_core.links import fpuzzles, maker, sudokupad
from sudoku_core.links.addresses import PAYLOAD, REFUSED
from sudoku_core.links.board import MISSHAPEN, Published
from sudoku_core.links.lzstring import MAX_INFLATED, decompress

_FORMATS = {"f-puzzles": fpuzzles, "SudokuPad": sudokupad, "Sudoku Maker": maker}
_MOST_MENDED = 400_000  # characters, over all tries to put back a lost slash


def read_link(word: str) -> Published | None:
    """Return the puzzle in a link, or None if it is no site's link. It may have text around it."""
    if match := re.search(PAYLOAD, word):
        # Mail and forums turn a `+` into a space, and Sudoku Maker writes `-` for `/`.
        data = unquote(word[match.end() :][: 2 * MAX_INFLATED]).replace(" ", "+").replace("-", "/")
        if published := read_data(_inflated(data), is_certain=True):
            return published
        raise FormatError("the link is damaged: it holds no puzzle")
    for sign, cause in REFUSED.items():
        if re.search(sign, word):
            raise FormatError(cause)
    return None


def read_text(text: str) -> Published | None:
    """Return the puzzle in a whole text: a link's data, JSON, or SudokuPad's shorthand for it."""
    text = text.strip()
    if re.match(PAYLOAD, text):
        return read_link(text)
    if re.match(r"pack\s*(N4|[{\[])", text):
        raise FormatError("this is a pack of SudokuPad puzzles; open one of them, and use its link")
    try:
        return read_data(_parsed(text)) if text.startswith("{") else None
    except FormatError:
        raise
    except (ValueError, RecursionError):
        if sudokupad.is_shorthand(text):
            raise FormatError("SudokuPad's data is damaged or cut short") from None
        return None


def read_data(data: object, *, is_certain: bool = False) -> Published | None:
    """Return the puzzle in parsed JSON, or None if none of the three programs wrote it.

    Unless it `is_certain` to be theirs, it must not look like another program's save.
    """
    for name, own in _FORMATS.items():
        if isinstance(data, dict) and data.keys() >= own.KEYS and (is_certain or own.is_own(data)):
            try:
                return cast(Published, own.read(data))
            except (FormatError, GridError) as error:
                raise FormatError(str(error)) from None
            except MISSHAPEN:
                raise FormatError(f"the puzzle is not as {name} writes it") from None
    return None


def _parsed(text: str) -> Any:
    text = sudokupad.as_json(text) if sudokupad.is_shorthand(text) else text
    return json.loads(text, strict=False)


def _inflated(data: str) -> Any:
    """Return the JSON in compressed data."""
    try:
        return _parsed(decompress(data))
    except (ValueError, RecursionError) as error:
        fault = error if isinstance(error, FormatError) else FormatError("the link is damaged")
    # Some sites take a `//` in a link for a `/`.
    slashes = re.finditer("/", data) if "limit" not in fault.cause else ()
    for slash in islice(slashes, _MOST_MENDED // (len(data) + 1)):
        with suppress(ValueError, RecursionError):
            return _parsed(decompress(f"{data[: slash.end()]}/{data[slash.end() :]}"))
    raise fault
