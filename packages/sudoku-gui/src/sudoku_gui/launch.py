"""The command line of the window. It imports Tk late, to say in one line when that is missing."""

from __future__ import annotations

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sudoku_core import SIZES, OptionError, SudokuError, __version__, engine_name, printable
from sudoku_core.generating import METHODS
from sudoku_core.logic import DIFFICULTIES
from sudoku_gui.look.desktop import DesktopTheme
from sudoku_gui.toolkit import start_tk

if TYPE_CHECKING:
    from sudoku_core.session import Lobby
    from sudoku_gui.app import App

_EXAMPLES = """examples:
  sudoku-gui
  sudoku-gui puzzle.txt --feedback NAME
  sudoku-gui --difficulty hard --seed 7
  sudoku-gui --resume
"""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `sudoku-gui` command."""
    try:
        app = open_window(arguments)
    except SudokuError as error:
        print(f"sudoku-gui: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: app.root.after_idle(app.quit))
    app.root.mainloop()


def open_window(arguments: Sequence[str] | None) -> App:
    """Return the window for a command line, ready for its event loop."""
    gc.disable()  # nearly all that starting makes lasts until the end, so none need be searched
    try:
        return _open(_options(arguments))
    finally:
        gc.freeze()
        gc.enable()


def _open(options: argparse.Namespace) -> App:
    desktop = DesktopTheme()
    desktop.ask()

    try:
        root = start_tk(meanwhile="sudoku_gui.app")
    finally:
        lobby = _lobby(options)  # an unknown name is reported even with no display

    from sudoku_gui.app import App

    app = App(root, lobby, desktop)
    app.games.start_from(options)
    return app


def _lobby(options: argparse.Namespace) -> Lobby:
    import platformdirs

    from sudoku_core.session import Lobby
    from sudoku_core.storage import Store

    home = os.environ.get("SUDOKU_HOME")
    lobby = Lobby(Store(home or platformdirs.user_data_path("sudoku-suite", appauthor=False)))
    try:
        lobby.use(feedback=options.feedback, scoring=options.scoring)
    except OptionError as error:  # a plugin that failed to load may be why a name is unknown
        raise OptionError("; ".join([str(error), *lobby.plugins.problems])) from None
    return lobby


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="sudoku-gui",
        description="Play Sudoku in a window.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a later flag must not break a shortened one
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a puzzle file, - for standard input, or a puzzle")
    add("--number", type=int, metavar="N", help="which puzzle of FILE, from 1")
    add("--resume", action="store_true", help="go on with the latest unfinished game")
    add("--daily", action="store_true", help="play today's puzzle")
    add("--feedback", metavar="NAME", help="a feedback strategy; Play > Feedback lists them")
    add("--scoring", metavar="NAME", help="a scoring policy")
    add(
        "--difficulty",
        type=str.lower,
        choices=DIFFICULTIES,
        help="of a new puzzle (at first, easy)",
    )
    add("--size", type=int, choices=SIZES, help="of a new puzzle (at first, 9)")
    add("--method", choices=METHODS, help="how a new puzzle is made (default: remove)")
    add("--seed", type=int, help="the same seed makes the same puzzle")
    version = f"%(prog)s {__version__}, engine: {engine_name()}"
    add("--version", action="version", version=version)
    options = parser.parse_args(arguments)

    new = (options.difficulty, options.size, options.method, options.seed) != (None,) * 4
    if sum((options.file is not None, options.resume, options.daily, new)) > 1:
        parser.error("choose one of FILE, --resume, --daily and the options for a new puzzle")
    if options.number is not None and (options.file is None or options.number < 1):
        parser.error("--number counts the puzzles of a FILE, from 1")
    if options.resume and options.scoring is not None:
        parser.error("a resumed game keeps its scoring policy")
    return options
