"""The ways to come by a game: a new puzzle, a file, the clipboard, or the store."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sudoku_core import (
    Grid,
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
from sudoku_gui.dialogs import files, new_game, picker
from sudoku_gui.dialogs.base import tell
from sudoku_gui.dialogs.refusal import refuse
from sudoku_gui.dialogs.waiting import wait_for
from sudoku_gui.pages.editor import EditorPage
from sudoku_gui.pages.play import PlayPage
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action

_RECENT_FILES = 8
# Work this small is done before the window shows: it takes less time than starting a worker.
_QUICK_BYTES = 16_384
_QUICK_BANDS = ("beginner", "easy")


class Games:
    def __init__(self, shell: Shell, page: PlayPage) -> None:
        self._shell, self._page = shell, page
        self._lobby = shell.lobby

    def start_from(self, options: argparse.Namespace) -> None:
        """Open what the command line asks for. An error shows in a dialog, as any other would."""
        try:
            self._start_from(options)
        except (SudokuError, OSError) as error:
            self._shell.root.report_callback_exception(type(error), error, None)

    def _start_from(self, options: argparse.Namespace) -> None:
        shell = self._shell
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
            self._page.take(session)
        else:
            make = self._lobby.recipe(
                difficulty=options.difficulty,
                size=options.size,
                method=options.method,
                seed=options.seed,
            )
            if (options.difficulty or shell.settings.difficulty) in _QUICK_BANDS:
                self._begin_new(make(), offer=True)
            else:
                wait_for(shell, "Making a puzzle…", make, partial(self._begin_new, offer=True))
            if options.resume:
                shell.banner.offer("There is no unfinished game, so here is a new one.")

    def new(self, size: int, difficulty: str, method: str = "remove") -> None:
        make = self._lobby.recipe(difficulty=difficulty, size=size, method=method)
        wait_for(self._shell, "Making a puzzle…", make, self._begin_new)

    def ask_new(self) -> None:
        new_game.show(self._shell, self.new, self.daily)

    def daily(self) -> None:
        make, title = self._lobby.todays()
        wait_for(
            self._shell,
            "Making today's puzzle…",
            make,
            lambda puzzle: self._play(partial(self._lobby.go_on, puzzle, title)),
        )

    def begin(self, puzzle: Puzzle, title: str = "") -> None:
        shell, begun = self._shell, self._lobby.store.unfinished(puzzle)
        self._play(partial(self._lobby.begin, puzzle, title))
        if begun:
            go_on = {"Go on with it": partial(self.resume, begun[0])}
            shell.banner.offer(f"You have begun this puzzle before: {begun[0]}.", go_on)

    def resume(self, summary: Summary) -> None:
        self._play(partial(self._lobby.resume, summary.id))

    def choose_unfinished(self) -> None:
        if unfinished := self._lobby.store.unfinished():
            picker.pick_game(self._shell, unfinished, self.resume)
        else:
            tell(
                self._shell,
                "Unfinished games",
                "There are none. A game is kept from its first move.",
            )

    def choose_file(self) -> None:
        if path := files.ask_open(self._shell):
            self.open(path)

    def open(self, path: str) -> None:
        self._read(Path(path))

    def paste(self) -> None:
        self._read(self._shell.clipboard())

    def type_in(self, grid: Grid | None = None) -> None:
        editor = self._shell.show(EditorPage)
        editor.begin = partial(self.begin, title="Typed in")
        editor.edit(grid or editor.typed)

    def _play(self, open_session: Callable[[], Session]) -> None:
        self._page.leave()  # first, since the next game may take over this one's clock
        session = open_session()
        self._shell.banner.offer()
        self._page.take(session)
        self._shell.show(PlayPage)

    def _begin_new(self, puzzle: Puzzle, offer: bool = False) -> None:
        self.begin(puzzle)
        if offer and (unfinished := self._lobby.store.unfinished()):
            actions: dict[str, Action] = {"Go on": partial(self.resume, unfinished[0])}
            if len(unfinished) > 1:
                actions[f"All {len(unfinished):,}…"] = self.choose_unfinished
            self._shell.banner.offer(f"Unfinished: {unfinished[0]}.", actions)

    def _read(self, source: sources.Source, number: int | None = None) -> None:
        read = partial(sources.records, source, number)
        wait_for(self._shell, "Reading…", read, partial(self._found, source))

    def _found(self, source: sources.Source, records: list[Record]) -> None:
        shell, name = self._shell, sources.name_of(source)
        if isinstance(source, Path) and any(record.grid for record in records):
            path = str(source.absolute())
            others = [other for other in shell.settings.recent_files if other != path]
            shell.remember(recent_files=[path, *others][:_RECENT_FILES])
        if len(records) == 1:
            self._try(records[0], name)
        else:
            picker.pick_record(
                shell, name, records, lambda n: self._try(records[n], f"{name} #{n + 1}")
            )

    def _try(self, record: Record, name: str) -> None:
        shell, grid = self._shell, record.grid
        if grid is None:
            tell(shell, "The puzzle cannot be read", printable(str(record.error)))
            return
        try:
            puzzle = Puzzle(grid)
        except PuzzleError:
            wait_for(
                shell,
                "Looking for the slip…",
                partial(diagnose, grid),
                partial(refuse, shell, record, self.type_in),
            )
            return
        self.begin(puzzle, record.title or name)
        if record.notice:
            shell.banner.warn(record.notice)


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
