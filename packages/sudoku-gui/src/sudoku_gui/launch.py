"""The command line of the window. It imports Tk late, to say in one line when that is missing.

The core is imported late too, while the garbage collector is off.
"""

from __future__ import annotations

import argparse
import gc
import io
import os
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING

from sudoku_core import OptionError, SudokuError, __version__, printable, sentence
from sudoku_core.desk import launching

if TYPE_CHECKING:
    from tkinter import Tk

    from sudoku_gui.app import App

_INSTEAD = "or play in the terminal with `sudoku play`"
# These are made before the window shows, since that takes less time than starting a worker.
_QUICK_LEVELS = ("beginner", "easy")
_EXAMPLES = """examples:
  sudoku-gui
  sudoku-gui puzzle.txt --feedback NAME
  sudoku-gui photo.jpg
  sudoku-gui --difficulty hard --seed 7
  sudoku-gui --daily --difficulty medium
  sudoku-gui --resume
"""


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `sudoku-gui` command."""
    with _heard():
        try:
            app = open_window(arguments)
        except SudokuError as error:
            print(f"sudoku-gui: {printable(str(error))}", file=sys.stderr)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: app.root.after_idle(app.close))
    app.root.mainloop()
    if app.status:
        sys.exit(app.status)


@contextmanager
def _heard() -> Iterator[None]:
    """Where there is no console, as under pythonw, show a failed start's words in a box."""
    if sys.stderr is not None:
        yield
        return
    said = io.StringIO()
    try:
        with redirect_stdout(said), redirect_stderr(said):
            yield
    except BaseException as error:
        alert(said.getvalue().strip() if isinstance(error, SystemExit) else traceback.format_exc())
        raise


def open_window(arguments: Sequence[str] | None) -> App:
    """Return the window for a command line, ready for its event loop."""
    gc.disable()  # nearly all that starting makes lasts until the end, so none need be searched
    try:
        return _open(_options(arguments))
    finally:
        gc.freeze()
        gc.enable()


def _open(options: argparse.Namespace) -> App:
    desktop = _DesktopTheme()  # which is asked while the rest loads
    from sudoku_core.session import Lobby
    from sudoku_core.storage import Store

    lobby = Lobby(Store())
    try:
        lobby.use(feedback=options.feedback, scoring=options.scoring, plugin_settings=options.set)
    except OptionError as error:  # a plugin that failed to load may be why a name is unknown
        raise OptionError("; ".join([str(error), *lobby.plugins.problems])) from None
    root = start_tk()
    from sudoku_gui.app import App

    desktop.asking.join(0.1)
    app = App(root, lobby, lambda: desktop.dark)
    # The desktop's theme may have changed while another program had the keyboard.
    root.after(250, root.bind, "<FocusIn>", lambda _: desktop.ask())
    try:
        _start(app, options)
    except (SudokuError, OSError) as error:  # it shows in a dialog, as any other would
        root.report_callback_exception(type(error), error, None)
    return app


class _DesktopTheme:
    """Whether the desktop is dark. Asking runs another program, so a thread waits for it."""

    def __init__(self) -> None:
        self.dark = False
        self.asking = threading.Thread()
        self.ask()

    def ask(self) -> None:
        if not self.asking.is_alive():
            self.asking = threading.Thread(target=self._ask, daemon=True)
            self.asking.start()

    def _ask(self) -> None:
        if forced := os.environ.get("GTK_THEME"):
            self.dark = "dark" in forced.lower()
            return
        import darkdetect  # type: ignore[import-untyped]

        self.dark = bool(darkdetect.isDark())


def _start(app: App, options: argparse.Namespace) -> None:
    """Open the game that the command line asks for."""
    from sudoku_core import SIZES

    desk, lobby, usual, asked = app.desk, app.lobby, app.desk.settings, vars(options)
    if options.file is not None:
        from sudoku_gui.opening import open_argument

        reading = launching.given(asked, *launching.READING)
        open_argument(app, options.file, options.number, **reading)
        return
    launching.open_daily_or_stored(desk, asked)
    if desk.empty and not options.daily:
        error, recipe = desk.error, launching.recipe_of(asked)
        make = lobby.recipe(**recipe)
        is_plain = not (options.givens or options.variants or usual.variants)
        is_small = (options.size or usual.size) in SIZES
        if is_plain and is_small and (options.difficulty or usual.difficulty) in _QUICK_LEVELS:
            desk.take(lobby.begin(make()), offer=True)
        else:
            desk.new_game(offer=True, **recipe)
        if error:
            desk.say(sentence(error), "Here is a new one.")


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    from sudoku_core import engine_name
    from sudoku_core.generating import METHODS, STYLES, parse_seed
    from sudoku_core.logic import DIFFICULTIES

    parser = argparse.ArgumentParser(
        prog="sudoku-gui",
        description="Play Sudoku in a window.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # a later flag must not break a shortened one
    )
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a file, a picture, a puzzle or its link, or -")
    add("--number", type=int, metavar="N", help="which puzzle of FILE, from 1")
    add("--keep-marks", action="store_true", help="go on from FILE's entries and pencil marks")
    add("--as-read", action="store_true", help="play FILE by only the rules that were read")
    add("--resume", action="store_true", help="go on with the latest unfinished game")
    add("--daily", action="store_true", help="play today's puzzle")
    add("--feedback", metavar="NAME", help="a feedback strategy; Play > Feedback lists them")
    add("--scoring", metavar="NAME", help="a scoring policy")
    add("--set", action="append", metavar="NAME=VALUE", help="a setting of either; it can repeat")
    about = "of a new or a daily puzzle (at first, easy)"
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, help=about)
    about = "of a new puzzle, 4 to 16 (at first, 9), or of FILE's"
    add("--size", type=int, choices=range(4, 17), metavar="N", help=about)
    about = "a rule of a new puzzle, such as killer, or one more for FILE; it can repeat"
    add("--variant", action="append", dest="variants", metavar="NAME", help=about)
    add("--style", choices=STYLES, help="of a new puzzle (at first, newspaper)")
    add("--givens", metavar="N", help="how many a new puzzle has: a number, or MIN-MAX")
    add("--method", choices=METHODS, help="how a new puzzle is made (default: remove)")
    add("--seed", type=parse_seed, help="the same seed makes the same puzzle")
    version = f"%(prog)s {__version__}, engine: {engine_name()}"
    add("--version", action="version", version=version)
    options = parser.parse_args(arguments)

    launching.check_options(vars(options))
    if options.number is not None and options.number < 1:
        parser.error("--number counts the puzzles of a FILE, from 1")
    return options


def start_tk() -> Tk:
    """Return the root window."""
    try:
        import tkinter
    except ImportError:
        advice = "install it (python3-tk on Debian and Ubuntu, python-tk with Homebrew)"
        raise SudokuError(f"this Python has no Tk: {advice}, {_INSTEAD}") from None
    if sys.platform == "win32":  # which would else stretch a small picture of the window
        import ctypes

        with suppress(AttributeError, OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    try:
        return tkinter.Tk(className="sudoku")
    except tkinter.TclError as error:
        cause, advice = str(error).splitlines()[0], "run it on a desktop"
        raise SudokuError(f"cannot open a window ({cause}): {advice}, {_INSTEAD}") from None


def alert(text: str) -> None:
    """Show a text in Windows' own message box, for a program that has no console."""
    if sys.platform == "win32":  # this one needs no Tk, whose absence may be the news
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, "Sudoku", 0)
