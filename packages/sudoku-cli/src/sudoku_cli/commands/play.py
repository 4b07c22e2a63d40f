"""`sudoku play`: a game in the terminal. `sudoku plugins` lists the modes that it can have."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from sudoku_cli import inputs, new_puzzles, options
from sudoku_cli.options import option
from sudoku_cli.output import searching, warn
from sudoku_core import printable
from sudoku_core.formats import nth_record, records_in
from sudoku_core.logic import DIFFICULTIES

# The game's modules are imported where they are used, since `sudoku --help` loads this one.
if TYPE_CHECKING:
    from sudoku_core.desk import Desk

_MAKING = ("--style", "--givens", "--method", "--seed")
_EXCLUDES = {
    "FILE": ("--resume", "--daily", "--difficulty", *_MAKING),
    "--daily": ("--resume", "--size", *_MAKING),
    "--resume": ("--scoring", "--set", "--difficulty", "--size", "--variant", *_MAKING),
}
_KIND = ("difficulty", "size", "style", "variants")
_READING = ("size", "variants", "keep_marks", "as_read")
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
    option(
        "--difficulty",
        "The level of a new or a daily puzzle.  [default: easy]",
        click.Choice(DIFFICULTIES, case_sensitive=False),
    ),
    option("--size N", "The side of a new puzzle, from 4 to 16, or of FILE's.", options.SIDE),
    new_puzzles.VARIANT,
    new_puzzles.STYLE,
    new_puzzles.GIVENS,
    new_puzzles.METHOD,
    new_puzzles.SEED,
    "Reading",
    option("--number N", "Which puzzle of FILE to play.  [default: 1]", click.IntRange(1, 10**9)),
    options.KEEP_MARKS,
    options.AS_READ,
)
def play_command(file: str | None, plain: bool, **asked: Any) -> None:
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
    from sudoku_core.desk import Desk
    from sudoku_core.session import Lobby, Workers
    from sudoku_core.storage import Store

    _refuse_contradictions(ctx := click.get_current_context())
    seconds = asked["time_limit"]
    begin = partial(_find_game, asked, seconds) if file is None else _read(file, asked, seconds)
    if file == "-":
        _listen_to_terminal()
    plain = plain or not _on_terminal()
    with Store() as store:
        lobby = Lobby(store, remembering=not plain)
        desk = Desk(lobby, runner=None if plain else Workers())
        desk.unfit, desk.around = readout.unfit, partial(searching, seconds=seconds)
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
        _apply_modes(desk, asked)
        name = "plain:Dialogue" if plain else "fullscreen.app:SudokuApp"
        game = resolve_name(f"sudoku_cli.game.{name}")(desk)
        with _closing(desk, game.end):
            status = game.play()
        ctx.exit(status or int(bool(store.unsaved)))


def _read(file: str, asked: dict[str, Any], seconds: float | None) -> Callable[[Desk], None]:
    """Return what begins a puzzle of a file, or end the command with why it cannot be played."""
    from sudoku_core.desk.opening import Playable, prove

    found = records_in(inputs.items([file], 16, **{name: asked[name] for name in _READING}))
    record = nth_record(found, number := asked["number"] or 1)
    more = next(found, None) is not None
    if record.grid is None:
        raise inputs.complaint(record)
    with searching("proving the puzzle", seconds):
        proof = prove(record)
    if not isinstance(proof, Playable):
        warn(f"{record.place}: {proof.verdict}")
        for words in filter(None, (*proof.details, record.notice)):
            warn(words)
        raise click.exceptions.Exit(1)
    name = "" if record.source in (inputs.ARGUMENT, inputs.STANDARD_INPUT) else Path(file).name
    title = record.title or (f"{name} #{number}".strip() if more or number > 1 else name)

    def begin(desk: Desk) -> None:
        # One that has no file of its own is kept before any move.
        desk.begin(proof.puzzle, title, keep=not name, **proof.position)
        desk.remarks += [f"Note: {record.notice}."] if record.notice else []
        if more and not asked["number"]:
            desk.remarks.append("The file holds more puzzles; --number picks another.")

    return begin


def _find_game(asked: dict[str, Any], seconds: float | None, desk: Desk) -> None:
    """Begin a daily, stored or new game. A new one's kind is the usual one for this run."""
    lobby, names = desk.lobby, (*_KIND, "givens", "method", "seed")
    recipe = {name: asked[name] for name in names if asked[name] not in (None, ())}
    going_on = lobby.choices.resume_at_launch and not (recipe or asked["scoring"] or asked["set"])
    kind = " ".join(asked["variants"]) or asked["difficulty"]
    if asked["daily"] and lobby.daily_game(kind):
        desk.daily(kind)
    elif asked["daily"]:
        make, title = lobby.daily(kind)
        with searching("making today's puzzle", seconds):
            puzzle = make()
        desk.begin(puzzle, title)
    elif asked["resume"] or (going_on and lobby.store.unfinished()):
        desk.resume()
    if desk.empty and not (asked["daily"] or asked["resume"]):  # the last may be for the window
        make = lobby.recipe(**recipe)
        lobby.use(**{name: recipe.get(name) for name in _KIND})
        with searching("making a puzzle", seconds):
            puzzle = make()
        desk.take(lobby.begin(puzzle), offer=True)


