"""From a file, a link or pasted text to a puzzle that can be played. Workers may run all of it."""

from __future__ import annotations

import io
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from sudoku_core import links
from sudoku_core.desk.desk import Desk, Task
from sudoku_core.desk.showing import covered
from sudoku_core.diagnosis import Diagnosis, diagnose
from sudoku_core.drawing import Scene
from sudoku_core.errors import PuzzleError
from sudoku_core.formats import Record, nth_record, read_records
from sudoku_core.puzzle import Puzzle

MOST_LISTED = 5000
_LONGEST_SHORT_LINK = 500


class Text(NamedTuple):
    """What the player gave in place of a file, and a name for it.

    It is `typed` if it was pasted or an argument. Only then may a short link in it be fetched.
    """

    name: str
    data: bytes
    typed: bool = True

    @property
    def short_link(self) -> str:
        """The short link that the text consists of, if it does and may be fetched."""
        if not self.typed or len(self.data) > _LONGEST_SHORT_LINK or b"/" not in self.data:
            return ""
        word = self.data.decode(errors="replace").strip()
        return word if links.short_id(word) else ""


class Playable(NamedTuple):
    """A puzzle, and the keywords with which `Desk.begin` goes on from its source's position."""

    puzzle: Puzzle
    position: dict[str, Any]


def records_of(source: Path | Text, number: int | None = None, **options: Any) -> list[Record]:
    """Return a source's first puzzles, or the one with a number. `options` are `read`'s."""
    if isinstance(source, Path):
        found = read_records(source, **options)
    else:
        data = links.fetch(source.short_link).encode() if source.short_link else source.data
        found = read_records(io.BytesIO(data), name=source.name, **options)
    return list(islice(found, MOST_LISTED + 1)) if number is None else [nth_record(found, number)]


def position_of(record: Record) -> Playable:
    """Return a record's puzzle, or raise `PuzzleError`. One with unread rules is taken on trust.

    If the givens are no puzzle alone, the record's marks are taken as clues.
    """
    if record.grid is None:
        raise record.error or PuzzleError("there is no puzzle")
    try:
        puzzle = Puzzle.as_published(record.grid)
    except PuzzleError:
        if record.position is None or not record.candidates:
            raise
        puzzle = Puzzle.as_published(record.position)
    listed = zip(puzzle.shape.cells, record.candidates, strict=False)
    noted = {cell: digits for cell, digits in listed if digits}
    position = {"entries": record.entries, "candidates": noted or None, "columns": record.columns}
    return Playable(puzzle, position)


def prove(record: Record) -> Playable | Diagnosis:
    """Return a record's puzzle, or else why it is none."""
    try:
        return position_of(record)
    except PuzzleError:
        if record.grid is None:
            raise
    return diagnose(record.grid)


def paste(desk: Desk, text: str) -> None:
    """Play the first puzzle in some text, for a frontend that has no dialogs for opening."""
    read = partial(_first, Text("clipboard", text.encode(errors="replace")))
    desk.start(Task.READING, read, lambda keywords: desk.begin(**keywords, keep=True))


def _first(source: Text) -> dict[str, Any]:
    """Return the keywords with which `Desk.begin` plays a source's first puzzle."""
    (record,) = records_of(source, 1)
    if not isinstance(proof := prove(record), Playable):
        raise PuzzleError(" ".join([proof.verdict, *proof.details]))
    return {"puzzle": proof.puzzle, "title": record.title, **proof.position}


def picture_of_record(record: Record) -> Scene:
    """Return a record's board, with its entries and candidates."""
    if record.grid is None:
        return covered("Unreadable")
    scene = Scene.of_grid(record.entries or record.grid)
    notes = dict(zip(scene.shape.cells, record.candidates, strict=False))
    squares = tuple(
        attrs.evolve(own, given=bool(record.grid[own.cell]), notes=notes.get(own.cell, frozenset()))
        for own in scene.squares
    )
    return attrs.evolve(scene, squares=squares)
