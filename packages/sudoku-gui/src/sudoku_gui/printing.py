"""Makes sheets to print. Workers run this, so it never touches Tk."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sudoku_core import FormatError, Puzzle, PuzzleError, Record
from sudoku_core.generating import generate_many
from sudoku_core.printing import MAX_PUZZLES, write_pdf
from sudoku_gui.sources import records

_MAKING_SHARE = 0.9  # of the work on a new set


class NewSet(NamedTuple):
    """Puzzles that are yet to be made."""

    number: int
    size: int
    difficulty: str


def print_sheets(
    puzzles: Puzzle | Path | NewSet,
    path: str,
    title: str,
    per_page: int,
    paper: str,
    solutions: bool,
    progress: Callable[[float], object],
) -> tuple[str, ...]:
    """Print one puzzle, those of a file, or a new set. Return what the player should be told."""
    items: list[Puzzle | Record] = []
    messages: list[str] = []
    made = 0.0
    if isinstance(puzzles, Puzzle):
        items.append(puzzles)
    elif isinstance(puzzles, Path):
        sound, messages = _sound_records(puzzles)
        items += sound
    else:
        (count, size, difficulty), made = puzzles, _MAKING_SHARE
        for puzzle in generate_many(count, shape=size, difficulty=difficulty, distinct=True):
            items.append(puzzle)
            progress(made * len(items) / count)
    messages += write_pdf(
        items,
        path,
        title=title,
        per_page=per_page,
        paper=paper,
        solutions=solutions,
        progress=lambda share: progress(made + (1 - made) * share),
    )
    return tuple(messages)


def _sound_records(file: Path) -> tuple[list[Record], list[str]]:
    """Return the records to print, and a message for each that is left out."""
    found = records(file, most=MAX_PUZZLES + 1)
    if len(found) > MAX_PUZZLES:
        return found, []  # which write_pdf refuses
    sound, messages = [], []
    for record in found:
        try:
            Puzzle.from_record(record)
        except (FormatError, PuzzleError) as error:
            messages.append(f"left out: {error}")
        else:
            sound.append(record)
    return sound or found, messages  # with none to print, write_pdf names the first fault
