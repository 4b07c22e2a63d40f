"""Makes sheets to print. Workers run this, so it never touches Tk."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sudoku_core import FormatError, Puzzle, PuzzleError, Record, read_records
from sudoku_core.generating import generate_many
from sudoku_core.printing import MAX_PUZZLES, write_pdf

_MAKING_SHARE = 0.9  # of the work on a new set


class NewSet(NamedTuple):
    """Puzzles that are yet to be made."""

    number: int
    size: int
    difficulty: str
    style: str
    variants: tuple[str, ...] = ()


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
        (count, size, level, style, variants), made = puzzles, _MAKING_SHARE
        for puzzle in generate_many(
            count, shape=size, difficulty=level, style=style, variants=variants, distinct=True
        ):
            items.append(puzzle)
            progress(made * len(items) / count)
    pdf = io.BytesIO()
    messages += write_pdf(
        items,
        pdf,
        **layout,
        progress=lambda share: progress(made + (1 - made) * share),
    )
    return pdf.getvalue(), tuple(messages)


def save(data: bytes, path: Path) -> None:
    """Write a file so that it is either whole or as it was."""
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def _sound_records(file: Path) -> tuple[Sequence[Record | tuple[Record, Puzzle]], list[str]]:
    """Return the records to print, and a message for each that is left out or has a notice."""
    found = list(islice(read_records(file), MAX_PUZZLES + 1))
    if len(found) > MAX_PUZZLES:
        return found, []  # which write_pdf refuses
    sound, messages = [], []
    for record in found:
        try:
            sound.append((record, Puzzle.from_record(record)))
            if record.notice:
                messages.append(f"{record.place}: {record.notice}")
        except (FormatError, PuzzleError) as error:
            messages.append(f"left out: {error}")
    return sound or found, messages  # with none to print, write_pdf names the first fault
