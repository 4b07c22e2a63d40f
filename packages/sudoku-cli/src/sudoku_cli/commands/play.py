"""`sudoku play`: finds the puzzle, and hands it to the full-screen or the plain game."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from sudoku_cli import options
from sudoku_cli.options import option
from sudoku_cli.output import BAR, complaint, progress, warn
from sudoku_core import OptionError, formats, logic, printable, sentence
from sudoku_core.desk import launching
from sudoku_core.storage import Store
from sudoku_core.watching import watching

# The game's modules are imported where they are used, since the other commands need none.
if TYPE_CHECKING:
    from sudoku_cli.game.fullscreen.app import SudokuApp
    from sudoku_cli.game.plain import Dialogue
    from sudoku_core.desk import Desk

_LEVEL = click.Choice(logic.DIFFICULTIES, case_sensitive=False)
# Windows has no SIGHUP.
_ENDINGS = [sig for sig in signal.Signals if sig.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def _plugin_names(_: click.Context, option: click.Parameter, typed: str) -> list[CompletionItem]:
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    return [
        CompletionItem(offer.name, help=printable(offer.description))
        for offer in (plugins.strategies if option.name == "feedback" else plugins.policies)
        if offer.name.startswith(typed)
    ]


@options.command(
    click.Argument(["file"], required=False, type=options.PATH),
    option("--feedback NAME", "What you are told after an entry.", shell_complete=_plugin_names),
    option("--scoring NAME", "How the game is scored.", shell_complete=_plugin_names),
    option("--set NAME=VALUE", "A setting of either. Repeat it for several.", multiple=True),
    option("--daily", "Play today's puzzle, the same for everyone."),
    option("--resume", "Go on with the last unfinished game."),
    option("--plain", "Read a command a line, and answer in plain text."),
    options.TIME_LIMIT,
    "A new puzzle",
    option("--difficulty", "The level of a new or a daily puzzle.  [default: easy]", _LEVEL),
    *options.NEW_PUZZLE,
    options.METHOD,
    "Reading",
    option("--number N", "Which puzzle of FILE to play.  [default: 1]", click.IntRange(1, 10**9)),
    options.KEEP_MARKS,
    options.AS_READ,
)
def play_command(plain: bool, **asked: Any) -> None:
    """Play a new puzzle, or the one in FILE, which may be a link.

    On a terminal the game fills the screen, and remembers the choices made in it. With --plain,
    or on a pipe, it suits screen readers and scripts. Every move is saved, and the window can
    go on with the same game. With FILE, --variant adds a rule that the file does not state.
    `sudoku plugins` lists the feedback modes and the scoring policies.

    \b
    Examples:
      sudoku play --difficulty medium
      sudoku play puzzles.txt --number 3
      sudoku play --variant killer --size 6
      sudoku play --feedback three-mistakes --set mistakes=5
      sudoku play --daily --difficulty hard
      sudoku play --resume
      printf 'hint\\nr4c7=5\\nboard\\n' | sudoku play --seed 1
    """
    from sudoku_cli.game import readout
    from sudoku_core.desk import Desk, Task
    from sudoku_core.session import Lobby, Workers

    try:
        launching.check_options(asked)
    except OptionError as error:
        raise click.UsageError(sentence(error)) from None
    file, seconds = asked["file"], asked["time_limit"]
    begin = partial(_find_game, asked) if file is None else _read(file, asked, seconds)
    if file == "-":
        _listen_to_terminal()
    plain = plain or not _on_terminal()
    with Store() as store:
        lobby = Lobby(store, remembering=not plain)
        desk = Desk(lobby, runner=None if plain else Workers())
        desk.at_once.append(Task.PUZZLE)  # the first one is made before the game shows
        desk.unfit, desk.around = readout.unfit, partial(_searching, seconds=seconds)
        try:
            modes = {name: asked[name] for name in ("feedback", "scoring")}
            lobby.use(**modes, plugin_settings=asked["set"])
            begin(desk)
            if desk.error:
                raise desk.error
        except BaseException:
            for warning in (*desk.warnings, *lobby.take_warnings()):  # one may explain the error
                warn(warning)
            raise
        desk.at_once.remove(Task.PUZZLE)
        module, name = ("plain", "Dialogue") if plain else ("fullscreen.app", "SudokuApp")
        game = getattr(import_module(f"sudoku_cli.game.{module}"), name)(desk)
        raise click.exceptions.Exit(_play(desk, game) or int(bool(store.unsaved)))


def _read(file: str, asked: dict[str, Any], seconds: float | None) -> Callable[[Desk], None]:
    """Return what begins a puzzle of a file, or end the command with why it cannot be played."""
    from sudoku_cli import batch
    from sudoku_core.desk.opening import Playable, prove

    reading = launching.given(asked, *launching.READING)
    found = formats.records_in(batch.read_file(file, 16, **reading))
    record = formats.nth_record(found, number := asked["number"] or 1)
    more = next(found, None) is not None
    if record.grid is None:
        raise complaint(record)
    with _searching("proving the puzzle", seconds):
        proof = prove(record)
    if not isinstance(proof, Playable):
        warn(f"{record.place}: {proof.verdict}")
        for words in filter(None, (*proof.details, record.notice)):
            warn(words)
        raise click.exceptions.Exit(1)
    name = "" if record.source in (batch.ARGUMENT, batch.STANDARD_INPUT) else Path(file).name
    title = record.title or (f"{name} #{number}".strip() if more or number > 1 else name)

    def begin(desk: Desk) -> None:
        # One that has no file of its own is kept before any move.
        desk.begin(proof.puzzle, title, keep=not name, **proof.position)
        desk.remarks += [f"Note: {record.notice}."] if record.notice else []
        if more and not asked["number"]:
            desk.remarks.append("The file holds more puzzles; --number picks another.")

    return begin


def _find_game(asked: dict[str, Any], desk: Desk) -> None:
    """Begin a daily, stored or new game. A new one's kind is the usual one for this run."""
    launching.open_daily_or_stored(desk, asked)
    if desk.empty and not (asked["daily"] or asked["resume"]):  # the last may be for the window
        desk.new_game(offer=True, **launching.recipe_of(asked))
        if not desk.error:
            desk.lobby.use(**launching.given(asked, *launching.KIND))


