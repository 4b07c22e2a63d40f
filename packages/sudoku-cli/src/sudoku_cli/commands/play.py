"""`sudoku play`: a game in the terminal."""

from __future__ import annotations

import os
import sys
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from sudoku_cli import new_puzzles, options
from sudoku_cli.output import searching, warn
from sudoku_core import printable
from sudoku_core.logic import DIFFICULTIES

# The game's modules are imported where they are used, since `sudoku --help` loads this one.

_MAKING = ("--style", "--givens", "--method", "--seed")
_EXCLUDES = {
    "FILE": ("--resume", "--daily", "--difficulty", *_MAKING),
    "--daily": ("--resume", "--size", *_MAKING),
    "--resume": ("--scoring", "--set", "--difficulty", "--size", "--variant", *_MAKING),
}
_MOST_PUZZLES = 10**9


def _plugin_names(_: click.Context, option: click.Parameter, typed: str) -> list[CompletionItem]:
    from sudoku_core.plugins import Plugins

    plugins = Plugins.load()
    return [
        CompletionItem(offer.name, help=printable(offer.description))
        for offer in (plugins.strategies if option.name == "feedback" else plugins.policies)
        if offer.name.startswith(typed)
    ]


@click.command("play", cls=options.Command)
@click.argument("file", required=False, type=click.Path(allow_dash=True, readable=False))
@click.option(
    "--feedback",
    metavar="NAME",
    shell_complete=_plugin_names,
    help="What you are told after an entry; `sudoku plugins` lists the names.",
)
@click.option(
    "--scoring", metavar="NAME", shell_complete=_plugin_names, help="How the game is scored."
)
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="A setting of the feedback or the scoring. Repeat it for several.",
)
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The level of a new or a daily puzzle.  [default: easy]",
)
@new_puzzles.size_option("The side of a new puzzle, from 4 to 16, or of the one in FILE.")
@new_puzzles.variant_option
@new_puzzles.style_option
@new_puzzles.givens_option
@new_puzzles.method_option
@new_puzzles.seed_option
@click.option("--daily", is_flag=True, help="Play today's puzzle, the same for everyone.")
@click.option("--resume", is_flag=True, help="Go on with the last unfinished game.")
@click.option(
    "--number",
    metavar="N",
    type=click.IntRange(1, _MOST_PUZZLES),
    help="Which puzzle of FILE to play.  [default: 1]",
)
@options.keep_marks_option
@options.as_read_option
@options.time_limit_option
@click.option("--plain", is_flag=True, help="Read a command a line, and answer in plain text.")
@click.pass_context
def command(
    ctx: click.Context,
    /,
    file: str | None,
    feedback: str | None,
    scoring: str | None,
    settings: tuple[str, ...],
    daily: bool,
    resume: bool,
    number: int | None,
    keep_marks: bool,
    as_read: bool,
    time_limit: float | None,
    plain: bool,
    **recipe: Any,
) -> None:
    """Play a new puzzle, or the one in FILE, which may be a link.

    On a terminal the game fills the screen, and remembers the choices made in it. With --plain,
    or on a pipe, it suits screen readers and scripts. Every move is saved, and the window can
    go on with the same game. With FILE, --variant adds a rule that the file does not state.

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
    from sudoku_cli.game import opening, readout
    from sudoku_core.desk import AtOnce, Desk
    from sudoku_core.session import Lobby, Workers
    from sudoku_core.storage import Store

    _refuse_contradictions(ctx)
    waiting, chosen = partial(searching, seconds=time_limit), None
    if file is not None:
        reading = {"size": recipe["size"], "variants": recipe["variants"], "as_read": as_read}
        chosen = opening.read(file, number, waiting, keep_marks=keep_marks, **reading)
    if file == "-":
        _listen_to_terminal()

    if plain := plain or not _on_terminal():
        from sudoku_cli.game.plain import play
    else:
        from sudoku_cli.game.fullscreen import play

    with Store() as store:
        lobby = Lobby(store, remembering=not plain)
        desk = Desk(lobby, runner=AtOnce(waiting) if plain else Workers())
        desk.unfit = readout.unfit
        try:
            lobby.use(feedback=feedback, scoring=scoring, plugin_settings=settings)
            asked = {name: value for name, value in recipe.items() if value not in (None, ())}
            going_on = lobby.choices.resume_at_launch and not (asked or scoring or settings)
            if chosen:
                opening.begin_chosen(desk, chosen)
            elif daily:
                kind = " ".join(recipe["variants"]) or recipe["difficulty"]
                opening.begin_daily(desk, lobby, kind, waiting)
            elif resume or (going_on and store.unfinished()):
                desk.resume()
            if desk.empty and not (chosen or daily or resume):  # the last may be for the window
                opening.begin_new(desk, lobby, asked, waiting)
            if desk.error:
                raise desk.error
        except BaseException:
            for warning in (*desk.warnings, *lobby.take_warnings()):  # one may explain the error
                warn(warning)
            raise
        opening.apply_options(desk, feedback, scoring, bool(settings))
        ctx.exit(play(desk, lobby))


def _refuse_contradictions(ctx: click.Context) -> None:
    given = {
        "FILE" if parameter.name == "file" else parameter.opts[0]
        for parameter in ctx.command.params
        if ctx.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    }
    for option, excluded in _EXCLUDES.items():
        for other in excluded:
            if {option, other} <= given:
                ctx.fail(f"{option} and {other} cannot be used together.")
    for option in ("--number", "--keep-marks", "--as-read"):
        if option in given and "FILE" not in given:
            ctx.fail(f"{option} is about the puzzle in a FILE: name one.")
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
