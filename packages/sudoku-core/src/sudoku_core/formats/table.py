"""The table of named formats."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from sudoku_core.errors import FormatError, GridError
from sudoku_core.formats.found import Found


class Reader(NamedTuple):
    """A format's sign, and the function in `named` that reads it."""

    sign: str
    function: str


IN_A_LINE = (
    Reader(r"(?:\?load=|fpuz(?:zles)?)(?P<data>N[\w+/% ]*)", "fpuzzles.read_link"),
    Reader(r"(?P<high>\d)x(?P<wide>\d):(?P<flags>\w*):k:(?P<cells>[\d:]*)", "killer.read_string"),
    Reader(
        r"\b(?P<parameters>\d\d?(?:x\d\d?|j)[a-z]*):(?P<description>[a-z]*\d*[_a-z,][\w,]{9,})",
        "solo.read_id",
    ),
)


def read_named(text: str) -> Iterator[Found]:
    """Yield the puzzles that a line holds in a named format."""
    try:
        if text.startswith("{") and '"size"' in text and '"grid":[[{' in text.replace(" ", ""):
            from sudoku_core.formats.named.fpuzzles import read_object

            yield from read_object(json.loads(text))
            return
        for reader in IN_A_LINE:
            if match := re.search(reader.sign, text):
                module, _, name = reader.function.partition(".")
                yield from getattr(import_module(f"{__package__}.named.{module}"), name)(match)
    except (FormatError, GridError, json.JSONDecodeError) as error:
        yield Found(cause=str(error))
