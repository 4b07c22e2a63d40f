"""The ways to come by a game: a new puzzle, a file, the clipboard, or the store."""

from __future__ import annotations

import argparse
import os
import sys
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sudoku_core import (
    FormatError,
    Puzzle,
    PuzzleError,
    Record,
    Session,
    SudokuError,
    diagnose,
    printable,
)
from sudoku_core.formats import is_puzzle_text
from sudoku_core.storage import Summary
from sudoku_gui import sources
from sudoku_gui.dialogs import files, picker
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.refusal import refuse
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.widgets import Action

if TYPE_CHECKING:
    from sudoku_gui.app import App

_RECENT_FILES = 8
# Work this small is done before the window shows: it takes less time than starting a worker.
_QUICK_BYTES = 16_384
_QUICK_BANDS = ("beginner", "easy")


class Games:
    def __init__(self, app: App) -> None:
        self._app = app
        self._lobby = app.lobby

    def start_from(self, options: argparse.Namespace) -> None:
        """Open what the command line asks for. An error shows in a dialog, as any other would."""
        try:
            self._start_from(options)
        except (SudokuError, OSError) as error:
            self._app.root.report_callback_exception(type(error), error, None)

    def _start_from(self, options: argparse.Namespace) -> None:
        app = self._app
        if options.file is not None:
            source = _source(options.file)
            if _size(source) > _QUICK_BYTES:
                self._read(source, options.number)
            else:
                self._found(source, sources.records(source, options.number))
        elif options.daily:
            self.daily()
        elif options.resume and self._lobby.store.unfinished():
            session = self._lobby.resume()
            if options.feedback:
                session.choose_feedback(options.feedback)
            app.play.take(session)
        else:
            make = self._lobby.recipe(
                difficulty=options.difficulty,
                size=options.size,
                method=options.method,
                seed=options.seed,
            )
            if (options.difficulty or app.settings.difficulty) in _QUICK_BANDS:
                self._begin_new(make(), offer=True)
            else:
                app.wait("Making a puzzle…", make, partial(self._begin_new, offer=True))
            if options.resume:
                app.banner.offer("There is no unfinished game, so here is a new one.")

    def new(self, size: int, difficulty: str, method: str = "remove") -> None:
        make = self._lobby.recipe(difficulty=difficulty, size=size, method=method)
        self._app.wait("Making a puzzle…", make, self._begin_new)

    def daily(self) -> None:
        make, title = self._lobby.todays()
        self._app.wait(
            "Making today's puzzle…",
            make,
            lambda puzzle: self._play(partial(self._lobby.go_on, puzzle, title)),
        )

    def begin(self, puzzle: Puzzle, title: str = "") -> None:
        app, begun = self._app, self._lobby.store.unfinished(puzzle)
        self._play(partial(self._lobby.begin, puzzle, title))
        if begun:
            go_on = {"Go on with it": partial(self.resume, begun[0])}
            app.banner.offer(f"You have begun this puzzle before: {begun[0]}.", go_on)

    def resume(self, summary: Summary) -> None:
        self._play(partial(self._lobby.resume, summary.id))

    def choose_unfinished(self) -> None:
        if unfinished := self._lobby.store.unfinished():
            picker.pick_game(self._app, unfinished, self.resume)
        else:
            tell(
                self._app, "Unfinished games", "There are none. A game is kept from its first move."
            )

    def choose_file(self) -> None:
        if path := files.ask_open(self._app):
            self.open(path)

    def open(self, path: str) -> None:
        self._read(Path(path))

    def paste(self) -> None:
        self._read(self.clipboard())

    def clipboard(self) -> sources.Source:
        try:
            return "clipboard", self._app.root.clipboard_get().encode(errors="replace")
        except tk.TclError:
            raise FormatError("the clipboard holds no text") from None

    def _play(self, open_session: Callable[[], Session]) -> None:
        self._app.play.leave()  # first, since the next game may take over this one's clock
        session = open_session()
        self._app.banner.offer()
        self._app.play.take(session)
        self._app.show(PlayPage)

    def _begin_new(self, puzzle: Puzzle, offer: bool = False) -> None:
        self.begin(puzzle)
        if offer and (unfinished := self._lobby.store.unfinished()):
            actions: dict[str, Action] = {"Go on": partial(self.resume, unfinished[0])}
            if len(unfinished) > 1:
                actions[f"All {len(unfinished):,}…"] = self.choose_unfinished
            self._app.banner.offer(f"Unfinished: {unfinished[0]}.", actions)

    def _read(self, source: sources.Source, number: int | None = None) -> None:
        read = partial(sources.records, source, number)
        self._app.wait("Reading…", read, partial(self._found, source))

    def _found(self, source: sources.Source, records: list[Record]) -> None:
        app, name = self._app, sources.name_of(source)
        if isinstance(source, Path) and any(record.grid for record in records):
            path = str(source.absolute())
            others = [other for other in app.settings.recent_files if other != path]
            app.remember(recent_files=[path, *others][:_RECENT_FILES])
        if len(records) == 1:
            self._try(records[0], name)
        else:
            picker.pick_record(
                app, name, records, lambda n: self._try(records[n], f"{name} #{n + 1}")
            )

    def _try(self, record: Record, name: str) -> None:
        app, grid = self._app, record.grid
        if grid is None:
            tell(app, "The puzzle cannot be read", printable(str(record.error)))
            return
        try:
            puzzle = Puzzle(grid)
        except PuzzleError:
            app.wait("Looking for the slip…", partial(diagnose, grid), partial(refuse, app, record))
            return
        self.begin(puzzle, record.title or name)
        if record.notice:
            app.banner.warn(record.notice)


def _source(file: str) -> sources.Source:
    if file == "-":
        return "standard input", sys.stdin.buffer.read()
    if is_puzzle_text(file):
        return "argument", os.fsencode(file)
    return Path(file)


def _size(source: sources.Source) -> int:
    if isinstance(source, Path):
        return source.stat().st_size if source.is_file() else 0
    return len(source[1])
