"""Puzzles from outside: a file, a picture, the clipboard, or the command line.

The editor and the dialogs are imported where they are needed, since a launch with a file waits.
"""

from __future__ import annotations

import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core import SIZES, FormatError, Puzzle, Record, printable, sentence
from sudoku_core.formats import is_puzzle_text
from sudoku_gui import clipboard, sources
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.shell import Shell
from sudoku_gui.sources import Source

if TYPE_CHECKING:
    from sudoku_core import Diagnosis

_RECENT_FILES = 8


def open_argument(
    shell: Shell, file: str, number: int | None, size: int | None, keep_marks: bool
) -> None:
    """Open a file, `-` for standard input, or a puzzle's own text."""
    _Opening(shell, _source(file), asks=False).read(number, size, keep_marks)


def choose_file(shell: Shell) -> None:
    from sudoku_gui.dialogs import files

    if path := files.ask_open(shell):
        open_file(shell, path)


def open_file(shell: Shell, path: str) -> None:
    _Opening(shell, Path(path)).read()


def paste(shell: Shell) -> None:
    """Play what the clipboard holds, or edit it if the editor is showing."""
    from sudoku_gui.pages.editor import EditorPage

    source = (sources.CLIPBOARD, clipboard.text(shell.root))
    _Opening(shell, source, edits=isinstance(shell.page, EditorPage)).read()


def copy(shell: Shell, entries: bool = False) -> None:
    view = shell.desk.view
    clipboard.copy(shell.root, view.grid if entries else view.givens)
    shell.desk.say("Copied.")


def copy_link(shell: Shell) -> None:
    view = shell.desk.view
    clipboard.copy(shell.root, Record(view.givens, title=view.title), "link")
    shell.desk.say("The link is copied.")


@attrs.frozen
class _Opening:
    """The steps from a source to a game: read, pick, ask about its marks, prove and play."""

    shell: Shell
    source: Source
    asks: bool = True  # whether to go on from a position; the command line has said
    edits: bool = False

    def read(self, number: int | None = None, size: int | None = None, marks: bool = True) -> None:
        read = partial(sources.records, self.source, number, size, marks)
        if sources.is_quick(self.source):
            self._pick(read())
        else:
            wait_for(self.shell, "Reading…", read, self._pick)

    def _pick(self, records: list[Record]) -> None:
        shell, source, name = self.shell, self.source, sources.name_of(self.source)
        if isinstance(source, Path) and any(record.grid for record in records):
            path = str(source.absolute())
            others = [other for other in shell.settings.recent_files if other != path]
            shell.desk.remember(recent_files=[path, *others][:_RECENT_FILES])
        title = name if isinstance(source, Path) else "Pasted" * (name == sources.CLIPBOARD)

        def chosen(number: int) -> None:
            self._take(records[number], f"{title} #{number + 1}".strip())

        if len(records) == 1:
            self._take(records[0], title)
        else:
            shell.later("dialogs.picker:pick_record", name, records, chosen)()

    def _take(self, record: Record, title: str) -> None:
        record = attrs.evolve(record, title=record.title or title)
        if record.scan:
            from sudoku_core.desk import Draft

            self.shell.later("pages.editor:type_in", Draft.of_scan(record.scan, record.title))()
        elif record.grid is None:
            tell(self.shell, "The puzzle cannot be read", printable(str(record.error)))
        elif self.edits:
            self._edit(record)
        elif self.asks and (record.entries or record.candidates):
            self.shell.later("dialogs.refusal:ask_about_marks", record, self._prove)()
        else:
            self._prove(record)

    def _edit(self, record: Record) -> None:
        from sudoku_core.desk import Draft

        assert record.grid
        draft = Draft.of(record.grid, record.entries, record.title)
        self.shell.later("pages.editor:type_in", draft)()
        self._tell(record.notice, "the editor leaves out pencil marks" * bool(record.candidates))

    def _prove(self, record: Record) -> None:
        assert record.grid
        shape, prove = record.grid.shape, partial(sources.proof, record)
        if shape.is_classic and shape.size in SIZES and not record.candidates:
            self._play(record, prove())
        else:
            wait_for(self.shell, "Proving the puzzle…", prove, partial(self._play, record))

    def _play(self, record: Record, proof: tuple[Puzzle, dict[str, Any]] | Diagnosis) -> None:
        if not isinstance(proof, tuple):
            self.shell.later("dialogs.refusal:refuse", record, partial(self._edit, record), proof)()
            return
        # A pasted puzzle may be nowhere else, so it is stored before any move.
        keep = isinstance(self.source, tuple) and self.source[0] == sources.CLIPBOARD
        self.shell.desk.begin(proof[0], record.title, keep=keep, **proof[1])
        self._tell(record.notice)

    def _tell(self, *notices: str) -> None:
        """Show a puzzle's notices in the place of the last one's."""
        self.shell.banner.offer(" ".join(map(sentence, filter(None, notices))))


def _source(file: str) -> Source:
    if file == "-":
        if sys.stdin is None:
            raise FormatError("there is no standard input to read; name a file")
        return "standard input", sys.stdin.buffer.read()
    if is_puzzle_text(file):
        return "argument", os.fsencode(file)
    return Path(file)
