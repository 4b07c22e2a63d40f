"""Puzzles from outside: a file, the clipboard, or the command line."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sudoku_core import FormatError, PuzzleError, Record, diagnose, printable
from sudoku_core.desk import position_of
from sudoku_core.formats import is_puzzle_text, to_text
from sudoku_gui import sources
from sudoku_gui.dialogs import files, picker
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.refusal import refuse
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.pages.editor import type_in
from sudoku_gui.shell import Shell

_RECENT_FILES = 8
# Text this short is read before the window shows, since that is quicker than starting a worker.
_QUICK_BYTES = 16_384


def open_argument(
    shell: Shell, file: str, number: int | None, size: int | None, keep_marks: bool
) -> None:
    """Open a file, `-` for standard input, or a puzzle's own text."""
    source = _source(file)
    read = partial(sources.records, source, number, size=size, keep_marks=keep_marks)
    if _is_quick(source):
        _found(shell, source, read())
    else:
        _read(shell, source, read)


def choose_file(shell: Shell) -> None:
    if path := files.ask_open(shell):
        open_file(shell, path)


def open_file(shell: Shell, path: str) -> None:
    _read(shell, Path(path))


def paste(shell: Shell) -> None:
    _read(shell, shell.clipboard())


def copy(shell: Shell, entries: bool = False) -> None:
    view = shell.desk.view
    shell.root.clipboard_clear()
    shell.root.clipboard_append(to_text(view.grid if entries else view.givens, None).strip())
    shell.desk.say("Copied.")


def _read(
    shell: Shell, source: sources.Source, read: Callable[[], list[Record]] | None = None
) -> None:
    read = read or partial(sources.records, source)
    wait_for(shell, "Reading…", read, partial(_found, shell, source))


def _found(shell: Shell, source: sources.Source, records: list[Record]) -> None:
    name = sources.name_of(source)
    if isinstance(source, Path) and any(record.grid for record in records):
        path = str(source.absolute())
        others = [other for other in shell.settings.recent_files if other != path]
        shell.desk.remember(recent_files=[path, *others][:_RECENT_FILES])
    # A pasted puzzle may be nowhere else, so it is stored before any move.
    pasted = isinstance(source, tuple) and name == "clipboard"
    title = name if isinstance(source, Path) else "Pasted" if pasted else ""

    def chosen(number: int) -> None:
        _try(shell, records[number], f"{title} #{number + 1}".strip(), pasted)

    if len(records) == 1:
        _try(shell, records[0], title, pasted)
    else:
        picker.pick_record(shell, name, records, chosen)


def _try(shell: Shell, record: Record, title: str, keep: bool) -> None:
    grid = record.grid
    if grid is None:
        tell(shell, "The puzzle cannot be read", printable(str(record.error)))
        return
    try:
        puzzle, position = position_of(record)
    except PuzzleError:
        refused = partial(refuse, shell, record, partial(type_in, shell))
        wait_for(shell, "Looking for the slip…", partial(diagnose, grid), refused)
        return
    shell.desk.begin(puzzle, record.title or title, keep=keep, **position)
    if record.notice:
        shell.banner.warn(record.notice)


def _source(file: str) -> sources.Source:
    if file == "-":
        if sys.stdin is None:
            raise FormatError("there is no standard input to read; name a file")
        return "standard input", sys.stdin.buffer.read()
    if is_puzzle_text(file):
        return "argument", os.fsencode(file)
    return Path(file)


def _is_quick(source: sources.Source) -> bool:
    if not isinstance(source, Path):
        return len(source[1]) <= _QUICK_BYTES
    return source.stat().st_size <= _QUICK_BYTES if source.is_file() else not source.is_dir()
