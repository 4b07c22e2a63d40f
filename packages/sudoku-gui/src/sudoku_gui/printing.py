"""Makes sheets to print. Workers run this, so it never touches Tk."""

from __future__ import annotations

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sudoku_core import FormatError, Puzzle, PuzzleError, Record, read_records
from sudoku_core.desk import position_of
from sudoku_core.generating import Recipe, make_many
from sudoku_core.printing import MAX_PUZZLES, write_pdf

_MAKING_SHARE = 0.9  # of the work on a new set


class NewSet(NamedTuple):
    """Puzzles that are yet to be made."""

    number: int
    recipe: Recipe


def print_sheets(
    puzzles: Record | Path | NewSet,
    layout: Mapping[str, Any],
    progress: Callable[[float], object],
) -> tuple[bytes, tuple[str, ...]]:
    """Return the PDF of one puzzle, a file's or a new set, and what the player should be told.

    `layout` has the keywords of `write_pdf`. This writes no file, since cancelling kills the
    worker, which could not then clear one away.
    """
    items: list[Puzzle | Record | tuple[Record, Puzzle]] = []
    messages: list[str] = []
    made = 0.0
    if isinstance(puzzles, Record):
        items.append(puzzles)
    elif isinstance(puzzles, Path):
        sound, messages = _sound_records(puzzles)
        items += sound
    else:
        made = _MAKING_SHARE
        for puzzle in make_many(puzzles.recipe, puzzles.number, None, distinct=True):
            items.append(puzzle)
            progress(made * len(items) / puzzles.number)
    pdf = io.BytesIO()
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        messages += write_pdf(
            items, pdf, **layout, progress=lambda share: progress(made + (1 - made) * share)
        )
    messages += (str(warning.message) for warning in caught)
    return pdf.getvalue(), tuple(messages)


def _sound_records(file: Path) -> tuple[Sequence[Record | tuple[Record, Puzzle]], list[str]]:
    """Return the records to print, and a message for each that is left out or has a notice."""
    found = list(islice(read_records(file), MAX_PUZZLES + 1))
    if len(found) > MAX_PUZZLES:
        return found, []  # which write_pdf refuses
    sound, messages = [], []
    for record in found:
        try:
            sound.append((record, position_of(record).puzzle))
            if record.notice:
                messages.append(f"{record.place}: {record.notice}")
        except (FormatError, PuzzleError) as error:
            place = f"{record.place}: " * (record.grid is not None)
            messages.append(f"left out: {place}{error}")
    return sound or found, messages  # with none to print, write_pdf names the first fault