def _play(desk: Desk, game: Dialogue | SudokuApp) -> int:
    """Play, and store the game however it ends. A signal ends it with a shell's status."""
    previous = {
        sig: signal.signal(sig, lambda number, _: game.end(128 + number))
        for sig in _ENDINGS
        if signal.getsignal(sig) != signal.SIG_IGN  # as under nohup
    }
    try:
        return game.play()
    finally:
        desk.close()
        if unsaved := desk.unsaved():
            warn(unsaved)
        for sig, handler in previous.items():
            signal.signal(sig, handler)


@contextmanager
def _searching(label: str, seconds: float | None) -> Iterator[None]:
    """Show the progress of the searches in a block, and end them after `seconds`."""
    with progress(label), watching(seconds, partial(setattr, BAR, "search")):
        yield


def _listen_to_terminal() -> None:
    """Take the moves from the keyboard, now that standard input has given the puzzle."""
    # Windows lets a program set its console's mode only if it may write there too.
    terminal = "CONIN$" if sys.platform == "win32" else "/dev/tty"
    try:
        keyboard = os.open(terminal if sys.stdout.isatty() else os.devnull, os.O_RDWR)
    except OSError:
        keyboard = os.open(os.devnull, os.O_RDONLY)
    os.dup2(keyboard, 0)
    sys.stdin = os.fdopen(keyboard, encoding="utf-8" if sys.platform == "win32" else None)


def _on_terminal() -> bool:
    """Say whether there is a terminal that can show the full-screen game."""
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    if not all(stream and stream.isatty() for stream in streams):
        return False
    return os.environ.get("TERM") != "dumb" and sys.stderr.encoding.lower().startswith("utf")