def _apply_modes(desk: Desk, asked: dict[str, Any]) -> None:
    """Give a stored game the options that it can take, and name those that it cannot."""
    desk.change_modes(asked["feedback"])
    if asked["scoring"] not in (None, desk.view.scoring):
        desk.remarks.append("This game was begun with another scoring policy, and keeps it.")
    own, wanted = dict(desk.view.settings), desk.settings.plugin_settings
    if asked["set"] and any(own.get(name, value) != value for name, value in wanted):
        desk.remarks.append("This game was begun with other settings, and keeps them.")


@contextmanager
def _closing(desk: Desk, end: Callable[[int], object]) -> Iterator[None]:
    """Store the game however it ends. A signal calls `end` with the status that a shell gives."""
    previous = {
        sig: signal.signal(sig, lambda number, _: end(128 + number))
        for sig in _ENDINGS
        if signal.getsignal(sig) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        desk.close()
        if unsaved := desk.unsaved():
            warn(unsaved)
        for sig, handler in previous.items():
            signal.signal(sig, handler)


def _refuse_contradictions(ctx: click.Context) -> None:
    given = {
        "FILE" if parameter.name == "file" else parameter.opts[0]
        for parameter in ctx.command.params
        if ctx.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    }
    for flag, excluded in _EXCLUDES.items():
        for other in excluded:
            if {flag, other} <= given:
                ctx.fail(f"{flag} and {other} cannot be used together.")
    for flag in ("--number", "--keep-marks", "--as-read"):
        if flag in given and "FILE" not in given:
            ctx.fail(f"{flag} is about the puzzle in a FILE: name one.")
    if {"--daily", "--variant", "--difficulty"} <= given:
        ctx.fail("A daily variant has its own level: leave out --difficulty.")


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


@options.command()
def plugins_command() -> None:
    """List the feedback modes, scoring policies and plugins' rules.

    A plugin that fails to load, or repeats a name, is reported on standard error.

    \b
    Examples:
      sudoku plugins
      sudoku play --feedback NAME --scoring NAME
      sudoku play --feedback three-mistakes --set mistakes=5
    """
    from sudoku_core.play import DEFAULT_FEEDBACK, DEFAULT_SCORING
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    for heading, offers, default in (
        ("Feedback strategies (--feedback):", plugins.strategies, DEFAULT_FEEDBACK),
        ("\nScoring policies (--scoring):", plugins.policies, DEFAULT_SCORING),
    ):
        click.echo(heading)
        for offer in offers:
            click.echo(f"  {offer.name}{' (default)' * (offer.name == default)}")
            _detail(offer.description)
            if (title := plugins.title(offer)).lower() != offer.name.replace("-", " "):
                _detail(f'A game calls it "{title}".')
            for setting in plugins.settings(offer):
                words = f"{setting.description} It takes {setting.takes}.".strip()
                _detail(f"--set {setting.name}={setting.default}: {words}")
    if plugins.rules:
        click.echo("\nRules from plugins:")
    for rule in plugins.rules:
        click.echo(f"  {rule.name}")
        if isinstance(description := getattr(rule, "description", None), str):
            _detail(description)  # otherwise it is a property, and needs a puzzle's own rule
    for problem in plugins.problems:
        warn(problem)


def _detail(text: str) -> None:
    click.echo(click.wrap_text(printable(text), 78, " " * 6, " " * 6))
