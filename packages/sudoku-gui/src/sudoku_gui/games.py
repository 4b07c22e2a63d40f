"""The ways to come by a game: a new puzzle, a file, the clipboard, or the store."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sudoku_core import (
    SIZES,
    FormatError,
    Grid,
    Puzzle,
    PuzzleError,
    Record,
    SudokuError,
    diagnose,
    printable,
)
from sudoku_core.formats import is_puzzle_text
from sudoku_gui import sources
from sudoku_gui.dialogs import files, picker
from sudoku_gui.dialogs.base import ask, tell
from sudoku_gui.dialogs.refusal import refuse
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.pages.editor import EditorPage
from sudoku_gui.shell import Shell

_RECENT_FILES = 8
# Work this small is done before the window shows: it takes less time than starting a worker.
_QUICK_BYTES = 16_384
_QUICK_BANDS = ("beginner", "easy")


class Games:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._desk, self._lobby = shell, shell.desk, shell.lobby

    def start_from(self, options: argparse.Namespace) -> None:
        """Open what the command line asks for. An error shows in a dialog, as any other would."""
        try:
            self._start_from(options)
        except (SudokuError, OSError) as error:
            self._shell.root.report_callback_exception(type(error), error, None)

    def _start_from(self, options: argparse.Namespace) -> None:
        desk, lobby = self._desk, self._lobby
        resume = options.resume or (lobby.choices.resume_at_launch and not options.recipe)
        if options.file is not None:
            source = _source(options.file)
            how = {"size": options.size, "keep_marks": options.keep_marks}
            read = partial(sources.records, source, options.number, **how)
            if _is_quick(source):
                self._found(source, read())
            else:
                self._read(source, read)
        elif options.daily:
            desk.daily(options.difficulty)
        elif resume and lobby.store.unfinished():
            desk.take(lobby.resume())
            if options.feedback:
                desk.session.choose_feedback(options.feedback)
                desk.say()
        else:
            make = lobby.recipe(**options.recipe)
            is_plain = (
                not (options.givens or options.variants or lobby.choices.variants)
                and (options.size or lobby.choices.size) in SIZES
            )
            band = options.difficulty or lobby.choices.difficulty
            if band in _QUICK_BANDS and is_plain:
                desk.take(lobby.begin(make()), offer=True)
            else:
                desk.new_game(offer=True, **options.recipe)
            if options.resume:
                desk.say("There is no unfinished game, so here is a new one.")

    def ask_restart(self) -> None:
        text = "The board and the clock start again. Only a puzzle's first attempt ranks."
        actions = {"Cancel": None, "Restart": self._desk.restart}
        ask(self._shell, "Restart this puzzle?", (text,), actions)

    def copy(self, entries: bool) -> None:
        view, root = self._desk.view, self._shell.root
        root.clipboard_clear()
        root.clipboard_append((view.grid if entries else view.givens).to_line())
        self._desk.say("Copied.")

    def choose_file(self) -> None:
        if path := files.ask_open(self._shell):
            self.open(path)

    def open(self, path: str) -> None:
        self._read(Path(path))

    def paste(self) -> None:
        self._read(self._shell.clipboard())

    def type_in(self, grid: Grid | None = None) -> None:
        editor = self._shell.show(EditorPage)
        editor.begin = partial(self._desk.begin, title="Typed in", keep=True)
        editor.edit(grid or editor.typed)

    def _read(self, source: sources.Source, read: Callable[[], list[Record]] | None = None) -> None:
        read = read or partial(sources.records, source)
        wait_for(self._shell, "Reading…", read, partial(self._found, source))

    def _found(self, source: sources.Source, records: list[Record]) -> None:
        shell, name = self._shell, sources.name_of(source)
        if isinstance(source, Path) and any(record.grid for record in records):
            path = str(source.absolute())
            others = [other for other in shell.settings.recent_files if other != path]
            self._desk.remember(recent_files=[path, *others][:_RECENT_FILES])
        # A pasted puzzle may be nowhere else, so it is stored before any move.
        pasted = isinstance(source, tuple) and name == "clipboard"
        title = name if isinstance(source, Path) else "Pasted" if pasted else ""
        if len(records) == 1:
            self._try(records[0], title, pasted)
        else:
            picker.pick_record(
                shell,
                name,
                records,
                lambda n: self._try(records[n], f"{title} #{n + 1}".strip(), pasted),
            )

    def _try(self, record: Record, title: str, keep: bool) -> None:
        shell, grid = self._shell, record.grid
        if grid is None:
            tell(shell, "The puzzle cannot be read", printable(str(record.error)))
            return
        try:
            puzzle = _puzzle_of(grid, record)
        except PuzzleError:
            wait_for(
                shell,
                "Looking for the slip…",
                partial(diagnose, grid),
                partial(refuse, shell, record, self.type_in),
            )
            return
        noted = {cell: d for cell, d in zip(grid.shape.cells, record.candidates, strict=False) if d}
        position = {"entries": record.entries, "candidates": noted or None}
        self._desk.begin(puzzle, record.title or title, keep=keep, **position)
        if record.notice:
            shell.banner.warn(record.notice)


def _puzzle_of(givens: Grid, record: Record) -> Puzzle:
    """Prove the givens, or failing that the position, whose candidates may be clues too."""
    try:
        return Puzzle(givens)
    except PuzzleError:
        if record.position is None or not record.candidates:
            raise
        return Puzzle(record.position)


def _source(file: str) -> sources.Source:
    if file == "-":
        if sys.stdin is None:
            raise FormatError("there is no standard input to read; name a file")
        return "standard input", sys.stdin.buffer.read()
    if is_puzzle_text(file):
        return "argument", os.fsencode(file)
    return Path(file)


def _is_quick(source: sources.Source) -> bool:
    if isinstance(source, Path):
        return not source.is_dir() and (
            not source.is_file() or source.stat().st_size <= _QUICK_BYTES
        )
    return len(source[1]) <= _QUICK_BYTES
