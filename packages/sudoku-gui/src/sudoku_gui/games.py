"""Starts the game that the command line asks for, and restarts one."""

from __future__ import annotations

import argparse

from sudoku_core import SIZES, SudokuError
from sudoku_gui.dialogs.base import ask
from sudoku_gui.shell import Shell

# These are made before the window shows, since that takes less time than starting a worker.
_QUICK_BANDS = ("beginner", "easy")


def start(shell: Shell, options: argparse.Namespace) -> None:
    """Open the first game. An error shows in a dialog, as any other would."""
    try:
        _start(shell, options)
    except (SudokuError, OSError) as error:
        shell.root.report_callback_exception(type(error), error, None)


def ask_restart(shell: Shell) -> None:
    text = "The board and the clock start again. Only a puzzle's first attempt ranks."
    ask(shell, "Restart this puzzle?", (text,), {"Cancel": None, "Restart": shell.desk.restart})


def _start(shell: Shell, options: argparse.Namespace) -> None:
    desk, lobby, usual = shell.desk, shell.lobby, shell.settings
    resume = options.resume or (usual.resume_at_launch and not options.recipe)
    if options.file is not None:
        from sudoku_gui.opening import open_argument

        open_argument(shell, options.file, options.number, options.size, options.keep_marks)
    elif options.daily:
        desk.daily(" ".join(options.variants or ()) or options.difficulty)
    elif resume and lobby.store.unfinished():
        session = lobby.resume()
        if options.feedback:
            session.choose_feedback(options.feedback)
        desk.take(session)
    else:
        make = lobby.recipe(**options.recipe)
        is_plain = not (options.givens or options.variants or usual.variants)
        is_small = (options.size or usual.size) in SIZES
        if is_plain and is_small and (options.difficulty or usual.difficulty) in _QUICK_BANDS:
            desk.take(lobby.begin(make()), offer=True)
        else:
            desk.new_game(offer=True, **options.recipe)
        if options.resume:
            desk.say("There is no unfinished game, so here is a new one.")
