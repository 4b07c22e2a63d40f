"""The command line of the window. It imports Tk late, to say in one line when that is missing."""

from __future__ import annotations

import argparse
import gc
import os
import signal
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from sudoku_core import SIZES, OptionError, SudokuError, __version__, engine_name, printable
from sudoku_core.generating import METHODS
from sudoku_core.logic import DIFFICULTIES
from sudoku_gui.look.desktop import DesktopTheme, declare_dpi_awareness

if TYPE_CHECKING:
    from tkinter import Tk

    from sudoku_core.session import Lobby
    from sudoku_gui.app import App

_EXAMPLES = """examples:
  sudoku-gui
  sudoku-gui puzzle.txt --feedback NAME
  sudoku-gui --difficulty hard --seed 7
  sudoku-gui --resume
"""
_INSTEAD = "or play in the terminal with `sudoku play`"


class _Unusable(SudokuError):
    """This machine cannot show a window."""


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
    gc.disable()  # starting makes many objects and little garbage; looking for it costs a twentieth
    try:
        return _open(_options(arguments))
    finally:
        gc.enable()


def _open(options: argparse.Namespace) -> App:
    desktop = DesktopTheme()
    desktop.ask()

    try:
        root = _root()
        _warm_up(root)
    finally:
        lobby = _lobby(options)  # an unknown name is reported even with no display

    from sudoku_gui.app import App

    app = App(root, lobby, desktop)
    app.games.start_from(options)
    return app


def _warm_up(root: Tk) -> None:
    """Tk's first font and first picture wait long for the X server. Load the game meanwhile."""
    loading = threading.Thread(target=import_module, args=["sudoku_core.session"])
    loading.start()
    root.tk.eval(  # one call, so that the other thread has the interpreter throughout
        "font metrics TkDefaultFont; image create photo first -width 1 -height 1;"
        "label .first -image first"
    )
    loading.join()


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


def _root() -> Tk:
    try:
        import tkinter
    except ImportError:
        advice = "install it (python3-tk on Debian and Ubuntu, python-tk with Homebrew)"
        raise _Unusable(f"this Python has no Tk: {advice}, {_INSTEAD}") from None
    declare_dpi_awareness()
    try:
        return tkinter.Tk(className="sudoku")
    except tkinter.TclError as error:
        cause = str(error).splitlines()[0]
        advice = "run it on a desktop"
        raise _Unusable(f"cannot open a window ({cause}): {advice}, {_INSTEAD}") from None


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
    add("--difficulty", choices=DIFFICULTIES, help="of a new puzzle (at first, easy)")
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
